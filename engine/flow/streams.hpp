// Where a drop will end, found from the last drop's way, as Checkpoints does for rocks.
//
// A drop's way is a series of falls, each from an edge into a hollow that has room. Drops fill the
// last hollow first, and while that has room so have all before it. So a way fills from its end,
// and the rest is still true. Any other change cuts a way short above the rows that it affects.
#pragma once

#include "engine/flow/pools.hpp"
#include "engine/flow/shafts.hpp"
#include "engine/flow/short_cuts.hpp"

namespace scree::detail {

struct DropEnd {
  enum class Kind : std::uint8_t { Rest, Drain, Reaction };
  Index at = nowhere;
  Kind kind = Kind::Rest;
};

class Streams {
 public:
  Streams(const Grid& grid, const LiquidView& view, Pools& pools, Shafts& shafts, Effort& effort);

  /// `from` must be open to the liquid.
  DropEnd endOf(Index from, Side lean);
  /// Where that drop falls into its basin; nowhere if it ends otherwise.
  Index landingOf(Index from, Side lean);
  /// The corners of the way that the last drop from `column` took, if that is remembered.
  void trace(Column column, Side lean, std::vector<Index>& path) const;

  /// The corners of the way that endOf() has just found from `column`, but for its end.
  void lastWay(Column column, Side lean, std::vector<Index>& path) const;
  /// A way that is to be told whole must take no short cut.
  void keepWaysWhole(bool whole) {
    if (whole) forget();
    whole_ = whole;
  }

  void forget() {
    forgetStacks();
    jetsSince_ = era_;
    shortCuts_.forget();
    changesSinceUse_ = longDisuse;
  }
  /// For a change in row `row` that affects no row above `felt`. Every change must come here or to
  /// forget(), but a drop that rests, or leaves the top row of a flow, needs only noteDrop().
  void noteChange(Height row, Height felt) {
    // The ways of a liquid that has long been still are not worth keeping true.
    if (changesSinceUse_ == longDisuse) return;
    if (++changesSinceUse_ == longDisuse) return forget();
    noteDrop(row);
    noteDrop(row + 1);
    // A change matters two rows away: lava lights fuel next to it, unless water is next to that.
    constexpr int view = 2;
    while (!upsets_.empty() && upsets_.back().highest <= felt + view) upsets_.pop_back();
    upsets_.emplace_back(++era_, felt + view);
    shortCuts_.noteChange(row - view, felt + view);
  }
  void noteDrop(Height row) {
    for (const Side lean : {Side::Left, Side::Right}) jets_[slotOf(row.value, lean)].era = 0;
  }
  /// As forget(), and gives back the memory.
  void release();
  /// Whether the world has anything that the liquid reacts with.
  void setReactive(bool reactive) {
    reactive_ = reactive;
    forget();
  }

  std::size_t bytes() const;

 private:
  static constexpr int longDisuse = 256;

  /// Straight down, from an edge or a source.
  struct Fall {
    Index top = nowhere;
    Index bottom = nowhere;
  };
  /// What follows a fall. A *stop* is a cell where the next drop reacts or rests, and no later one.
  struct Turn {
    enum class Kind : std::uint8_t { Unknown, Edge, Basin, Drain, Stop, Dry };
    Kind kind = Kind::Unknown;
    Index at = nowhere;
  };
  /// The first fall from one column with one lean. All that then take one edge share a stack.
  struct Source {
    Count era = 0;
    Fall fall;
    Turn turn;
    std::size_t shared = 0;
  };
  struct Stack {
    Count era = 0;
    /// Where a short cut was taken, only the first step of the fall is kept.
    std::vector<Fall> earlier;
    Fall fall;
    Turn turn;
  };
  struct Junction {
    Count era = 0;
    Index edge = nowhere;
    std::size_t shared = 0;
  };
  /// Cells of one row that hold the liquid, and that a drop falls straight through if there is room
  /// below. They have no *sill*: solid ground past the liquid, by which a drop would turn aside.
  struct Jet {
    Count era = 0;
    Span span;
  };
  /// What is remembered from before `era` is false in the rows up to `highest`.
  struct Upset {
    Upset(Count from, Height upTo) : era(from), highest(upTo) {}
    Count era;
    Height highest;
  };

  static std::size_t slotOf(int number, Side lean) {
    return 2 * static_cast<std::size_t>(number) + static_cast<std::size_t>(lean);
  }
  void forgetStacks() {
    stacksSince_ = ++era_;
    sharedInUse_ = 0;
    upsets_.clear();
  }
  void releaseStacks();
  bool carries(const Jet& jet, Index at) const {
    return holds(jet.span, at) && jet.era >= jetsSince_;
  }
  Height highestChangeSince(Count era) const;
  bool cut(Fall& fall, Turn& turn, Height highest) const;
  void cut(Stack& stack);
  bool reactsAt(Index at) const;
  DropEnd restingAt(Index at) const {
    return {at, reactive_ && reactsAt(at) ? DropEnd::Kind::Reaction : DropEnd::Kind::Rest};
  }
  DropEnd endAfter(Turn& turn, Side lean);
  DropEnd follow(Stack& stack, Side lean);
  void extend(Stack& stack, Side lean);
  std::size_t stackFrom(Index edge, Side lean);
  void retreat(Fall& fall);
  Turn descend(Fall& fall, Side lean);
  Index downThroughFreeCells(Index at);
  bool seesASill(Index at, Side lean);
  Index fallFrom(Index at, Side lean);
  bool isSill(Index at) const { return view_.open(at) && isSolid(grid_[at - grid_.pitch()]); }
  Index edgePastASill(Index at, Side lean);
  Index reactionOnTheWay(Index from, Index to);

  const Grid& grid_;
  LiquidView view_;
  Pools& pools_;
  Shafts& shafts_;
  Effort& effort_;
  ShortCuts shortCuts_;
  bool reactive_ = false;
  bool whole_ = false;
  int changesSinceUse_ = longDisuse;
  /// Whether the drop under way has yet to look for a lone bubble under it.
  bool mayLeap_ = false;
  /// Counts the changes. Stacks and jets from before these are not true at all.
  Count era_ = 1;
  Count stacksSince_ = 1;
  Count jetsSince_ = 1;
  /// The later ones are lower.
  std::vector<Upset> upsets_;
  std::vector<Source> sources_;
  std::vector<Stack> shared_;
  std::size_t sharedInUse_ = 0;
  /// How many falls they have memory for.
  std::size_t fallsHeld_ = 0;
  /// The stack that begins at each edge: a hash table by edge and lean, in which the newest wins.
  std::vector<Junction> junctions_;
  std::vector<Jet> jets_;
};

}  // namespace scree::detail
