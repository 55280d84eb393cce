// The pixels of a picture that fall on one cell, and their colour.
#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_int3_sized.hpp>

#include "engine/world/cell.hpp"
#include "game/view/canvas.hpp"

namespace scree {

constexpr bool isTransparent(Colour pixel) { return pixel >> 24 < 128; }

inline Colour meanOf(glm::i64vec3 sum, Count pixels) {
  sum /= pixels;
  return static_cast<Colour>(sum.x << 16 | sum.y << 8 | sum.z);
}

/// The pixels under `cell`, counted from the top left, with `picture` stretched over `cells`.
inline Box patchOf(const Canvas& picture, glm::ivec2 cell, glm::ivec2 cells) {
  const auto cornerOf = [&](glm::i64vec2 at) {
    return glm::ivec2(at * glm::i64vec2(picture.size()) / glm::i64vec2(cells));
  };
  return {cornerOf(cell), glm::max(cornerOf(cell + 1), cornerOf(cell) + 1)};
}

/// The mean of the pixels that are not left out, if one in `oneIn` is there. By default a fifth is
/// enough, so that thin lines last.
template <class IsLeftOut>
Dye dyeOfPatch(const Canvas& picture, const Box& patch, IsLeftOut isLeftOut, int oneIn = 5) {
  glm::i64vec3 sum{};
  Count inked = 0;
  for (int y = patch.low.y; y < patch.high.y; ++y) {
    for (int x = patch.low.x; x < patch.high.x; ++x) {
      if (isLeftOut(glm::ivec2(x, y))) continue;
      sum += glm::i64vec3(channelsOf(picture.row(y)[x]));
      ++inked;
    }
  }
  if (inked == 0 || oneIn * inked < Count{patch.size().x} * patch.size().y) return Dye::None;
  return dyeOf(meanOf(sum, inked));
}

/// The same, of the pixels that are not transparent.
inline Dye dyeOfOpaque(const Canvas& picture, const Box& patch, int oneIn = 5) {
  return dyeOfPatch(
      picture, patch, [&](glm::ivec2 at) { return isTransparent(picture.row(at.y)[at.x]); }, oneIn);
}

}  // namespace scree
