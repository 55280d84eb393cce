// One collapse: pieces that leave together, and land one after another.
#pragma once

#include <map>

#include "engine/world/motion.hpp"
#include "game/playback/gravity.hpp"
#include "game/playback/stage.hpp"

namespace scree {

class Fall : public Animation {
 public:
  Fall(const Grid& before, std::span<const FallingSpan> spans, double start, Gravity gravity,
       Effort& effort);

  /// Makes the pieces go down with the rocks that leave from under them, over this time.
  void sinkWith(double start, double end, bool steadily);
  double end() const { return landingTime(spansByDrop_.rbegin()->first); }

  bool perform(double now, Stage& stage) override;
  std::size_t bytes() const override { return cutout_.bytes() + spanCount_ * sizeof(Span); }

 private:
  double landingTime(int drop) const;
  Span inWorld(Span span, const Grid& world) const;
  void lift(Stage& stage);
  void land(const std::vector<Span>& spans, int drop, Stage& stage) const;

  Grid cutout_;
  glm::ivec2 offset_{};
  std::map<int, std::vector<Span>> spansByDrop_;
  std::size_t spanCount_;
  double start_;
  double acceleration_ = 0;
  std::optional<double> sinksUntil_;
  bool steady_ = false;
  bool lifted_ = false;
};

}  // namespace scree
