#include "engine/daily/riddle.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <unordered_map>

namespace scree::daily {
namespace {

/// The points for each doubling of the odds.
constexpr int meritOfOdds = 3;

int doublingsIn(Count number) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number)));
}

/// Points for goals that make a picture: outlines that stand on the ground or on each other, and
/// bins to fill. An outline in the air is a good clue, but several look like noise.
int beautyOf(const Scene& scene, const Wish& wish) {
  const std::vector<unsigned> fields = wish.fields();
  Rows ground = scene.fixed;
  for (const unsigned field : fields) {
    if (field >= mostPieces) break;
    const Piece& piece = scene.pieces[field];
    for (unsigned y = piece.foot; piece.cells[y] != 0; ++y)
      ground[y - valueIn(wish.values, field)] |= piece.cells[y];
  }
  int beauty = 0;
  int floating = 0;
  for (const unsigned field : fields) {
    const unsigned value = valueIn(wish.values, field);
    if (value == 0 || field >= mostPieces) {
      beauty += value == 0 ? 10 : 7;
      continue;
    }
    const Piece& piece = scene.pieces[field];
    Row footing = 0;
    for (unsigned y = piece.foot; piece.cells[y] != 0; ++y)
      footing |= piece.cells[y] & ~piece.cells[y - 1] & ground[y - value - 1];
    beauty += footing != 0 ? 4 : 1 - 8 * floating++;
  }
  return beauty;
}

/// The lines of play that would be good to find: all actions but one are telling, and none is
/// made three times.
class Lines {
 public:
  Lines(const Scene& scene, int par, Count& work) : scene_(scene), par_(par), work_(work) {
    std::vector<Board> boards{scene.start};
    nodes_.push_back({.outcome = outcomeOf(scene, scene.start)});
    for (int depth = 1; depth <= par && nodes_.size() < mostNodes; ++depth)
      boards = deepen(boards, depth);
  }

  /// The wishes that first come true at par, with how many nodes grant each.
  std::map<Wish, int> wishes() const {
    std::set<Outcome> early;
    std::map<Outcome, int> late;
    for (const Node& node : nodes_) {
      if (node.depth < par_) early.insert(node.outcome);
      if (node.depth == par_ && !early.contains(node.outcome)) ++late[node.outcome];
    }
    std::map<Wish, int> tally;
    for (const auto& [outcome, count] : late)
      for (const Wish& wish : wishesFrom(outcome)) tally[wish] += count;
    work_ += std::ssize(tally) * (1 + std::ssize(early) / 32);
    const auto comesEarly = [&](Outcome mask, Outcome values) {
      return std::ranges::any_of(early, [&](Outcome met) { return (met & mask) == values; });
    };
    // A goal that asks for no change is there to forbid a quicker way.
    std::erase_if(tally, [&](const auto& entry) {
      const auto [mask, values, staying] = entry.first;
      return comesEarly(mask, values) || (staying != 0 && !comesEarly(mask ^ staying, values));
    });
    return tally;
  }

  /// Plays as a hasty player would, who sees one action ahead, and takes the likeliest win.
  Riddle attempt(const Wish& wish) const {
    constexpr Count certain = Count{1} << 40;
    std::vector<Count> chances(nodes_.size());
    chances[0] = certain;
    Count wins = 0;
    unsigned likeliest = 0;
    std::vector<int> appeals;
    for (unsigned at = 0; at < nodes_.size(); ++at) {
      const Node& node = nodes_[at];
      if (chances[at] == 0) continue;
      if ((node.outcome & wish.mask) == wish.values) {
        if (wins == 0 || chances[at] > chances[likeliest]) likeliest = at;
        wins += chances[at];
      }
      if (node.firstStep == node.endOfSteps) continue;
      ++work_;
      appeals.clear();
      int total = 0;
      for (unsigned step = node.firstStep; step < node.endOfSteps; ++step)
        total += appeals.emplace_back(appealOf(node.outcome, nodes_[steps_[step]].outcome, wish));
      for (unsigned step = node.firstStep; step < node.endOfSteps && total > 0; ++step)
        chances[steps_[step]] += chances[at] * appeals[step - node.firstStep] / total;
    }
    Riddle riddle{wish, {}, wins > 0 ? certain / wins : 0};
    for (unsigned at = likeliest; at != 0; at = nodes_[at].parent)
      riddle.solution.insert(riddle.solution.begin(), scene_.actions[nodes_[at].action]);
    return riddle;
  }

 private:
  static constexpr unsigned mostNodes = 2500;

  struct Node {
    Outcome outcome = 0;
    int depth = 0;
    bool chipped = false;
    unsigned parent = 0;
    unsigned action = 0;
    /// Where in `steps_` the nodes that follow it are listed.
    unsigned firstStep = 0;
    unsigned endOfSteps = 0;
  };

  int timesMade(unsigned action, unsigned at) const {
    int times = 0;
    for (; at != 0; at = nodes_[at].parent) times += nodes_[at].action == action ? 1 : 0;
    return times;
  }

