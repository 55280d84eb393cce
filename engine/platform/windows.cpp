// system.hpp for Windows.
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

#include "engine/platform/drafts.hpp"
#include "engine/platform/system.hpp"

namespace scree::platform {
namespace fs = std::filesystem;
namespace {

constexpr DWORD sharedWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD longestPath = 32'768;

[[noreturn]] void fail(std::errc cause) { throw std::system_error(std::make_error_code(cause)); }

/// Throws the last Windows error, as the portable error code if there is one.
[[noreturn]] void failAsWindowsSays() {
  const std::error_condition cause =
      std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  throw std::system_error(cause.value(), cause.category());
}

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE handleOf(const Handle& file) { return reinterpret_cast<HANDLE>(file.number()); }

Handle tryToOpen(const fs::path& path, DWORD access, DWORD sharing, DWORD creation,
                 DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  return Handle(reinterpret_cast<std::intptr_t>(
      CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr)));
}

Handle opened(Handle file) {
  if (!file.isOpen()) failAsWindowsSays();
  return file;
}

void refuseAFolder(const fs::path& path) {
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) fail(std::errc::is_a_directory);
}

DWORD portionOf(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, std::size_t{1} << 24));
}

void writeAll(HANDLE file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(file, bytes.data(), portionOf(bytes.size()), &written, nullptr) == 0)
      failAsWindowsSays();
  }
}

/// Where a link leads, if `file` was opened through one.
fs::path finalPathOf(const Handle& file, const fs::path& otherwise) {
  std::wstring path(longestPath, L'\0');
  path.resize(std::min(longestPath, GetFinalPathNameByHandleW(handleOf(file), path.data(),
                                                              longestPath, FILE_NAME_NORMALIZED)));
  return path.empty() ? otherwise : fs::path(path);
}

}  // namespace

Pages zeroedPages(std::size_t bytes, bool /*dense*/) {
  void* const start = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (start == nullptr) throw std::bad_alloc();
  return {start, start, bytes};
}

void releasePages(void* mapping, std::size_t /*mappedBytes*/) {
  VirtualFree(mapping, 0, MEM_RELEASE);
}

void touchPages(void* /*memory*/, std::size_t /*bytes*/) {}

std::tm localTime() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  localtime_s(&parts, &now);
  return parts;
}

// MinGW's std::filesystem takes \\server\share for a folder on the current drive.
fs::path fullPath(const fs::path& path) {
  std::wstring given = path.native();
  // Wine 8 gives a program on a network share its own path in this form.
  if (given.starts_with(L"UNC\\") && GetFileAttributesW(L"UNC") == INVALID_FILE_ATTRIBUTES)
    given.replace(0, 3, L"\\");
  std::wstring name(longestPath, L'\0');
  const DWORD length = GetFullPathNameW(given.c_str(), longestPath, name.data(), nullptr);
  name.resize(length < longestPath ? length : 0);
  if (name.ends_with(L'\\') && !name.ends_with(L":\\")) name.pop_back();
  return name;
}

fs::path pathFrom(const fs::path& folder, const fs::path& typed) {
  const bool onAServer = typed.native().starts_with(L"\\\\") || typed.native().starts_with(L"//");
  return onAServer ? typed : folder / typed;
}

Handle::~Handle() {
  if (isOpen()) CloseHandle(handleOf(*this));
}

Handle openForReading(const fs::path& path) {
  refuseAFolder(path);
  return opened(tryToOpen(path, GENERIC_READ, sharedWithAll, OPEN_EXISTING));
}

Handle standardInput() {
  HANDLE copy = nullptr;
  if (DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(),
                      &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0)
    failAsWindowsSays();
  return Handle(reinterpret_cast<std::intptr_t>(copy));
}

std::int64_t sizeOf(const Handle& file) {
  LARGE_INTEGER size{};
  if (GetFileType(handleOf(file)) == FILE_TYPE_DISK && GetFileSizeEx(handleOf(file), &size) == 0)
    failAsWindowsSays();
  return size.QuadPart;
}

