#include "engine/puzzle/solver.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <memory>
#include <utility>

#include "engine/puzzle/ink_search.hpp"
#include "engine/puzzle/lower_bound.hpp"
#include "engine/world/error.hpp"
#include "engine/world/random.hpp"

namespace scree {
namespace {

using Outcome = SolverResult::Outcome;

struct LimitReached : std::exception {
  explicit LimitReached(Outcome which) : outcome(which) {}
  Outcome outcome;
};

/// Holds a search to its limits, by throwing LimitReached.
class Warden {
 public:
  Warden(const Level& level, const SolverLimits& limits) : level_(level), limits_(limits) {}
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;

  /// Makes a referee that is held to these limits, and reserves memory for one Referee::Mark.
  std::unique_ptr<Referee> hire() {
    // Its grid, its labels for clusters, and the cells that are to be kept.
    constexpr std::size_t gridsInAReferee = 6;
    reserve(2 * level_.grid.bytes());
    weighReferee(gridsInAReferee * level_.grid.bytes());
    auto referee = std::make_unique<Referee>(level_, checkTime,
                                             [this](std::size_t bytes) { weighReferee(bytes); });
    weighReferee(referee->bytes());
    return referee;
  }

  void reserve(std::size_t bytes) {
    reserved_ += bytes;
    weighReferee(refereeBytes_);
  }

  /// Lets the table of states grow to `bytes`. While it does, it needs the old one too.
  void growTable(std::size_t bytes) {
    tableBytes_ += bytes;
    weighReferee(refereeBytes_);
    tableBytes_ = bytes;
  }

  const Pulse checkTime = [this] {
    if (limits_.outOfTime && limits_.outOfTime()) throw LimitReached(Outcome::OutOfTime);
  };

 private:
  void weighReferee(std::size_t bytes) {
    refereeBytes_ = bytes;
    if (reserved_ + refereeBytes_ + tableBytes_ > limits_.memoryBytes)
      throw LimitReached(Outcome::OutOfMemory);
  }

  const Level& level_;
  const SolverLimits& limits_;
  std::size_t reserved_ = 0;
  std::size_t refereeBytes_ = 0;
  std::size_t tableBytes_ = 0;
};

bool hasWon(const Referee& referee) { return referee.spent() > 0 && referee.won(); }

/// A hash table of the states that a search has met.
class SeenStates {
 public:
  explicit SeenStates(Warden& warden) : warden_(warden) {}

  /// Returns whether to expand the state. That is done once in each round, at the least depth at
  /// which it can be reached. Rounds count from 1.
  bool meet(const Referee::Key& key, int depth, int round) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    const Entry met{key[0], static_cast<std::uint32_t>(key[1]), static_cast<std::uint16_t>(depth),
                    static_cast<std::uint16_t>(round)};
    Entry& slot = slotFor(met);
    if (slot.round == 0) {
      ++size_;
    } else if (depth > slot.depth || (depth == slot.depth && round == slot.round)) {
      return false;
    }
    slot = met;
    return true;
  }
  std::size_t size() const { return size_; }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t moreKey = 0;
    std::uint16_t depth = 0;
    /// 0 in a free slot.
    std::uint16_t round = 0;
  };

  Entry& slotFor(const Entry& wanted) {
    for (auto at = static_cast<std::size_t>(wanted.key);; ++at) {
      Entry& slot = slots_.data()[at & (slots_.size() - 1)];
      if (slot.round == 0 || (slot.key == wanted.key && slot.moreKey == wanted.moreKey))
        return slot;
    }
  }

  void grow() {
    const std::size_t size = std::max<std::size_t>(256, 2 * slots_.size());
    warden_.growTable(size * sizeof(Entry));
    const ZeroedBuffer<Entry> old = std::exchange(slots_, {size, Use::Dense});
    Effort effort(warden_.checkTime);
    for (const Entry& entry : std::span(old.data(), old.size())) {
      effort.spend(1);
      if (entry.round != 0) slotFor(entry) = entry;
    }
  }

  Warden& warden_;
  std::size_t size_ = 0;
  ZeroedBuffer<Entry> slots_;
};

/// Iterative deepening: each round looks one action further than the last.
class Search {
 public:
  Search(Referee& referee, Warden& warden, SolverResult& result)
      : referee_(referee), warden_(warden), result_(result) {}

