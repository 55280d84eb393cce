// Where a drop will end, found from the last drop's way, as Checkpoints does for rocks.
//
// A drop's way is a series of falls, each from an edge into a hollow that has room. Drops fill the
// last hollow first, and while that has room so have all before it. So a way fills from its end,
// and the rest is still true.
#pragma once

#include <optional>

#include "engine/flow/pools.hpp"
#include "engine/flow/shafts.hpp"
#include "engine/flow/short_cuts.hpp"

namespace scree::detail {

struct DropEnd {
  enum class Kind : std::uint8_t { Rest, Drain, Reaction };
  Index at = nowhere;
  Kind kind = Kind::Rest;
  /// Whether the drop began in a basin, and so could not get lower.
  bool stuck = false;
};

class Streams {
 public:
  Streams(const Grid& grid, Cell liquid, Pools& pools, Shafts& shafts, Effort& effort);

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

  /// Must follow any change, except a drop that comes to rest or leaves the top row of a flow.
  void forget() {
    forgetStacks();
    wholeSince_ = era_;
    shortCuts_.forget();
  }
  /// A cheaper forget(), for changes from row `lowest` up that affect no row above `highest`.
  void forget(Height lowest, Height highest) {
    constexpr int manyRows = 32;
    if (highest - lowest > manyRows) return forget();
    forgetStacks();
    std::fill_n(&jets_[slotOf(lowest.value, Side::Left)], slotOf(highest - lowest + 2, Side::Left),
                Jet{});
    shortCuts_.noteChange(lowest, highest);
  }
  /// Whether the world has anything that the liquid reacts with.
  bool reactive() const { return reactive_; }
  void setReactive(bool reactive) {
    reactive_ = reactive;
    forget();
  }

  std::size_t bytes() const;

 private:
  /// Straight down, from an edge or a source.
  struct Fall {
    Index top = nowhere;
    Index bottom = nowhere;
  };
  /// What follows a fall.
  struct Turn {
    enum class Kind : std::uint8_t { Unknown, Edge, Basin, Drain, Reaction, Dry };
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
    /// Whether the liquid ends at a closed cell, so that no change in another row can make a sill.
    bool walled = false;
  };

  static std::size_t slotOf(int number, Side lean) {
    return 2 * static_cast<std::size_t>(number) + static_cast<std::size_t>(lean);
  }
  void forgetStacks() {
    ++era_;
    sharedInUse_ = 0;
  }
  bool carries(const Jet& jet, Index at) const {
    return holds(jet.span, at) && jet.era >= (jet.walled ? wholeSince_ : era_);
  }
  bool reactsAt(Index at) const;
  DropEnd restingAt(Index at) const {
    return {at, reactive_ && reactsAt(at) ? DropEnd::Kind::Reaction : DropEnd::Kind::Rest};
  }
  std::optional<DropEnd> endAfter(Turn turn, Side lean);
  std::optional<DropEnd> follow(Stack& stack, Side lean);
  void extend(Stack& stack, Side lean);
  std::size_t stackFrom(Index edge, Side lean);
  void retreat(Fall& fall);
  Turn descend(Fall& fall, Side lean);
  Index downThroughFreeCells(Index at);
  void skipDown(Fall& fall, Side lean);
  Index edgePastASill(Span wet, Side lean);
  Index reactionOnTheWay(Index from, Index to);

  const Grid& grid_;
  LiquidView view_;
  Pools& pools_;
  Shafts& shafts_;
  Effort& effort_;
  ShortCuts shortCuts_;
  bool reactive_ = false;
  bool whole_ = false;
  Count era_ = 1;
  /// `era_` at the last full forget(). Walled jets from then on are still true.
  Count wholeSince_ = 1;
  std::vector<Source> sources_;
  std::vector<Stack> shared_;
  std::size_t sharedInUse_ = 0;
  /// The stack that begins at each edge: a hash table by edge and lean, in which the newest wins.
  std::vector<Junction> junctions_;
  std::vector<Jet> jets_;
};

}  // namespace scree::detail
