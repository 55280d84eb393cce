#include "game/view/goal_marks.hpp"

#include "engine/world/scan.hpp"
#include "game/view/looks.hpp"
#include "game/view/regions.hpp"

namespace scree {
namespace {

/// The first goals, for as long as a frame can draw them.
template <class CellsOf>
std::vector<ShownGoal> firstGoals(const Puzzle& puzzle, CellsOf cellsOf) {
  constexpr std::size_t mostSpansShown = 1'000'000;
  std::vector<ShownGoal> goals;
  for (std::size_t spans = 0;
       goals.size() < std::min(mostGoalsShown, puzzle.goals.size()) && spans < mostSpansShown;
       spans += goals.back().cells->size()) {
    const std::size_t next = goals.size();
    goals.push_back({puzzle.goals[next], std::make_shared<std::vector<Span>>(cellsOf(next)), {}});
  }
  return goals;
}

RegionStyle styleOf(const ShownGoal& shown, const Stage& stage) {
  const GoalKind kind = shown.goal.kind;
  if (!shown.judged) return {colourOf(shown.goal), 50, 240};
  const bool met = shown.progressIn(stage).met();
  if (kind == GoalKind::Keep) return {met ? palette::keep : palette::refusal, 120, 256};
  if (met) return {palette::success, 26, 240};
  return {colourOf(shown.goal), kind == GoalKind::Clear ? 150U : 44U, 240, kind == GoalKind::Clear};
}

void paintInkRegions(Canvas& canvas, const Camera& camera, std::span<const Rect> regions) {
  const int line = hairline(camera);
  for (const Rect& region : regions.first(std::min(regions.size(), mostGoalsShown))) {
    const Box whole = camera.boxOf(region).grown(line);
    const Box box = whole.clipped(canvas.bounds().grown(line));
    canvas.fill(box, palette::ink, 14);
    for (const int axis : {0, 1}) {
      for (int along = box.low[axis]; along < box.high[axis]; along += 9 * line) {
        for (const int across : {box.low[1 - axis], box.high[1 - axis] - line}) {
          Box dash;
          dash.low[axis] = along;
          dash.high[axis] = std::min(along + 5 * line, box.high[axis]);
          dash.low[1 - axis] = across;
          dash.high[1 - axis] = across + line;
          canvas.fill(dash, palette::ink, 170);
        }
      }
    }
  }
}

void paintSpout(Canvas& canvas, const Camera& camera, Point spout) {
  const Box box = camera.boxOf({spout, spout});
  const glm::vec2 tip = glm::vec2(box.low + box.high) / 2.0F;
  const float size = static_cast<float>(camera.canvas().y) / 70;
  canvas.puff(tip, 3 * size, palette::rock, 90);
  for (const float rise : {0.0F, 0.9F * size}) {
    for (const float side : {-size, size})
      canvas.line(tip - glm::vec2(0, rise), tip - glm::vec2(side, size + rise), size / 3,
                  palette::gold);
  }
}

}  // namespace

GoalProgress ShownGoal::progressIn(const Stage& shown) const {
  constexpr Count mostCounted = 1 << 20;
  const GoalProgress settled = judged.value_or(GoalProgress{});
  if (goal.kind == GoalKind::Keep) return settled;
  GoalProgress progress{0, settled.need};
  Count counted = 0;
  for (const Span span : *cells) {
    const bool flowing = !shown.layers.empty() && isOpen(wantedBy(goal));
    counted += 8 + span.length() * (flowing ? 32 : 1);
    if (counted > mostCounted) return settled;
    if (!flowing) progress.have += detail::countComplying(goal, shown.resting, span);
    for (Index at = span.begin; flowing && at < span.end; ++at)
      progress.have += shown.materialAt(shown.resting.pointOf(at)) == wantedBy(goal) ? 1 : 0;
  }
  return progress;
}

std::vector<ShownGoal> goalsOf(const Referee& referee, std::vector<ShownGoal> before) {
  if (before.empty())
    before = firstGoals(referee.puzzle(), [&](std::size_t goal) { return referee.cellsOf(goal); });
  for (std::size_t goal = 0; goal < before.size(); ++goal)
    before[goal].judged = referee.progress(goal, referee.grid());
  return before;
}

std::vector<ShownGoal> draftGoalsOf(const Puzzle& puzzle, const Grid& grid, const Pulse& pulse) {
  Effort effort(pulse);
  return firstGoals(puzzle, [&](std::size_t goal) {
    return detail::cellsNamedBy(puzzle.goals[goal], grid, effort);
  });
}

const char* nameOfColour(Colour colour) {
  constexpr std::array<const char*, palette::dyes.size()> names{
      "red",   "orange", "yellow", "green",      "teal",      "blue",     "violet", "pink",
      "white", "tan",    "brown",  "dark green", "dark blue", "dark red", "grey",   "black"};
  const auto away = [&](Colour dye) {
    const glm::ivec3 apart = glm::ivec3(channelsOf(dye)) - glm::ivec3(channelsOf(colour));
    return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
  };
  const auto nearest = std::ranges::min_element(palette::dyes, {}, away);
  return names.at(static_cast<std::size_t>(nearest - palette::dyes.begin()));
}

std::string captionOf(const Goal& goal, const MaterialTable& materials) {
  if (goal.kind == GoalKind::Keep) return "Keep intact";
  const std::string caption =
      goal.kind == GoalKind::Clear ? "Clear" : looksOf(materials)[wantedBy(goal)].goal;
  return goal.colour == Dye::None ? caption
                                  : caption + " (" + nameOfColour(rgbOf(goal.colour)) + ")";
}

Colour colourOf(const Goal& goal) {
  // A dark dye could not be read.
  if (goal.colour != Dye::None) return mixed(rgbOf(goal.colour), 0xFFFFFF, 70);
  switch (goal.kind) {
    case GoalKind::Rock:
      return palette::gold;
    case GoalKind::Mineral:
      return 0x9FFFF4;
    case GoalKind::Clear:
      return 0xFF7C96;
    case GoalKind::Keep:
      break;
  }
  return palette::keep;
}

void paintPuzzle(Canvas& canvas, const Camera& camera, std::span<const ShownGoal> goals,
                 const Budget& budget, const Stage& shown) {
  paintInkRegions(canvas, camera, budget.regions);
  const std::span spouts = budget.spouts;
  for (const ShownGoal& goal : goals)
    paintRegion(canvas, camera, shown.resting, *goal.cells, styleOf(goal, shown));
  for (const Point spout : spouts.first(std::min(spouts.size(), mostSpoutsShown)))
    paintSpout(canvas, camera, spout);
}

}  // namespace scree
