#include "engine/puzzle/ink_search.hpp"

#include "engine/puzzle/ink.hpp"
#include "engine/world/drawing.hpp"

namespace scree::detail {
namespace {

template <class Items>
auto& anyItemOf(Items& items, Random& random) {
  return items[static_cast<std::size_t>(random.between(0, static_cast<int>(items.size()) - 1))];
}

Shape randomStroke(const Grid& board, const Budget& budget, int longest, Random& random) {
  const Rect region = budget.regions.empty() ? board.bounds() : anyItemOf(budget.regions, random);
  const auto pointIn = [&](const Rect& rect) {
    const int column = random.between(rect.low.column.value, rect.high.column.value);
    return pointAt(column, random.between(rect.low.height.value, rect.high.height.value));
  };
  Cell pen = anyItemOf(pens, random);
  for (int tries = 0; tries < 64 && !budget.allowsPen(pen); ++tries) pen = anyItemOf(pens, random);
  const Point from = pointIn(region);
  return strokeOf(pen, {from, pointIn(Rect{from, from}.grown(longest).clipped(region))});
}

/// One small change: a stroke comes or goes, or is moved, bent, cut in two or drawn with another
/// pen.
void vary(Paint& drawing, const Grid& board, const Budget& budget, Random& random) {
  const int change = random.between(0, 15);
  const auto addAStroke = [&] {
    drawing.shapes.emplace_back(randomStroke(board, budget, 1 << random.between(0, 4), random));
  };
  if (drawing.shapes.empty() || change == 0) return addAStroke();
  AnyShape& chosen = anyItemOf(drawing.shapes, random);
  auto& shape = std::get<Shape>(chosen);
  auto* const stroke = std::get_if<Stroke>(&shape.area);
  if (stroke == nullptr || change == 1) {
    drawing.shapes.erase(drawing.shapes.begin() + (&chosen - drawing.shapes.data()));
    return;
  }
  std::vector<Point>& points = stroke->points;
  const int reach = random.chance(1, 4) ? 4 : 1;
  const int right = random.between(-reach, reach);
  const int up = random.between(-reach, reach);
  const auto nudge = [&](Point& point) {
    point = {std::clamp(point.column + right, Column(1), Column(board.width())),
             std::clamp(point.height + up, Height(1), board.top())};
  };
  const auto at = points.begin() + random.between(0, static_cast<int>(points.size()) - 1);
  if (change == 2) {
    shape = strokeOf(anyItemOf(pens, random), points);
  } else if (change == 3 && points.size() > 1) {
    points.erase(at);
  } else if (change <= 5 && at != points.begin()) {
    const Point middle =
        at->moved((at[-1].column - at->column) / 2, (at[-1].height - at->height) / 2);
    const auto bend = points.insert(at, middle);
    if (change == 4) return nudge(*bend);
    std::vector<Point> rest(bend, points.end());
    points.erase(bend + 1, points.end());
    nudge(rest.front());
    drawing.shapes.emplace_back(strokeOf(shape.material, std::move(rest)));
  } else if (change <= 8) {
    std::ranges::for_each(points, nudge);
  } else {
    nudge(*at);
  }
}

/// How far the referee's world is from a win, in units of ink. A whole goal outweighs the budget.
Count shortfallOf(const Referee& referee) {
  Count shortfall = 0;
  for (std::size_t goal = 0; goal < referee.puzzle().goals.size(); ++goal) {
    const auto [have, need] = referee.progress(goal, referee.grid());
    if (have < need) shortfall += 1 + 4 * (need - have) * referee.puzzle().budget.ink / need;
  }
  return shortfall;
}

}  // namespace

Paint randomDrawing(const Grid& board, const Budget& budget, Random& random) {
  Paint drawing;
  for (int tries = random.between(1, 6); tries > 0; --tries) {
    drawing.shapes.emplace_back(randomStroke(board, budget, budget.ink / 2 + 1, random));
    if (inkingOf(drawing, board, budget).objection) drawing.shapes.pop_back();
  }
  return drawing;
}

void searchForADrawing(Referee& referee, const Pulse& checkTime, SolverResult& result) {
  const Puzzle& puzzle = referee.puzzle();
  Referee::Mark start;
  referee.mark(start);
  Random random(1);
  constexpr Count forbidden = std::numeric_limits<Count>::max();
  const auto costOf = [&](const Paint& drawing) {
    checkTime();
    referee.goBack(start);
    if (referee.objection(drawing)) return forbidden;
    ++result.actionsTried;
    try {
      referee.play(drawing);
    } catch (const NoEndInSight&) {
      return forbidden;
    }
    const Count ink = referee.score();
    if (ink > 0 && referee.won() && (result.bestKnown.empty() || ink < result.leastInk)) {
      result.bestKnown = {drawing};
      result.leastInk = ink;
    }
    return ink + shortfallOf(referee);
  };
  if (puzzle.solution.size() == 1 && std::holds_alternative<Paint>(puzzle.solution.front()))
    costOf(std::get<Paint>(puzzle.solution.front()));
  // By turns, it polishes the best win and starts afresh, which can find another idea.
  for (bool polishes = true;; polishes = !polishes) {
    Paint drawing = polishes && !result.bestKnown.empty()
                        ? std::get<Paint>(result.bestKnown.front())
                        : randomDrawing(start.grid, puzzle.budget, random);
    Count cost = costOf(drawing);
    constexpr int steps = 1500;
    for (int step = 0; step < steps; ++step) {
      Paint next = drawing;
      do {
        vary(next, start.grid, puzzle.budget, random);
      } while (random.chance(1, 3));
      // Early steps may go a little uphill.
      const int slack = random.chance(steps - step, 8 * steps) ? 2 : 0;
      if (const Count nextCost = costOf(next); nextCost != forbidden && nextCost - slack <= cost) {
        drawing = std::move(next);
        cost = nextCost;
      }
    }
  }
}

}  // namespace scree::detail
