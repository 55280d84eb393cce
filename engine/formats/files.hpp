// Reading and writing whole files. Failures throw FileError, naming the file and the cause.
#pragma once

#include <filesystem>
#include <string_view>

#include "engine/world/coordinates.hpp"
#include "engine/world/zeroed_buffer.hpp"

namespace scree {

inline constexpr Count maxFileBytes = Count{256} << 20;

struct FileContents {
  ZeroedBuffer<char> buffer;
  std::size_t size = 0;
  std::string_view text() const { return {buffer.data(), size}; }
};

FileContents readFile(const std::filesystem::path& path);
FileContents readStandardInput();

/// Whatever happens, even a kill, the file has either all of its old contents or all of the new.
void writeFile(const std::filesystem::path& path, std::string_view bytes);
void writeStandardOutput(std::string_view bytes);

}  // namespace scree
