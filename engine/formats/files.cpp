#include "engine/formats/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/world/error.hpp"

namespace scree {
namespace {

[[noreturn]] void fail(const char* verb, const std::string& name) {
  const std::string cause = std::generic_category().message(errno);
  throw FileError(std::string("cannot ") + verb + " " + name + ": " + cause);
}

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (isOpen()) close(number_);
  }
  bool isOpen() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

FileContents readAll(int descriptor, const std::string& name) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) fail("read", name);
  const auto checkSize = [&](Count bytes) {
    if (bytes > maxFileBytes) throw InputError(name + ": the file is past the limit of 256 MiB");
  };
  checkSize(status.st_size);
  // One byte to spare shows the end of the file. A pipe has no size, so the buffer may have to
  // grow.
  FileContents contents{{static_cast<std::size_t>(status.st_size) + 1, Use::Dense}};
  while (true) {
    if (contents.size == contents.buffer.size()) {
      ZeroedBuffer<char> larger(
          std::min<std::size_t>(4 * contents.size + (1 << 20), maxFileBytes + 1), Use::Dense);
      std::copy_n(contents.buffer.data(), contents.size, larger.data());
      contents.buffer = std::move(larger);
    }
    const ssize_t got = read(descriptor, contents.buffer.data() + contents.size,
                             contents.buffer.size() - contents.size);
    if (got == 0) return contents;
    if (got < 0 && errno != EINTR) fail("read", name);
    if (got > 0) contents.size += static_cast<std::size_t>(got);
    checkSize(static_cast<Count>(contents.size));
  }
}

void writeAll(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write", name);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace

FileContents readFile(const std::filesystem::path& path) {
  const Descriptor file(path, O_RDONLY);
  if (!file.isOpen()) fail("read", path);
  return readAll(file.number(), path);
}

FileContents readStandardInput() { return readAll(STDIN_FILENO, "standard input"); }

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // Renaming would replace the device or pipe itself.
    const Descriptor device(path, O_WRONLY);
    if (!device.isOpen()) fail("write", path);
    writeAll(device.number(), bytes, path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail("write", path);

  const std::filesystem::path target = exists ? std::filesystem::canonical(path) : path;
  // Each writer takes the first draft name that is free, so that none touches another's.
  for (int number = 1;; ++number) {
    const std::filesystem::path draft =
        target.parent_path() / (".scree-" + std::to_string(number) + ".tmp");
    const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.isOpen() && errno == EEXIST) continue;
    if (!file.isOpen()) fail("write", path);
    try {
      if (exists) fchmod(file.number(), old.st_mode);
      writeAll(file.number(), bytes, path);
      if (fsync(file.number()) == 0 && rename(draft.c_str(), target.c_str()) == 0) return;
      fail("write", path);
    } catch (...) {
      unlink(draft.c_str());
      throw;
    }
  }
}

void writeStandardOutput(std::string_view bytes) {
  writeAll(STDOUT_FILENO, bytes, "standard output");
}

}  // namespace scree
