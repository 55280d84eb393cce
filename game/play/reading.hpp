// Whatever the game can open, as a level. These throw InputError or FileError.
#pragma once

#include <filesystem>

#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree {

/// A level, a contest file, a share code or a PNG.
Level readAnyLevel(const std::filesystem::path& path, const Pulse& pulse);
/// As readAnyLevel(), but it may be "-" or a code itself.
Level readArgument(const std::string& argument, const Pulse& pulse);
/// `where` is "The clipboard", or the like.
Level readPastedText(std::string_view text, std::string_view where);

}  // namespace scree
