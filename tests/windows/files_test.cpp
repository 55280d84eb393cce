// Files on Windows.
#include <gmock/gmock.h>

#include "engine/platform/system.hpp"
#include "engine/scree.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/temp_folder.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::EndsWith;

class WindowsFiles : public testing::Test {
 protected:
  const TempFolder folder;
  const fs::path file = folder.write("save.toml", "old");
};

TEST_F(WindowsFiles, EveryByteComesBackAsItWasWritten) {
  const std::string bytes("a\nb\r\n\x1A\0c", 8);
  writeFile(file, bytes);
  EXPECT_EQ(folder.read(file), bytes);
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(WindowsFiles, ADraftChangesNothingUntilItIsCommittedAndOutlivesOtherWrites) {
  detail::FileDraft draft(file);
  draft.append("drafted");
  draft.flush();
  detail::FileDraft(file).append("dropped");
  EXPECT_EQ(folder.read(file), "old");
  draft.commit();
  EXPECT_EQ(folder.read(file), "drafted");
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(WindowsFiles, TheNextWriteClearsADraftThatWasLeft) {
  const fs::path left = folder.write(".scree-12.tmp", "left");
  fs::last_write_time(left, fs::last_write_time(left) - std::chrono::minutes(1));
  writeFile(file, "new");
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(WindowsFiles, AFailureNamesTheFileAndTheCause) {
  EXPECT_THAT(refusalOf<FileError>([&] { readFile(folder / "gone.toml"); }),
              EndsWith("gone.toml: No such file or directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { writeFile(folder / "gone/a.toml", "new"); }),
              EndsWith("a.toml: No such file or directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { readFile(folder.path()); }), EndsWith("Is a directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { writeFile(folder.path(), ""); }),
              EndsWith("Is a directory"));
}

TEST_F(WindowsFiles, ASaveIsNotLostInADevice) {
  EXPECT_THROW(writeFile(folder / "nul.toml", "new"), FileError);
  EXPECT_NO_THROW(writeFile("nul", "new"));
}

TEST_F(WindowsFiles, ALockHasOneHolderAndLeavesNothingBehind) {
  {
    const platform::Lock first(folder / ".lock");
    EXPECT_FALSE(first.heldByAnother());
    EXPECT_TRUE(platform::Lock(folder / ".lock").heldByAnother());
  }
  EXPECT_FALSE(platform::Lock(folder / ".lock").heldByAnother());
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(WindowsFiles, APathOnAServerStaysOnIt) {
  EXPECT_EQ(platform::fullPath(R"(//server/share/a/../b/)").string(), R"(\\server\share\b)");
  EXPECT_EQ(platform::fullPath(R"(UNC\server\share)").string(), R"(\\server\share)");
  EXPECT_EQ(platform::pathFrom("C:/a", R"(\\server\share)").string(), R"(\\server\share)");
  EXPECT_EQ(platform::fullPath(platform::pathFrom("C:/a", "..")).string(), R"(C:\)");
}

TEST_F(WindowsFiles, ANarrowNameIsUtf8) {
  EXPECT_TRUE(fs::path("é모래🪨.x").native() == L"\u00E9\uBAA8\uB798\U0001FAA8.x");
  EXPECT_TRUE(fs::path("a\xE9.x").native() == L"a\uFFFD.x");
}

TEST_F(WindowsFiles, ALevelWithNoTitleTakesItsFilesName) {
  EXPECT_EQ(loadLevel(folder.write("동굴/모래 é.TOML", "format = 1\ngrid = '.'")).title, "모래 é");
}

}  // namespace
}  // namespace scree
