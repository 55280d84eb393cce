// Pictures as worlds: reading them, and opening them in the game.
#include <stb_image_write.h>

#include "game/media/decoding.hpp"
#include "game/media/png.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

/// Rows of one letter a pixel: k black, w white, r red, b blue, s sea green.
Canvas canvasOf(std::string_view rows, int scale = 1) {
  const std::map<char, Colour> inks{
      {'k', 0}, {'w', 0xFFFFFF}, {'r', 0xFF0000}, {'b', 0x0000FF}, {'s', 0x407060}};
  const auto width = static_cast<int>(std::min(rows.find(' '), rows.size()));
  Canvas picture(glm::ivec2(width, (std::ssize(rows) + 1) / (width + 1)) * scale);
  for (int y = 0; y < picture.size().y; ++y) {
    for (int x = 0; x < picture.size().x; ++x) {
      const int letter = y / scale * (width + 1) + x / scale;
      picture.row(y)[x] = opaque | inks.at(rows[static_cast<std::size_t>(letter)]);
    }
  }
  return picture;
}

using namespace std::string_literals;

std::string exifOf(char orientation, bool highFirst) {
  return highFirst ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0"s
                   : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0"s;
}

std::string jpegOf(const Canvas& picture, char orientation, bool highFirst) {
  std::vector<std::uint8_t> bytes;
  for (const Colour pixel : picture.pixels()) {
    for (const int shift : {16, 8, 0}) bytes.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  std::string file;
  const auto append = [](void* to, void* more, int length) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(more),
                                          static_cast<std::size_t>(length));
  };
  stbi_write_jpg_to_func(append, &file, picture.size().x, picture.size().y, 3, bytes.data(), 95);
  constexpr std::size_t afterTheJfifHeader = 20;
  return file.insert(afterTheJfifHeader,
                     "\xFF\xE1\0\x1E"s + "Exif\0\0"s + exifOf(orientation, highFirst));
}

/// The note comes before the pixels or after them. Its checksum is not read.
std::string pngOf(const Canvas& picture, char orientation, bool before) {
  std::string file = encodePng(picture);
  return file.insert(before ? 33 : file.size() - 12,
                     "\0\0\0\x16"s + "eXIf" + exifOf(orientation, before) + "sum.");
}

std::filesystem::path faultyPicture(const char* name) {
  return std::filesystem::path(SCREE_SOURCE_DIR "/tests/faults") / name;
}

/// As it is offered, but with no room around it.
Grid offeredWorldOf(const Canvas& picture) {
  ImportChoice choice = suggestionFor(picture);
  choice.roomAround = false;
  return worldOf(picture, choice);
}

TEST(Pictures, ImportByTheLegendTopRowFirst) {
  Canvas picture({3, 2});
  std::ranges::copy(
      std::array<Colour, 6>{0xFAFAFA, 0x707070, 0x30C8D0, 0xE0A050, 0x050505, 0x1030FF},
      picture.row(0));
  const Canvas read = decodePicture(encodePng(picture), "test.png");
  EXPECT_EQ(suggestionFor(read), legendFor(read));
  EXPECT_EQ(worldOf(read, legendFor(read)), gridOf(".#* o.*"));
}

