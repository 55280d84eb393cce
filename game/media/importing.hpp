// A picture as a world.
#pragma once

#include <optional>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"
#include "game/view/canvas.hpp"

namespace scree {

struct ImportChoice {
  /// A solid. With none, each colour stands for a material.
  std::optional<Cell> material;
  /// In cells.
  int width = 1;
  /// Whether the colour that is commonest along the edges is left empty. What is transparent is.
  bool emptyBackground = false;
  /// Whether the world is larger than the picture, so that it has somewhere to fall.
  bool roomAround = false;
  bool keepsColours = true;
  /// Whether an emptied background's colour also goes where the picture encloses it: in the loops
  /// of handwriting it should, and in the eyes of a sprite it should not.
  bool emptyEnclosed = false;

  bool operator==(const ImportChoice&) const = default;
};

/// A cell to a pixel, by the legend.
inline ImportChoice legendFor(const Canvas& picture) { return {{}, picture.size().x}; }
bool hasPlainGround(const Canvas& picture);
/// By the legend if it is a map in those colours, a drawing on a plain ground as mineral, and
/// anything else as sand; at a size that is good to play.
ImportChoice suggestionFor(const Canvas& picture);

/// Both throw InputError past a world's limits.
Size worldSizeFor(const Canvas& picture, const ImportChoice& choice);
Grid worldOf(const Canvas& picture, const ImportChoice& choice, const Pulse& pulse = {});

}  // namespace scree
