// One frame of the game, without the window: playback, and filling the world's pixels.
#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/text.hpp"
#include "game/playback/replay.hpp"
#include "game/view/scene.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

constexpr double frameSeconds = 1.0 / 60;
constexpr double targetSeconds = 0.008;
constexpr std::size_t rocksInFlight = 100'000;

/// Gives the 95th percentile of 100 frames, each with `rocksInFlight` or more.
Trial watchARain(double zoom, bool panning) {
  Level level;
  level.grid = Grid({2048, 1080});
  level.moves = {Pour::across(Column(257), Column(1792), level.grid.top(), 2'200'000)};
  Session session(level);
  Replay replay(session);
  Camera camera;
  camera.setCanvas({1920, 1080}, {{}, {1920, 1080}});
  camera.frame(level.grid.size());
  camera.zoomAt({960, 1000}, zoom);
  Scene scene;
  const auto frame = [&] {
    replay.advance(frameSeconds);
    if (panning) camera.pan({3, 0});
    scene.effects().advance(frameSeconds);
    scene.effects().react(replay.stage(), camera);
    scene.paint(replay.stage(), camera);
  };
  while (replay.stage().rocksLanded == 0) frame();
  std::vector<double> seconds(100);
  for (double& each : seconds) {
    each = secondsOf(frame);
    if (replay.stage().grains.size() < rocksInFlight)
      throw std::logic_error("too few rocks are in flight");
  }
  std::ranges::sort(seconds);
  return {seconds[94]};
}

void addFrames(const std::string& name, const std::string& view, double zoom, bool panning) {
  const Best& best = measure("frame/" + name, 3, [=] { return watchARain(zoom, panning); });
  report({&best}, [&best, view] {
    return Row{.scene = fmt::format("frame, {} rocks in flight, {}", grouped(rocksInFlight), view),
               .time = duration(best.value().seconds),
               .target = "≤ " + duration(targetSeconds),
               .met = best.value().seconds <= targetSeconds};
  });
}

}  // namespace

void addFrameBenchmarks() {
  addFrames("whole", "whole world", 1, false);
  addFrames("near", "zoomed in 6 times", 6, false);
  addFrames("panning", "panning", 1, true);
}

}  // namespace scree::bench
