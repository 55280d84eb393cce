// Where a turning piece is on the canvas. Its *sprite* is the picture of it at rest at its place in
// the pattern, with pixel (0, 0) at the world's bottom left corner.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/camera.hpp"

namespace scree {

class PiecePose {
 public:
  PiecePose(const TurningPiece& piece, const Camera& camera)
      : turn_(piece.turn),
        scale_(camera.zoom(), -camera.zoom()),
        inSprite_(glm::dvec2(piece.pattern) * scale_),
        onCanvas_(camera.toPixel(piece.corner)),
        // From afar a cell's colour spreads a little, and an edge needs a clear pixel to fade to.
        sprite_(camera.withOrigin({})
                    .boxOf(piece.cells->bounds().moved(piece.pattern.x, piece.pattern.y))
                    .grown(3)) {
    // On whole pixels, what has not turned stays crisp.
    if (piece.turn == glm::vec2(1, 0)) onCanvas_ = inSprite_ + glm::round(onCanvas_ - inSprite_);
  }

  const Box& sprite() const { return sprite_; }

  glm::dvec2 inSprite(glm::dvec2 pixel) const {
    return inSprite_ + turned(pixel - onCanvas_, turn_.y);
  }
  glm::dvec2 onCanvas(glm::dvec2 texel) const {
    return onCanvas_ + turned(texel - inSprite_, -turn_.y);
  }
  /// Each gives a box that holds all of the other.
  Box inSprite(const Box& box) const {
    return around(box, [this](glm::dvec2 corner) { return inSprite(corner); });
  }
  Box onCanvas(const Box& box) const {
    return around(box, [this](glm::dvec2 corner) { return onCanvas(corner); });
  }
  /// Among the piece's own cells, or outside them.
  Point cellAt(glm::dvec2 pixel) const {
    const glm::ivec2 cell = glm::floor(turned(pixel - onCanvas_, turn_.y) / scale_);
    return pointAt(cell.x + 1, cell.y + 1);
  }

 private:
  glm::dvec2 turned(glm::dvec2 way, double sine) const {
    return {turn_.x * way.x - sine * way.y, sine * way.x + turn_.x * way.y};
  }
  template <class Map>
  static Box around(const Box& box, Map map) {
    glm::dvec2 low = map(box.low);
    glm::dvec2 high = low;
    for (const glm::ivec2 corner : {box.high, {box.low.x, box.high.y}, {box.high.x, box.low.y}}) {
      low = glm::min(low, map(corner));
      high = glm::max(high, map(corner));
    }
    return Box{glm::floor(low), glm::ceil(high)}.grown(1);
  }

  glm::dvec2 turn_;
  /// From cells to pixels.
  glm::dvec2 scale_;
  /// The piece's corner.
  glm::dvec2 inSprite_;
  glm::dvec2 onCanvas_;
  Box sprite_;
};

}  // namespace scree
