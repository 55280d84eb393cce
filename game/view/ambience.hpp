// The light in empty space: the cave, the glow of minerals and the shade of walls. It is all soft,
// so it is worked out coarsely and stretched.
#pragma once

#include <span>

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

class Ambience {
 public:
  static constexpr int coarseness = 4;

  /// Returns the part of the camera's canvas whose light has changed.
  Box update(const Stage& stage, const Camera& camera, bool cameraMoved);
  /// As update(), which must come first, for the light of lava and fire.
  Box updateHeat(const Stage& stage, const Camera& camera, std::span<const Layer> layers);

  /// The corners of `box` must be multiples of `coarseness`, or on the canvas's edge.
  void paint(Canvas& canvas, const Box& box) const;

 private:
  Colour warmed(int x, int y) const;
  void sample(const Stage& stage, const Camera& camera, Canvas& sources) const;

  Canvas haze_;
  Canvas cave_;
  /// The blue channel holds what glows, and the red holds what casts shade.
  Canvas sources_;
  Canvas sampled_;
  Canvas light_;
  /// The light of lava and fire. It is coarser still, and empty while nothing is hot.
  Canvas heat_;
};

}  // namespace scree
