// An ending with its marks on it, which a finger or the mouse can be dragged over.
#pragma once

#include "game/media/ending.hpp"
#include "game/ui/dialogs/mark_sheet.hpp"
#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

/// An ending, and a small picture of it before it is painted.
struct EaselSubject {
  /// The margin is as a part of the heap. Throws as Ending does.
  EaselSubject(Level level, int marginInHundredths, const Pulse& pulse);
  Point cellOf(glm::ivec2 pixel) const {
    return pointAt(area.low.column.value + pixel.x * step, area.high.height.value - pixel.y * step);
  }

  Ending ending;
  Rect area;
  /// Cells to a pixel.
  int step = 1;
  Canvas unpainted;
};

class Easel {
 public:
  /// Fills `size`. While it is pressed, it returns where, in the sheet's frame.
  std::optional<glm::vec2> draw(Ui& ui, const std::shared_ptr<const EaselSubject>& subject,
                                const MarkSheet& sheet, glm::vec2 size);

 private:
  void repaint(Ui& ui, const MarkSheet& sheet);

  std::shared_ptr<const EaselSubject> subject_;
  Rect frame_;
  std::vector<Mark> shown_;
  /// Of all but the last of those, which is the one that a stroke changes.
  DyeLayer underneath_;
  Texture texture_;
};

}  // namespace scree
