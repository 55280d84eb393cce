// What can be put on an ending: strokes of a brush, words and pictures.
//
// They are placed in a frame, from (0, 0) at its top left to (1, 1). So the same marks suit a heap
// of any size.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "engine/world/cell.hpp"
#include "engine/world/effort.hpp"
#include "game/view/canvas.hpp"

namespace scree {

struct BrushMark {
  std::vector<glm::vec2> points;
  /// As a part of the frame's longer side.
  float width = 0;
  Dye dye = Dye::None;
  bool operator==(const BrushMark&) const = default;
};

struct Placing {
  glm::vec2 middle{0.5F};
  /// At 1, words just fit in the frame, and a picture just covers it.
  float size = 1;
  bool operator==(const Placing&) const = default;
};

struct WordsMark {
  std::string text;
  /// Opaque within the letters.
  std::shared_ptr<const Canvas> lettering;
  Placing placing;
  Dye dye = Dye::None;
  bool operator==(const WordsMark&) const = default;
};

struct PictureMark {
  std::shared_ptr<const Canvas> picture;
  Placing placing;
  bool operator==(const PictureMark&) const = default;
};

using Mark = std::variant<BrushMark, WordsMark, PictureMark>;

/// `picture`, made small enough to be laid again at every frame while it is dragged.
Canvas handyCopyOf(const Canvas& picture, const Pulse& pulse = {});

/// A dye, or none, for each cell of an area; or for each square of `step` cells a side.
class DyeLayer {
 public:
  /// Each grain's colour goes into a link, so a picture that is a mark is given no more than these.
  static constexpr std::size_t coloursOfAMark = 48;

  DyeLayer() = default;
  explicit DyeLayer(const Rect& area, int step = 1);

  /// None outside the area.
  Dye at(Point cell) const;
  /// Over the whole area. With `colours` of 0, it keeps all of its own.
  void stretch(const Canvas& picture, std::size_t colours, const Pulse& pulse = {});
  void lay(const Mark& mark, const Rect& frame, const Pulse& pulse = {});

 private:
  Dye& dyeAt(glm::ivec2 square) {
    return dyes_[static_cast<std::size_t>(Count{square.y} * size_.x + square.x)];
  }
  /// Calls `visit(dye, patch)` for each square of `place` that is in the layer.
  template <class Visit>
  void forEachPatch(const Canvas& picture, const Box& place, const Pulse& pulse, Visit visit);
  void layPicture(const Canvas& picture, const Box& place, std::size_t colours, const Pulse& pulse);
  void layLine(glm::vec2 from, glm::vec2 to, float radius, Dye dye, const Pulse& pulse);

  Rect area_ = rectAt(1, 1, 0, 0);
  int step_ = 1;
  glm::ivec2 size_{};
  std::vector<Dye> dyes_;
};

}  // namespace scree
