// Grids as rows of characters, top row first.
#pragma once

#include <functional>
#include <span>

#include "engine/formats/text.hpp"
#include "engine/world/level.hpp"

namespace scree {

/// The size of a level's grid. Throws InputError for ragged rows, and past the limits.
Size measureGrid(const Passage& rows, const MaterialTable& materials = builtInMaterials());
/// A level's grid. Indentation and blank lines are passed over.
Grid parseGrid(const Passage& rows, const MaterialTable& materials = builtInMaterials());

/// Hands the text to `write` in pieces, so that a large world is never held twice. They are
/// put together in `scratch`, if that is larger than the usual piece.
void printGrid(const Grid& grid, Alphabet alphabet,
               const std::function<void(std::string_view)>& write, std::span<char> scratch = {});
std::string formatGrid(const Grid& grid, Alphabet alphabet = Alphabet::Level);

}  // namespace scree
