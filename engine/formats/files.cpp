#include "engine/formats/files.hpp"

#include <system_error>

#include "engine/platform/system.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace {

/// Runs `work`, and words its failure.
template <class Work>
auto trying(const char* verb, const std::string& name, Work work) {
  try {
    return work();
  } catch (const std::system_error& error) {
    throw FileError(std::string("cannot ") + verb + " " + name + ": " + error.code().message());
  }
}

FileContents readAll(const platform::Handle& file, const std::string& name) {
  const auto checkSize = [&](Count bytes) {
    if (bytes > maxFileBytes) throw InputError(name + ": the file is past the limit of 256 MiB");
  };
  const Count expected = platform::sizeOf(file);
  checkSize(expected);
  // One byte to spare shows the end of the file. A pipe has no size, so the buffer may have to
  // grow.
  FileContents contents{{static_cast<std::size_t>(expected) + 1, Use::Dense}};
  while (true) {
    if (contents.size == contents.buffer.size()) {
      ZeroedBuffer<char> larger(
          std::min<std::size_t>(4 * contents.size + (1 << 20), maxFileBytes + 1), Use::Dense);
      std::copy_n(contents.buffer.data(), contents.size, larger.data());
      contents.buffer = std::move(larger);
    }
    const std::size_t got = platform::readSome(
        file, std::span(contents.buffer.data(), contents.buffer.size()).subspan(contents.size));
    if (got == 0) return contents;
    contents.size += got;
    checkSize(static_cast<Count>(contents.size));
  }
}

}  // namespace

FileContents readFile(const std::filesystem::path& path) {
  const std::string name = path.string();
  return trying("read", name, [&] { return readAll(platform::openForReading(path), name); });
}

FileContents readStandardInput() {
  const std::string name = "standard input";
  return trying("read", name, [&] { return readAll(platform::standardInput(), name); });
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  detail::FileDraft draft(path);
  draft.append(bytes);
  draft.flush();
  draft.commit();
}

void writeStandardOutput(std::string_view bytes) {
  trying("write", "standard output", [&] { platform::writeStandardOutput(bytes); });
}

detail::FileDraft::FileDraft(const std::filesystem::path& path)
    : name_(path.string()),
      draft_(trying("write", name_, [&] { return std::make_shared<platform::Draft>(path); })) {}

void detail::FileDraft::append(std::string_view bytes) {
  trying("write", name_, [&] { draft_->append(bytes); });
}

void detail::FileDraft::flush() {
  trying("write", name_, [&] { draft_->flush(); });
}

void detail::FileDraft::commit() {
  trying("write", name_, [&] { draft_->commit(); });
}

}  // namespace scree
