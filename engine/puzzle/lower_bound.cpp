#include "engine/puzzle/lower_bound.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/weight/necks.hpp"

namespace scree::detail {
namespace {

/// The cells of one row that sticks from one side would break, in that order.
using Chips = std::vector<Column>;

/// One outcome for three cells side by side: the sticks that it takes, and which cells remain.
struct Leaving {
  int sticks = 0;
  std::array<bool, 3> stands{};
};

/// The sticks that it takes to break the cell in `column`, or 0 if these sticks do not reach it.
int rankOf(const Chips& chips, Column column) {
  const auto found = std::ranges::find(chips, column);
  return found == chips.end() ? 0 : static_cast<int>(found - chips.begin()) + 1;
}

/// Whether taking away the middle of nine cells parts the cells beside it from each other.
bool partsItsNeighbours(const Leaving& above, const Leaving& own, const Leaving& below) {
  // Clockwise from the top, so the even places are those beside the middle.
  const std::array ring{above.stands[1], above.stands[2], own.stands[2], below.stands[2],
                        below.stands[1], below.stands[0], own.stands[0], above.stands[0]};
  int groups = 0;
  for (std::size_t side = 0; side < ring.size(); side += 2) {
    const bool joinsTheNext = ring[side + 1] && ring[(side + 2) % ring.size()];
    groups += ring[side] && !joinsTheNext ? 1 : 0;
  }
  return groups > 1;
}

/// Finds the fewest plain sticks after which anything may move in a dry, settled world.
class Chipping {
 public:
  Chipping(const Referee& referee, int horizon, const Pulse& pulse)
      : grid_(referee.grid()), effort_(pulse), rows_(static_cast<std::size_t>(grid_.height()) + 2) {
    const Sides sides = referee.puzzle().budget.sides;
    for (Height height(1); height <= grid_.top(); ++height) {
      if (sides != Sides::Right) listChips({Side::Left, height}, horizon);
      if (sides != Sides::Left) listChips({Side::Right, height}, horizon);
    }
  }

  int sticksUntilMotion() {
    for (Height height(1); height <= grid_.top(); ++height) {
      for (const Side side : {Side::Left, Side::Right}) {
        const Chips& chips = chipsOf(height, side);
        for (int rank = 1; rank <= std::ssize(chips) && rank < fewest_; ++rank)
          weigh({chips[static_cast<std::size_t>(rank - 1)], height}, side, rank);
      }
    }
    return fewest_;
  }

 private:
  Chips& chipsOf(Height height, Side side) {
    return rows_[static_cast<std::size_t>(height.value)][static_cast<std::size_t>(side)];
  }

  void listChips(const Stick& stick, int horizon) {
    Chips& chips = chipsOf(stick.height, stick.side);
    effort_.spend(grid_.width() / 16 + 1);
    Point at = stopOf(stick, grid_);
    const auto effectAt = [&](Point cell) {
      return impactOf(stick, cell, grid_[cell], false, grid_).effect;
    };
    for (; !stick.stopsAt(grid_[at]) || effectAt(at) == Impact::Effect::Breaks;
         at = at.moved(-stepTo(stick.side), 0)) {
      if (!stick.stopsAt(grid_[at])) continue;
      if (std::ssize(chips) == horizon) break;
      chips.push_back(at.column);
    }
    // Assume that the next stick moves something, if it lights powder or is past the horizon.
    if (effectAt(at) != Impact::Effect::None)
      fewest_ = std::min(fewest_, static_cast<int>(chips.size()) + 1);
  }

