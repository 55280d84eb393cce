// Moves as lines of text. docs/rules.md lists the forms.
#pragma once

#include <span>

#include "engine/formats/text.hpp"
#include "engine/world/move.hpp"

namespace scree {

/// One move, valid in a world of this size and these materials. Throws InputError with the cause.
Move parseMove(std::string_view line, Size size,
               const MaterialTable& materials = builtInMaterials());
/// One move a line, with comments and blank lines. Throws InputError with file, line and cause.
std::vector<Move> parseMoves(const Passage& passage, Size size,
                             const MaterialTable& materials = builtInMaterials());

/// The shortest form that parses back to `move`.
std::string formatMove(const Move& move, Size size,
                       const MaterialTable& materials = builtInMaterials());
/// Each move with a line end.
std::string formatMoves(std::span<const Move> moves, Size size,
                        const MaterialTable& materials = builtInMaterials());
/// A TOML key that holds `moves`; nothing if there are none.
std::string movesKey(std::string_view key, std::span<const Move> moves, Size size,
                     const MaterialTable& materials = builtInMaterials());

}  // namespace scree
