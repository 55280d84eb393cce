// A hand in a moving world: its frames, and what it leaves in a save.
#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/text.hpp"
#include "tests/bench/frames.hpp"
#include "tests/bench/harness.hpp"
#include "tests/bench/suites.hpp"

namespace scree::bench {
namespace {

struct Drag {
  /// The 95th percentile, and the longest.
  double usualFrame = 0;
  double longestFrame = 0;
  /// From the press to the first frame that shows the wall.
  double takingHold = 0;
};

/// Drags a wall through a falling cloud of `rocks` for half a second, lets go, and watches on.
Drag dragThrough(Size size, Count rocks) {
  Level level;
  level.grid = Grid(size);
  Random random(1);
  const Rect cloud = rectAt(size.width / 8, size.height / 2, size.width * 7 / 8, size.height);
  for (Count placed = 0; placed < rocks * 21 / 20;) {
    const Point cell = pointAt(random.between(cloud.low.column.value, cloud.high.column.value),
                               random.between(cloud.low.height.value, cloud.high.height.value));
    placed += level.grid[cell] == Cell::Empty ? 1 : 0;
    level.grid.set(cell, Cell::Rock);
  }
  Frames frames({1920, 1080}, 1.0 / 60);
  frames.open(std::move(level));
  const auto moving = [&] {
    const Stage& stage = frames.game.stage();
    return std::ssize(stage.grains) * stage.grainSide * stage.grainSide;
  };
  while (moving() < rocks) frames.frame();

  constexpr int strokeFrames = 30;
  const auto pointOf = [&](int frame) {
    return pointAt(size.width / 4 + size.width / 2 * frame / strokeFrames, size.height / 2);
  };
  Drag drag;
  std::vector<double> seconds;
  const Stopwatch sincePress;
  for (int frame = 0; frame < 2 * strokeFrames || frames.game.state().gestureUnderWay; ++frame) {
    if (frame < strokeFrames) {
      frames.game.post(
          [points = std::array{pointOf(frame), pointOf(frame + 1)}](Playthrough& play) {
            play.live().draw({Cell::Wall, 12}, points);
          });
    }
    if (frame == strokeFrames) frames.game.post([](Playthrough& play) { play.live().endStroke(); });
    seconds.push_back(frames.frameOnTime());
    if (drag.takingHold == 0 && frames.game.stage().resting[pointOf(0)] == Cell::Wall)
      drag.takingHold = sincePress.seconds();
  }
  std::ranges::sort(seconds);
  drag.usualFrame = seconds[seconds.size() * 95 / 100];
  drag.longestFrame = seconds.back();
  return drag;
}

void addDrag(const std::string& what, Size size, Count rocks, double Drag::*figure, double target) {
  const std::string scene =
      fmt::format("a wall dragged through {} rocks, {}", grouped(rocks), what);
  const Best& best =
      measure("live/" + scene, 3, [=] { return Trial{dragThrough(size, rocks).*figure}; });
  report({&best}, [&best, scene, target] {
    return Row{.scene = scene,
               .time = duration(best.value().seconds),
               .target = "≤ " + duration(target),
               .met = best.value().seconds <= target};
  });
}

/// Three taps run in the first level. Each second a stroke crosses a stream: a wall, which the
/// next one erases; or the eraser digs through a heap, so that the world never fills.
std::string tenMinutesOfPlay() {
  Playthrough play;
  const auto run = [&](const std::function<void(Playthrough&)>& command) {
    play.run(command, [] {});
    while (play.report().state.hasDeferredPlay) play.run(&Playthrough::playDeferred, [] {});
  };
  run([](Playthrough& it) {
    it.history().open(loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/01-stalactite-cave.toml"));
  });
  const Size size = play.state().size();
  const auto columnOf = [&](int tap) { return size.width * (tap % 3 + 1) / 4; };
  const int height = size.height - 14;
  for (int tap = 0; tap < 3; ++tap) {
    // A shaft through the crystals, so that the stream falls the whole way.
    run([&](Playthrough& it) {
      it.live().paint({Cell::Empty, rectAt(columnOf(tap) - 6, 20, columnOf(tap) + 6, height)});
    });
    const Column at(columnOf(tap));
    run([&](Playthrough& it) {
      it.live().changeTaps([&](Taps& taps) { taps.push_back({at, at, at, Height(height), 6}); });
    });
  }
  for (int second = 0; second < 600; ++second) {
    const int turn = second % 3;
    const Brush brush{turn == 0 ? Cell::Wall : Cell::Empty, turn == 2 ? 28 : 5};
    const int reach = turn == 2 ? 40 : 12;
    for (int frame = 0; frame < 60; ++frame) {
      const Point at =
          pointAt(columnOf(second / 3) + reach * (frame - 15) / 15, turn == 2 ? 20 : height / 2);
      run([&](Playthrough& it) {
        if (frame < 30) it.live().draw(brush, {&at, 1});
        if (frame == 30) return it.live().endStroke();
        it.advance(1.0 / 60);
      });
    }
    if (tapsOf(play.session().timeline().moveAt(play.session().position())) == nullptr)
      throw std::logic_error(fmt::format("the taps have stopped after {} s", second));
  }
  return formatLevel(play.session().save());
}

void addLongPlay() {
  constexpr double mebibyte = 1 << 20;
  const Best& best = measure("live/ten minutes", 2, [] {
    const std::string saved = tenMinutesOfPlay();
    const double seconds = secondsOf([&] { Session(parseLevel(saved, "saved.toml")).resume(); });
    return Trial{seconds, 0, static_cast<double>(saved.size()) / mebibyte};
  });
  report({&best}, [&best] {
    const double megabytes = best.value().mebibytes * mebibyte / 1e6;
    return Row{.scene = "reopening ten minutes of taps and strokes",
               .time = duration(best.value().seconds),
               .result = fmt::format("{:.2f} MB", megabytes),
               .target = "≤ 500 ms, 2 MB",
               .met = best.value().seconds <= 0.5 && megabytes < 2};
  });
}

}  // namespace

void addLiveBenchmarks() {
  addDrag("95% of frames", {1920, 1080}, 100'000, &Drag::usualFrame, 0.016);
  addDrag("until it holds", {2560, 1440}, 1'000'000, &Drag::takingHold, 0.25);
  addDrag("longest frame", {2560, 1440}, 1'000'000, &Drag::longestFrame, 0.25);
  addLongPlay();
}

}  // namespace scree::bench