  /// Each outcome that sticks can give to the cell at `middle` and the two beside it.
  std::vector<Leaving> leavingsAround(Point middle) {
    const auto ranksFrom = [&](Side side) {
      std::array<int, 4> ranks{};
      for (std::size_t cell = 0; cell < 3; ++cell)
        ranks[cell] =
            rankOf(chipsOf(middle.height, side), middle.column + (static_cast<int>(cell) - 1));
      return ranks;
    };
    const std::array<int, 4> left = ranksFrom(Side::Left);
    const std::array<int, 4> right = ranksFrom(Side::Right);
    std::vector<Leaving> leavings;
    for (std::size_t way = 0; way < 16; ++way) {
      const int fromLeft = left[way / 4];
      const int fromRight = right[way % 4];
      // The last of the four ranks stands for throwing none.
      if ((fromLeft == 0 && way / 4 < 3) || (fromRight == 0 && way % 4 < 3)) continue;
      Leaving& leaving = leavings.emplace_back(Leaving{fromLeft + fromRight, {}});
      for (std::size_t cell = 0; cell < 3; ++cell) {
        const Cell held = grid_[middle.moved(static_cast<int>(cell) - 1, 0)];
        const bool broken = (left[cell] > 0 && left[cell] <= fromLeft) ||
                            (right[cell] > 0 && right[cell] <= fromRight);
        leaving.stands[cell] =
            middle.height.value == 0 || isFixed(held) || (isRigid(held) && !broken);
      }
    }
    return leavings;
  }

  /// Lowers `fewest_` if breaking `cell`, the `rank`th from its side, may set something moving.
  void weigh(Point cell, Side side, int rank) {
    effort_.spend(16);
    if (snappable_.has(grid_.indexOf(cell))) fewest_ = rank;
    for (int place = 0; place < 9; ++place) {
      if (isGrain(grid_[cell.moved(place % 3 - 1, place / 3 - 1)])) fewest_ = rank;
    }
    const std::vector<Leaving> above = leavingsAround(cell.moved(0, 1));
    const std::vector<Leaving> below = leavingsAround(cell.moved(0, -1));
    const Point near = cell.moved(stepTo(side), 0);
    const Point far = cell.moved(-stepTo(side), 0);
    const int rankOfFar = rankOf(chipsOf(cell.height, opposite(side)), far.column);
    for (const bool farGoes : {false, true}) {
      if (farGoes && rankOfFar == 0) continue;
      Leaving own{
          rank + (farGoes ? rankOfFar : 0),
          {isFixed(grid_[near]), false, !farGoes && (isFixed(grid_[far]) || isRigid(grid_[far]))}};
      if (side == Side::Right) std::swap(own.stands[0], own.stands[2]);
      for (const Leaving& top : above) {
        for (const Leaving& bottom : below) {
          if (partsItsNeighbours(top, own, bottom))
            fewest_ = std::min(fewest_, own.sticks + top.sticks + bottom.sticks);
        }
      }
    }
  }

  const Grid& grid_;
  Effort effort_;
  weight::Snappable snappable_{grid_, effort_};
  /// By height, with the floor and the sky, and then by side.
  std::vector<std::array<Chips, 2>> rows_;
  int fewest_ = neverWins;
};

/// The fewest sticks that win if nothing moves. Only a `clear` goal can gain then, a cell a stick.
int sticksToWinByChipping(const Referee& referee) {
  Count sticks = 0;
  for (std::size_t goal = 0; goal < referee.puzzle().goals.size(); ++goal) {
    const GoalProgress progress = referee.progress(goal, referee.grid());
    if (progress.met()) continue;
    if (referee.puzzle().goals[goal].kind != GoalKind::Clear) return neverWins;
    sticks = std::max(sticks, progress.need - progress.have);
  }
  return static_cast<int>(std::min<Count>(sticks, neverWins));
}

}  // namespace

int fewestActionsToWin(const Referee& referee, int horizon, const Pulse& pulse) {
  const bool onlyPlainSticks = referee.puzzle().budget.pour == 0 &&
                               referee.sticksLeft({{}, {}, Stick::Torch{}}) <= 0 &&
                               referee.sticksLeft({{}, {}, Stick::Bomb{1}}) <= 0 &&
                               referee.sticksLeft({{}, {}, Stick::Heavy{1}}) <= 0;
  // A liquid flows to a gap from any distance, and a reaction spreads, so no bound is known there.
  if (!onlyPlainSticks || referee.mayFlowOrReact()) return 0;
  return std::min(sticksToWinByChipping(referee),
                  Chipping(referee, horizon, pulse).sticksUntilMotion());
}

}  // namespace scree::detail
