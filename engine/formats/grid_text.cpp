#include "engine/formats/grid_text.hpp"

#include <fmt/format.h>

#include "engine/world/byte_vector.hpp"
#include "engine/world/material.hpp"

namespace scree {
namespace {

template <class Visit>
void forEachRow(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view row = trimmed(takeUntil(text, '\n'));
    if (!row.empty()) visit(row);
  }
}

constexpr char capitalOf(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// The contests have letters of their own for the three materials that they know.
constexpr char letterOf(const Material& material, Alphabet alphabet) {
  if (alphabet == Alphabet::Level) return material.letter;
  return material.cell == Cell::Wall      ? 'X'
         : material.cell == Cell::Mineral ? 'x'
         : material.cell == Cell::Rock    ? 'O'
                                          : material.letter;
}

void checkCharacters(const Passage& rows, std::string_view row) {
  std::string letters;
  for (const Material& material : materials)
    letters += {material.letter, capitalOf(material.letter)};
  const std::size_t unknown = row.find_first_not_of(letters);
  if (unknown == std::string_view::npos) return;
  std::vector<std::string> legend;
  legend.reserve(materials.size());
  for (const Material& material : materials)
    legend.push_back(fmt::format("{} ({})", material.letter, material.name));
  rows.fail(row, fmt::format("unknown character {} in column {} of the grid; use {}",
                             quotedCharacter(row.substr(unknown)), unknown + 1,
                             detail::alternatives(legend)));
}

}  // namespace

Size measureGrid(const Passage& rows) {
  Count width = 0;
  Count height = 0;
  forEachRow(rows.text, [&](std::string_view row) {
    if (height++ == 0) {
      width = std::ssize(row);
      checkCharacters(rows, row.substr(0, maxSide));
    }
    if (height > maxSide) rows.fail(rows.text, "the grid is past the limit of 32,768 cells a side");
    if (std::ssize(row) == width) return;
    checkCharacters(rows, row.substr(0, maxSide));
    rows.fail(row, fmt::format("rows of unequal length: this one has {}, but the first has {}",
                               counted(std::ssize(row), "cell"), grouped(width)));
  });
  if (height == 0) rows.fail(rows.text, "the grid has no rows");
  return rows.at(rows.text, [&] { return checkedSize(width, height); });
}

Grid parseGrid(const Passage& rows) {
  Grid grid(measureGrid(rows));
  Height height = grid.top();
  forEachRow(rows.text, [&](std::string_view row) {
    ByteVector unknown{};
    convertBytes(row.data(), grid.cells() + grid.indexOf({Column(1), height}), grid.width(), '.',
                 [&](ByteVector text) {
                   ByteVector cells{};
                   for (const Material& material : materials) {
                     cells |= ((text == material.letter) | (text == capitalOf(material.letter))) &
                              static_cast<signed char>(material.cell);
                   }
                   unknown |= (cells == 0) & (text != '.');
                   return cells;
                 });
    if (anyByte(unknown)) checkCharacters(rows, row);
    height = height - 1;
  });
  return grid;
}

void printGrid(const Grid& grid, Alphabet alphabet,
               const std::function<void(std::string_view)>& write, std::span<char> scratch) {
  struct {
    ByteVector rows[materials.size()];
  } fromDot{};
  for (std::size_t row = 0; row < materials.size(); ++row)
    fromDot.rows[row] = everyByte(letterOf(materials[row], alphabet) ^ '.');
  const auto spell = [fromDot](ByteVector cells) {
    ByteVector text{};
    const auto spellRows = [&](std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row)
        text |= (cells == static_cast<signed char>(materials[row].cell)) & fromDot.rows[row];
    };
    // The first row is the dot itself, and most worlds have only the first of each class.
    constexpr std::size_t firstOfEachClass = 4;
    spellRows(1, firstOfEachClass);
    if (anyByte(cells & ~classMask)) spellRows(firstOfEachClass, materials.size());
    return text ^ '.';
  };
  constexpr std::size_t usualPiece = 1 << 16;
  constexpr std::size_t largestPiece = 1 << 18;
  const int width = grid.width();
  std::string own;
  if (scratch.size() < usualPiece) {
    own.resize(std::min(usualPiece, static_cast<std::size_t>(grid.size().cells() + grid.height())));
    scratch = own;
  }
  const std::span piece = scratch.first(std::min(scratch.size(), largestPiece));
  const int rowsInAPiece = static_cast<int>(piece.size()) / (width + 1);
  const Index pitch = grid.pitch();
  const Cell* row = grid.cells() + grid.indexOf({Column(1), grid.top()});
  for (int rowsLeft = grid.height(); rowsLeft > 0;) {
    char* out = piece.data();
    for (int rows = std::min(rowsLeft, rowsInAPiece); rows > 0;
         --rows, --rowsLeft, row -= pitch, out += width + 1) {
      convertBytes(row, out, width, 0, spell);
      out[width] = '\n';
    }
    write({piece.data(), out});
  }
}

std::string formatGrid(const Grid& grid, Alphabet alphabet) {
  std::string text;
  text.reserve(static_cast<std::size_t>(grid.size().cells() + grid.height()));
  printGrid(grid, alphabet, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace scree