std::size_t readSome(const Handle& file, std::span<char> into) {
  DWORD got = 0;
  if (ReadFile(handleOf(file), into.data(), portionOf(into.size()), &got, nullptr) == 0 &&
      GetLastError() != ERROR_BROKEN_PIPE)
    failAsWindowsSays();
  return got;
}

void writeStandardOutput(std::string_view bytes) {
  writeAll(GetStdHandle(STD_OUTPUT_HANDLE), bytes);
}

bool standardErrorIsATerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void surviveFailedWrites() {}

void speakUtf8(int& argumentCount, char**& arguments) {
  static std::vector<std::string> texts;
  static std::vector<char*> pointers;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argumentCount);
  if (wide == nullptr) failAsWindowsSays();
  for (const wchar_t* const text : std::span(wide, static_cast<std::size_t>(argumentCount)))
    texts.push_back(fs::path(text).string());
  LocalFree(static_cast<void*>(wide));
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  arguments = pointers.data();

  for (std::FILE* const stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the program, and is left as it was found.
  static const UINT codePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0)
    static_cast<void>(std::atexit([] { SetConsoleOutputCP(codePage); }));
}

Draft::Draft(const fs::path& path) : target_(path) {
  refuseAFolder(path);
  if (Handle old = tryToOpen(path, GENERIC_WRITE, sharedWithAll, OPEN_EXISTING); old.isOpen()) {
    if (GetFileType(handleOf(old)) != FILE_TYPE_DISK) {
      // "nul.toml" is a device too, and what was saved there would be lost.
      if (path.has_extension()) fail(std::errc::invalid_argument);
      file_ = std::move(old);
      return;
    }
    target_ = finalPathOf(old, path);
  } else if (GetLastError() != ERROR_FILE_NOT_FOUND) {
    failAsWindowsSays();
  }
  clearDrafts(folderOf(target_));
  // While it is open, no other writer can remove it.
  do {
    draft_ = newDraftIn(folderOf(target_));
    file_ = tryToOpen(draft_, GENERIC_WRITE, 0, CREATE_NEW);
  } while (!file_.isOpen() && GetLastError() == ERROR_FILE_EXISTS);
  if (!file_.isOpen()) failAsWindowsSays();
}

Draft::~Draft() {
  file_ = {};
  if (!draft_.empty()) DeleteFileW(draft_.c_str());
}

void Draft::append(std::string_view bytes) { writeAll(handleOf(file_), bytes); }

void Draft::flush() {
  if (!draft_.empty() && FlushFileBuffers(handleOf(file_)) == 0) failAsWindowsSays();
}

void Draft::commit() {
  if (draft_.empty()) return;
  file_ = {};
  // A reader or a virus scanner may hold either file for a moment.
  constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  for (int tries = 50; MoveFileExW(draft_.c_str(), target_.c_str(), how) == 0; Sleep(10)) {
    const DWORD cause = GetLastError();
    if (--tries == 0 || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
      failAsWindowsSays();
  }
  draft_.clear();
}

void clearDrafts(const fs::path& folder) {
  // A live draft is closed for a moment before it is renamed, so a fresh one is left alone.
  const fs::file_time_type stale = fs::file_time_type::clock::now() - std::chrono::seconds(10);
  for (const fs::path& path : draftsIn(folder)) {
    std::error_code gone;
    if (fs::last_write_time(path, gone) < stale) DeleteFileW(path.c_str());
  }
}

Lock::Lock(fs::path path)
    : path_(std::move(path)),
      file_(tryToOpen(path_, GENERIC_READ, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE)),
      heldByAnother_(!file_.isOpen() && GetLastError() == ERROR_SHARING_VIOLATION) {}

Lock::~Lock() = default;

}  // namespace scree::platform
