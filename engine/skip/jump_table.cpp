#include "engine/skip/jump_table.hpp"

#include <bit>

#include "engine/skip/step.hpp"

namespace scree::detail {
namespace {

constexpr int shiftOf(int rank) { return 2 * rank + 2; }

}  // namespace

JumpTable::JumpTable(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {
  Index size = 0;
  for (int rank = 0; Index & start : starts_) {
    start = size;
    size += ((grid.height() >> shiftOf(rank++)) + 1) * grid.pitch();
  }
  jumps_ = ZeroedBuffer<Jump>(static_cast<std::size_t>(size), Use::Dense);
}

void JumpTable::forget() {
  if (++era_ != 0) return;
  jumps_ = ZeroedBuffer<Jump>(jumps_.size(), Use::Dense);
  era_ = 1;
}

Index JumpTable::restOf(Index source) {
  const Cell* const cells = grid_.cells();
  const Index pitch = grid_.pitch();
  // For each rank, the jump that is being recorded, to be filled in when this path reaches its end.
  Jump spare;
  std::array<Jump*, ranks> begun{};
  begun.fill(&spare);
  Index at = source;
  int height = grid_.heightOf(source).value;
  for (Count turns = 1;; ++turns) {
    const int column = at - height * pitch;
    const int gates = std::min(std::countr_zero(static_cast<unsigned>(height)) / 2, ranks);
    const int from = height;
    for (int rank = gates - 1; rank >= 0; --rank) {
      const auto place = static_cast<std::size_t>(rank);
      *begun[place] = {era_, static_cast<std::uint16_t>(column)};
      begun[place] = &spare;
      if (height != from) continue;
      Jump& jump = jumps_[starts_[place] + (height >> shiftOf(rank)) * pitch + column];
      const int lower = height - (1 << shiftOf(rank));
      if (jump.era == era_ && isOpen(cells[lower * pitch + jump.column])) {
        at = lower * pitch + jump.column;
        height = lower;
      } else {
        begun[place] = &jump;
      }
    }
    if (height != from) continue;
    do {
      const Index stride = stepFrom(cells, pitch, at, grid_.materials());
      if (stride == 0) {
        effort_.spend(turns / 2);
        return at;
      }
      at -= stride;
    } while (--height % (1 << shiftOf(0)) != 0);
  }
}

}  // namespace scree::detail
