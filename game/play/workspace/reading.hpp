// Whatever the game can open. These throw InputError or FileError.
#pragma once

#include <filesystem>

#include "engine/world/level.hpp"
#include "game/media/importing.hpp"

namespace scree {

/// A level; or a picture, and then the level has only its title.
struct Reading {
  Level level;
  std::shared_ptr<const Canvas> picture{};
  ImportChoice choice{};
};

/// A level, a contest file, a share code or a picture.
Reading readAnyFile(const std::filesystem::path& path);
/// As readAnyFile(), but it may be "-" or a code itself.
Reading readArgument(const std::string& argument);
/// `where` is "The clipboard", or the like.
Reading readPasted(std::string_view bytes, std::string_view where);

}  // namespace scree
