// Turns a picture into a world of the built-in materials. The legend is the list of colours that
// stand for them: the `swatches` of their looks.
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
  /// Whether the colour that is commonest along the edges is left empty. Transparent pixels always
  /// are.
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
/// The options that suit a picture, at a size that is good to play. A map in the legend's colours
/// is read by the legend, a drawing on a plain ground becomes mineral, and anything else sand.
ImportChoice suggestionFor(const Canvas& picture);

/// Both throw InputError past a world's limits.
Size worldSizeFor(const Canvas& picture, const ImportChoice& choice);
Grid worldOf(const Canvas& picture, const ImportChoice& choice, const Pulse& pulse = {});

}  // namespace scree
