// The ./run script, on a system whose package manager and CMake only say how they were called.
#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

class RunScript : public testing::Test {
 protected:
  RunScript() {
    stub("path/cmake", R"(echo "cmake $*")");
    stub("path/ctest", R"(echo "ctest $*")");
    stub("path/sudo", R"(exec "$@")");
    stub("my checkout/build/bin/scree", R"(cat "$1")");
    const std::string linkTools = "for tool; do ln -s $(command -v $tool) .; done";
    run({"sh", "-c", linkTools, "sh", "bash", "cat", "dirname", "env", "nproc", "readlink"},
        {.folder = folder / "path"});
    fs::copy_file(SCREE_SOURCE_DIR "/run", folder / "my checkout/run");
  }

  void stub(const std::string& name, const std::string& body) const {
    fs::permissions(folder.write(name, "#!/bin/sh\n" + body + "\n"), fs::perms::owner_all);
  }
  /// Gives the system apt, and every package but those that match the shell pattern.
  void debianWithout(const std::string& packages) const {
    stub("path/apt-get", R"(echo "apt-get $*")");
    stub("path/dpkg-query", "case $4 in " + packages + ") exit 1;; esac; echo installed");
  }
  Outcome script(const std::string& argument) const {
    return run({"my checkout/run", argument},
               {.folder = folder.path(),
                .environment = {"PATH=" + (folder / "path").string(),
                                "XDG_CACHE_HOME=" + folder.path().string()}});
  }

  const TempFolder folder;
};

TEST_F(RunScript, OpensAFileFromTheCallersFolderAndLeavesStandardOutputToTheGame) {
  debianWithout("g++");
  folder.write("a level.toml", "its text");
  EXPECT_THAT(script("a level.toml"), FieldsAre(0, "its text", HasSubstr("cmake --build")));
}

TEST_F(RunScript, InstallsOnlyWhatTheCommandLacks) {
  debianWithout("libglm-dev|xvfb|libbenchmark-dev");
  EXPECT_THAT(script("build").err, ContainsRegex("apt-get install[^\n]*/\\* libglm-dev\n"));
  EXPECT_THAT(script("test").err, ContainsRegex("apt-get install[^\n]*/\\* libglm-dev xvfb\n"));
}

TEST_F(RunScript, ListsThePackagesIfTheBuildFailsWithoutApt) {
  EXPECT_THAT(script("build"), FieldsAre(0, "", Not(HasSubstr("libsdl2-dev"))));
  stub("path/cmake", "exit 1");
  EXPECT_THAT(script("build"),
              FieldsAre(1, "", AllOf(HasSubstr("no apt"), HasSubstr("libsdl2-dev"))));
}

TEST_F(RunScript, SaysWhatToInstallForTheSiteIfTheOnlyEmscriptenIsTooOld) {
  fs::create_directory(folder / "my checkout/third_party");
  fs::copy(SCREE_SOURCE_DIR "/third_party/ports", folder / "my checkout/third_party/ports");
  stub("path/em++", "echo 3.1.6");
  EXPECT_THAT(script("web"), FieldsAre(1, "", HasSubstr("Emscripten 4 or later")));
  stub("path/em++", "echo 4.0.9");
  EXPECT_THAT(script("web"), FieldsAre(1, "", HasSubstr("Unpack the sources")));
}

TEST_F(RunScript, FailsWhenATestFails) {
  stub("path/ctest", "exit 8");
  EXPECT_EQ(script("test").status, 8);
}

TEST_F(RunScript, StartsNoOldGameWhenTheBuildFails) {
  stub("path/cmake", R"([ "$1" != --build ])");
  EXPECT_THAT(script("my checkout/run"), FieldsAre(1, "", ""));
}

}  // namespace
}  // namespace scree
