#include "engine/flow/runs.hpp"

namespace scree::detail {
namespace {

/// Whether a word's worth of cells all hold the same.
bool isEven(const Grid& grid, Index first) {
  ByteVector differences{};
  for (Index at = first; at < first + Runs::wordSize; at += vectorBytes)
    differences |= loadBytes(grid.cells() + at) ^ static_cast<signed char>(grid[first]);
  return !anyByte(differences);
}

}  // namespace

Runs::Word Runs::read(Span span) const {
  Word word;
  const Index start = startOfWord(span.begin);
  if (span.length() == wordSize && isEven(grid_, start) && isEven(grid_, start - grid_.pitch())) {
    word = read(start);
    return {0 - word.open, 0 - word.free, 0 - word.onDrain};
  }
  for (Index at = span.begin & -vectorBytes; at < span.end; at += vectorBytes) {
    const ByteVector cells = loadBytes(grid_.cells() + at);
    const ByteVector drains =
        grid_.materials().drains().among(loadBytes(grid_.cells() + at - grid_.pitch()));
    const int shift = at - startOfWord(at);
    word.open |= bitsOf(view_.opens(cells)) << shift;
    word.free |= bitsOf(view_.frees(cells)) << shift;
    if (anyByte(drains)) word.onDrain |= bitsOf(drains) << shift;
  }
  const Bits open = word.open & bitsIn(span);
  return {open, word.free & open, word.onDrain & open};
}

}  // namespace scree::detail
