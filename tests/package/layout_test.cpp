// What docs/architecture.md says of the folders.
#include <gtest/gtest.h>

#include <regex>

#include "engine/formats/files.hpp"
#include "engine/formats/text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

/// Calls `visit(folder, header, file)` for each include in the engine and the game.
template <class Visit>
void forEachInclude(Visit visit) {
  for (const char* const top : {"engine", "game"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(SCREE_SOURCE_DIR) / top)) {
      const fs::path& file = entry.path();
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      const FileContents contents = readFile(file);
      for (std::string_view text = contents.text(); !text.empty();) {
        std::string_view line = takeUntil(text, '\n');
        if (takeWord(line) != "#include") continue;
        const std::string_view header = takeWord(line);
        visit(fs::relative(file.parent_path(), SCREE_SOURCE_DIR).string(),
              std::string(header.substr(1, header.size() - 2)), file);
      }
    }
  }
}

TEST(Layout, EachFolderUsesOnlyThoseAboveItInTheManualsTable) {
  const std::string manual(readFile(SCREE_SOURCE_DIR "/docs/architecture.md").text());
  const auto placeOf = [&](const std::string& folder) {
    return manual.find("\n| `" + folder + "` |");
  };
  forEachInclude([&](const std::string& folder, const std::string& header, const fs::path& file) {
    const bool own = header.starts_with("engine/") || header.starts_with("game/");
    if (!own || folder == "engine" || folder == "game") return;
    ASSERT_NE(placeOf(folder), std::string::npos) << folder;
    EXPECT_LE(placeOf(fs::path(header).parent_path().string()), placeOf(folder))
        << file << " includes " << header;
  });
}

TEST(Layout, OnlyThePlatformFolderKnowsTheOperatingSystem) {
  const std::regex system(
      "sys/.*|unistd.h|fcntl.h|csignal|future|windows.h|emscripten.*|fontconfig/.*|X11/.*|poll.h");
  int inPlatform = 0;
  forEachInclude([&](const std::string& folder, const std::string& header, const fs::path& file) {
    if (!std::regex_match(header, system)) return;
    ++inPlatform;
    EXPECT_EQ(folder, "engine/platform") << file << " includes " << header;
  });
  EXPECT_GT(inPlatform, 0);
}

}  // namespace
}  // namespace scree
