// The game's loop, for benchmarks that time it.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "engine/platform/host.hpp"
#include "game/play/frames/game.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/playback/edits/hand.hpp"

namespace scree::bench {

/// The game's frames, without the window. Times are by the clock on the wall.
class Frames {
 public:
  explicit Frames(glm::ivec2 canvas = {1280, 720}, double secondsInAFrame = 1.0 / 30)
      : canvas_(canvas), secondsInAFrame_(secondsInAFrame) {}
  Frames(const Frames&) = delete;
  Frames& operator=(const Frames&) = delete;
  ~Frames() {
    game.stop();
    platform::awaitWorkers();
  }

  void open(Level level) {
    const auto shared = std::make_shared<Level>(std::move(level));
    game.post(FileWork{"Opening", [shared](Playthrough& play, const Pulse&) {
                         play.history().open(std::move(*shared));
                         return FollowUp();
                       }});
    while (game.stage().resting.size().cells() == 1) frame();
  }
  void runFor(double seconds) {
    for (const Stopwatch watch; watch.seconds() < seconds && game.busy();) frame();
  }
  /// Presses Esc, and waits for the frame that shows its effect.
  void cancel() {
    const Stopwatch watch;
    game.cancel();
    // With many grains on show there is always a tick under way, and that is no long work.
    for (frame(); game.progress() || (game.working() && game.stage().grains.empty());) frame();
    longest = std::max(longest, watch.seconds());
  }

  /// Returns how long it took.
  double frame() {
    const Stopwatch watch;
    game.tick(secondsInAFrame_);
    OpenWorld& world = game.world();
    world.camera.setCanvas(canvas_, {{}, canvas_});
    world.scene.effects().advance(secondsInAFrame_);
    world.scene.effects().react(world.stage(), world.camera);
    world.scene.paint(world.stage(), world.camera);
    longest = std::max(longest, watch.seconds());
    return watch.seconds();
  }

  /// As frame(), and then waits for the screen, as a window does.
  double frameOnTime() {
    const double seconds = frame();
    std::this_thread::sleep_for(std::chrono::duration<double>(secondsInAFrame_ - seconds));
    return seconds;
  }

  Notices notices;
  Game game{notices};
  double longest = 0;

 private:
  glm::ivec2 canvas_;
  double secondsInAFrame_;
};

}  // namespace scree::bench
