// The keys of a level file that make it a puzzle.
#pragma once

#include "engine/formats/toml_table.hpp"
#include "engine/world/puzzle.hpp"

namespace scree {

std::optional<Puzzle> readPuzzle(const TomlTable& level, Size size, const MaterialTable& materials);

/// Begins with a top-level key, so it must come before any other section.
std::string formatPuzzle(const Puzzle& puzzle, Size size, const MaterialTable& materials);

}  // namespace scree
