// The table of looks, with a row for each built-in material.
#pragma once

#include "game/view/looks.hpp"

namespace scree {

/// In the order of the toolbar and the palette. They go by name, and their `cell` is not set.
std::span<const MaterialLook> builtInLooks();

}  // namespace scree
