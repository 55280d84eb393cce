#include "game/media/word_room.hpp"

#include <glm/geometric.hpp>
#include <optional>

namespace scree {
namespace {

/// A summed-area table of which samples of a frame take paint, so a huge world costs no more.
class PaintableSamples {
 public:
  static constexpr int side = 96;

  PaintableSamples(const Ending& ending, const Rect& frame) {
    const auto along = [](int sample, int cells) { return (2 * sample + 1) * cells / (2 * side); };
    for (int y = 0; y < side; ++y) {
      for (int x = 0, inTheRow = 0; x < side; ++x) {
        const Point cell = pointAt(frame.low.column.value + along(x, frame.width()),
                                   frame.high.height.value - along(y, frame.height()));
        if (ending.heap().contains(cell) && ending.takesPaint(cell)) ++inTheRow;
        sums_[placeOf(x + 1, y + 1)] = sums_[placeOf(x + 1, y)] + inTheRow;
      }
    }
  }

  /// A few holes, such as pegs, do not spoil a word.
  bool nearlyFill(const Box& box) const {
    const int count = sums_[placeOf(box.high.x, box.high.y)] -
                      sums_[placeOf(box.low.x, box.high.y)] -
                      sums_[placeOf(box.high.x, box.low.y)] + sums_[placeOf(box.low.x, box.low.y)];
    return 100 * count >= 99 * box.size().x * box.size().y;
  }

 private:
  static std::size_t placeOf(int x, int y) {
    return static_cast<std::size_t>(Count{y} * (side + 1) + x);
  }

  std::vector<int> sums_ = std::vector<int>(placeOf(side, side) + 1);
};

}  // namespace

Placing roomForWords(glm::ivec2 lettering, const Ending& ending, const Rect& frame) {
  // A heap is widest at its foot.
  const Placing comfortable{{0.5F, 0.62F}, 0.7F};
  constexpr int side = PaintableSamples::side;
  const PaintableSamples samples(ending, frame);
  const glm::vec2 parts = glm::vec2(lettering) / glm::vec2(frame.width(), frame.height());
  const glm::vec2 atFullSize = float{side} * parts / std::max(parts.x, parts.y);

  for (int percent = 70; percent >= 10; percent -= 2) {
    const float size = static_cast<float>(percent) / 100;
    const glm::ivec2 extent = glm::ceil(atFullSize * size);
    std::optional<glm::vec2> nearest;
    for (glm::ivec2 low(0); low.y + extent.y <= side; ++low.y) {
      for (low.x = 0; low.x + extent.x <= side; ++low.x) {
        if (!samples.nearlyFill({low, low + extent})) continue;
        const glm::vec2 middle = (glm::vec2(low) + glm::vec2(extent) / 2.0F) / float{side};
        if (!nearest ||
            glm::distance(middle, comfortable.middle) < glm::distance(*nearest, comfortable.middle))
          nearest = middle;
      }
    }
    if (nearest) return {*nearest, size};
  }
  return comfortable;
}

}  // namespace scree
