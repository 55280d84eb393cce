// Where pieces touch each other and the ground, and the impulses that keep them apart.
//
// Each corner cell of one shape is a disc of radius ½, and meets the squares of the other. Contacts
// are found a little before they close, and solved by sequential impulses with warm starting.
#pragma once

#include "engine/weight/ground.hpp"

namespace scree::weight {

struct Contact {
  /// Names the same contact from step to step.
  std::pair<std::uint64_t, std::uint64_t> key;
  Body* body = nullptr;
  /// Null for the ground, and then `cell` is the one that is touched.
  Body* other = nullptr;
  Index cell = 0;
  Vec at;
  /// The way in which it pushes `body`.
  Vec normal;
  double gap = 0;
  /// How fast the gap was closing before the impulses.
  double approach = 0;
  double pushed = 0;
  double rubbed = 0;

  bool closesWithin(double seconds) const { return approach > 0 && approach * seconds > gap; }
};

class Contacts {
 public:
  Contacts(Ground& ground, Bodies& bodies) : ground_(ground), bodies_(bodies) {}

  /// Begins a step, whose contacts are those within `margin`.
  void begin(double margin);
  /// Adds those of a body with the ground, and returns them. Returns none if a corner is inside
  /// ground that cannot give way.
  std::optional<std::span<const Contact>> addWithGround(Body& body);
  /// Adds those with the bodies that have yet to be searched in this step, and returns them.
  std::span<const Contact> addWithBodies(Body& body);
  /// Drops the latest that were added.
  void dropLast(std::size_t count) { contacts_.resize(contacts_.size() - count); }

  const std::vector<Contact>& all() const { return contacts_; }
  /// How many corners it has tried in this step.
  Count cornersTried() const { return cornersTried_; }
  /// Changes the speeds of the free bodies so that no gap closes by more than it has.
  void solve(double seconds);

 private:
  /// One direction of a contact, in the form that the impulses need.
  struct Axis {
    Vec way;
    double lever = 0;
    double otherLever = 0;
    double mass = 0;
  };
  struct Row {
    Motion* one = nullptr;
    Motion* other = nullptr;
    Axis normal{};
    Axis tangent{};
    /// The slowest that the gap may open.
    double least = 0;
    double friction = 0;

    double parting(const Axis& axis) const {
      return (one->velocity - other->velocity).dot(axis.way) +
             (one->spin * axis.lever - other->spin * axis.otherLever);
    }
    void push(const Axis& axis, double impulse) const {
      one->velocity += axis.way * (one->inverseMass * impulse);
      one->spin += axis.lever * one->inverseInertia * impulse;
      if (other->inverseMass == 0) return;
      other->velocity -= axis.way * (other->inverseMass * impulse);
      other->spin -= axis.otherLever * other->inverseInertia * impulse;
    }
  };

  void addCorners(Body& discs, Body& squares, Body& first);
  void keepTheOutermost(std::size_t first);
  void recallImpulses(double seconds);
  Row rowOf(const Contact& contact, double seconds);

  Ground& ground_;
  Bodies& bodies_;
  double margin_ = 0;
  Count step_ = 0;
  Count cornersTried_ = 0;
  std::vector<Contact> contacts_;
  std::vector<Contact> earlier_;
  double earlierSeconds_ = 1;
  std::vector<Row> rows_;
  Motion still_;
};

/// How much a blow at `at` along `normal` moves a body, for each unit of impulse.
inline double complianceOf(const Motion& motion, Vec arm, Vec normal) {
  const double lever = arm.cross(normal);
  return motion.inverseMass + lever * lever * motion.inverseInertia;
}

}  // namespace scree::weight
