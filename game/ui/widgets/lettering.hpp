// Words as a picture, in the game's bold font.
#pragma once

#include "game/ui/widgets/fonts.hpp"
#include "game/view/canvas.hpp"

namespace scree {

class Lettering {
 public:
  /// The rest of a text is left out. It would be too small to read in a heap.
  static constexpr std::size_t mostLetters = 120;

  /// Opaque within the letters, and with no margin. The lines are centred, and broken so that the
  /// letters come out largest in a place of the shape of `room`.
  Canvas of(std::string_view text, glm::vec2 room);

 private:
  LetterPainter otherLetters_;
};

}  // namespace scree
