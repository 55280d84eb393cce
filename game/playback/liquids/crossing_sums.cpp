#include "game/playback/liquids/crossing_sums.hpp"

namespace scree {

void CrossingSums::add(Index from, Index to, Cell liquid) {
  if (from == to) return;
  const Point start = grid_.pointOf(from);
  const int end = start.column.value + to - from;
  std::vector<Row>& rows = rows_[liquid];
  rows.resize(static_cast<std::size_t>(grid_.height()) + 1);
  Row& row = rows[static_cast<std::size_t>(start.height.value)];
  if (row.steps.empty()) {
    row = {std::vector<int>(static_cast<std::size_t>(grid_.width()) + 1), end, end};
    used_.emplace_back(liquid, start.height);
    effort_.spend(grid_.width() / 32);
  }
  ++row.steps[static_cast<std::size_t>(start.column.value)];
  --row.steps[static_cast<std::size_t>(end)];
  row.first = std::min({row.first, start.column.value, end});
  row.last = std::max({row.last, start.column.value, end});
}

void CrossingSums::handOver(Liquids& liquids) {
  std::ranges::sort(used_);
  std::vector<std::vector<Crossing>> columns(
      used_.empty() ? 0 : static_cast<std::size_t>(grid_.width()));
  for (const auto& [liquid, height] : used_) {
    const Row& row = rows_[liquid][static_cast<std::size_t>(height.value)];
    const auto number = static_cast<std::uint8_t>(placeOf(liquid, grid_.materials()));
    int drops = 0;
    for (auto column = static_cast<std::size_t>(row.first);
         column < static_cast<std::size_t>(row.last); ++column) {
      drops += row.steps[column];
      if (drops == 0) continue;
      std::vector<Crossing>& own = columns[column];
      if (own.empty() || own.back().liquid != number || own.back().high != height.value - 1)
        own.push_back({height.value - 1, height.value, 0, number});
      own.back().high = height.value;
      own.back().volume += static_cast<float>(drops);
    }
    effort_.spend(1 + (row.last - row.first) / 4);
  }
  for (std::size_t column = 1; column < columns.size(); ++column) {
    if (!columns[column].empty()) liquids.addCrossings(static_cast<int>(column), columns[column]);
  }
  clear();
}

void CrossingSums::clear() {
  for (const auto& [liquid, height] : std::exchange(used_, {}))
    rows_[liquid][static_cast<std::size_t>(height.value)] = {};
}

}  // namespace scree
