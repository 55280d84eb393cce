#include "game/view/tap_marks.hpp"

#include <algorithm>

namespace scree {

Box boxOf(const Tap& tap, const Camera& camera) {
  const Box mouth = camera.boxOf(tap.mouth());
  const int height = std::max(8, camera.canvas().y / 42);
  const int flare = height * 3 / 4;
  return {{mouth.low.x - flare, mouth.high.y - height}, {mouth.high.x + flare, mouth.high.y}};
}

void paintTap(Canvas& canvas, const Camera& camera, const Looks& looks, const Tap& tap,
              unsigned weight) {
  const Box box = boxOf(tap, camera);
  const int height = box.size().y;
  const int rim = std::max(1, height / 8);
  const bool runs = tap.due() > 0;
  const Colour shell = runs ? 0xE6EAF5 : 0x858BA3;
  const Colour load = runs ? looks.colourOf(tap.material, tap.dye) : 0x23273A;
  for (int row = 0; row < height; ++row) {
    const int inset = std::min(row * 3 / 4, height * 3 / 4 - rim - 1);
    const Box line{{box.low.x + inset, box.low.y + row}, {box.high.x - inset, box.low.y + row + 1}};
    canvas.fill({line.low - glm::ivec2(1, 0), line.high + glm::ivec2(1, 0)}, 0x080A16,
                weight * 2 / 3);
    canvas.fill(line, shell, weight);
    // One that is off has a lid under it, so that it is known without its colour.
    if (row >= rim && (tap.on || row < height - 2 * rim))
      canvas.fill({line.low + glm::ivec2(rim + 1, 0), line.high - glm::ivec2(rim + 1, 0)}, load,
                  weight);
  }
  if (!tap.on)
    canvas.fill({{box.low.x + rim, box.high.y - rim}, {box.high.x - rim, box.high.y + rim}},
                palette::refusal, weight);
}

}  // namespace scree
