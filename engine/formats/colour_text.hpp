// Dyes as text: one as hex digits, a list as one word, and all of a grid's as a level's `colours`.
#pragma once

#include "engine/formats/level_file.hpp"
#include "engine/formats/text.hpp"
#include "engine/world/dye_list.hpp"

namespace scree::detail {

/// RRGGBB, or RGB. Throws InputError.
std::uint32_t parseColour(std::string_view digits);
inline Dye parseDye(std::string_view digits) { return dyeOf(parseColour(digits)); }
std::string formatDye(Dye dye);

/// docs/painting.md gives the layout.
std::string encodeDyes(std::span<const Dye> dyes);
/// Takes the list's length out of `dyesAllowed`. Throws InputError.
DyeList decodeDyes(std::string_view word, Count& dyesAllowed);

bool hasDyes(const Grid& grid);
/// In lines of base64. It calls `write` often, even with no text, so that `write` can call a pulse.
void printColours(const Grid& grid, const TextSink& write);
/// Only solid cells take their colours, so that the grid's letters can still be edited.
void readColours(const Passage& colours, Grid& grid);

}  // namespace scree::detail
