// scree-cli with bad input, input past the limits, and nowhere to write.
#include <unistd.h>

#include <array>

#include "tests/cli/cli.hpp"

namespace scree {
namespace {

Launch withMebibytes(std::size_t mebibytes) {
  return {.prepare = [=] { limitMemory(mebibytes << 20); }};
}

TEST_F(Cli, BadInputGivesFileLineAndCause) {
  folder.write("동굴.toml", "format = 1\ngrid = '''\n..\n.\n'''");
  folder.write("new.toml", "format = 99");
  folder.write("code.txt", fixtureText("share-code-1.txt").substr(0, 50));
  EXPECT_THAT(cli({"skip", "동굴.toml"}), failsWith(1, "동굴.toml:4: rows of unequal length"));
  EXPECT_THAT(cli({"skip", "new.toml"}), failsWith(1, "new.toml:1: format 99 needs a newer"));
  EXPECT_THAT(cli({"skip", "code.txt"}), failsWith(1, "code.txt: the share code is damaged"));
  EXPECT_THAT(cli({"skip", "gone"}), failsWith(1, "cannot read gone: No such file"));
  EXPECT_THAT(cli({"skip", "-"}, {.input = "1 1\n?\n"}),
              failsWith(1, "standard input:2: unknown character '?'"));
}

TEST_F(Cli, ASmallFileWithALargeClaimNeedsLittleMemory) {
  struct Claim {
    const char* name;
    const char* text;
    const char* cause;
  };
  for (const Claim& claim : {
           Claim{"a.txt", "8192 8192\n", "the grid ends after 0"},
           Claim{"a.txt", "32768 32768\n", "limit of 67,108,864"},
           Claim{"a.txt", "1 1 X 1000000000 1", "too few numbers"},
           Claim{"a.txt", "scree1:268435456:eJwDAAAAAAE=", "damaged"},
           Claim{"a.toml", "format = 1\nwidth = 32768\nheight = 32768", "limit of 67,108,864"},
           Claim{"a.toml", "format = 1\nwidth = 8192\nheight = 8192\nmoves = 'rock 1 1000000001'",
                 "limit of 1,000,000,000"},
       }) {
    folder.write(claim.name, claim.text);
    EXPECT_THAT(cli({"skip", claim.name}, withMebibytes(48)), failsWith(1, claim.cause));
  }
}

TEST_F(Cli, ALargeFilePastALimitIsRefusedWithinAGibibyte) {
  const std::string rows = repeated(repeated(".", 8193) + "\n", 8192);
  folder.write("wide.toml", "format = 1\ngrid = '''\n" + rows + "'''");
  std::filesystem::resize_file(folder.write("long.toml", ""), std::size_t{2} << 30);
  const Launch capped = withMebibytes(1024);
  EXPECT_THAT(cli({"skip", "wide.toml"}, capped), failsWith(1, "limit of 67,108,864"));
  EXPECT_THAT(cli({"skip", "long.toml"}, capped), failsWith(1, "limit of 256 MiB"));
  EXPECT_THAT(cli({"skip", "/dev/zero"}, capped), failsWith(1, "limit of 256 MiB"));
}

TEST_F(Cli, AFailedWriteToStandardOutputExitsWith1) {
  const std::string puzzle = fixture("puzzle-1.toml");
  for (const char* command : {"skip", "check", "solve", "convert", "--help", "--version"}) {
    EXPECT_THAT(cli({command, puzzle}, {.prepare = [] { redirectOutput("/dev/full"); }}),
                failsWith(1, "cannot write standard output: No space left on device"))
        << command;
  }
}

TEST_F(Cli, AClosedPipeIsAFailedWrite) {
  const auto pipeToNobody = [] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) == 0) dup2(ends[1], STDOUT_FILENO);
    close(ends[0]);
  };
  EXPECT_THAT(cli({"skip", fixture("rocks.txt")}, {.prepare = pipeToNobody}),
              failsWith(1, "Broken pipe"));
}

TEST_F(Cli, AFailedConversionLeavesTheOldFile) {
  folder.write("old.toml", "old");
  const std::vector<std::string> convert{"convert", fixture("puzzle-1.toml"), "-o", "old.toml"};
  EXPECT_THAT(cli({"convert", "-", "-o", "old.toml"}, {.input = "1 1"}), failsWith(1, "grid"));
  EXPECT_THAT(cli(convert, {.prepare = [] { limitFileSize(100); }}),
              failsWith(1, "cannot write old.toml: File too large"));
  std::filesystem::permissions(folder.path(), std::filesystem::perms::owner_write,
                               std::filesystem::perm_options::remove);
  EXPECT_THAT(cli(convert, {.prepare = heedPermissions}),
              failsWith(1, "cannot write old.toml: Permission denied"));
  EXPECT_EQ(folder.read("old.toml"), "old");
  EXPECT_THAT(folder.files(), testing::ElementsAre("old.toml"));
}

}  // namespace
}  // namespace scree
