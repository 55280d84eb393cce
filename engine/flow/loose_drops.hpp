// Which drops of one liquid can get lower, found from the cells that have changed.
//
// In a settled world none can. A change can loosen drops in its own level (see pools.hpp), then in
// the levels that stand on that level's liquid, and so on upwards.
#pragma once

#include "engine/flow/pools.hpp"

namespace scree::detail {

/// Adds a span, or widens the last one to hold it.
inline void addSpan(std::vector<Span>& spans, Span span) {
  if (spans.empty() || span.begin > spans.back().end || span.end < spans.back().begin)
    return spans.push_back(span);
  spans.back() = {std::min(spans.back().begin, span.begin), std::max(spans.back().end, span.end)};
}

class LooseDrops {
 public:
  LooseDrops(const Grid& grid, Cell liquid, Pools& pools, Effort& effort)
      : grid_(grid), view_(grid, liquid), pools_(pools), effort_(effort) {}

  /// noteArrival() is enough where the liquid has taken a cell. A cell that closes needs no note.
  void noteChange(Span span) { addSpan(changed_, span); }
  void noteArrival(Index at) { addSpan(arrived_, spanAt(at)); }
  bool anyNoted() const { return !changed_.empty() || !arrived_.empty(); }

  /// The loose drops, highest row first, and each row from the left. Clears what was noted.
  std::span<Span> find();

  std::size_t bytes() const {
    return roomFor(changed_, arrived_, loose_, suspects_, nextSuspects_, seen_);
  }

 private:
  void checkArrivals();
  void examineRow();
  void examineLevel(Index at);

  const Grid& grid_;
  LiquidView view_;
  Pools& pools_;
  Effort& effort_;
  std::vector<Span> changed_;
  std::vector<Span> arrived_;
  std::vector<Span> loose_;
  std::vector<Span> suspects_;
  std::vector<Span> nextSuspects_;
  /// `rows_` numbers the row being examined. `seen_` has it at the first column of each run done.
  Count rows_ = 0;
  std::vector<Count> seen_;
};

}  // namespace scree::detail
