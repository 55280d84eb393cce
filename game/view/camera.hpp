// Which part of the world is on the canvas. World units are cells, from the bottom left corner and
// upwards; canvas units are pixels, from the top left corner and downwards.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vector_relational.hpp>

#include "engine/world/coordinates.hpp"

namespace scree {

/// The pixels from `low` up to, but without, `high`.
struct Box {
  glm::ivec2 low{};
  glm::ivec2 high{};

  bool operator==(const Box&) const = default;
  glm::ivec2 size() const { return high - low; }
  bool empty() const { return low.x >= high.x || low.y >= high.y; }
  Box clipped(const Box& other) const {
    return {glm::max(low, other.low), glm::min(high, other.high)};
  }
  Box moved(glm::ivec2 by) const { return {low + by, high + by}; }
  Box grown(int pixels) const { return {low - pixels, high + pixels}; }
};

class Camera {
 public:
  /// `clear` is the part of the canvas that no panel covers.
  void setCanvas(glm::ivec2 size, Box clear);
  /// Shows all of the world, or the foot of one too long and thin to make out.
  void frame(Size world);
  void fit();
  void zoomAt(glm::dvec2 pixel, double factor);
  void pan(glm::dvec2 pixels);
  void centreOn(glm::dvec2 place);
  /// Moves a part of the way to having `place` well within view.
  void follow(glm::dvec2 place, double part);
  /// Centres on `place`, unless it is in view already.
  void reveal(glm::dvec2 place);

  /// The same zoom, with the world's bottom left corner at `pixel`, in sight or not.
  Camera withOrigin(glm::ivec2 pixel) const {
    Camera moved = *this;
    moved.origin_ = pixel;
    return moved;
  }

  /// Pixels to a cell.
  double zoom() const { return zoom_; }
  /// The world's bottom left corner: on a whole pixel, so that panning never shimmers.
  glm::ivec2 origin() const { return glm::round(origin_); }
  glm::ivec2 canvas() const { return canvas_; }
  Size world() const { return world_; }
  bool seesAll() const;

  glm::dvec2 toPixel(glm::dvec2 place) const {
    return glm::dvec2(origin()) + place * glm::dvec2(zoom_, -zoom_);
  }
  glm::dvec2 toPlace(glm::dvec2 pixel) const {
    return (pixel - glm::dvec2(origin())) / glm::dvec2(zoom_, -zoom_);
  }
  /// May lie outside the world.
  Point cellAt(glm::dvec2 pixel) const;
  /// How many pixels the first `cells` cells take.
  int pixelsFor(int cells) const { return static_cast<int>(std::floor(cells * zoom_)); }
  /// At least a pixel each way.
  Box boxOf(const Rect& cells) const;
  /// The cells of the world that touch `box`.
  Rect cellsIn(const Box& box) const;
  Rect visible() const { return cellsIn({{}, canvas_}); }
  /// Whether both put every cell on the same pixels.
  bool sameViewAs(const Camera& other) const;

 private:
  static constexpr double closestZoom = 128;

  glm::dvec2 extent() const { return {world_.width, world_.height}; }
  glm::dvec2 middle() const { return glm::dvec2(clear_.low + clear_.high) / 2.0; }
  glm::dvec2 fittingZooms() const { return glm::dvec2(glm::max(clear_.size(), 1)) / extent(); }
  void keepInSight();

  Size world_;
  glm::ivec2 canvas_{1, 1};
  Box clear_{{}, {1, 1}};
  double zoom_ = 1;
  glm::dvec2 origin_{};
  /// The view is as frame() left it, and is framed again when the canvas changes.
  bool framed_ = true;
};

}  // namespace scree
