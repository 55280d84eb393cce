#include "game/store/stored_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/formats/files.hpp"
#include "engine/world/error.hpp"

namespace scree {

bool StoredFile::read(const std::function<void(std::string_view, const std::string&)>& parse) {
  std::error_code unknown;
  if (!std::filesystem::exists(path_, unknown)) return false;
  const auto leaveAlone = [&](const std::exception& error) {
    untouchable_ = true;
    notices_.warn(fmt::format("{}. The file is left as it is.", error.what()));
  };
  try {
    parse(readFile(path_).text(), path_.filename());
    return true;
  } catch (const NewerFormatError& error) {
    leaveAlone(error);
  } catch (const InputError& error) {
    setAside(error.what());
  } catch (const FileError& error) {
    leaveAlone(error);
  }
  return false;
}

void StoredFile::setAside(const std::string& cause) {
  std::error_code error;
  std::filesystem::path aside;
  int number = 0;
  do {
    aside = fmt::format("{}.damaged-{}", path_.native(), ++number);
  } while (std::filesystem::exists(aside, error));
  std::filesystem::rename(path_, aside, error);
  untouchable_ = static_cast<bool>(error);
  notices_.warn(
      fmt::format("{}. The damaged file is kept as {}.", cause, (error ? path_ : aside).native()));
}

void StoredFile::write(std::string_view text) {
  if (untouchable_) {
    notices_.warn(fmt::format("Not saved, so as not to overwrite {}.", path_.native()));
    return;
  }
  try {
    writeFile(path_, text);
  } catch (const std::runtime_error& error) {
    notices_.warn(error.what());
  }
}

FileLock::FileLock(const std::filesystem::path& path, Wait wait)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666)),
      heldByAnother_(descriptor_ >= 0 &&
                     flock(descriptor_, wait == Wait::Yes ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 &&
                     errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace scree
