// Cells that are taken out of a world, to be moved, turned or pasted. A clipping is a small grid.
#pragma once

#include <optional>
#include <string>

#include "engine/world/own_materials.hpp"
#include "engine/world/shape.hpp"

namespace scree {

/// Small enough to be copied or turned within one frame.
inline constexpr Count mostClippedCells = Count{1} << 20;

/// With the strata of its rocks as dyes, which keep their colours in any world.
Grid withLastingDyes(Grid cells);

enum class Turn : std::uint8_t { Mirror, Clockwise };
Grid turned(const Grid& cells, Turn turn);

/// `into`, with all that `cells` hold. Throws MaterialError.
Import importOf(const Grid& cells, const MaterialTable& into);
/// The same cells in the table of `taken`.
Grid renumbered(const Grid& cells, const Import& taken);
/// With a table of only those materials of its own that it needs.
inline Grid withOnlyItsMaterials(const Grid& cells) {
  return renumbered(cells, importOf(cells, builtInMaterials()));
}

/// Empties `cleared`, if any, and puts down those of `cells` that are not empty, with the lowest
/// left at `corner`. It is cut to `world`.
Block blockOf(const Grid& cells, Point corner, const std::optional<Rect>& cleared, Size world);

/// For the clipboard: a `cells` move, and after it any materials of their own as a file has them.
std::string textOfClipping(const Grid& cells);
/// None if `text` is something else. Throws InputError if it is damaged.
std::optional<Grid> clippingIn(std::string_view text);

}  // namespace scree
