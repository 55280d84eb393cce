// Level files and saves. docs/levels.md describes the format.
#pragma once

#include <string_view>

#include "engine/world/level.hpp"

namespace scree {

inline constexpr int levelFormat = 1;

/// Throws InputError with file, line and cause.
Level parseLevel(std::string_view text, std::string_view file);

std::string formatLevel(const Level& level);

}  // namespace scree
