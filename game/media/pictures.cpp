#include "game/media/pictures.hpp"

#include "game/media/ending.hpp"
#include "game/playback/seeking/replay.hpp"
#include "game/view/goal_marks.hpp"
#include "game/view/scene.hpp"

namespace scree {
namespace {

/// A level with all that it takes to draw it, and no window.
class OffscreenView {
 public:
  OffscreenView(const Level& level, glm::ivec2 size, const Pulse& pulse)
      : pulse_(pulse), session_(level, {}, pulse), replay_(session_, pulse) {
    camera_.setCanvas(size, {{}, size - glm::ivec2(0, size.y / 30)});
    camera_.frame(level.grid.size());
    if (!level.puzzle || level.puzzle->goals.empty()) return;
    goals_ = goalsOf(Referee(level, pulse));
    budget_ = level.puzzle->budget;
  }

  void seek(Position position, IfEndless ifEndless = IfEndless::Throw) {
    try {
      session_.seek(position);
    } catch (const NoEndInSight&) {
      if (ifEndless == IfEndless::Throw) throw;
    }
    replay_.jump();
  }

  void advance(double seconds, double speed) {
    replay_.advance(seconds * speed);
    scene_.effects().advance(seconds);
    scene_.effects().react(replay_.stage(), camera_);
    if (const std::optional<glm::vec2>& action = replay_.stage().action;
        action && !camera_.seesAll())
      camera_.follow(*action, 0.3);
  }

  /// The world stays as it is, even if it has moves left to play.
  void letTheDustSettle() { advance(10, replay_.finished() ? 1 : 0); }

  const Canvas& paint() {
    while (true) {
      if (pulse_) pulse_();
      Canvas& canvas = scene_.paint(replay_.stage(), camera_);
      if (scene_.behind()) continue;
      paintPuzzle(canvas, camera_, goals_, budget_, replay_.stage());
      return canvas;
    }
  }

  bool atRest() const { return replay_.finished() && scene_.effects().idle(); }

 private:
  Pulse pulse_;
  Session session_;
  Replay replay_;
  Camera camera_;
  Scene scene_;
  std::vector<ShownGoal> goals_;
  Budget budget_;
};

/// How long the level takes to watch, or `most` if it takes longer.
double runningTime(const Level& level, double most, const Pulse& pulse) {
  Session session(level, {}, pulse);
  Pacer pacer(session, pulse);
  constexpr double step = 1.0 / 15;
  int steps = 0;
  for (; !pacer.finished() && steps * step < most; ++steps) {
    pacer.advance(step, Pacer::Haste::Patient);
    if (pulse) pulse();
  }
  return steps * step;
}

/// The first frame stands for the whole in a chat, so it shows what a first edit puts in the world.
Position afterTheBuilding(const Level& level) {
  const Move& first = level.moves.front();
  return std::holds_alternative<Paint>(first) ? Position{0, partsOf(first)} : Position{};
}

}  // namespace

glm::ivec2 filmSize(Size world) {
  const glm::ivec2 usual = pictureSize(world, 640);
  // Beside a tall world there would only be sky, which takes as long to encode.
  return {std::clamp(usual.y * world.width / world.height + 16, 400, usual.x), usual.y};
}

glm::ivec2 pictureSize(Size world, int width) {
  const double tallness = std::clamp(static_cast<double>(world.height) / world.width, 0.3, 1.2);
  return {width, std::ceil(width * tallness * 30 / 29)};
}

Canvas pictureOf(const Level& level, Position position, glm::ivec2 size, const Pulse& pulse) {
  OffscreenView view(level, size, pulse);
  view.seek(position);
  return view.paint();
}

std::string replayOf(const Level& level, glm::ivec2 size, double seconds, const Pulse& pulse,
                     const std::function<void(float)>& onProgress, IfEndless ifEndless) {
  constexpr int hundredths = 4;
  constexpr double frameSeconds = hundredths / 100.0;
  constexpr double topSpeed = 8;
  const double running = runningTime(level, topSpeed * seconds, pulse);
  const double speed = std::max(1.0, running / seconds);
  // encodeGif() plays it twice.
  const double framesInAll = 2 * (std::min(running, seconds) + 1) / frameSeconds;
  int framesShot = 0;
  // A picture takes longer to look at than a heap does.
  const bool painted = listsDyes(level.moves);
  return encodeGif([&](const FrameSink& sink) {
    OffscreenView view(level, size, pulse);
    if (painted) view.seek(afterTheBuilding(level));
    sink(view.paint(), 60);
    // A little over time, for the dust to settle. What even top speed cannot show is skipped.
    for (int frame = 0; !view.atRest() && frame * frameSeconds < seconds + 1; ++frame) {
      view.advance(frameSeconds, speed);
      sink(view.paint(), hundredths);
      if (onProgress) onProgress(static_cast<float>(std::min(1.0, ++framesShot / framesInAll)));
    }
    view.seek({std::ssize(level.moves), 0}, ifEndless);
    view.letTheDustSettle();
    sink(view.paint(), painted ? 300 : 160);
  });
}

}  // namespace scree
