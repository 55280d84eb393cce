// Reading and writing whole files, and what a write leaves behind when it cannot finish.
#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "engine/scree.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/temp_folder.hpp"

namespace {
std::function<void(const std::filesystem::path&)> onSync;
}

/// Stands in front of the C library's, so that a test can see what is synced, and when.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
  if (onSync) onSync(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)));
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  Outcome saveInChild(const std::function<void()>& prepare) const {
    const auto save = [&] { writeFile(file, std::string(10'000, 'n')); };
    return Process::forked(save, {.prepare = prepare}).wait();
  }
  void expectFailedSave(const std::function<void()>& prepare, const std::string& cause) const {
    const Outcome outcome = saveInChild(prepare);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "cannot write " + file.string() + ": " + cause + "\n");
    EXPECT_EQ(folder.read(file), "old");
    EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
  }

  const TempFolder folder;
  const fs::path file = folder.write("save.toml", "old");
};

TEST_F(Files, AWriteReplacesTheContentsAndKeepsThePermissions) {
  const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, secret);
  writeFile(file, "new");
  EXPECT_EQ(folder.read(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), secret);
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(Files, AWriteSyncsItsDraftBeforeTheRenameAndItsFolderAfter) {
  std::vector<std::string> syncs;
  onSync = [&](const fs::path& synced) {
    syncs.push_back((fs::is_directory(synced) ? "folder, " : "draft, ") + folder.read(file));
  };
  writeFile(file, "new");
  onSync = nullptr;
  EXPECT_THAT(syncs, ElementsAre("draft, old", "folder, new"));
}

TEST_F(Files, AWriteGoesThroughALink) {
  fs::create_symlink(file, folder / "link.toml");
  writeFile(folder / "link.toml", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link.toml"));
  EXPECT_EQ(folder.read(file), "new");
}

TEST_F(Files, AWriteFollowsLinksToAFileThatIsNotThereYet) {
  fs::create_directory(folder / "below");
  fs::create_symlink("../new.toml", folder / "below/second");
  fs::create_symlink("below/second", folder / "first");
  writeFile(folder / "first", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "first"));
  EXPECT_EQ(folder.read("new.toml"), "new");
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(refusalOf<FileError>([&] { writeFile(folder / "loop", ""); }),
              HasSubstr("symbolic links"));
}

TEST_F(Files, ADraftChangesNothingUntilItIsCommittedAndOutlivesOtherWrites) {
  detail::FileDraft draft(file);
  draft.append("drafted");
  draft.flush();
  {
    detail::FileDraft dropped(file);
    dropped.append("dropped");
  }
  EXPECT_EQ(folder.read(file), "old");
  draft.commit();
  EXPECT_EQ(folder.read(file), "drafted");
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(Files, AFullDiskLeavesTheOldFile) {
  expectFailedSave([] { limitFileSize(1000); }, "File too large");
}

TEST_F(Files, AReadOnlyFolderLeavesTheOldFile) {
  fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
  expectFailedSave(heedPermissions, "Permission denied");
}

TEST_F(Files, AReadOnlyFileIsNotReplaced) {
  fs::permissions(file, fs::perms::owner_read);
  expectFailedSave(heedPermissions, "Permission denied");
}

TEST_F(Files, AKillInMidWriteLeavesTheOldFileAndTheNextWriteClearsItsDraft) {
  const auto dieAfterAThousandBytes = [] {
    limitFileSize(1000);
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
  };
  EXPECT_EQ(saveInChild(dieAfterAThousandBytes).status, 128 + SIGKILL);
  EXPECT_EQ(folder.read(file), "old");
  EXPECT_EQ(folder.files().size(), 2U);
  folder.write(".scree-notes.tmp", "no draft");
  writeFile(file, "new");
  EXPECT_EQ(folder.read(file), "new");
  EXPECT_THAT(folder.files(), ElementsAre(".scree-notes.tmp", "save.toml"));
}

TEST_F(Files, TwoWritersAtOnceNeverShowAMixOrAPart) {
  const std::string first(300'000, 'a');
  const std::string second(200'000, 'b');
  const auto keepWriting = [&](const std::string& text) {
    for (int times = 0; times < 40; ++times) writeFile(file, text);
  };
  writeFile(file, first);
  Process one = Process::forked([&] { keepWriting(first); });
  Process other = Process::forked([&] { keepWriting(second); });
  do {
    const std::string seen = folder.read(file);
    ASSERT_TRUE(seen == first || seen == second) << seen.size() << " bytes";
  } while (one.running() || other.running());
  EXPECT_EQ(one.wait().status, 0) << one.err();
  EXPECT_EQ(other.wait().status, 0) << other.err();
  EXPECT_THAT(folder.files(), ElementsAre("save.toml"));
}

TEST_F(Files, AFailureNamesTheFileAndTheCause) {
  EXPECT_THAT(refusalOf<FileError>([&] { readFile(folder / "gone.toml"); }),
              EndsWith("gone.toml: No such file or directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { readFile(folder.path()); }), EndsWith("Is a directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { writeFile(folder / "gone/a.toml", "new"); }),
              EndsWith("gone/a.toml: No such file or directory"));
  EXPECT_THAT(refusalOf<FileError>([&] { writeFile(folder.path(), "new"); }),
              EndsWith("Is a directory"));
  EXPECT_EQ(refusalOf<FileError>([] { writeFile("/dev/full", "new"); }),
            "cannot write /dev/full: No space left on device");
}

TEST_F(Files, AFileOrStreamPastTheLimitIsRefused) {
  fs::resize_file(file, maxFileBytes + 1);
  EXPECT_THAT(refusalOf<InputError>([&] { readFile(file); }), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refusalOf<InputError>([] { readFile("/dev/zero"); }), HasSubstr("limit of 256 MiB"));
}

TEST_F(Files, ALevelWithNoTitleTakesItsFilesName) {
  EXPECT_EQ(loadLevel(folder.write("동굴/모래 é.TOML", "format = 1\ngrid = '.'")).title, "모래 é");
  EXPECT_EQ(loadLevel(folder.write("%s##.in", "1 1 X 0")).title, "%s##");
}

}  // namespace
}  // namespace scree
