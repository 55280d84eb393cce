// Tells puzzles apart by what there is to solve, so that progress survives a new name or folder.
#pragma once

#include "engine/world/level.hpp"

namespace scree {

/// It is stored, so it must never change.
std::string puzzleKey(const Level& level);

}  // namespace scree
