#include "engine/formats/grid_text.hpp"

#include <fmt/format.h>

#include "engine/formats/byte_vector.hpp"

namespace scree {
namespace {

template <class Visit>
void forEachRow(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view row = trimmed(takeUntil(text, '\n'));
    if (!row.empty()) visit(row);
  }
}

void checkCharacters(const Passage& rows, std::string_view row) {
  const std::size_t unknown = row.find_first_not_of(".#*oO");
  if (unknown == std::string_view::npos) return;
  rows.fail(row, fmt::format("unknown character {} in column {} of the grid; use . (empty), # "
                             "(wall), * (mineral) or o (rock)",
                             quotedCharacter(row.substr(unknown)), unknown + 1));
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
                   const ByteVector cells =
                       ((text == '#') & 1) | ((text == '*') & 2) | (((text | 0x20) == 'o') & 3);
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
  const std::string_view letters = alphabet == Alphabet::Level ? ".#*o" : ".XxO";
  const auto fromDot = [&](Cell cell) {
    return everyByte(letters[static_cast<std::size_t>(cell)] ^ '.');
  };
  const auto spell = [wall = fromDot(Cell::Wall), mineral = fromDot(Cell::Mineral),
                      rock = fromDot(Cell::Rock)](ByteVector cells) {
    return (((cells == 1) & wall) | ((cells == 2) & mineral) | ((cells == 3) & rock)) ^ '.';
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
