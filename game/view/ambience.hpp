// The light in empty space: the cave, the glow of minerals and the shade of walls. It is all soft,
// so it is worked out coarsely and stretched.
#pragma once

#include "game/playback/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

class Ambience {
 public:
  static constexpr int coarseness = 4;

  /// Returns the part of the camera's canvas whose light has changed.
  Box update(const Stage& stage, const Camera& camera, bool cameraMoved);

  /// The corners of `box` must be multiples of `coarseness`, or on the canvas's edge.
  void paint(Canvas& canvas, const Box& box) const;

 private:
  void sample(const Stage& stage, const Camera& camera, Canvas& sources) const;

  Canvas haze_;
  Canvas cave_;
  /// What glows in the blue channel, and what shades in the red.
  Canvas sources_;
  Canvas sampled_;
  Canvas light_;
};

}  // namespace scree
