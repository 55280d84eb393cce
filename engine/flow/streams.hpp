// A liquid's stacks of checkpoints: where a drop ends, without sending it there.
//
// A drop's way is a row of falls, each from an edge into a hollow that has room. Drops fill the
// last hollow first, and while that has room so have all before it. So, as with rocks, what has
// filled is the tail of the way, and the rest is still true.
#pragma once

#include <array>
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

  /// Must follow any change but a drop's coming to rest, or its leaving the highest row in use.
  void forget() {
    forgetStacks();
    wholeSince_ = era_;
    shortCuts_.forget();
  }
  /// Will do in its place, for a change in the lowest of these rows that matters in them only.
  void forget(Height lowest, Height highest) {
    forgetStacks();
    std::fill_n(&jets_[slotOf(lowest.value, Side::Left)], slotOf(2, Side::Left), Jet{});
    shortCuts_.noteChange(lowest, highest);
  }
  /// Whether the world has anything that the liquid reacts with.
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
  /// Each column has one for each lean, with its first fall. From the next edge on, all that come
  /// that way share a stack.
  struct Source {
    Count era = 0;
    Fall fall;
    Turn turn;
    std::size_t shared = 0;
  };
  struct Stack {
    /// Before a short cut, a fall is kept only as far as its first cell.
    std::vector<Fall> earlier;
    Fall fall;
    Turn turn;
  };
  struct Junction {
    Count era = 0;
    Index edge = nowhere;
    std::size_t shared = 0;
  };
  /// Wet cells of one row, through which a drop falls on if there is room below.
  struct Jet {
    Count era = 0;
    Span span;
    /// Whether its liquid ends at a closed cell. Then no change in another row can give it a sill.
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
  void skipDown(Fall& fall, Side lean);
  Index edgePastASill(Span wet, Side lean);
  Index reactionOnTheWay(Index from, Index to);

  const Grid& grid_;
  Sight sight_;
  Pools& pools_;
  Shafts& shafts_;
  Effort& effort_;
  ShortCuts shortCuts_;
  bool reactive_ = false;
  Count era_ = 1;
  /// The era from which on every change has come with its row.
  Count wholeSince_ = 1;
  std::vector<Source> sources_;
  std::vector<Stack> shared_;
  std::size_t sharedInUse_ = 0;
  /// The latest for each hash of an edge, and each lean.
  std::vector<Junction> junctions_;
  std::vector<Jet> jets_;
};

}  // namespace scree::detail
