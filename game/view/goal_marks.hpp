// A puzzle's goals, spouts and regions, as they are drawn on the world.
#pragma once

#include <memory>

#include "engine/puzzle/referee.hpp"
#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// Goals, spouts and regions beyond these limits count, but are not drawn.
inline constexpr std::size_t mostGoalsShown = 32;
inline constexpr std::size_t mostSpoutsShown = 256;

/// Owns all that it needs, so that it can be drawn while its referee is at work.
struct ShownGoal {
  Goal goal;
  std::shared_ptr<const std::vector<Span>> cells;
  /// As the referee has it. None for a goal that is still being edited.
  std::optional<GoalProgress> judged;

  /// The goal's progress in the picture, which may trail the referee. It is the referee's if
  /// counting would take long.
  GoalProgress progressIn(const Stage& shown) const;
};

/// `before` is an earlier result for the same referee, or empty.
std::vector<ShownGoal> goalsOf(const Referee& referee, std::vector<ShownGoal> before = {});
std::vector<ShownGoal> draftGoalsOf(const Puzzle& puzzle, const Grid& grid, const Pulse& pulse);

/// That of the nearest colour of the palette, so that no hue has to be matched.
const char* nameOfColour(Colour colour);
std::string captionOf(const Goal& goal, const MaterialTable& materials);
Colour colourOf(const Goal& goal);

void paintPuzzle(Canvas& canvas, const Camera& camera, std::span<const ShownGoal> goals,
                 const Budget& budget, const Stage& shown);

}  // namespace scree
