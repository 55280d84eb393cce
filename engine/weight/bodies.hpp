// The pieces of a tumble, and a quick way to find those near a place.
#pragma once

#include <memory>

#include "engine/weight/collapse.hpp"
#include "engine/weight/form.hpp"

namespace scree::weight {

struct Box {
  Vec low;
  Vec high;

  Box grown(double by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
  bool has(Vec point) const { return meets({point, point}); }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
};

/// What an impulse changes. With no inverse mass it stands still.
struct Motion {
  Vec velocity;
  /// Radians a second, anticlockwise.
  double spin = 0;
  double inverseMass = 0;
  double inverseInertia = 0;

  /// `arm` leads from the centre of mass to the point.
  Vec velocityAt(Vec arm) const { return velocity + arm.left() * spin; }
  void push(Vec impulse, Vec arm) {
    velocity += impulse * inverseMass;
    spin += arm.cross(impulse) * inverseInertia;
  }
};

struct Body {
  enum class State : std::uint8_t {
    /// It keeps to the straight fall that a collapse has planned, unless something strikes it.
    Guided,
    Free,
    Asleep,
    /// It has broken or spilt its load, and others have taken its place.
    Gone
  };

  Form form;
  Pose pose;
  Motion motion;
  /// A cell that its heart has come to without crossing a fixed one.
  Index home = 0;
  std::uint32_t number = 0;
  State state = State::Asleep;
  /// The pose before the last step.
  Pose before{};
  Box box{};
  /// The strips that list it.
  int firstStrip = 0;
  int lastStrip = -1;

  /// While it is guided: the height at which its centre ends, and what happens there.
  double bottom = 0;
  Landing landing{};

  /// The frame from which it can break, and that of its last thud.
  int fragileFrom = 0;
  int lastThud = -100;
  bool wet = false;
  /// For how many frames it has been slow, and its speed when they began.
  int quiet = 0;
  double quietSpeed = 0;
  /// The lowest that its centre has been, and the frames since then in which it was not fast.
  double lowest = 0;
  int stale = 0;
  /// How far it has moved since it last woke what it touches.
  double travel = 0;
  /// The last step in which its contacts were found.
  Count searchedIn = -1;

  bool awake() const { return state == State::Guided || state == State::Free; }
  /// Of its fastest point, or a little more.
  double speed() const { return motion.velocity.length() + std::abs(motion.spin) * form.radius; }
  Vec velocityAt(Vec world) const { return motion.velocityAt(world - pose.place); }
};

class Bodies {
 public:
  explicit Bodies(int worldWidth)
      : strips_(static_cast<std::size_t>(worldWidth) / stripWidth + 2) {}

  /// It begins asleep. `like` is any pose that puts its cells in their places.
  Body& add(Form form, const Pose& like, Index home);
  void remove(Body& body);
  /// Must follow any change to a pose.
  void noteMoved(Body& body);
  /// Makes it free, or guided.
  void wake(Body& body, Body::State state = Body::State::Free);
  /// Takes those that no longer are off the list of the awake.
  void tidy();

  const std::vector<std::unique_ptr<Body>>& all() const { return all_; }
  /// It grows as bodies wake, and may hold some that have stopped since tidy().
  const std::vector<Body*>& awake() const { return awake_; }

  /// Null if none covers the point.
  Body* at(Vec point) const {
    for (Body* const body : strips_[static_cast<std::size_t>(stripOf(point.x))]) {
      if (body->box.has(point) && body->form.covers(body->pose.toOwn(point))) return body;
    }
    return nullptr;
  }
  /// Calls `visit(Body&)` once with each whose box meets `box`.
  template <class Visit>
  void forEachIn(const Box& box, Visit visit) const {
    const int first = stripOf(box.low.x);
    for (int strip = first; strip <= stripOf(box.high.x); ++strip) {
      for (Body* const body : strips_[static_cast<std::size_t>(strip)]) {
        if (std::max(body->firstStrip, first) == strip && body->box.meets(box)) visit(*body);
      }
    }
  }

 private:
  static constexpr int stripWidth = 16;

  int stripOf(double x) const {
    return std::clamp(static_cast<int>(x) / stripWidth, 0, static_cast<int>(strips_.size()) - 1);
  }
  void list(Body& body, int first, int last);

  std::vector<std::unique_ptr<Body>> all_;
  std::vector<Body*> awake_;
  /// The bodies over each few columns.
  std::vector<std::vector<Body*>> strips_;
};

}  // namespace scree::weight
