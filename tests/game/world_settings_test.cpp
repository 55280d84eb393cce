// Choosing between tumbling and the straight fall.
#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/move_text.hpp"
#include "tests/game/screen.hpp"

namespace scree {
namespace {

void choosePiecesAt(Table& table, Pieces pieces) {
  table.play([pieces](Playthrough& play) { play.editor().setPieces(pieces); });
  table.watch();
}

TEST(WorldSettings, AreOfferedForANewWorldAndInTheMenuOfASandbox) {
  for (const glm::ivec2 size : {Screen::upright, Screen::wide}) {
    const TempFolder data;
    Screen screen(data, writeBlank(data, {20, 20}), size);
    const auto touch = [&](const char* name) {
      screen.touch(screen.middleOf(name));
      screen.watch();
    };
    for (const char* const name : {"menu", "new_world", "Fall straight", "submit"}) touch(name);
    EXPECT_EQ(screen.state().materials().pieces(), Pieces::Fall);
    for (const char* const name : {"menu", "world_settings", "Tumble"}) touch(name);
    EXPECT_EQ(screen.moves(), "pieces tumble\n");
    EXPECT_EQ(screen.state().pieces, Pieces::Tumble);
    screen.run(Action::Undo);
    EXPECT_EQ(screen.state().pieces, Pieces::Fall);
  }
}

TEST(WorldSettings, InEditModeComeBeforeWhatHasYetToFall) {
  const TempFolder data;
  Table table(data, writeBlank(data, {9, 9}));
  table.run(Action::Edit);
  table.paint(Cell::Mineral, pointAt(5, 8));
  choosePiecesAt(table, Pieces::Fall);
  EXPECT_EQ(table.shown()[pointAt(5, 8)], Cell::Mineral);
  EXPECT_THAT(table.moves(), testing::StartsWith("pieces fall\nstroke"));
  table.run(Action::Undo);
  EXPECT_EQ(table.state().pieces, Pieces::Tumble);
  EXPECT_EQ(table.shown()[pointAt(5, 8)], Cell::Mineral);
  table.run(Action::Redo);
  table.run(Action::Edit);
  table.run(Action::Restart);
  table.watch();
  EXPECT_EQ(table.state().pieces, Pieces::Fall);
  EXPECT_EQ(table.shown()[pointAt(5, 1)], Cell::Mineral);
}

TEST(WorldSettings, OfAPuzzleAreForItsAuthorAndBecomeAKeyOfItsFile) {
  const TempFolder data;
  Level level = levelOf("#.. *.. ...");
  level.puzzle.emplace().goals.push_back({GoalKind::Clear, {rectAt(1, 2, 1, 2)}, {}});
  Table table(data, data.write("puzzle.toml", formatLevel(level)));
  table.watch();
  choosePiecesAt(table, Pieces::Fall);
  EXPECT_EQ(table.state().pieces, Pieces::Tumble);
  table.run(Action::Edit);
  choosePiecesAt(table, Pieces::Fall);
  table.run(Action::Edit);
  table.write(data.path() / "out.toml", Documents::Version::Export);
  const Level exported = loadLevel(data.path() / "out.toml");
  EXPECT_EQ(exported.materials().pieces(), Pieces::Fall);
  EXPECT_THAT(exported.moves, testing::IsEmpty());
}

TEST(WorldSettings, LeaveTapsRunning) {
  const TempFolder data;
  Table table(data, writeBlank(data, {30, 30}, "taps 15 15 30 count 90"));
  table.pauseAfter(1);
  choosePiecesAt(table, Pieces::Fall);
  table.run(Action::Pause);
  table.watch();
  EXPECT_THAT(table.moves(), testing::HasSubstr("\npieces fall\ntaps "));
  EXPECT_EQ(table.shown().count(Cell::Rock), 90);
}

}  // namespace
}  // namespace scree
