#include "engine/daily/riddle.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace scree::daily {
namespace {

constexpr unsigned fieldBits = 5;
constexpr unsigned fieldCount = 12;
constexpr Outcome wholeField = 31;
enum Fullness : std::uint8_t { Bare, Littered, Filled };

unsigned fieldOf(Outcome outcome, unsigned field) {
  return static_cast<unsigned>(outcome >> field * fieldBits & wholeField);
}

int rocksToFill(const Rect& cup) { return (cup.width() * cup.height() + 1) / 2; }

Fullness fullnessOf(const Rect& cup, const Board& board) {
  const Row across = columns(cup.low.column.value, cup.high.column.value);
  int rocks = 0;
  Row solids = 0;
  for (unsigned y = rowAt(cup.low.height.value); y <= rowAt(cup.high.height.value); ++y) {
    rocks += std::popcount(board.rock[y] & across);
    solids |= (board.rock[y] | board.rigid[y]) & across;
  }
  if (solids == 0) return Bare;
  return rocks >= rocksToFill(cup) ? Filled : Littered;
}

Outcome outcomeOf(const Scene& scene, const Board& board) {
  Outcome outcome = 0;
  for (unsigned piece = 0; piece < mostPieces; ++piece)
    outcome |= Outcome{board.drops[piece]} << piece * fieldBits;
  for (unsigned cup = 0; cup < scene.cups.size(); ++cup)
    outcome |= Outcome{fullnessOf(scene.cups[cup], board)} << (mostPieces + cup) * fieldBits;
  return outcome;
}

/// As the referee judges, to whom any mineral will do in a piece's place. So will a thread here,
/// which can only make a shortcut or a lucky win seem likelier.
bool grants(const Scene& scene, const Board& board, const Wish& wish) {
  for (unsigned field = 0; field < fieldCount; ++field) {
    if (fieldOf(wish.fields, field) == 0) continue;
    const unsigned value = fieldOf(wish.values, field);
    if (field >= mostPieces) {
      if (fullnessOf(scene.cups[field - mostPieces], board) != value) return false;
    } else if (value == 0) {
      if (board.drops[field] != 0) return false;
    } else {
      const Piece& piece = scene.pieces[field];
      for (unsigned y = piece.foot; piece.cells[y] != 0; ++y)
        if ((piece.cells[y] & ~board.rigid[y - value]) != 0) return false;
    }
  }
  return true;
}

/// The lines of play in which all actions but one are telling. A solution with more would be
/// mere chipping.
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
    const auto comesEarly = [&](Outcome fields, Outcome values) {
      return std::ranges::any_of(early, [&](Outcome met) { return (met & fields) == values; });
    };
    // A goal that asks for no change is there to forbid a quicker way.
    std::erase_if(tally, [&](const auto& entry) {
      const auto [fields, values, staying] = entry.first;
      return comesEarly(fields, values) || (staying != 0 && !comesEarly(fields ^ staying, values));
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
      if ((node.outcome & wish.fields) == wish.values) {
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

  /// Adds the nodes that follow the deepest ones, which have `boards`, and returns their own.
  std::vector<Board> deepen(const std::vector<Board>& boards, int depth) {
    std::vector<Board> next;
    std::unordered_map<std::uint64_t, unsigned> known;
    auto at = static_cast<unsigned>(nodes_.size() - boards.size());
    for (const Board& from : boards) {
      nodes_[at].firstStep = static_cast<unsigned>(steps_.size());
      for (unsigned action = 0; action < scene_.actions.size(); ++action) {
        Board board = from;
        const Effect effect = play(scene_, scene_.actions[action], board);
        if (effect == Effect::None) continue;
        ++work_;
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
    for (unsigned field = 0; field < mostPieces + scene_.cups.size(); ++field) {
      const unsigned value = fieldOf(outcome, field);
      if (field >= mostPieces ? value == Littered : !canBeShown(field, value)) continue;
      (value == 0 ? thirds : changed).push_back(wholeField << field * fieldBits);
    }
    std::vector<Wish> wishes;
    for (unsigned first = 0; first < changed.size(); thirds.push_back(changed[first++])) {
      for (unsigned second = first + 1; second < changed.size(); ++second) {
        for (const Outcome third : thirds) {
          const Outcome fields = changed[first] | changed[second] | third;
          wishes.push_back({fields, outcome & fields, (outcome & third) == 0 ? third : 0});
        }
      }
    }
    return wishes;
  }

  /// An outline that lies over a piece or its load is hard to read.
  bool canBeShown(unsigned piece, unsigned drop) const {
    if (piece >= scene_.pieces.size() || drop == Board::broken) return false;
    const Piece& shape = scene_.pieces[piece];
    for (unsigned y = shape.foot; drop > 0 && shape.cells[y] != 0; ++y) {
      const Row hidden = scene_.start.rock[y - drop] | (scene_.start.rigid[y - drop] & ~scene_.threads[y - drop]);
      if ((shape.cells[y] & hidden) != 0) return false;
    }
    return true;
  }

  /// A hasty player shuns what plainly ruins a goal, and jumps at what meets one.
  static int appealOf(Outcome before, Outcome after, const Wish& wish) {
    int appeal = before == after ? 1 : 2;
    for (Outcome changes = (before ^ after) & wish.fields; changes != 0;) {
      const unsigned field = static_cast<unsigned>(std::countr_zero(changes)) / fieldBits;
      changes &= ~(wholeField << field * fieldBits);
      if (fieldOf(after, field) > fieldOf(wish.values, field)) return 0;
      if (fieldOf(after, field) == fieldOf(wish.values, field)) appeal = 16;
    }
    return appeal;
  }

  const Scene& scene_;
  int par_;
  Count& work_;
  std::vector<Node> nodes_;
  std::vector<unsigned> steps_;
};

bool hasShortcut(const Scene& scene, const Riddle& riddle, Count& work) {
  std::vector<Board> boards{scene.start};
  std::unordered_set<std::uint64_t> known;
  for (auto left = std::ssize(riddle.solution) - 1; left > 0; --left) {
    std::vector<Board> next;
    for (const Board& from : boards) {
      for (const Move& action : scene.actions) {
        Board board = from;
        if (play(scene, action, board) == Effect::None) continue;
        ++work;
        if (grants(scene, board, riddle.wish)) return true;
        if (left > 1 && known.insert(board.hash()).second) next.push_back(board);
      }
    }
    boards = std::move(next);
  }
  return false;
}

int actionsAllowed(const Riddle& riddle) { return static_cast<int>(riddle.solution.size()) + 1; }

bool winsByLuck(const Scene& scene, const Riddle& riddle, Random& random, Count& work) {
  Board board = scene.start;
  // A draw that does nothing is made again, but not for ever: all may be so.
  for (int spent = 0, draws = 0; spent < actionsAllowed(riddle) && draws < 100; ++draws) {
    const int action = random.between(0, static_cast<int>(scene.actions.size()) - 1);
    if (play(scene, scene.actions[static_cast<unsigned>(action)], board) == Effect::None) continue;
    ++work;
    ++spent;
    if (grants(scene, board, riddle.wish)) return true;
  }
  return false;
}

Goal goalFor(const Piece& piece, int drop) {
  Goal goal{drop == 0 ? GoalKind::Keep : GoalKind::Mineral, {}, {}};
  for (unsigned y = piece.foot; piece.cells[y] != 0; ++y) {
    const int height = static_cast<int>(y) - drop;
    for (Row rest = piece.cells[y]; rest != 0;) {
      const int first = std::countr_zero(rest);
      const int last = first + std::countr_one(rest >> first) - 1;
      goal.cells.push_back(rectAt(first, height, last, height));
      rest &= ~columns(first, last);
    }
  }
  return goal;
}

}  // namespace

std::optional<Riddle> findRiddle(const Scene& scene, const Demand& demand, Count& work) {
  constexpr unsigned mostAttempts = 30;
  const Lines lines(scene, demand.par, work);
  std::vector<std::tuple<bool, int, Wish>> rarestFirst;
  for (const auto& [wish, nodes] : lines.wishes()) {
    const bool favoured = scene.cups.empty() ? wish.staying != 0
                                             : wish.values >> mostPieces * fieldBits != 0;
    rarestFirst.emplace_back(!favoured, nodes, wish);
  }
  std::ranges::sort(rarestFirst);
  if (rarestFirst.size() > mostAttempts) rarestFirst.resize(mostAttempts);
  std::optional<Riddle> best;
  for (const auto& [plain, nodes, wish] : rarestFirst) {
    Riddle riddle = lines.attempt(wish);
    riddle.merit = plain ? riddle.odds : 6 * riddle.odds;
    if (riddle.merit > (best ? best->merit : 0) && riddle.odds <= demand.odds)
      best = std::move(riddle);
  }
  return best;
}

bool isSound(const Scene& scene, const Riddle& riddle, Count& work) {
  // A puzzle that luck wins 1 time in 20 passes this once in 20,000.
  constexpr int games = 400;
  constexpr int mostWins = 5;
  Random random(scene.start.hash());
  for (int game = 0, wins = 0; game < games; ++game) {
    if (winsByLuck(scene, riddle, random, work) && ++wins > mostWins) return false;
  }
  return !hasShortcut(scene, riddle, work);
}

Puzzle puzzleOf(const Scene& scene, const Riddle& riddle) {
  Puzzle puzzle{{}, {}, riddle.solution};
  puzzle.budget.actions = actionsAllowed(riddle);
  puzzle.budget.par = static_cast<int>(riddle.solution.size());
  for (const Move& action : scene.actions) {
    if (const auto* const pour = std::get_if<Pour>(&action)) {
      puzzle.budget.pour = pour->count;
      puzzle.budget.spouts.push_back(pour->source(0));
    }
  }
  for (unsigned field = 0; field < fieldCount; ++field) {
    if (fieldOf(riddle.wish.fields, field) == 0) continue;
    const unsigned value = fieldOf(riddle.wish.values, field);
    if (field < mostPieces) {
      puzzle.goals.push_back(goalFor(scene.pieces[field], static_cast<int>(value)));
    } else if (const Rect& cup = scene.cups[field - mostPieces]; value == Filled) {
      puzzle.goals.push_back({GoalKind::Rock, {cup}, rocksToFill(cup)});
    } else {
      puzzle.goals.push_back({GoalKind::Clear, {cup}, {}});
    }
  }
  return puzzle;
}

}  // namespace scree::daily
