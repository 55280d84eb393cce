#include "tests/support/temp_folder.hpp"

#include <algorithm>
#include <random>

#include "engine/formats/files.hpp"

namespace scree {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
  do {
    path_ = fs::temp_directory_path() / ("scree-test-" + std::to_string(std::random_device()()));
  } while (!fs::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  // A test may have left it read-only.
  fs::permissions(path_, fs::perms::owner_all, ignored);
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  writeFile(file, bytes);
  return file;
}

std::string TempFolder::read(const fs::path& name) const {
  return std::string(readFile(path_ / name).text());
}

std::vector<std::string> TempFolder::files() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path_)) {
    if (!entry.is_directory())
      names.push_back(entry.path().lexically_relative(path_).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace scree
