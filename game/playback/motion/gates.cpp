#include "game/playback/motion/gates.hpp"

#include <algorithm>
#include <tuple>

#include "engine/world/random.hpp"

namespace scree {

std::size_t Quotas::Hash::operator()(const Gate& gate) const {
  return static_cast<std::size_t>(scramble(static_cast<std::uint64_t>(gate.left.value) << 32 |
                                           static_cast<std::uint64_t>(gate.leftStorey) << 16 |
                                           static_cast<std::uint64_t>(gate.rightStorey)));
}

std::vector<std::pair<Gate, int>> Quotas::due() const {
  std::vector<std::pair<Gate, int>> due;
  for (const auto& [gate, quota] : quotas_) {
    if (quota != 0) due.emplace_back(gate, quota);
  }
  std::ranges::sort(due, {}, [](const std::pair<Gate, int>& entry) {
    return std::tuple(entry.first.left, entry.first.leftStorey, entry.first.rightStorey);
  });
  return due;
}

Gates::Gates(const Grid& grid, Quotas& quotas, std::function<bool(Index)> gone)
    : grid_(grid),
      quotas_(quotas),
      gone_(std::move(gone)),
      storeys_(static_cast<std::size_t>(grid.width()) + 1),
      seen_(storeys_.size()) {}

const std::vector<Storey>& Gates::storeysOf(Column column) {
  std::vector<Storey>& storeys = storeys_[static_cast<std::size_t>(column.value)];
  if (!storeys.empty()) return storeys;
  effort_ += grid_.height() / 4;
  Storey storey;
  Index at = grid_.indexOf({column, Height(1)});
  for (Height height(1); height <= grid_.top(); ++height, at += grid_.pitch()) {
    if (!isFixed(grid_[at]) && (!isRigid(grid_[at]) || (gone_ && gone_(at)))) {
      storey.high = height;
      continue;
    }
    if (storey.low <= storey.high) storeys.push_back(storey);
    storey = {storey.number + 1, height + 1, height};
  }
  if (storey.low <= storey.high) storeys.push_back(storey);
  storeys.push_back({storey.number + 1, grid_.top() + 2, grid_.top() + 1});
  return storeys;
}

Storey Gates::storeyAt(Point cell) {
  return *std::ranges::lower_bound(storeysOf(cell.column), cell.height, {}, &Storey::high);
}

Storey Gates::storeyNumbered(Column column, int number) {
  const std::vector<Storey>& storeys = storeysOf(column);
  const auto found = std::ranges::lower_bound(storeys, number, {}, &Storey::number);
  return found != storeys.end() && found->number == number ? *found : Storey{};
}

int& Gates::lookUp(Column left, Height height) {
  const Storey from = storeyAt({left, height});
  const Storey to = storeyAt({left + 1, height});
  int& quota = quotas_.of({left, from.number, to.number});
  seen_[static_cast<std::size_t>(left.value)] = {std::max(from.low, to.low),
                                                 std::min(from.high, to.high), &quota};
  return quota;
}

void Gates::forget(Column first, Column last) {
  for (Column column = first; column <= last; ++column)
    storeys_[static_cast<std::size_t>(column.value)].clear();
  std::fill(seen_.begin() + first.value - 1, seen_.begin() + last.value + 1, Seen{});
}

void Gates::forgetQuotas() { std::ranges::fill(seen_, Seen{}); }

}  // namespace scree
