// A cache of which hollows are full of one liquid. It stays true while they only fill.
//
// A *run* is a row's stretch of cells that are open to the liquid. The runs of one row that full
// hollows join are a *level*, and a level with no edge is a *basin*. *Room* is a free cell or a
// drain. All that is under a basin is full, so no search goes down there again.
#pragma once

#include <array>
#include <queue>
#include <span>
#include <vector>

#include "engine/flow/surroundings.hpp"

namespace scree::detail {

/// Every cell that is passed in must be open to the liquid.
class Pools {
 public:
  Pools(const Grid& grid, Cell liquid, Effort& effort);

  /// Whether a free cell or a drain can be reached from `at` without going higher.
  bool hasRoom(Index at) { return view_.free(at) || runHasRoom(at); }
  /// The cell from which a drop at `at` gets lower; nowhere in a basin.
  Index firstEdge(Index at, Side lean);
  /// Where the drop that firstEdge() was last asked about sets out along its edge's run: its own
  /// cell, or the mouth at which it comes up in a joined run. Nowhere, under format 2's rules, if
  /// that is another run.
  Index setOutFrom() const { return setOutFrom_; }
  /// The first edge in part of a run, going towards `side`; or nowhere.
  Index edgeIn(Span part, Side side);
  /// Where a drop at `at` in a basin comes to rest; nowhere if the basin is full.
  Index freeCell(Index at, Side lean);

  Span spanOfRun(Index at) { return runAt(at).span; }
  /// The runs of the level that holds `at`, in no order. The next call reuses the list.
  const std::vector<Span>& levelOf(Index at);

  /// Drops the cache from this row up. Every change must be reported by this or one of the next
  /// three, except that the liquid itself may fill a free cell.
  void forgetFrom(Height lowest);
  /// For one cell that has become free, or closed. They return the highest row in which a drop may
  /// now choose another edge, though the old edges are still edges; `anyHeight` if that is unknown.
  Height noteOpened(Index at, Surroundings::OtherRoom room);
  Height noteClosed(Index at, bool wasWet);
  /// For a closed cell that now holds the liquid. If it may join runs that were apart, this returns
  /// false, and noteOpened() is needed.
  bool noteDimple(Index at);
  static constexpr Height anyHeight{maxSide + 1};

  std::size_t bytes() const;

 private:
  /// A run's place in its row's list.
  using Slot = std::uint16_t;
  static constexpr Slot noSlot = 0xFFFF;
  static_assert(maxSide < noSlot);

  struct Run {
    Span span;
    /// A part of the run that includes all of its free cells.
    Span spare;
    /// A part of the run that includes no free cell.
    Span wet;
    /// The room last found from this run. It counts only while `partings_` has not changed.
    Index witness = nowhere;
    std::uint32_t partingsBefore = 0;
    /// In a basin, the next run to the right. The last leads back to the first.
    Slot next = noSlot;
    /// In a basin, a run on each side to skip to: the runs in between have no free cell.
    std::array<Slot, 2> beyond{noSlot, noSlot};
    /// Visited marks: the numbers of the latest search for room, and for a level, that came here.
    std::uint32_t searched = 0;
    std::uint32_t gathered = 0;

    bool inBasin() const { return next != noSlot; }
  };
  struct Row {
    /// Only the runs that have been asked about.
    std::vector<Run> runs;
    /// Each column's run, once the row has many. An entry is stale unless its run has the cell.
    std::vector<Slot> slots;
    bool listed = false;
  };
  struct Visit {
    Span span;
    std::size_t from;
  };

  Row& rowOf(Index at) { return rows_[static_cast<std::size_t>(grid_.heightOf(at).value)]; }
  Run* knownAt(Row& row, Index at) const {
    if (row.slots.empty()) {
      for (Run& run : row.runs) {
        if (holds(run.span, at)) return &run;
      }
      return nullptr;
    }
    const Slot slot = row.slots[static_cast<std::size_t>(grid_.pointOf(at).column.value)];
    return slot < row.runs.size() && holds(row.runs[slot].span, at) ? &row.runs[slot] : nullptr;
  }
  /// The reference is valid until another run of that row is added.
  Run& runAt(Index at) {
    Row& row = rowOf(at);
    Run* const known = knownAt(row, at);
    return known != nullptr ? *known : add(row, at);
  }
  Run& add(Row& row, Index at);
  Run& nextOf(const Run& run) { return rowOf(run.span.begin).runs[run.next]; }
  template <class Use>
  void forEachRunIn(Span span, Use use);

  bool hasFreeCell(Run& run);
  Run* nearestWithFreeCell(Run& own, Side side);
  Index freeCellBeyond(Run& own, Side lean);
  Index edgeFromMouth(Index at, Span run, Side lean);
  bool runHasRoom(Index at);
  Index roomIn(Run& run);
  bool searchForRoom(Span start);
  void noteWitness(std::size_t visit, Index witness);
  void makeBasin(std::vector<Span>& level);
  void beginLevel(Index at);
  bool addJoinedRuns(std::size_t from);
  Index nearestEdge(std::span<const Span> runs, Index at, Side lean);
  std::size_t worthSearching(Height height) const;
  Height topOfParting(Index at);
  bool partsNothingAbove(Index at) const;
  void forgetRows(Height lowest, Height highest);

  const Grid& grid_;
  LiquidView view_;
  Effort& effort_;
  Surroundings surroundings_;
  std::vector<Row> rows_;
  std::priority_queue<int> listedRows_;
  std::size_t bytesOfRows_ = 0;
  /// Counts the closed cells that may have cut a run off from its `witness`.
  std::uint32_t partings_ = 0;
  std::uint32_t searches_ = 0;
  std::uint32_t gatherings_ = 0;
  std::vector<Visit> visits_;
  std::vector<std::size_t> pending_;
  std::vector<Span> tops_;
  std::vector<Span> level_;
  Index setOutFrom_ = nowhere;
};

inline Index Pools::freeCell(Index at, Side lean) {
  if (view_.free(at)) return at;
  Run& run = runAt(at);
  if (!holds(run.wet, at)) run.wet = spanAt(at);
  for (const Side side : {lean, opposite(lean)}) {
    const bool right = side == Side::Right;
    const Span rest = right ? Span{run.wet.end, run.span.end} : Span{run.span.begin, run.wet.begin};
    if (rest.length() <= 0) continue;
    // The last drop mostly took the cell beside `run.wet`, so try the one after that first.
    const Index next = right ? rest.begin + 1 : rest.end - 2;
    const Index found = holds(rest, next) && view_.wet(next - stepTo(side)) && view_.free(next)
                            ? next
                            : view_.firstFree(rest, side);
    if (right) run.wet.end = found == nowhere ? rest.end : found;
    if (!right) run.wet.begin = found == nowhere ? rest.begin : found + 1;
    if (found != nowhere) return found;
  }
  return freeCellBeyond(run, lean);
}

}  // namespace scree::detail
