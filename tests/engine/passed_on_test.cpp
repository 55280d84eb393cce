// Input as people pass it on: codes through chat and mail, levels with any name, and wrong files.
#include <gmock/gmock.h>

#include "engine/formats/packing.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/texts.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string fault(const std::string& name) {
  return std::string(readFile(SCREE_SOURCE_DIR "/tests/faults/" + name).text());
}

std::string refusal(const std::string& text, const std::string& name) {
  return refusalOf<InputError>([&] { parseAny(text, name); });
}

class PassedOn : public testing::Test {
 protected:
  std::string wrapped(std::size_t width, const std::string& between) const {
    std::string text;
    for (std::size_t at = 0; at < code.size(); at += width)
      text += code.substr(at, width) + between;
    return text;
  }
  std::string escaped(const char* plus, const char* slash, const char* colon) const {
    return replaced(replaced(replaced(code, "+", plus), "/", slash), ":", colon);
  }

  const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/05-hooks.toml");
  const std::string code = encodeShareCode(level);
};

TEST_F(PassedOn, ACodeIsFoundWhateverIsAroundIt) {
  for (const std::string& text :
       {"`" + code + "`", "```\n" + code + "\n```", "\"" + code + "\".", "<" + code + ">",
        "12 25 Scree 2: the sequel? Try " + code + " and tell me", "1. " + code + "thanks",
        "https://example.org/scree/#" + code, "{\"text\": \"" + code + "\"}",
        code.substr(0, 90) + "\nOops, that was cut short:\n" + code,
        "Scree is fun. " + code + "\n-- \nSent from my phone"}) {
    EXPECT_EQ(parseAny(text, "message.txt"), level) << text.substr(0, 60);
  }
  EXPECT_EQ(parseAny(code, "code.toml"), level);
  EXPECT_EQ(parseAny(fault("code-in-backticks.txt"), "chat").grid, Grid({40, 24}));
}

TEST_F(PassedOn, ACodeIsFoundWhateverIsPutIntoIt) {
  ASSERT_THAT(code, testing::AllOf(HasSubstr("+"), HasSubstr("/")));
  for (const char* const between :
       {"\r\n> > ", "\u200B", "\u00AD", "-\n", "=\r\n", "=20\n", "<br>\n", "<wbr/>", "&shy;", "\\n",
        "<br />\n&gt;&nbsp;", "\\\n", "\x1B[0m\n", "\n[9:41] <ann> ", "\nAnn: "}) {
    for (const std::size_t width : {7U, 76U})
      EXPECT_EQ(decodeShareCode(wrapped(width, between)), level) << between << width;
  }
  for (const std::string& text :
       {escaped("%2B", "%2f", "%3A"), escaped("&#43;", "&#x2F;", "&colon;"),
        escaped("\\u002B", "\\/", ":"), escaped(" ", "/", ":"), escaped("\\+", "/", "\\:")}) {
    EXPECT_EQ(parseAny(text, "message.txt"), level) << text.substr(0, 60);
  }
}

TEST_F(PassedOn, ManyDamagedCodesAreRefusedAsOne) {
  EXPECT_THAT(refusal(repeated("scree1:999999:eJw ", 50'000), "spam"), HasSubstr("damaged"));
}

TEST_F(PassedOn, ALevelIsReadWhateverItsNameAndWhateverCodeItMentions) {
  Level described = levelOf("*o");
  described.title = "Remix";
  described.description = "After " + code;
  for (const char* const name : {"level.toml", "level.txt", "standard input"})
    EXPECT_EQ(parseAny(formatLevel(described), name), described) << name;
}

TEST_F(PassedOn, ACompressedLevelOpensUnlessItIsDamagedOrVast) {
  const auto packed = [](const std::string& text, int times) {
    detail::Packer packer(detail::Packing::Gzip);
    packer.add(text);
    return repeated(packer.finish(), static_cast<std::size_t>(times));
  };
  const std::string file = packed("format = 1\n", 1) + packed("grid = 'o'", 1);
  EXPECT_EQ(parseAny(file, "heap.toml.gz").title, "heap");
  EXPECT_THAT(refusal(file.substr(0, file.size() - 3), "a.gz"), HasSubstr("damaged"));
  EXPECT_THAT(refusal(packed(std::string(1 << 20, '\n'), 257), "a.gz"), HasSubstr("256 MiB"));
  EXPECT_THAT(refusal(packed(file, 1), "a.gz"), HasSubstr("this is a compressed file"));
}

TEST_F(PassedOn, AFileOfAnotherKindGetsAPlainSentence) {
  for (const std::string name : {"picture.jpg", "picture.toml"}) {
    EXPECT_EQ(refusal(fault("picture.jpg"), name),
              name + ": this is a JPEG picture; 'scree-cli convert' makes a level of it");
  }
  EXPECT_THAT(refusal(std::string("\177ELF\2\1\1\0\0\0", 10), "game"),
              HasSubstr("this is not text"));
  EXPECT_THAT(refusal(std::string("\xFF\xFE"
                                  "3\0 \0",
                                  6),
                      "in.txt"),
              HasSubstr("must be UTF-8"));
  EXPECT_THAT(refusal("Dear Ann,\nhello", "mail"), EndsWith("nor is this a level or a share code"));
}

TEST_F(PassedOn, SeveralContestCasesAreNamedAsTheCause) {
  const std::string cases = fault("case-count.txt");
  EXPECT_EQ(refusal(cases, "in"),
            "in:1: the file begins with a count of cases (2); Scree reads one case a file, with no "
            "count before it");
  EXPECT_EQ(refusal(cases.substr(2), "in"),
            "in:7: a second case begins here; Scree reads one case a file");
}

}  // namespace
}  // namespace scree
