// What the engine asks of the operating system: zeroed pages, files, and the date.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <span>
#include <string_view>

/// Whatever fails here throws std::system_error, or std::bad_alloc.
namespace scree::platform {

struct Pages {
  void* start = nullptr;
  /// What releasePages() takes.
  void* mapping = nullptr;
  std::size_t mappedBytes = 0;
};

/// Where the system allows, a page costs nothing until it is touched. `dense` asks for large ones.
Pages zeroedPages(std::size_t bytes, bool dense);
void releasePages(void* mapping, std::size_t mappedBytes);
void touchPages(void* memory, std::size_t bytes);

std::tm localTime();

/// The one absolute name of a file or a folder, which need not exist. Empty if there can be none.
std::filesystem::path fullPath(const std::filesystem::path& path);
/// Resolves `typed` as a path relative to `folder`.
std::filesystem::path pathFrom(const std::filesystem::path& folder,
                               const std::filesystem::path& typed);

/// An open file, which is closed with this object.
class Handle {
 public:
  Handle() = default;
  explicit Handle(std::intptr_t number) : number_(number) {}
  Handle(Handle&& other) noexcept { std::swap(number_, other.number_); }
  Handle& operator=(Handle&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Handle();

  bool isOpen() const { return number_ >= 0; }
  std::intptr_t number() const { return number_; }

 private:
  std::intptr_t number_ = -1;
};

Handle openForReading(const std::filesystem::path& path);
Handle standardInput();
/// 0 for a pipe.
std::int64_t sizeOf(const Handle& file);
/// Returns how many bytes it read; 0 at the end.
std::size_t readSome(const Handle& file, std::span<char> into);

void writeStandardOutput(std::string_view bytes);
bool standardErrorIsATerminal();
/// A closed pipe or a size limit then makes a write fail, and does not end the process.
void surviveFailedWrites();
/// Makes main()'s arguments UTF-8, and has the standard streams carry bytes as they are.
void speakUtf8(int& argumentCount, char**& arguments);

/// The new contents of a file, which stays as it was until commit(). A device, a pipe or a stream
/// that is already open, such as /dev/stdout, cannot be replaced, and is written to at once.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void append(std::string_view bytes);
  /// Returns once the bytes are on the disk. It must come before commit().
  void flush();
  void commit();

 private:
  std::filesystem::path target_;
  /// Empty if the target is written to directly.
  std::filesystem::path draft_;
  Handle file_;
};

/// Removes the drafts whose writers have died. Each new Draft does this for its own folder.
void clearDrafts(const std::filesystem::path& folder);

/// A claim on a name, which ends with this object or with the process. Where none can be made, as
/// in a read-only folder, it counts as granted.
class Lock {
 public:
  explicit Lock(std::filesystem::path path);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

  bool heldByAnother() const { return heldByAnother_; }

 private:
  std::filesystem::path path_;
  Handle file_;
  bool heldByAnother_ = false;
};

}  // namespace scree::platform