  Outcome run() {
    if (hasWon(referee_)) return Outcome::Solved;
    const Budget& budget = referee_.puzzle().budget;
    const Grid& grid = referee_.grid();
    const std::size_t mostOptions =
        static_cast<std::size_t>(2 * grid.height() + grid.width()) + budget.spouts.size();
    const int actionsLeft = budget.actions - referee_.spent();
    for (round_ = 1; round_ <= actionsLeft; ++round_) {
      result_.ruledOut = round_ - 1;
      warden_.reserve((round_ > 1 ? grid.bytes() : 0) + 2 * mostOptions * sizeof(Move));
      // No more cuts than the last round had actions, so that they cost about as much as it did.
      if (const int cuts = round_ - 1; cuts >= 1 && cuts <= mostCuts && result_.bestKnown.empty())
        tryCuts(cuts);
      if (std::ssize(result_.bestKnown) == round_) {
        result_.solution = std::exchange(result_.bestKnown, {});
        return Outcome::Solved;
      }
      frames_.emplace_back();
      const std::size_t known = seen_.size();
      putOff_ = false;
      if (roundWins()) return Outcome::Solved;
      if (seen_.size() == known && !putOff_) break;
    }
    result_.ruledOut = actionsLeft;
    return Outcome::Impossible;
  }

 private:
  static constexpr int mostCuts = 2;

  struct Frame {
    Referee::Mark mark;
    std::vector<Move> options;
    std::size_t tried = 0;
  };

  /// Looks for a win by *cuts*: sticks along one row, until they are through what they first hit.
  /// Parting a thick thread takes so many sticks that the rounds would not get that deep. Leaves
  /// the referee as it was, and the shortest win in `bestKnown`.
  void tryCuts(int cuts) {
    Referee::Mark start;
    referee_.mark(start);
    std::vector<Move> options;
    referee_.listOptions(options);
    const std::size_t before = cutting_.size();
    for (const Move& move : options) {
      const auto* const stick = std::get_if<Stick>(&move);
      if (stick == nullptr || !stick->plain()) continue;
      if (cut(*stick) && cuts > 1) tryCuts(cuts - 1);
      cutting_.resize(before);
      referee_.goBack(start);
    }
  }

  /// Plays one cut. Returns whether the cut was finished without winning.
  bool cut(const Stick& stick) {
    std::vector<Move>& best = result_.bestKnown;
    const Grid& grid = referee_.grid();
    for (Point next = stopOf(stick, grid); isRigid(grid[next]) && stopOf(stick, grid) == next;
         next = next.moved(-stepTo(stick.side), 0)) {
      warden_.checkTime();
      if (referee_.objection(stick) || (!best.empty() && cutting_.size() + 1 >= best.size()))
        return false;
      referee_.play(stick);
      cutting_.emplace_back(stick);
      ++result_.actionsTried;
      if (!referee_.won()) continue;
      best = cutting_;
      return false;
    }
    return true;
  }

  /// Makes the frame for the referee's state, unless this round need not go on from there.
  bool enter(std::size_t depth) {
    const int left = round_ - static_cast<int>(depth);
    if (left == 0 || referee_.spoiled()) return false;
    if (!seen_.meet(referee_.key(), static_cast<int>(depth), round_)) return false;
    if (const int needed = detail::fewestActionsToWin(referee_, left, warden_.checkTime);
        needed > left) {
      putOff_ = putOff_ || needed != detail::neverWins;
      return false;
    }
    Frame& frame = frames_[depth];
    referee_.mark(frame.mark);
    referee_.listOptions(frame.options);
    frame.tried = 0;
    return true;
  }

  /// Depth first, with `frames_` as its stack: a browser leaves little room for calls within calls.
  bool roundWins() {
    for (std::size_t depth = enter(0) ? 1 : 0; depth > 0;) {
      Frame& frame = frames_[depth - 1];
      if (frame.tried > 0) referee_.goBack(frame.mark);
      if (frame.tried == frame.options.size()) {
        --depth;
        continue;
      }
      // Going back copies the whole world, so even an action that does little can be slow.
      warden_.checkTime();
      referee_.play(frame.options[frame.tried++]);
      ++result_.actionsTried;
      if (depth == frames_.size() && referee_.won()) {
        for (const Frame& step : frames_) result_.solution.push_back(step.options[step.tried - 1]);
        result_.bestKnown.clear();
        return true;
      }
      if (enter(depth)) ++depth;
    }
    return false;
  }

