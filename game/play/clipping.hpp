// Cells that are taken out of a world, to be moved, turned or pasted. A clipping is a small grid.
#pragma once

#include <string>

#include "game/playback/stage.hpp"

namespace scree {

/// Clippings are handled within a frame.
inline constexpr Count mostClippedCells = Count{1} << 20;

/// All that is drawn in `area`, at rest or not.
Grid clippingOf(const Stage& stage, const Rect& area);

enum class Turn : std::uint8_t { Mirror, Clockwise };
Grid turned(const Grid& cells, Turn turn);

/// Empties `cleared`, if any, and puts down those of `cells` that are not empty, with the lowest
/// left at `corner`. It is cut to `world`.
Block blockOf(const Grid& cells, Point corner, const std::optional<Rect>& cleared, Size world);

/// As a `cells` move, for the clipboard.
std::string textOfClipping(const Grid& cells);
/// None if `text` is something else. Throws InputError if it is damaged.
std::optional<Grid> clippingIn(std::string_view text);

}  // namespace scree
