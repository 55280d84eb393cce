// How long a player can be kept waiting, on the worlds that are hardest for the frames.
#include "engine/world/random.hpp"
#include "game/play/frames/game.hpp"
#include "tests/bench/frames.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/scenes.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

constexpr double waitTarget = 0.25;

Level levelOf(Scene scene) {
  Level level;
  level.grid = std::move(scene.grid);
  level.moves = std::move(scene.moves);
  return level;
}

Level speckled(int side) {
  Level level = levelOf({Grid({side, side})});
  Random random(1);
  for (Index at = level.grid.everything().begin; at < level.grid.everything().end; ++at) {
    const int roll = random.between(0, 9);
    if (level.grid[at] == Cell::Empty && roll <= 6)
      level.grid.set(at, roll == 0 ? Cell::Mineral : Cell::Rock);
  }
  return level;
}

Level longStroke() {
  Stroke zigzag{maxBrushSize, {}};
  for (int turn = 0; turn < 2000; ++turn)
    zigzag.points.push_back(pointAt(1 + turn, 1 + turn % 2 * 32'767));
  return levelOf({Grid({2048, 32'768}), {Paint{{{Cell::Wall, zigzag}}}}});
}

Level fillAndEmpty(Cell material, const Rect& area) {
  return levelOf({Grid({8192, 8192}), {Paint{{{material, area}}}, Paint{{{Cell::Empty, area}}}}});
}

/// The longest frame while `level` plays for `seconds`, or the time that Esc then takes.
void addResponse(const std::string& name, const std::string& scene, double seconds,
                 const std::function<Level()>& make) {
  const Best& best = measure("response/" + name, 2, [=] {
    Frames frames;
    frames.open(make());
    frames.runFor(seconds);
    frames.cancel();
    return Trial{frames.longest};
  });
  report({&best}, [&best, scene] {
    return Row{.scene = "longest wait, " + scene,
               .time = duration(best.value().seconds),
               .target = "≤ " + duration(waitTarget),
               .met = best.value().seconds <= waitTarget};
  });
}

}  // namespace

void addResponseBenchmarks() {
  addResponse("speckled 1024", "speckled 1024²", 4, [] { return speckled(1024); });
  addResponse("speckled 8192", "speckled 8192²", 4, [] { return speckled(8192); });
  addResponse("puzzle", "a puzzle on speckled 4096²", 2, [] {
    Level level = speckled(4096);
    level.puzzle = Puzzle{{{GoalKind::Keep, {level.grid.bounds()}, {}}}, {}, {}};
    return level;
  });
  addResponse("stroke", "a stroke of 2,000 lines", 1, longStroke);
  addResponse("fill", "filling and emptying 8192²", 4,
              [] { return fillAndEmpty(Cell::Rock, rectAt(1, 1, 8192, 8192)); });
  addResponse("slab", "a slab of 4500² falls", 4,
              [] { return fillAndEmpty(Cell::Mineral, rectAt(1001, 3001, 5500, 7500)); });
  addResponse("avalanche", "2.9M rocks drain", 4, [] { return levelOf(hourglass(4096, 1700)); });
}

}  // namespace scree::bench