  Referee& referee_;
  Warden& warden_;
  SolverResult& result_;
  SeenStates seen_{warden_};
  /// The sticks of the cuts that are being tried.
  std::vector<Move> cutting_;
  std::deque<Frame> frames_;
  int round_ = 0;
  /// Whether this round has skipped a state that is too far from a win, but may still lead to one.
  bool putOff_ = false;
};

bool storedSolutionWins(const Level& level, const SolverLimits& limits) {
  try {
    return !faultInSolution(level, Warden(level, limits).checkTime);
  } catch (const LimitReached&) {
    return false;
  }
}

}  // namespace

SolverResult solve(const Level& level, std::span<const Move> played, const SolverLimits& limits) {
  SolverResult result;
  try {
    Warden warden(level, limits);
    const std::unique_ptr<Referee> referee = warden.hire();
    if (level.isPlayedWithInk()) {
      if (!limits.outOfTime) throw InputError("the search for a drawing needs a limit of time");
      detail::searchForADrawing(*referee, warden.checkTime, result);
    }
    for (const Move& move : played) referee->play(move);
    result.outcome = Search(*referee, warden, result).run();
  } catch (const LimitReached& limit) {
    result.outcome = limit.outcome;
  }
  return result;
}

std::optional<Hint> findHint(const Level& level, std::span<const Move> played,
                             const SolverLimits& limits) {
  // The stored solution answers at once for every state on its way.
  std::span<const Move> stored;
  if (level.puzzle && storedSolutionWins(level, limits)) stored = level.puzzle->solution;
  if (level.isPlayedWithInk()) {
    if (!stored.empty()) return Hint{0, stored.front()};
    const std::vector<Move> found = solve(level, {}, limits).bestKnown;
    return found.empty() ? std::nullopt : std::optional(Hint{0, found.front()});
  }
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(played, stored).in1 - played.begin());

  Hint hint;
  for (std::size_t kept = played.size();; --kept, ++hint.undo) {
    std::vector<Move> rest(
        stored.begin() + static_cast<std::ptrdiff_t>(std::min(kept, stored.size())), stored.end());
    bool wins = kept <= shared && !stored.empty();
    if (!wins) {
      SolverResult result = solve(level, played.first(kept), limits);
      wins = result.outcome == Outcome::Solved || !result.bestKnown.empty();
      hint.proven &= wins || result.outcome == Outcome::Impossible;
      rest = std::move(result.bestKnown.empty() ? result.solution : result.bestKnown);
    }
    if (wins && hint.undo > 0) return hint;
    if (wins && !rest.empty()) return Hint{0, rest.front()};
    if (wins || kept == 0) return std::nullopt;
  }
}

Count randomWins(const Level& level, Count games, std::uint64_t seed) {
  return detail::playAtRandom(level, games, seed, {std::numeric_limits<std::size_t>::max(), {}})
      .wins;
}

detail::RandomPlay detail::playAtRandom(const Level& level, Count games, std::uint64_t seed,
                                        const SolverLimits& limits) {
  RandomPlay played;
  try {
    Warden warden(level, limits);
    const std::unique_ptr<Referee> referee = warden.hire();
    Referee::Mark start;
    referee->mark(start);
    Random random(seed);
    std::vector<Move> options;
    for (; played.games < games; ++played.games) {
      if (level.isPlayedWithInk()) {
        warden.checkTime();
        referee->play(randomDrawing(start.grid, referee->puzzle().budget, random));
      }
      while (!hasWon(*referee)) {
        warden.checkTime();
        referee->listOptions(options);
        if (options.empty()) break;
        referee->play(options[static_cast<std::size_t>(
            random.between(0, static_cast<int>(options.size()) - 1))]);
      }
      played.wins += hasWon(*referee) ? 1 : 0;
      referee->goBack(start);
    }
  } catch (const LimitReached&) {
    return played;
  }
  return played;
}

}  // namespace scree
