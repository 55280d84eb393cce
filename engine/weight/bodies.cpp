#include "engine/weight/bodies.hpp"

namespace scree::weight {

Body& Bodies::add(Form form, const Pose& like, Index home) {
  const Pose pose{form.centre, like.toWorld(form.centre), like.turn};
  const Motion motion{{}, 0, 1 / form.mass, 1 / form.inertia};
  Body& body = *all_.emplace_back(std::make_unique<Body>(
      Body{std::move(form), pose, motion, home, static_cast<std::uint32_t>(all_.size())}));
  body.before = pose;
  body.lowest = pose.place.y;
  noteMoved(body);
  return body;
}

void Bodies::remove(Body& body) {
  list(body, 0, -1);
  body.state = Body::State::Gone;
}

void Bodies::list(Body& body, int first, int last) {
  if (first == body.firstStrip && last == body.lastStrip) return;
  for (int strip = body.firstStrip; strip <= body.lastStrip; ++strip) {
    if (strip < first || strip > last) std::erase(strips_[static_cast<std::size_t>(strip)], &body);
  }
  for (int strip = first; strip <= last; ++strip) {
    if (strip < body.firstStrip || strip > body.lastStrip)
      strips_[static_cast<std::size_t>(strip)].push_back(&body);
  }
  body.firstStrip = first;
  body.lastStrip = last;
}

void Bodies::noteMoved(Body& body) {
  const Rect& bounds = body.form.bounds;
  const Vec middle = body.pose.toWorld((middleOf(bounds.low) + middleOf(bounds.high)) * 0.5);
  const double along = std::abs(body.pose.turn.x) / 2;
  const double across = std::abs(body.pose.turn.y) / 2;
  const Vec half{along * bounds.width() + across * bounds.height(),
                 across * bounds.width() + along * bounds.height()};
  body.box = {middle - half, middle + half};
  list(body, stripOf(body.box.low.x), stripOf(body.box.high.x));
}

void Bodies::wake(Body& body, Body::State state) {
  if (!body.awake() && std::ranges::find(awake_, &body) == awake_.end()) awake_.push_back(&body);
  if (std::exchange(body.state, state) != state) body.quiet = 0;
}

void Bodies::tidy() {
  std::erase_if(awake_, [](const Body* body) { return !body->awake(); });
}

}  // namespace scree::weight
