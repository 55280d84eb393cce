#include "game/media/pictures.hpp"

#include "game/playback/projector.hpp"
#include "game/view/regions.hpp"
#include "game/view/scene.hpp"

namespace scree {
namespace {

/// A level with all that it takes to draw it, and no window.
class Studio {
 public:
  Studio(const Level& level, glm::ivec2 size, const Pulse& pulse)
      : session(level), projector(session) {
    session.setPulse(pulse);
    camera_.setCanvas(size, {{}, size - glm::ivec2(0, size.y / 30)});
    camera_.frame(level.grid.size());
    if (level.puzzle) referee_.emplace(level, pulse);
  }

  void advance(double seconds, double speed) {
    projector.advance(seconds * speed);
    scene_.effects().advance(seconds);
    scene_.effects().react(projector.stage(), camera_);
    if (const std::optional<glm::vec2>& action = projector.stage().action;
        action && !camera_.seesAll())
      camera_.follow(*action, 0.3);
  }

  const Canvas& shoot() {
    Canvas& canvas = scene_.paint(projector.stage(), camera_);
    if (referee_) paintPuzzle(canvas, camera_, *referee_, projector.stage().resting);
    return canvas;
  }

  bool still() const { return projector.finished() && scene_.effects().idle(); }

  Session session;
  Projector projector;

 private:
  Camera camera_;
  Scene scene_;
  std::optional<Referee> referee_;
};

/// How long the level takes to watch, or `most` if it takes longer.
double runningTime(const Level& level, double most, const Pulse& pulse) {
  Session session(level);
  session.setPulse(pulse);
  Projector projector(session);
  constexpr double step = 0.04;
  int steps = 0;
  for (; !projector.finished() && steps * step < most; ++steps) {
    projector.advance(step);
    if (pulse) pulse();
  }
  return steps * step;
}

}  // namespace

glm::ivec2 pictureSize(Size world, int width) {
  const double tallness = std::clamp(static_cast<double>(world.height) / world.width, 0.3, 1.2);
  return {width, std::ceil(width * tallness * 30 / 29)};
}

Canvas pictureOf(const Level& level, Position position, glm::ivec2 size, const Pulse& pulse) {
  Studio studio(level, size, pulse);
  studio.session.seek(position);
  studio.projector.jump();
  return studio.shoot();
}

std::string replayOf(const Level& level, glm::ivec2 size, double seconds, const Pulse& pulse) {
  constexpr int hundredths = 4;
  constexpr double frameSeconds = hundredths / 100.0;
  constexpr double topSpeed = 8;
  const double speed = std::max(1.0, runningTime(level, topSpeed * seconds, pulse) / seconds);
  return encodeGif([&](const FrameSink& sink) {
    Studio studio(level, size, pulse);
    sink(studio.shoot(), 60);
    // A little over time, for the dust to settle. What even top speed cannot show is skipped.
    for (int frame = 0; !studio.still() && frame * frameSeconds < seconds + 1; ++frame) {
      studio.advance(frameSeconds, speed);
      sink(studio.shoot(), hundredths);
      if (pulse) pulse();
    }
    studio.session.seek(studio.session.end());
    studio.projector.jump();
    studio.advance(10, 1);
    sink(studio.shoot(), 160);
  });
}

}  // namespace scree
