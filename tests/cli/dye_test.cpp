// scree-cli dye, with the level that it writes played to its end.
#include <stb_image_write.h>

#include "tests/cli/cli.hpp"
#include "tests/support/worlds.hpp"

namespace scree {
namespace {

class Dyeing : public Cli {
 protected:
  /// `pixelAt(x, y)` gives 0xAARRGGBB, from the top left.
  void writePicture(int width, int height, const std::function<unsigned(int, int)>& pixelAt) const {
    std::vector<unsigned char> bytes;
    for (int at = 0; at < width * height; ++at) {
      for (const int shift : {16, 8, 0, 24})
        bytes.push_back(static_cast<unsigned char>(pixelAt(at % width, at / width) >> shift));
    }
    stbi_write_png((folder / "picture.png").c_str(), width, height, 4, bytes.data(), 0);
  }
  Grid endOf(const std::string& file) const {
    const Level level = loadLevel(folder / file);
    return skip(level.grid, level.moves);
  }
  void writeWorld(const std::string& rest) const { folder.write("in.toml", "format = 3\n" + rest); }
  static unsigned manyColours(int x, int y) {
    return 0xFF000000U | static_cast<unsigned>(x * 8 << 16 | y * 12 << 8 | (x * y & 255));
  }
  static constexpr const char* filled =
      "width = 30\nheight = 20\n"
      "moves = '''\nfill mineral 4 15 9 17\nrock 20 90\ntaps 1 30 20 rate 7\n'''";
};

TEST_F(Dyeing, GivesEachCellTheColourOfItsPixel) {
  writeWorld(filled);
  writePicture(30, 20, manyColours);
  ASSERT_THAT(cli({"dye", "in.toml", "picture.png", "-o", "out.toml"}), prints(""));
  const Grid end = endOf("out.toml");
  EXPECT_EQ(end, endOf("in.toml"));
  EXPECT_EQ(end.count(Cell::Empty), 0);
  for (int at = 0; at < 600; ++at) {
    ASSERT_EQ(end.dye(end.indexOf(pointAt(1 + at % 30, 20 - at / 30))),
              dyeOf(manyColours(at % 30, at / 30)));
  }
  EXPECT_THAT(cli({"dye", "in.toml", "picture.png"}), prints(folder.read("out.toml")));
}

TEST_F(Dyeing, StretchesAndAveragesAndLeavesWhatIsUnderTransparentPixels) {
  writeWorld("width = 2\nheight = 2\nmoves = 'rain 1 2 4 of rock:00ff00'");
  writePicture(4, 1, [](int x, int) { return x == 0 ? 0xFFFF0000 : x == 1 ? 0xFF0000FF : 0U; });
  ASSERT_THAT(cli({"dye", "in.toml", "picture.png", "-o", "out.toml"}), prints(""));
  const Grid end = endOf("out.toml");
  for (const int height : {1, 2}) {
    EXPECT_EQ(end.dye(end.indexOf(pointAt(1, height))), dyeOf(0x7F007F));
    EXPECT_EQ(end.dye(end.indexOf(pointAt(2, height))), dyeOf(0x00FF00));
  }
}

TEST_F(Dyeing, UsesNoMoreColoursThanAsked) {
  writeWorld(filled);
  writePicture(30, 20, manyColours);
  ASSERT_THAT(cli({"dye", "in.toml", "picture.png", "--colours", "8", "-o", "out.toml"}),
              prints(""));
  const Grid end = endOf("out.toml");
  std::set<Dye> dyes(end.dyes(), end.dyes() + end.indexCount());
  dyes.erase(Dye::None);
  EXPECT_EQ(dyes.size(), 8U);
}

TEST_F(Dyeing, OpensASaveAtItsStartAndLeavesAPuzzleAPuzzle) {
  writePicture(3, 3, manyColours);
  ASSERT_THAT(cli({"dye", fixture("save-1.toml"), "picture.png", "-o", "out.toml"}), prints(""));
  EXPECT_FALSE(loadLevel(folder / "out.toml").bookmark);
  ASSERT_THAT(cli({"dye", fixture("puzzle-1.toml"), "picture.png", "-o", "out.toml"}), prints(""));
  EXPECT_TRUE(loadLevel(folder / "out.toml").hasGoals());
  EXPECT_THAT(cli({"check", "out.toml"}), prints("out.toml: ok\n"));
}

TEST_F(Dyeing, NamesWhatIsWrongAndWritesNothing) {
  writeWorld("width = 3\nheight = 3\nmoves = 'rock 1 of water'");
  writePicture(3, 3, manyColours);
  const auto dye = [&](const std::string& level, const std::string& picture) {
    return cli({"dye", level, picture, "-o", "out.toml", "--patience", "1"});
  };
  EXPECT_THAT(dye("in.toml", "picture.png"), failsWith(1, "in.toml: the world ends with no grain"));
  EXPECT_THAT(dye("in.toml", "gone.png"), failsWith(1, "cannot read gone.png"));
  EXPECT_THAT(dye("picture.png", "in.toml"), failsWith(1, "in.toml: this is not a PNG or JPEG"));
  EXPECT_THAT(dye("in.toml", SCREE_SOURCE_DIR "/tests/faults/picture.webp"),
              failsWith(1, "save it as a PNG or a JPEG"));
  EXPECT_THAT(dye("-", "-"), failsWith(1, "cannot both"));
  EXPECT_THAT(cli({"dye", "in.toml"}), failsWith(2, "PICTURE"));
  EXPECT_THAT(folder.files(), testing::ElementsAre("in.toml", "picture.png"));
}

}  // namespace
}  // namespace scree