  /// Adds the nodes that follow the deepest ones, which have `boards`, and returns their own.
  std::vector<Board> deepen(const std::vector<Board>& boards, int depth) {
    std::vector<Board> next;
    std::unordered_map<std::uint64_t, unsigned> known;
    auto at = static_cast<unsigned>(nodes_.size() - boards.size());
    for (const Board& from : boards) {
      nodes_[at].firstStep = static_cast<unsigned>(steps_.size());
      for (unsigned action = 0; action < scene_.actions.size(); ++action) {
        if (timesMade(action, at) == 2) continue;
        Board board = from;
        const Effect effect = play(scene_, scene_.actions[action], board);
        if (effect == Effect::None) continue;
        work_ += std::holds_alternative<Pour>(scene_.actions[action]) ? 2 : 1;
        if (effect == Effect::Slight && nodes_[at].chipped) continue;
        const bool chipped = nodes_[at].chipped || effect == Effect::Slight;
        const auto [entry, fresh] =
            known.emplace(board.hash() + (chipped ? 1 : 0), static_cast<unsigned>(nodes_.size()));
        steps_.push_back(entry->second);
        if (!fresh) continue;
        nodes_.push_back({outcomeOf(scene_, board), depth, chipped, at, action});
        if (depth < par_) next.push_back(board);
      }
      nodes_[at++].endOfSteps = static_cast<unsigned>(steps_.size());
    }
    return next;
  }

  /// A goal may ask that something stay as it is, but two must ask for a change.
  std::vector<Wish> wishesFrom(Outcome outcome) const {
    std::vector<Outcome> changed;
    std::vector<Outcome> thirds{0};
    for (unsigned field = 0; field < mostPieces + scene_.bins.size(); ++field) {
      const unsigned value = valueIn(outcome, field);
      if (field >= mostPieces ? value == Littered : !canBeShown(field, value)) continue;
      (value == 0 ? thirds : changed).push_back(maskOf(field));
    }
    std::vector<Wish> wishes;
    for (unsigned first = 0; first < changed.size(); thirds.push_back(changed[first++])) {
      for (unsigned second = first + 1; second < changed.size(); ++second) {
        for (const Outcome third : thirds) {
          const Outcome mask = changed[first] | changed[second] | third;
          wishes.push_back({mask, outcome & mask, (outcome & third) == 0 ? third : 0});
        }
      }
    }
    return wishes;
  }

  /// An outline is hard to read just under its piece, or over any piece or load.
  bool canBeShown(unsigned piece, unsigned drop) const {
    if (piece >= scene_.pieces.size() || drop == Board::broken || drop == 1 || drop == 2)
      return false;
    const Piece& shape = scene_.pieces[piece];
    for (unsigned y = shape.foot; drop > 0 && shape.cells[y] != 0; ++y) {
      const Row hidden =
          scene_.start.rock[y - drop] | (scene_.start.rigid[y - drop] & ~scene_.threads[y - drop]);
      if ((shape.cells[y] & hidden) != 0) return false;
    }
    return true;
  }

  /// A hasty player shuns what plainly ruins a goal, and jumps at what meets one.
  static int appealOf(Outcome before, Outcome after, const Wish& wish) {
    int appeal = before == after ? 1 : 2;
    for (Outcome changes = (before ^ after) & wish.mask; changes != 0;) {
      const unsigned field = static_cast<unsigned>(std::countr_zero(changes)) / fieldBits;
      changes &= ~maskOf(field);
      if (valueIn(after, field) > valueIn(wish.values, field)) return 0;
      if (valueIn(after, field) == valueIn(wish.values, field)) appeal = 16;
    }
    return appeal;
  }

  const Scene& scene_;
  int par_;
  Count& work_;
  std::vector<Node> nodes_;
  std::vector<unsigned> steps_;
};

}  // namespace

std::optional<Riddle> findRiddle(const Scene& scene, const Demand& demand, Count& work) {
  constexpr unsigned mostAttempts = 20;
  const Lines lines(scene, demand.par, work);
  // The fewer nodes grant a wish, the longer its odds are likely to be.
  std::vector<std::pair<int, Wish>> bestFirst;
  for (const auto& [wish, nodes] : lines.wishes())
    bestFirst.emplace_back(meritOfOdds * doublingsIn(nodes) - beautyOf(scene, wish), wish);
  std::ranges::sort(bestFirst);
  if (bestFirst.size() > mostAttempts) bestFirst.resize(mostAttempts);
  std::optional<Riddle> best;
  for (const auto& [rank, wish] : bestFirst) {
    Riddle riddle = lines.attempt(wish);
    if (riddle.odds <= demand.shortestOdds || riddle.odds > demand.longestOdds) continue;
    riddle.merit = meritOfOdds * doublingsIn(riddle.odds) + beautyOf(scene, wish);
    if (!best || riddle.merit > best->merit) best = std::move(riddle);
  }
  return best;
}

}  // namespace scree::daily
