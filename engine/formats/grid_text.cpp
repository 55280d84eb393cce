#include "engine/formats/grid_text.hpp"

#include <fmt/format.h>

#include "engine/world/byte_vector.hpp"

namespace scree {
namespace {

template <class Visit>
void forEachRow(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view row = trimmed(takeUntil(text, '\n'));
    if (!row.empty()) visit(row);
  }
}

/// The contests have letters of their own for the three materials that they know.
char letterOf(const Material& material, Alphabet alphabet) {
  if (alphabet == Alphabet::Level) return material.letter;
  return material.cell == Cell::Wall      ? 'X'
         : material.cell == Cell::Mineral ? 'x'
         : material.cell == Cell::Rock    ? 'O'
                                          : material.letter;
}

/// Turns bytes into others by a list of pairs, sixteen at a time.
class Translation {
 public:
  void add(int from, int to) { pairs_.push_back({everyByte(from), everyByte(to)}); }

  /// Sets `unknown` for each byte that is in no pair.
  ByteVector operator()(ByteVector bytes, ByteVector& unknown) const {
    ByteVector result{};
    ByteVector found{};
    // Most rows of most worlds need only the first few pairs.
    constexpr std::size_t batch = 4;
    const auto translate = [&](std::size_t pair) {
      const ByteVector matches = bytes == pairs_[pair].from;
      result |= matches & pairs_[pair].to;
      found |= matches;
    };
    for (std::size_t pair = 0; pair < batch; ++pair) translate(pair);
    if (!anyByte(~found)) return result;
    for (std::size_t pair = batch; pair < pairs_.size(); ++pair) {
      if (translate(pair); pair % batch == batch - 1 && !anyByte(~found)) return result;
    }
    unknown |= ~found;
    return result;
  }

 private:
  struct Pair {
    ByteVector from;
    ByteVector to;
  };
  /// At least four, since every table has that many rows.
  std::vector<Pair> pairs_;
};

void checkCharacters(const Passage& rows, std::string_view row, const MaterialTable& table) {
  const std::vector<Material>& materials = table.rows();
  std::string letters;
  for (const Material& material : materials)
    letters += {material.letter, detail::otherCaseOf(material.letter)};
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

Size measureGrid(const Passage& rows, const MaterialTable& materials) {
  Count width = 0;
  Count height = 0;
  forEachRow(rows.text, [&](std::string_view row) {
    if (height++ == 0) {
      width = std::ssize(row);
      checkCharacters(rows, row.substr(0, maxSide), materials);
    }
    if (height > maxSide) rows.fail(rows.text, "the grid is past the limit of 32,768 cells a side");
    if (std::ssize(row) == width) return;
    checkCharacters(rows, row.substr(0, maxSide), materials);
    rows.fail(row, fmt::format("rows of unequal length: this one has {}, but the first has {}",
                               counted(std::ssize(row), "cell"), grouped(width)));
  });
  if (height == 0) rows.fail(rows.text, "the grid has no rows");
  return rows.at(rows.text, [&] { return checkedSize(width, height); });
}

Grid parseGrid(const Passage& rows, const MaterialTable& materials) {
  Grid grid(measureGrid(rows, materials), materials);
  Translation toCells;
  for (const Material& row : materials.rows()) toCells.add(row.letter, static_cast<int>(row.cell));
  for (const Material& row : materials.rows()) {
    const char other = detail::otherCaseOf(row.letter);
    if (other != row.letter) toCells.add(other, static_cast<int>(row.cell));
  }
  Height height = grid.top();
  forEachRow(rows.text, [&](std::string_view row) {
    ByteVector unknown{};
    convertBytes(row.data(), grid.cells() + grid.indexOf({Column(1), height}), grid.width(),
                 materials[Cell::Empty].letter,
                 [&](ByteVector text) { return toCells(text, unknown); });
    if (anyByte(unknown)) checkCharacters(rows, row, materials);
    height = height - 1;
  });
  return grid;
}

void printGrid(const Grid& grid, Alphabet alphabet,
               const std::function<void(std::string_view)>& write, std::span<char> scratch) {
  Translation toLetters;
  for (const Material& row : grid.materials().rows())
    toLetters.add(static_cast<int>(row.cell), letterOf(row, alphabet));
  const auto spell = [&](ByteVector cells) {
    ByteVector unknown{};
    return toLetters(cells, unknown);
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
