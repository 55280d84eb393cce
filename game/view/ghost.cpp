#include "game/view/ghost.hpp"

#include "game/view/looks.hpp"
#include "game/view/regions.hpp"

namespace scree {
namespace {

/// How one cell of the ghost is drawn.
struct Wash {
  Colour colour = 0;
  unsigned weight = 0;
  /// It is the top of a heap, a pool or a piece.
  bool isRim = false;
  bool operator==(const Wash&) const = default;
};

Wash washAt(Index at, Index above, const Grid& now, const Grid& ending, const Looks& looks) {
  const Cell material = ending[at];
  if (material == now[at] && ending.dye(at) == now.dye(at)) return {};
  if (material == Cell::Empty) return {0x0A0D20, 110};
  const Colour colour = mixed(looks.colourOf(material, ending.dye(at)), 0xFFFFFF, 36);
  return {colour, now[at] == Cell::Empty ? 100U : 150U, ending[above] != material};
}

}  // namespace

void paintEnding(Canvas& canvas, const Camera& camera, const Stage& shown, const Grid& ending,
                 unsigned strength) {
  const Rect seen = camera.visible();
  const Grid& now = shown.resting;
  const Looks& looks = looksOf(ending.materials());
  // From afar, one cell stands for a square of them.
  const int stride = std::max(1, static_cast<int>(std::ceil(1.5 / camera.zoom())));
  const int line = hairline(camera);
  for (Height low = seen.low.height; !seen.empty() && low <= seen.high.height; low = low + stride) {
    const Height high = std::min(low + (stride - 1), seen.high.height);
    const Span row = now.rowOf(seen, low);
    const Index up = (high - low + 1) * now.pitch();
    for (Index from = row.begin, to = from; from < row.end; from = to) {
      const Wash wash = washAt(from, from + up, now, ending, looks);
      do {
        to = std::min(to + stride, row.end);
      } while (to < row.end && washAt(to, to + up, now, ending, looks) == wash);
      if (wash.weight == 0) continue;
      const Box box = camera.boxOf({now.pointOf(from), {now.pointOf(to - 1).column, high}});
      canvas.fill(box, wash.colour, wash.weight * strength / 256);
      if (wash.isRim)
        canvas.fill({box.low, {box.high.x, box.low.y + line}}, wash.colour, strength * 7 / 8);
    }
  }
}

}  // namespace scree
