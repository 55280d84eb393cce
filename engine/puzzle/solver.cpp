#include "engine/puzzle/solver.hpp"

#include <algorithm>
#include <deque>

#include "engine/puzzle/seen_states.hpp"
#include "engine/world/random.hpp"

namespace scree {
namespace {

using Outcome = SolverResult::Outcome;

struct LimitReached : std::exception {
  explicit LimitReached(Outcome which) : outcome(which) {}
  Outcome outcome;
};

/// Iterative deepening: each round looks one action further than the last.
class Search {
 public:
  Search(Referee& referee, const SolverLimits& limits, const Pulse& checkTime, SolverResult& result)
      : referee_(referee),
        limits_(limits),
        checkTime_(checkTime),
        result_(result),
        seen_(limits.memoryBytes / 4 * 3) {}

  Outcome run() {
    if (referee_.won()) return Outcome::Solved;
    const int actionsLeft = referee_.puzzle().budget.actions - referee_.spent();
    for (round_ = 1; round_ <= actionsLeft; ++round_) {
      result_.ruledOut = round_ - 1;
      if (static_cast<std::size_t>(round_) * referee_.grid().bytes() > limits_.memoryBytes / 4)
        return Outcome::OutOfMemory;
      frames_.emplace_back();
      const std::size_t known = seen_.size();
      if (winsFrom(0)) return Outcome::Solved;
      if (seen_.size() == known) break;
    }
    result_.ruledOut = actionsLeft;
    return Outcome::Impossible;
  }

 private:
  struct Frame {
    Referee::Mark mark;
    std::vector<Move> options;
  };

  bool winsFrom(int depth) {
    if (depth == round_) return referee_.won();
    if (referee_.spoiled()) return false;
    const SeenStates::Verdict verdict = seen_.meet(referee_.key(), depth, round_);
    if (verdict == SeenStates::Verdict::Full) throw LimitReached(Outcome::OutOfMemory);
    if (verdict == SeenStates::Verdict::Known) return false;
    checkTime_();

    Frame& frame = frames_[static_cast<std::size_t>(depth)];
    referee_.mark(frame.mark);
    referee_.listOptions(frame.options);
    for (const Move& move : frame.options) {
      referee_.play(move);
      ++result_.actionsTried;
      if (winsFrom(depth + 1)) {
        result_.solution.insert(result_.solution.begin(), move);
        return true;
      }
      referee_.goBack(frame.mark);
    }
    return false;
  }

  Referee& referee_;
  const SolverLimits& limits_;
  const Pulse& checkTime_;
  SolverResult& result_;
  SeenStates seen_;
  std::deque<Frame> frames_;
  int round_ = 0;
};

}  // namespace

SolverResult solve(const Level& level, std::span<const Move> played, const SolverLimits& limits) {
  const Pulse checkTime = [&] {
    if (limits.outOfTime && limits.outOfTime()) throw LimitReached(Outcome::OutOfTime);
  };
  SolverResult result;
  try {
    Referee referee(level, checkTime);
    for (const Move& move : played) referee.play(move);
    result.outcome = Search(referee, limits, checkTime, result).run();
  } catch (const LimitReached& limit) {
    result.outcome = limit.outcome;
  }
  return result;
}

std::optional<Hint> findHint(const Level& level, std::span<const Move> played,
                             const SolverLimits& limits) {
  // The stored solution answers at once for every state on its way.
  std::span<const Move> stored;
  if (level.puzzle && !faultInSolution(level)) stored = level.puzzle->solution;
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(played, stored).in1 - played.begin());

  Hint hint;
  for (std::size_t kept = played.size();; --kept, ++hint.undo) {
    std::vector<Move> rest(
        stored.begin() + static_cast<std::ptrdiff_t>(std::min(kept, stored.size())), stored.end());
    bool wins = kept <= shared && !stored.empty();
    if (!wins) {
      SolverResult result = solve(level, played.first(kept), limits);
      wins = result.outcome == Outcome::Solved;
      hint.proven &= wins || result.outcome == Outcome::Impossible;
      rest = std::move(result.solution);
    }
    if (wins && hint.undo > 0) return hint;
    if (wins && !rest.empty()) return Hint{0, rest.front()};
    if (wins || kept == 0) return std::nullopt;
  }
}

Count randomWins(const Level& level, Count games, std::uint64_t seed) {
  Referee referee(level);
  Referee::Mark start;
  referee.mark(start);
  Random random(seed);
  std::vector<Move> options;
  Count wins = 0;
  for (Count game = 0; game < games; ++game) {
    while (!referee.won()) {
      referee.listOptions(options);
      if (options.empty()) break;
      referee.play(options[static_cast<std::size_t>(
          random.between(0, static_cast<int>(options.size()) - 1))]);
    }
    wins += referee.won() ? 1 : 0;
    referee.goBack(start);
  }
  return wins;
}

}  // namespace scree
