// Share codes: as chat and mail pass them on, and as they get damaged.
#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"
#include "tests/support/texts.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ShareCode : public testing::Test {
 protected:
  static std::string refusal(const std::string& text) {
    return refusalOf<InputError>([&] { decodeShareCode(text); });
  }
  std::string claiming(const std::string& length) const {
    return "scree1:" + length + code.substr(code.rfind(':'));
  }

  const Level level = loadLevel(fixture("puzzle-1.toml"));
  const std::string code = encodeShareCode(level);
};

TEST_F(ShareCode, IsOneLineOfPlainCharacters) {
  const std::string start = "scree1:" + std::to_string(formatLevel(level).size()) + ":";
  EXPECT_THAT(code, StartsWith(start));
  const auto isBase64 = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '/' || c == '=';
  };
  EXPECT_THAT(code.substr(start.size()), testing::Each(testing::Truly(isBase64)));
}

TEST_F(ShareCode, SurvivesWrappingIndentationAndAutomaticCapitals) {
  std::string wrapped = "\xEF\xBB\xBF\n";
  for (std::size_t at = 0; at < code.size(); at += 40)
    wrapped += "  " + code.substr(at, 40) + "\r\n";
  EXPECT_EQ(decodeShareCode(wrapped), level);
  EXPECT_EQ(decodeShareCode("S" + code.substr(1)), level);
}

TEST_F(ShareCode, IsRefusedWhereverItIsCutOff) {
  for (std::size_t length = 5; length <= code.find_last_not_of('='); ++length)
    EXPECT_THAT(refusal(code.substr(0, length)), HasSubstr("damaged or incomplete")) << length;
}

TEST_F(ShareCode, NeverOpensAsAnotherLevelAfterATypo) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    for (const char typo : {'A', '7', ':', '!', '\xE9'}) {
      std::string mistyped = code;
      mistyped[at] = typo;
      if (refusal(mistyped) != "accepted") continue;
      EXPECT_EQ(decodeShareCode(mistyped), level) << mistyped;
    }
  }
}

TEST_F(ShareCode, ExpandsNoFurtherThanItSays) {
  EXPECT_THAT(refusal(claiming("10")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(claiming("268435456")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(claiming("268435457")), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refusal(claiming("99999999999999999999")), HasSubstr("limit of 256 MiB"));
}

TEST_F(ShareCode, IsHeldToTheLimitsOfALevel) {
  Level greedy;
  greedy.moves = {Pour::at(pointAt(1, 1), maxCount + 1)};
  EXPECT_THAT(refusal(encodeShareCode(greedy)), HasSubstr("limit of 1,000,000,000"));
}

TEST_F(ShareCode, SaysThatANewerOneNeedsANewerVersion) {
  EXPECT_THAT(refusalOf<NewerFormatError>([] { parseAny("scree2:anything", "code.txt"); }),
              StartsWith("code.txt: the share code needs a newer version"));
}

TEST_F(ShareCode, IsToldFromAContestFileByItsFirstLetters) {
  EXPECT_EQ(parseAny(code, "code.txt"), level);
  EXPECT_THAT(refusalOf([] { parseAny("scree1:", "code.txt"); }), StartsWith("code.txt: "));
  EXPECT_THAT(refusal("1 1 . 0"), HasSubstr("begins with 'scree1:'"));
}

}  // namespace
}  // namespace scree
