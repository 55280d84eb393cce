#include "game/playback/moments.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace scree {

StickFlight::StickFlight(const Stick& stick, Point stop, Cell struck, Size world)
    : stop_(stop),
      struck_(struck),
      heading_(stick.side == Side::Left ? 1 : -1),
      from_(centreOf({Column(stick.side == Side::Left ? 0 : world.width + 1), stick.height})),
      to_(centreOf(stop) - glm::vec2(heading_ / 2, 0)),
      seconds_(0.1 + 0.26 * std::abs(to_.x - from_.x) / world.width) {}

bool StickFlight::perform(double now, Stage& stage) {
  if (now < start_) return false;
  if (!std::exchange(thrown_, true)) stage.cue(Cue::Kind::Throw, from_, heading_);
  if (now < end()) {
    constexpr double radiansASecond = 30;
    stage.sticks.push_back({glm::mix(from_, to_, (now - start_) / seconds_),
                            static_cast<float>((end() - now) * radiansASecond) * heading_,
                            heading_});
    return false;
  }
  if (struck_ == Cell::Outside) return true;
  if (isRigid(struck_)) stage.resting.set(stop_, Cell::Empty);
  stage.cue(isRigid(struck_) ? Cue::Kind::Shatter : Cue::Kind::Clank, to_, heading_, struck_);
  stage.action = to_;
  return true;
}

Painting::Painting(const Grid& after, std::span<const Span> spans, double when)
    : spans_(spans.begin(), spans.end()), material_(after[spans.front().begin]), when_(when) {
  if (!isGrain(material_)) return;
  for (const Span span : spans)
    tints_.insert(tints_.end(), after.tints() + span.begin, after.tints() + span.end);
}

bool Painting::perform(double now, Stage& stage) {
  if (now < when_) return false;
  const Tint* tint = tints_.data();
  for (const Span span : spans_) {
    stage.resting.fill(span, material_);
    if (isRigid(material_)) std::fill_n(stage.sunk.data() + span.begin, span.length(), Tint{});
    if (!isGrain(material_)) continue;
    std::copy_n(tint, span.length(), stage.resting.tints() + span.begin);
    tint += span.length();
  }
  stage.cue(Cue::Kind::Paint, centreOf(stage.resting.pointOf(spans_.front().begin)));
  return true;
}

}  // namespace scree
