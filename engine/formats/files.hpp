// Reading and writing whole files. Failures throw FileError, naming the file and the cause.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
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

namespace platform {
class Draft;
}

namespace detail {

/// writeFile() in its three steps. A draft that is dropped before commit() changes nothing.
class FileDraft {
 public:
  explicit FileDraft(const std::filesystem::path& path);

  void append(std::string_view bytes);
  /// The slow step: it waits for the disk.
  void flush();
  void commit();

 private:
  std::string name_;
  std::shared_ptr<platform::Draft> draft_;
};

}  // namespace detail
}  // namespace scree
