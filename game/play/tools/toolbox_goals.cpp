// The tools that make a puzzle: marking goals, spouts and regions.
#include "engine/world/scan.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace {

constexpr Count usualPour = 50;

Count cellsOf(const Grid& grid, const Rect& rect, Cell material) {
  Count count = 0;
  for (Height height = rect.low.height; height <= rect.high.height; ++height)
    count += countIn(grid.cells(), grid.rowOf(rect, height), material);
  return count;
}

/// A new goal starts one cell short of being met. It asks for the material that is most plentiful
/// straight above it, or else for poured rock. If it has no empty cell, it asks for one cleared.
Goal firstGoalIn(const Session& session, const Rect& rect, Budget& budget) {
  const Grid& grid = session.grid();
  const Count empty = cellsOf(grid, rect, Cell::Empty);
  if (empty == 0) return {GoalKind::Clear, {}, 1};
  const Rect above{rect.low, {rect.high.column, grid.top()}};
  Goal goal{GoalKind::Rock, {}, {}};
  Count most = 0;
  for (const Goal& kind : detail::everyKindOfGoal(grid.materials())) {
    if (wantedBy(kind) == Cell::Empty) continue;
    const Count spare = cellsOf(grid, above, wantedBy(kind)) - cellsOf(grid, rect, wantedBy(kind));
    if (spare > most) goal = kind;
    most = std::max(most, spare);
  }
  if (most == 0 && budget.ink > 0 && !session.taps().empty() &&
      session.taps().front().material != defaultGrain)
    goal.material = session.taps().front().material;
  if (most == 0 && budget.pour == 0 && budget.ink == 0) budget.pour = usualPour;
  goal.count = cellsOf(grid, rect, wantedBy(goal)) + 1;
  return goal;
}

}  // namespace

Budget firstBudget(bool withInk, Size world) {
  Budget budget;
  if (withInk) budget.ink = std::max(10, world.width * 3 / 4);
  if (!withInk) budget.actions = 5;
  return budget;
}

/// Adds cells to the chosen goal, or removes those that `rect` touches.
void Toolbox::markGoal(const Rect& rect, bool remove) {
  const std::optional<Puzzle>& draft = game_.state().text().puzzle;
  if (!remove) goal = std::min(goal, draft ? draft->goals.size() : 0);
  game_.postAimed([rect, remove, chosen = goal](Playthrough& play) {
    detail::LevelText text = *play.session().parts().text;
    // Only a puzzle with ink has any use for a tap that has yet to run.
    const bool tapsWait =
        tapsOf(play.session().timeline().moveAt({play.session().end().move - 1, 0})) != nullptr &&
        play.session().position() <= Position{play.session().end().move - 1, 0};
    if (!text.puzzle)
      text.puzzle.emplace().budget = firstBudget(tapsWait, play.session().grid().size());
    std::vector<Goal>& goals = text.puzzle->goals;
    if (remove) {
      for (Goal& each : goals)
        std::erase_if(each.cells, [&](const Rect& cells) { return !cells.clipped(rect).empty(); });
      std::erase_if(goals, [](const Goal& each) { return each.cells.empty(); });
    } else {
      if (chosen >= goals.size())
        goals.push_back(firstGoalIn(play.session(), rect, text.puzzle->budget));
      goals[std::min(chosen, goals.size() - 1)].cells.push_back(rect);
    }
    play.editor().revise(std::move(text));
  });
}

void Toolbox::markRegion(const Rect& rect, bool remove) {
  game_.postAimed([rect, remove](Playthrough& play) {
    detail::LevelText text = *play.session().parts().text;
    if (!text.puzzle || text.puzzle->budget.ink == 0) return;
    std::vector<Rect>& regions = text.puzzle->budget.regions;
    if (!remove) regions.push_back(rect);
    std::erase_if(regions,
                  [&](const Rect& region) { return remove && !region.clipped(rect).empty(); });
    play.editor().revise(std::move(text));
  });
}

void Toolbox::markSpout(Point spout, bool remove) {
  game_.postAimed([spout, remove](Playthrough& play) {
    detail::LevelText text = *play.session().parts().text;
    Budget& budget = (text.puzzle ? *text.puzzle : text.puzzle.emplace()).budget;
    if (budget.ink > 0) return;
    const auto near = [&](Point other) {
      return Rect{spout, spout}.grown(remove ? 2 : 0).contains(other);
    };
    if (std::erase_if(budget.spouts, near) == 0 && !remove) budget.spouts.push_back(spout);
    if (budget.pour == 0) budget.pour = usualPour;
    play.editor().revise(std::move(text));
  });
}

}  // namespace scree
