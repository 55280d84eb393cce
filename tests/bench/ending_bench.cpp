// How far the live ending falls behind a hand that moves in every frame.
#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/load.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/play/workspace/catalogue.hpp"
#include "tests/bench/frames.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

constexpr double oneFrame = 1.0 / 60;

/// The 95th percentile of how many frames behind the ghost is, as a time. The hand aims or drags
/// the tool that the level starts with, or else a line of wall, all over the world.
Trial framesBehindIn(Level level, int frameCount) {
  Frames frames({1280, 720}, oneFrame);
  Game& game = frames.game;
  Toolbox toolbox(game, frames.notices);
  game.onChange = [&](const WorldState& before) { toolbox.adapt(before); };
  frames.open(std::move(level));
  game.finish();
  const WorldState& state = game.state();
  Rect area = state.size().bounds();
  if (state.attempt && !state.attempt->budget.regions.empty())
    area = state.attempt->budget.regions.front();
  if (!state.attempt) {
    toolbox.choose(brushOf(Cell::Wall));
    toolbox.form = BrushForm::Line;
  }
  toolbox.aiming = true;
  toolbox.pointTo(area.low.moved(area.width() / 2, area.height() * 2 / 3));
  if (state.isDrawnOn() || !state.attempt) toolbox.press({});
  Random random(1);
  std::vector<Count> behind;
  for (int frame = 0; frame < frameCount; ++frame) {
    const Stopwatch watch;
    toolbox.pointTo(
        area.low.moved(random.between(0, area.width() - 1), random.between(0, area.height() - 1)));
    game.catchUp();
    game.foretell(toolbox.intent());
    frames.frame();
    LiveEnding& live = game.world().ending;
    live.await();
    behind.push_back(live.shown() != nullptr ? live.framesBehind() : frame + 1);
    std::this_thread::sleep_for(std::chrono::duration<double>(oneFrame - watch.seconds()));
  }
  game.onChange = nullptr;
  std::ranges::sort(behind);
  return {static_cast<double>(behind[behind.size() * 95 / 100]) * oneFrame};
}

void addBehind(const std::string& name, const std::string& scene, bool hasTarget,
               std::function<Trial()> trial) {
  const Best& best = measure("ending/" + name, 1, std::move(trial));
  report({&best}, [&best, scene, hasTarget] {
    const long behind = std::lround(best.value().seconds / oneFrame);
    return Row{.scene = "live ending, " + scene,
               .time = fmt::format("{} frames behind", behind),
               .target = hasTarget ? "≤ 1" : "",
               .met = hasTarget ? std::optional(behind <= 1) : std::nullopt};
  });
}

}  // namespace

void addEndingBenchmarks() {
  addBehind("puzzles", "the worst of the shipped puzzles", true, [] {
    Trial worst;
    const Catalogue catalogue(SCREE_SOURCE_DIR "/assets/levels");
    for (const Chapter& chapter : catalogue.chapters()) {
      for (const std::filesystem::path& puzzle : chapter.puzzles)
        worst.seconds = std::max(worst.seconds, framesBehindIn(loadLevel(puzzle), 60).seconds);
    }
    return worst;
  });
  addBehind("million", "a ramp under a million rocks", false, [] {
    return framesBehindIn(
        loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/10-million-rocks.toml"), 240);
  });
  addBehind("fountain", "a ramp in the fountain", false, [] {
    return framesBehindIn(loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/13-fountain.toml"),
                          240);
  });
}

}  // namespace scree::bench
