// One frame of the game, without the window: playback, and filling the world's pixels.
#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/text.hpp"
#include "tests/bench/frames.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

constexpr double frameSeconds = 1.0 / 60;
constexpr double frameTarget = 0.008;
constexpr std::size_t rocksInFlight = 100'000;

/// Gives the 95th percentile of 100 frames, each with `rocksInFlight` or more.
Trial watchARain(double zoom, bool panning) {
  Level level;
  level.grid = Grid({2048, 1080});
  constexpr int rocksARound = 2'600;
  level.moves = {
      TapRun::of({{Column(257), Column(1792), Column(257), level.grid.top(), rocksARound}})};
  Frames frames({1920, 1080}, frameSeconds);
  frames.open(std::move(level));
  const Stage& stage = frames.game.stage();
  Camera& camera = frames.game.world().camera;
  camera.zoomAt({960, 1000}, zoom);
  while (stage.rocksLanded == 0) frames.frame();
  std::vector<double> seconds(100);
  for (double& each : seconds) {
    if (panning) camera.pan({3, 0});
    each = frames.frameOnTime();
    if (stage.grains.size() < rocksInFlight) throw std::logic_error("too few rocks are in flight");
  }
  std::ranges::sort(seconds);
  return {seconds[94]};
}

void addFrames(const std::string& name, const std::string& view, double zoom, bool panning) {
  const Best& best = measure("frame/" + name, 3, [=] { return watchARain(zoom, panning); });
  report({&best}, [&best, view] {
    return Row{.scene = fmt::format("frame, {} rocks in flight, {}", grouped(rocksInFlight), view),
               .time = duration(best.value().seconds),
               .target = "≤ " + duration(frameTarget),
               .met = best.value().seconds <= frameTarget};
  });
}

}  // namespace

void addFrameBenchmarks() {
  addFrames("whole", "whole world", 1, false);
  addFrames("near", "zoomed in 6 times", 6, false);
  addFrames("panning", "panning", 1, true);
}

}  // namespace scree::bench
