// A small world that shows one material meeting another, again and again.
#pragma once

#include "game/playback/seeking/replay.hpp"
#include "game/view/scene.hpp"

namespace scree {

/// With `other` empty, it is given something to meet that shows its traits.
Level testTubeOf(const MaterialTable& materials, Cell subject, Cell other);

class TestTube {
 public:
  static constexpr Size size{36, 46};

  explicit TestTube(Level level) : level_(std::move(level)) { restart(); }

  const Level& level() const { return level_; }
  void restart() { run_ = std::make_unique<Run>(level_); }
  /// Lets `seconds` pass, and draws it.
  const Canvas& frame(double seconds, glm::ivec2 pixels);

 private:
  struct Run {
    explicit Run(const Level& level) : session(level), replay(session) {}

    Session session;
    Replay replay;
    Scene scene;
    double secondsAtRest = 0;
  };

  Level level_;
  std::unique_ptr<Run> run_;
};

}  // namespace scree
