#include "engine/flow/funnel.hpp"

namespace scree::detail {

bool Funnel::takes(Span from) const {
  if (lanes_.empty()) return false;
  const int depth = grid_.heightOf(lanes_.front().begin) - grid_.heightOf(from.begin);
  return depth >= 0 && depth + 1 < std::ssize(lanes_) &&
         commonPart(from, lanes_[static_cast<std::size_t>(depth)]) == from;
}

/// The furthest edge towards `side` that a drop could take, from `from` or any cell before it.
Index Funnel::outermostEdge(Index from, Span run, Side side) {
  const bool right = side == Side::Right;
  if (view_.wet(from)) {
    const Span wet = pools_.wetAround(from);
    const Index sill = right ? wet.end : wet.begin - 1;
    if (view_.open(sill) && isSolid(grid_[sill - grid_.pitch()])) from = sill;
  }
  // Rows of open air are never read into the hollows.
  if (view_.free(from - grid_.pitch())) return from;
  const Index ahead = pools_.edgeIn(right ? Span{from, run.end} : Span{run.begin, from + 1}, side);
  return ahead != nowhere ? ahead : pools_.edgeIn(run, opposite(side));
}

Index Funnel::basinUnder(Span from) {
  if (!takes(from)) lanes_.assign(1, from);
  const auto isLower = [&] {
    return grid_.heightOf(lanes_.back().begin) < grid_.heightOf(from.begin);
  };
  while (isLower() && !pools_.hasRoom(lanes_.back().begin)) lanes_.pop_back();
  while (true) {
    const Span lane = lanes_.back();
    effort_.spend(2 + lane.length() / 128);
    const Span run = pools_.spanOfRun(lane.begin);
    const Index first = outermostEdge(lane.begin, run, Side::Left);
    if (first == nowhere) {
      const bool basin = isLower() && !pools_.canGetLower(lane.begin);
      return basin ? lane.begin : nowhere;
    }
    const Span next =
        Span{first, outermostEdge(lane.end - 1, run, Side::Right) + 1}.shifted(-grid_.pitch());
    if (!view_.open(next.begin) || pools_.spanOfRun(next.begin).end < next.end) return nowhere;
    lanes_.push_back(next);
  }
}

}  // namespace scree::detail
