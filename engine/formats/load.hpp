// Choosing the reader for a file or a pasted text.
#pragma once

#include <filesystem>

#include "engine/formats/contest.hpp"
#include "engine/formats/files.hpp"

namespace scree {

enum class FileKind : std::uint8_t { Level, ShareCode, Contest };

/// A level by its name or its keys, a share code wherever it stands, and otherwise a contest file.
FileKind kindOf(const std::filesystem::path& name, std::string_view text);

/// Reads `text` as its kind. A level with no title gets the file's name. Throws InputError.
Level parseAny(std::string_view text, const std::filesystem::path& name,
               std::optional<ContestKind> kind = {});

/// Throws FileError or InputError.
Level loadLevel(const std::filesystem::path& path, std::optional<ContestKind> kind = {});

namespace detail {
/// The text in a gzip file; nothing if `bytes` are of another kind. Throws InputError.
std::optional<FileContents> unpackedFile(std::string_view bytes, const std::string& file);
}  // namespace detail

}  // namespace scree
