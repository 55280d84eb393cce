// What `cmake --install` gives, once it has been moved to another folder.
#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

MATCHER(succeeds, "") { return arg.status == 0; }

Outcome configure(const fs::path& source, const fs::path& build, std::vector<std::string> options) {
  options.insert(options.begin(), {SCREE_CMAKE, "-S", source, "-B", build, "-G", SCREE_GENERATOR});
  options.push_back(std::string("-DCMAKE_CXX_COMPILER=") + SCREE_COMPILER);
  return run(options);
}

class Install : public testing::Test {
 protected:
  void SetUp() override {
    const fs::path build = fs::path(SCREE_BINARY_DIR).parent_path();
    ASSERT_THAT(run({SCREE_CMAKE, "--install", build, "--prefix", folder / "old"}), succeeds());
    fs::rename(folder / "old", prefix);
  }

  const TempFolder folder;
  const fs::path prefix = folder / "새 folder";
};

TEST_F(Install, TheExampleBuildsAgainstTheEngine) {
  ASSERT_THAT(configure(SCREE_SOURCE_DIR "/tests/package/example", folder / "build",
                        {"-DCMAKE_PREFIX_PATH=" + prefix.string()}),
              succeeds());
  ASSERT_THAT(run({SCREE_CMAKE, "--build", folder / "build"}), succeeds());
  EXPECT_EQ(run({folder / "build/example"}).out, ".....\n..o..\n.ooo.\n");
}

TEST_F(Install, TheProgramsOfEarlierReleasesHoldAfterTheUpgradeSteps) {
  ASSERT_THAT(configure(SCREE_SOURCE_DIR "/tests/package/released", folder / "build",
                        {"-DCMAKE_PREFIX_PATH=" + prefix.string()}),
              succeeds());
  ASSERT_THAT(run({SCREE_CMAKE, "--build", folder / "build"}), succeeds());
  EXPECT_THAT(run({folder / "build/release-1", folder / "scratch.toml"}),
              testing::FieldsAre(0, "106 of 106 hold\n", ""));
  EXPECT_THAT(run({folder / "build/release-2"}), testing::FieldsAre(0, "29 of 29 hold\n", ""));
}

TEST_F(Install, ThePackageDoesNotLeadBackToTheCheckout) {
  const std::vector<std::string> files = folder.files();
  ASSERT_THAT(files, testing::Contains(testing::EndsWith("screeTargets.cmake")));
  for (const std::string& file : files) {
    EXPECT_FALSE(fs::is_symlink(folder / file)) << file;
    if (!file.ends_with(".cmake")) continue;
    EXPECT_THAT(folder.read(file), Not(HasSubstr(SCREE_SOURCE_DIR "/"))) << file;
  }
}

TEST_F(Install, TheCliReadsTheInstalledLevels) {
  const fs::path level = fs::directory_iterator(prefix / "share/scree/levels/sandbox")->path();
  EXPECT_THAT(run({prefix / "bin/scree-cli", "check", level}, {.folder = "/"}), succeeds());
}

#if SCREE_GAME
TEST_F(Install, TheDesktopEntryNamesTheGameAndItsIcon) {
  const std::string entry = folder.read(prefix / "share/applications/scree.desktop");
  EXPECT_THAT(entry, testing::AllOf(HasSubstr("\nExec=scree "), HasSubstr("\nIcon=scree\n")));
  EXPECT_THAT(run({prefix / "bin/scree", "--version"}), succeeds());
  EXPECT_TRUE(fs::exists(prefix / "share/icons/hicolor/scalable/apps/scree.svg"));
}
#endif

TEST(Configure, NeedsNoSdlWithoutTheGame) {
  const TempFolder build;
  EXPECT_THAT(configure(SCREE_SOURCE_DIR, build.path(),
                        {"-DSCREE_GAME=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON",
                         "-DCMAKE_DISABLE_FIND_PACKAGE_Fontconfig=ON"}),
              succeeds());
}

}  // namespace
}  // namespace scree
