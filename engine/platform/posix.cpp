// system.hpp for Linux, and for Emscripten, which imitates it.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <memory>
#include <new>
#include <string>
#include <system_error>

#include "engine/platform/drafts.hpp"
#include "engine/platform/system.hpp"

namespace scree::platform {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(int cause = errno) {
  throw std::system_error(cause, std::generic_category());
}

int descriptorOf(const Handle& file) { return static_cast<int>(file.number()); }

Handle tryToOpen(const fs::path& path, int flags) {
  return Handle(open(path.c_str(), flags | O_CLOEXEC, 0666));
}

Handle opened(Handle file) {
  if (!file.isOpen()) fail();
  return file;
}

Handle copyOf(int descriptor) { return opened(Handle(fcntl(descriptor, F_DUPFD_CLOEXEC, 0))); }

void writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool reachesTheDisk([[maybe_unused]] const Handle& file) {
#ifdef __EMSCRIPTEN__
  // There is no disk. From Emscripten 5, fsync() waits for the page's next turn, and a page that
  // is closing has none.
  return true;
#else
  return fsync(descriptorOf(file)) == 0;
#endif
}

enum class Claim : std::uint8_t { Won, Taken, Gone };

/// Whoever held the file before may have removed it since it was opened here.
Claim claim(const Handle& file, const fs::path& path) {
  if (flock(descriptorOf(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return Claim::Taken;
  struct stat held {};
  struct stat named {};
  const bool same = fstat(descriptorOf(file), &held) == 0 && stat(path.c_str(), &named) == 0 &&
                    held.st_ino == named.st_ino;
  return same ? Claim::Won : Claim::Gone;
}

bool namesAnOpenStream(const fs::path& link) {
  std::error_code gone;
  const fs::path folder = fs::canonical(folderOf(link), gone);
  return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

/// Where a chain of links ends, whether or not anything is there; or the link to an open stream.
fs::path followed(fs::path path) {
  constexpr int longestChain = 40;
  std::error_code noLink;
  for (int links = 0; fs::is_symlink(path, noLink) && !namesAnOpenStream(path); ++links) {
    if (links == longestChain) fail(ELOOP);
    path = folderOf(path) / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

Pages zeroedPages(std::size_t bytes, [[maybe_unused]] bool dense) {
#ifdef __linux__
  constexpr std::size_t hugePage = std::size_t{2} << 20;
#else
  // In a browser, mapped memory is used up even if untouched, so do not round up to huge pages.
  constexpr std::size_t hugePage = 64;
#endif
  const std::size_t wholePages = (bytes + hugePage - 1) / hugePage * hugePage;
  Pages pages{.mappedBytes = wholePages + hugePage};
  pages.start = pages.mapping =
      mmap(nullptr, pages.mappedBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages.mapping == MAP_FAILED) throw std::bad_alloc();
  std::size_t space = pages.mappedBytes;
  std::align(hugePage, wholePages, pages.start, space);
#ifdef __linux__
  if (dense) madvise(pages.start, wholePages, MADV_HUGEPAGE);
#endif
  return pages;
}

void releasePages(void* mapping, std::size_t mappedBytes) { munmap(mapping, mappedBytes); }

void touchPages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
  constexpr std::size_t page = 4096;
  if (std::align(page, 4 * page, memory, bytes) != nullptr)
    madvise(memory, bytes / page * page, MADV_POPULATE_WRITE);
#endif
}

std::tm localTime() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  localtime_r(&now, &parts);
  return parts;
}

fs::path fullPath(const fs::path& path) {
  std::error_code unreadable;
  return fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
}

fs::path pathFrom(const fs::path& folder, const fs::path& typed) { return folder / typed; }

Handle::~Handle() {
  if (isOpen()) close(descriptorOf(*this));
}

Handle openForReading(const fs::path& path) { return opened(tryToOpen(path, O_RDONLY)); }

Handle standardInput() { return copyOf(STDIN_FILENO); }

std::int64_t sizeOf(const Handle& file) {
  struct stat status {};
  if (fstat(descriptorOf(file), &status) != 0) fail();
  return status.st_size;
}

std::size_t readSome(const Handle& file, std::span<char> into) {
  while (true) {
    const ssize_t got = read(descriptorOf(file), into.data(), into.size());
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EINTR) fail();
  }
}

void writeStandardOutput(std::string_view bytes) { writeAll(STDOUT_FILENO, bytes); }

bool standardErrorIsATerminal() { return isatty(STDERR_FILENO) != 0; }

void surviveFailedWrites() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
}

void speakUtf8(int& /*argumentCount*/, char**& /*arguments*/) {}

Draft::Draft(const fs::path& path) : target_(followed(path)) {
  std::error_code unknown;
  const bool stream = fs::is_symlink(target_, unknown);
  // Opening it anew would give it an offset of its own, apart from its other writers'.
  if (stream && fs::equivalent(folderOf(target_), "/proc/self/fd", unknown)) {
    file_ = copyOf(std::stoi(target_.filename().string()));
    return;
  }
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (stream || (exists && !S_ISREG(old.st_mode))) {
    file_ = opened(tryToOpen(target_, O_WRONLY | O_APPEND));
    return;
  }
  if (exists && access(target_.c_str(), W_OK) != 0) fail();

  clearDrafts(folderOf(target_));
  // The lock tells other writers that the draft is alive.
  do {
    draft_ = newDraftIn(folderOf(target_));
    file_ = tryToOpen(draft_, O_WRONLY | O_CREAT | O_EXCL);
    if (!file_.isOpen() && errno != EEXIST) fail();
  } while (!file_.isOpen() || claim(file_, draft_) != Claim::Won);
  if (exists) fchmod(descriptorOf(file_), old.st_mode);
}

Draft::~Draft() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Draft::append(std::string_view bytes) { writeAll(descriptorOf(file_), bytes); }

void Draft::flush() {
  if (!draft_.empty() && !reachesTheDisk(file_)) fail();
}

void Draft::commit() {
  if (draft_.empty()) return;
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
  // Sync the folder, or a power cut could undo the rename. An unreadable one cannot be synced.
  const Handle folder = tryToOpen(folderOf(target_), O_RDONLY | O_DIRECTORY);
  if (folder.isOpen() && !reachesTheDisk(folder) && errno != EINVAL) fail();
}

void clearDrafts(const fs::path& folder) {
  for (const fs::path& path : draftsIn(folder)) {
    const Handle file = tryToOpen(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (file.isOpen() && claim(file, path) == Claim::Won) unlink(path.c_str());
  }
}

Lock::Lock(fs::path path) : path_(std::move(path)) {
  Claim outcome = Claim::Gone;
  while (outcome == Claim::Gone) {
    file_ = tryToOpen(path_, O_RDONLY | O_CREAT | O_NOFOLLOW);
    outcome = file_.isOpen() ? claim(file_, path_) : Claim::Won;
  }
  heldByAnother_ = outcome == Claim::Taken;
}

Lock::~Lock() {
  if (file_.isOpen() && !heldByAnother_) unlink(path_.c_str());
}

}  // namespace scree::platform
