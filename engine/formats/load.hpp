// Choosing the reader for a file or a pasted text.
#pragma once

#include <filesystem>

#include "engine/formats/contest.hpp"

namespace scree {

enum class FileKind : std::uint8_t { Level, ShareCode, Contest };

/// A level by its name, a share code by its first letters, and otherwise a contest file.
FileKind kindOf(const std::filesystem::path& name, std::string_view text);

/// Reads `text` as its kind. A level with no title gets the file's name. Throws InputError.
Level parseAny(std::string_view text, const std::filesystem::path& name,
               std::optional<ContestKind> kind = {});

/// Throws FileError or InputError.
Level loadLevel(const std::filesystem::path& path, std::optional<ContestKind> kind = {});

}  // namespace scree
