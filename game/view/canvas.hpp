// Pixels in memory, and the shapes drawn on them. All drawing is clipped.
#pragma once

#include <vector>

#include "game/view/camera.hpp"
#include "game/view/colour.hpp"

namespace scree {

class Canvas {
 public:
  Canvas() = default;
  explicit Canvas(glm::ivec2 size)
      : size_(size), pixels_(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y)) {}

  glm::ivec2 size() const { return size_; }
  Box bounds() const { return {{}, size_}; }
  Colour* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * size_.x; }
  const Colour* row(int y) const { return pixels_.data() + std::ptrdiff_t{y} * size_.x; }
  const std::vector<Colour>& pixels() const { return pixels_; }

  void fill(const Box& box, Colour colour, unsigned weight = 256);
  /// Diagonal stripes, which tell a region apart without relying on its colour.
  void hatch(const Box& box, Colour colour, unsigned weight);
  void frame(const Box& box, int thickness, Colour colour, unsigned weight = 256);
  /// Smooth-edged, with round ends. Meant for short lines.
  void line(glm::vec2 from, glm::vec2 to, float width, Colour colour, unsigned weight = 256);
  void ring(glm::vec2 centre, float radius, float width, Colour colour, unsigned weight = 256);
  /// A disc that fades towards its rim.
  void puff(glm::vec2 centre, float radius, Colour colour, unsigned weight);

 private:
  template <class Coverage>
  void cover(glm::vec2 low, glm::vec2 high, Colour colour, unsigned weight, Coverage coverage);

  glm::ivec2 size_{};
  std::vector<Colour> pixels_;
};

}  // namespace scree
