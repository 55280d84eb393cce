// No command waits for ever on taps.
#include "tests/cli/cli.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

std::string slowFile(const std::string& name) {
  return SCREE_SOURCE_DIR "/tests/faults/slow/" + name + ".toml";
}

TEST_F(Cli, TapsThatRepeatAreSkippedAndDrawn) {
  EXPECT_THAT(
      cli({"skip", slowFile("endless-oil")}),
      testing::FieldsAre(0, HasSubstr("lll"), HasSubstr("the taps repeat every 41 rounds")));
  EXPECT_THAT(cli({"render", slowFile("endless-powder"), "-o", "end.png", "--width", "64"}),
              prints(""));
  EXPECT_THAT(cli({"skip", "--slow", slowFile("endless-oil")}), failsWith(1, "--slow would play"));
}

TEST_F(Cli, TapsWithNoEndInSightFailAtARoundThatPatienceDelays) {
  const auto roundOf = [&](std::vector<std::string> call, const char* patience) {
    call.insert(call.end(), {slowFile("no-end"), "--patience", patience});
    const auto [status, out, errors] = cli(call);
    EXPECT_EQ(status, 1);
    EXPECT_EQ(out, "");
    EXPECT_THAT(errors, HasSubstr("a greater --patience waits longer"));
    return std::stoll(errors.substr(errors.find("by round ") + 9));
  };
  EXPECT_GT(roundOf({"render", "-o", "end.png"}, "2"), roundOf({"skip"}, "1") * 3 / 2);
  EXPECT_THAT(folder.files(), testing::IsEmpty());
}

}  // namespace
}  // namespace scree
