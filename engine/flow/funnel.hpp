// Whether all the drops from part of a row end in one basin, so that its row can fill at once.
//
// It follows the drops down together. In each row, a *lane* spans every cell that one of them could
// fall into. The lanes are kept as a stack, since they fill from the lowest up.
#pragma once

#include "engine/flow/pools.hpp"

namespace scree::detail {

/// For a liquid that has nothing to react with.
class Funnel {
 public:
  Funnel(const Grid& grid, const LiquidView& view, Pools& pools, Effort& effort)
      : grid_(grid), view_(view), pools_(pools), effort_(effort) {}

  /// A cell of the basin, in a lower row, where the drops from `from` end whichever way they lean;
  /// nowhere if they may part. `from` must lie in one run.
  Index basinUnder(Span from);
  /// Whether the drops from `from` go the same way, down to the basin last found.
  bool takes(Span from) const;
  /// Must follow any change, except a drop that comes to rest or leaves the top row of a flow.
  void forget() { lanes_.clear(); }

  std::size_t bytes() const { return roomFor(lanes_); }

 private:
  Index outermostEdge(Index from, Span run, Side side);

  const Grid& grid_;
  LiquidView view_;
  Pools& pools_;
  Effort& effort_;
  /// One for each row, from the highest.
  std::vector<Span> lanes_;
};

}  // namespace scree::detail