TEST(Pictures, RefuseDamageAndSizesPastTheLimits) {
  const std::string file = encodePng(Canvas({4, 4}));
  EXPECT_THROW(decodePicture("GIF89a", "test.png"), InputError);
  EXPECT_THROW(decodePicture(file.substr(0, 45), "test.png"), InputError);
  EXPECT_THROW(decodePicture(jpegOf(Canvas({4, 4}), 1, true).substr(0, 35), "test.jpg"),
               InputError);
  EXPECT_THROW(decodePicture(encodePng(Canvas({32'769, 1})), "test.png"), InputError);
}

TEST(Pictures, ComeUprightHoweverTheCameraWasHeld) {
  // What is stored for an upright "rbw wwk", for each of Exif's numbers.
  const std::array stored{"rbw wwk",  "wbr kww",  "kww wbr",  "wwk rbw",
                          "rw bw wk", "wk bw rw", "kw wb wr", "wr wb kw"};
  for (char orientation = 1; const char* const rows : stored) {
    const Canvas read =
        decodePicture(jpegOf(canvasOf(rows, 16), orientation, orientation % 3 == 0), "test.jpg");
    EXPECT_EQ(worldOf(read, {{}, 3}), gridOf("o*. ...")) << int{orientation};
    const Canvas png = decodePicture(pngOf(canvasOf(rows), orientation, orientation % 3 == 0), "a");
    EXPECT_EQ(worldOf(png, {{}, 3}), gridOf("o*. ...")) << int{orientation};
    ++orientation;
  }
  EXPECT_EQ(decodePicture(readFile(faultyPicture("turned.png")).text(), "turned.png").size(),
            glm::ivec2(32, 48));
}

TEST(Pictures, ASpriteKeepsItsColoursAndItsEyes) {
  const Canvas sprite = decodePicture(readFile(faultyPicture("sprite.png")).text(), "sprite.png");
  const Grid world = offeredWorldOf(sprite);
  EXPECT_EQ(world.count(Cell::Mineral), 10 * 8);
  EXPECT_EQ(world.dye(world.indexOf(pointAt(4, 10))), dyeOf(0xD03020));
  EXPECT_EQ(world.dye(world.indexOf(pointAt(6, 8))), dyeOf(0xFFFFFF));
  EXPECT_EQ(world.dye(world.indexOf(pointAt(6, 5))), dyeOf(0xF5E6D8));

  // In one of the legend's colours; in two, with an eye; and mostly black.
  for (const char* const rows :
       {"wwww wrrw wwww", "wwwww wrrrw wrwbw wrrrw wwwww", "wwwww wkkkw wkwkw wkrkw wwwww"}) {
    const ImportChoice choice = suggestionFor(canvasOf(rows));
    EXPECT_TRUE(choice.material && choice.keepsColours && !choice.emptyEnclosed) << rows;
  }
}

TEST(Pictures, TheBackgroundIsFollowedRoundCornersButNotThroughThem) {
  const Canvas maze = canvasOf("wwwwwwwww wsssssssw wswwwswsw wswswssww wssswwwww");
  EXPECT_EQ(offeredWorldOf(maze), gridOf("......... .*******. .*...***. .*.*.**.. .***....."));
}

TEST(Pictures, TheLoopsOfALineDrawingAreEmpty) {
  EXPECT_EQ(offeredWorldOf(canvasOf("wwwww wkkkw wkwkw wkkkw wwwww")),
            gridOf("..... .***. .*.*. .***. ....."));
  const Canvas outline =
      canvasOf("wwwwwww wwwswww wwswsww wswwwsw wswwwsw wswwwsw wswwwsw wswwwsw wwswsww wwwswww");
  EXPECT_EQ(offeredWorldOf(outline).count(Cell::Mineral), 16);
}

TEST(Pictures, OfAnotherKindAreRefusedWithAdvice) {
  const TempFolder folder;
  for (const bool pasted : {false, true}) {
    Table table(folder, writeLevel(folder, "*"));
    table.copiedPicture = readFile(faultyPicture("picture.webp")).text();
    pasted ? table.run(Action::Paste) : table.open(faultyPicture("picture.webp"));
    ASSERT_FALSE(table.workspace.notices.list().empty());
    EXPECT_THAT(table.workspace.notices.list().back().text,
                testing::HasSubstr("a WebP picture; save it as a PNG or a JPEG"));
    EXPECT_EQ(table.shown(), gridOf("*"));
  }
}

TEST(Pictures, APhotographKeepsItsColoursAtAPlayableSize) {
  const Canvas photograph = canvasOf("rbsk sbrw wksb", 1000);
  const ImportChoice choice = suggestionFor(photograph);
  EXPECT_EQ(choice, (ImportChoice{Cell::Rock, 400, false, true}));
  const Grid world = worldOf(photograph, choice);
  EXPECT_EQ(world.count(Cell::Rock), 400 * 300);
  EXPECT_EQ(rgbOf(world.dye(world.indexOf(pointAt((world.width() - 400) / 2 + 1, 300)))),
            0xFF0000U);
}

TEST(Pictures, ThinLinesOnAPlainGroundLast) {
  const Canvas drawing = canvasOf("wwwwwwww wwwwwkww wwwwwkww wwwwwkww");
  ImportChoice choice = suggestionFor(drawing);
  EXPECT_TRUE(choice.emptyBackground);
  choice.roomAround = false;
  choice.width = 4;
  EXPECT_EQ(worldOf(drawing, choice), gridOf("..*. ..*."));
}

TEST(Pictures, WaitInADialogAndOpenPaused) {
  const TempFolder folder;
  const std::string file = encodePng(canvasOf("sr rs"));
  for (const int way : {0, 1, 2}) {
    Table table(folder, writeLevel(folder, "*"));
    const std::filesystem::path path = folder.write("small.png", file);
    table.copiedPicture = way == 2 ? file : "";
    table.copied = way == 1 ? path.string() + '\n' : "";
    way == 0 ? table.open(path) : table.run(Action::Paste);
    ASSERT_EQ(table.workspace.panels.dialog, Dialog::Picture) << way;
    EXPECT_EQ(table.shown(), gridOf("*"));
    table.workspace.documents.openPendingPicture();
    table.watch();
    EXPECT_TRUE(table.state().paused);
    EXPECT_EQ(table.shown(), gridOf("...... ..oo.. ..oo.."));
  }
}

}  // namespace
}  // namespace scree
