#include "game/playback/motion/net_flux.hpp"

#include <algorithm>

#include "engine/world/random.hpp"

namespace scree {

std::size_t NetFlux::Hash::operator()(const Opening& opening) const {
  const std::uint64_t segments = std::uint64_t{opening.leftSegment} << 32 | opening.rightSegment;
  return static_cast<std::size_t>(
      scramble(scramble(segments) + static_cast<std::uint64_t>(opening.left.value)));
}

std::vector<std::pair<Opening, int>> NetFlux::due() const {
  std::vector<std::pair<Opening, int>> due;
  for (const auto& [opening, net] : flux_) {
    if (net != 0) due.emplace_back(opening, net);
  }
  std::ranges::sort(due);
  return due;
}

Openings::Openings(const Grid& grid, NetFlux& flux, std::function<bool(Index)> gone)
    : grid_(grid),
      flux_(flux),
      gone_(std::move(gone)),
      segments_(static_cast<std::size_t>(grid.width()) + 1),
      seen_(segments_.size()) {}

const std::vector<Segment>& Openings::segmentsOf(Column column) {
  std::vector<Segment>& segments = segments_[static_cast<std::size_t>(column.value)];
  if (!segments.empty()) return segments;
  effort_ += grid_.height() / 4;
  Segment segment;
  Index at = grid_.indexOf({column, Height(1)});
  for (Height height(1); height <= grid_.top(); ++height, at += grid_.pitch()) {
    if (!isFixed(grid_[at]) && (!isRigid(grid_[at]) || (gone_ && gone_(at)))) {
      segment.high = height;
      continue;
    }
    if (segment.low <= segment.high) segments.push_back(segment);
    segment = {
        isFixed(grid_[at]) ? static_cast<std::uint32_t>(height.value) << 16 : segment.number + 1,
        height + 1, height};
  }
  if (segment.low <= segment.high) segments.push_back(segment);
  segments.push_back({segment.number + 1, grid_.top() + 2, grid_.top() + 1});
  return segments;
}

Segment Openings::segmentAt(Point cell) {
  return *std::ranges::lower_bound(segmentsOf(cell.column), cell.height, {}, &Segment::high);
}

Segment Openings::segmentNumbered(Column column, std::uint32_t number) {
  const std::vector<Segment>& segments = segmentsOf(column);
  const auto found = std::ranges::lower_bound(segments, number, {}, &Segment::number);
  return found != segments.end() && found->number == number ? *found : Segment{};
}

int& Openings::lookUp(Column left, Height height) {
  const Segment from = segmentAt({left, height});
  const Segment to = segmentAt({left + 1, height});
  int& net = flux_.of({left, from.number, to.number});
  seen_[static_cast<std::size_t>(left.value)] = {std::max(from.low, to.low),
                                                 std::min(from.high, to.high), &net};
  return net;
}

void Openings::forget(Column first, Column last) {
  for (Column column = first; column <= last; ++column)
    segments_[static_cast<std::size_t>(column.value)].clear();
  std::fill(seen_.begin() + first.value - 1, seen_.begin() + last.value + 1, Seen{});
}

}  // namespace scree
