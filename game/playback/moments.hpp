// The animations that change the stage at a single moment.
#pragma once

#include <span>

#include "game/playback/stage.hpp"

namespace scree {

class StickFlight : public Animation {
 public:
  StickFlight(const Stick& stick, Point stop, Cell struck, Size world);

  double seconds() const { return seconds_; }
  void leaveAt(double start) { start_ = start; }
  double end() const { return start_ + seconds_; }

  bool perform(double now, Stage& stage) override;
  std::size_t bytes() const override { return sizeof *this; }

 private:
  Point stop_;
  Cell struck_;
  float heading_;
  glm::vec2 from_;
  glm::vec2 to_;
  double seconds_;
  double start_ = 0;
  bool thrown_ = false;
};

class Painting : public Animation {
 public:
  Painting(const Grid& after, std::span<const Span> spans, double when);

  bool perform(double now, Stage& stage) override;
  std::size_t bytes() const override { return spans_.size() * sizeof(Span) + tints_.size(); }

 private:
  std::vector<Span> spans_;
  Cell material_;
  std::vector<Tint> tints_;
  double when_;
};

}  // namespace scree
