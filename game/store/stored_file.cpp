#include "game/store/stored_file.hpp"

#include <fmt/core.h>

#include <optional>
#include <random>
#include <thread>

#include "engine/formats/files.hpp"
#include "engine/platform/system.hpp"
#include "engine/world/error.hpp"

namespace scree {

bool StoredFile::read(Notices& notices, const Parser& parse) {
  std::error_code unknown;
  if (!std::filesystem::exists(path_, unknown)) return false;
  const auto leaveAlone = [&](const std::exception& error) {
    untouchable_ = true;
    notices.fail(fmt::format("{}. The file is left as it is.", error.what()));
  };
  try {
    parse(readFile(path_).text(), path_.filename().string());
    return true;
  } catch (const NewerFormatError& error) {
    leaveAlone(error);
  } catch (const InputError& error) {
    setAside(notices, error.what());
  } catch (const FileError& error) {
    leaveAlone(error);
  }
  return false;
}

void StoredFile::setAside(Notices& notices, const std::string& cause) {
  std::error_code error;
  std::filesystem::path aside;
  int number = 0;
  do {
    aside = fmt::format("{}.damaged-{}", path_.string(), ++number);
  } while (std::filesystem::exists(aside, error));
  std::filesystem::rename(path_, aside, error);
  untouchable_ = static_cast<bool>(error);
  notices.fail(
      fmt::format("{}. The damaged file is kept as {}.", cause, (error ? path_ : aside).string()));
}

bool StoredFile::update(Notices& notices, const Parser& parse,
                        const std::function<std::string()>& print) {
  const std::filesystem::path turn = path_.parent_path() / ("." + path_.stem().string() + ".lock");
  // A copy that is stuck is not waited for.
  std::optional<platform::Lock> lock;
  for (int tries = 200; lock.emplace(turn).heldByAnother() && --tries > 0;)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  read(notices, parse);
  return write(notices, print());
}

bool StoredFile::write(Notices& notices, std::string_view text) const {
  if (untouchable_) {
    notices.fail(fmt::format("Not saved, so as not to overwrite {}.", path_.string()));
    return false;
  }
  try {
    writeFile(path_, text);
  } catch (const std::runtime_error& error) {
    notices.fail(error.what(), path_.string());
    return false;
  }
  notices.resolve(path_.string());
  return true;
}

std::string nameByTheClock() {
  const std::tm now = platform::localTime();
  // The random part keeps apart the names that two copies choose in one second.
  return fmt::format("{}-{:02}-{:02} {:02}.{:02}.{:02} {:08x}", 1900 + now.tm_year, now.tm_mon + 1,
                     now.tm_mday, now.tm_hour, now.tm_min, now.tm_sec, std::random_device()());
}

}  // namespace scree
