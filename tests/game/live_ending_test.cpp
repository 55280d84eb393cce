// The live ending is what letting go and skipping gives, and a journey is what the grain does.
#include "tests/game/scenes.hpp"
#include "tests/game/table.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

/// Once it has caught up with the hand. No time passes.
const FinalState& endingOn(Table& table) {
  const LiveEnding& live = table.game.world().ending;
  // While a stroke is under way it is asked again in each frame, so one more must be answered.
  for (int frames = 1; frames == 1 || live.shown() == nullptr || live.framesBehind() + 1 >= frames;
       ++frames) {
    table.tick(0);
    platform::awaitWorkers();
  }
  return *live.shown();
}

const Tracer::Trace* traceOf(Table& table, Point cell) {
  table.toolbox.aiming = true;
  table.toolbox.pointTo(cell);
  do {
    table.tick(0);
  } while (table.game.world().tracer.busy());
  const std::optional<Tracer::Trace>& trace = table.game.world().tracer.trace();
  return trace ? &*trace : nullptr;
}

void assertSkipGives(Table& table, const std::shared_ptr<const Grid>& ghost) {
  RC_ASSERT(ghost != nullptr);
  table.run(Action::Skip);
  table.game.finish();
  RC_ASSERT(sameWithDyes(*ghost, table.game.idleSession()->grid()));
}

TEST(TheLiveEnding, IsWhatLettingGoAndSkippingGivesForEveryBrush) {
  forSeeds(40, [](Random& random) {
    const TempFolder folder;
    Table table(folder, folder.write("scene.toml", formatLevel(sceneOfEveryMaterial(random))));
    table.run(Action::LiveEnding);
    const int when = random.between(0, 5);
    if (when <= 1) table.run(Action::Skip);
    if (when == 0) table.run(Action::Edit);
    for (int frames = random.between(2, 25); when > 1 && frames > 0; --frames) table.tick(1.0 / 30);
    if (when == 2) table.run(Action::Pause);
    constexpr std::array materials{Cell::Wall, Cell::Wall,  Cell::Empty,
                                   Cell::Rock, Cell::Water, Cell::Mineral};
    table.toolbox.choose(
        random.chance(1, 8) && when > 0
            ? toolOf(ToolKind::Pour)
            : brushOf(materials.at(static_cast<std::size_t>(random.between(0, 5)))));
    table.toolbox.form =
        static_cast<BrushForm>(random.chance(1, 3) ? 0 : random.between(0, brushForms - 1));
    table.toolbox.pointTo(randomPoint(random, table.state().size()));
    table.toolbox.press({});
    for (int frames = 0; frames < 3; ++frames) {
      table.toolbox.pointTo(randomPoint(random, table.state().size()));
      table.tick(1.0 / 30);
    }
    const std::shared_ptr<const Grid> ghost = endingOn(table).grid;
    table.toolbox.release();
    assertSkipGives(table, ghost);
  });
}

TEST(TheLiveEnding, IsWhatAStickOrABombGivesAtRestOrPaused) {
  forSeeds(30, [](Random& random) {
    const TempFolder folder;
    Table table(folder, folder.write("scene.toml", formatLevel(sceneOfEveryMaterial(random))));
    table.run(Action::LiveEnding);
    table.pauseAfter(random.between(1, 8) / 10.0);
    if (table.state().atRest || random.chance(1, 3)) table.run(Action::Skip);
    table.toolbox.choose(toolOf(random.chance(1, 3) ? ToolKind::Blast : ToolKind::Stick));
    table.toolbox.stickKind = static_cast<StickKind>(random.between(0, stickKinds - 1));
    table.toolbox.aiming = true;
    table.toolbox.pointTo(randomPoint(random, table.state().size()));
    RC_PRE(table.toolbox.intent().move.has_value());
    const std::shared_ptr<const Grid> ghost = endingOn(table).grid;
    table.toolbox.press({});
    table.toolbox.release();
    assertSkipGives(table, ghost);
  });
}

TEST(TheLiveEnding, ShowsWhatAPuzzlesGoalsWouldHoldUnlessItHasNoPreview) {
  const TempFolder folder;
  const std::string puzzle =
      "format = 3\ngrid = '''\n..#..\n..*..\n..*..\n.....\n.....\n'''\n"
      "[[goals]]\nkind = 'mineral'\ncells = [[3, 1, 3, 1]]\n[budget]\nactions = 1\n";
  Table table(folder, folder.write("open.toml", puzzle));
  table.run(Action::LiveEnding);
  table.toolbox.aiming = true;
  table.toolbox.pointTo(pointAt(1, 3));
  EXPECT_FALSE(endingOn(table).meetsEveryGoal());
  table.toolbox.pointTo(pointAt(1, 4));
  EXPECT_TRUE(endingOn(table).meetsEveryGoal());
  EXPECT_EQ(table.moves(), "");

  table.open(folder.write("blind.toml", puzzle + "preview = false\n"));
  EXPECT_EQ(table.game.world().ending.shown(), nullptr);
  table.run(Action::Trace);
  EXPECT_FALSE(table.toolbox.tracing);
}

TEST(TheLiveEnding, ItsSwitchIsKept) {
  const TempFolder folder;
  {
    Table table(folder);
    table.run(Action::LiveEnding);
    table.workspace.close();
  }
  EXPECT_TRUE(Table(folder).workspace.showsTheEnding());
}

TEST(AJourney, GoesFromWhereAGrainBeganToWhereItEnds) {
  const TempFolder folder;
  Table table(folder, writeLevel(folder, "o.... *#... ..... ..... ..#..",
                                 "left 4, drop 5 5 1, fill empty 5 1 5 1"));
  table.run(Action::Trace);
  table.game.seek(Position{0, 0});
  const Tracer::Trace* trace = traceOf(table, pointAt(1, 5));
  ASSERT_NE(trace, nullptr);
  EXPECT_EQ(trace->journey.to, pointAt(1, 1));
  trace = traceOf(table, pointAt(1, 1));
  ASSERT_NE(trace, nullptr);
  EXPECT_TRUE(trace->isYetToCome);
  EXPECT_EQ(trace->journey.from, rectAt(1, 5, 1, 5));

  table.game.seek(Position{2, 0});
  trace = traceOf(table, pointAt(5, 1));
  ASSERT_NE(trace, nullptr);
  EXPECT_EQ(trace->journey.from, rectAt(5, 5, 5, 5));
  EXPECT_EQ(trace->journey.to, std::nullopt);
  EXPECT_EQ(traceOf(table, pointAt(3, 1)), nullptr);
  table.click(pointAt(1, 1));
  EXPECT_EQ(table.state().moves->size(), 3U);
}

TEST(AJourney, IsShownForSandThatHasYetToFall) {
  const TempFolder folder;
  Table table(
      folder,
      writeBlank(folder, {41, 90},
                 "edit fill glass 1 49 20 49; fill glass 22 49 41 49; fill rock 1 50 41 80"));
  table.run(Action::Trace);
  table.pauseAfter(0.2);
  ASSERT_TRUE(table.state().settling);
  const Tracer::Trace* const trace = traceOf(table, pointAt(10, 78));
  ASSERT_NE(trace, nullptr);
  EXPECT_EQ(trace->journey.from, rectAt(10, 78, 10, 78));
  EXPECT_LT(trace->journey.to.value_or(trace->cell).height, Height(78));
}

}  // namespace
}  // namespace scree
