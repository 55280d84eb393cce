// A block of cells as one word of text. docs/levels.md gives the layout.
#pragma once

#include <string>
#include <string_view>

#include "engine/world/shape.hpp"

namespace scree::detail {

/// In all the blocks of one list of moves. It keeps a small file from taking gigabytes.
inline constexpr Count maxBlockRuns = maxCells;

std::string encodeBlock(const Block& block, const Rect& bounds);
/// Takes the block's runs out of `runsAllowed`. Throws InputError. The result has yet to be
/// validated.
Block decodeBlock(std::string_view word, const Rect& bounds, Count& runsAllowed);

}  // namespace scree::detail
