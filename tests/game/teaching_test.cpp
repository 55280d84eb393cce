// The first minute, the lesson of one rock, the player's keys, and the panels in a small window.
#include <imgui_internal.h>

#include "game/app/app.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

TEST(Tutorial, LeadsFromACutThroughASkipToGoingBack) {
  using Prompt = Tutorial::Prompt;
  const TempFolder data;
  Table table(data);
  const Tutorial& tutorial = table.workspace.tutorial;
  table.watch();
  table.tick(0);
  ASSERT_EQ(tutorial.prompt(), Prompt::Cut);
  table.click(pointAt(1, 1));
  ASSERT_EQ(tutorial.prompt(), Prompt::Cut) << "a miss changes nothing";
  table.toolbox.pointTo({Column(9), tutorial.thread().low.height});
  table.toolbox.press({});
  table.toolbox.release();
  for (int frame = 0; frame < 40; ++frame) table.tick(0.1);
  ASSERT_EQ(tutorial.prompt(), Prompt::Skip);
  table.run(Action::Skip);
  table.tick(0);
  ASSERT_EQ(tutorial.prompt(), Prompt::Rewind);
  table.game.seek(Moment{{1, 0}, 0.3});
  table.tick(0);
  EXPECT_EQ(tutorial.prompt(), Prompt::PlayOn);
  table.tick(60);
  EXPECT_EQ(tutorial.prompt(), Prompt::None);
  table.open(writeLevel(data, "*"));
  EXPECT_EQ(tutorial.prompt(), Prompt::None);
}

TEST(Rewinder, MakesGoingBackIntoASkipCheapAndItStillEndsExactly) {
  const TempFolder data;
  Table table(data, std::string(shippedLevels) + "/sandbox/02-hourglass.toml");
  table.tick(0);
  table.run(Action::Skip);
  const Grid end = table.shown();
  while (table.game.world().rewinder.busy()) table.tick(0);
  Count pulses = 0;
  table.play([&pulses](Playthrough& play) {
    play.run(
        [](Playthrough& same) {
          same.history().seek({{0, 0}, 0.9});
        },
        [&pulses] { ++pulses; });
  });
  EXPECT_LE(pulses, 2);
  EXPECT_NEAR(table.state().shown.into, 0.9, 0.01);
  table.run(Action::Pause);
  table.watch();
  EXPECT_EQ(table.shown(), end);
}

TEST(RockLesson, TellsWhatWasPoppedWhereItResumedAndWhatWasPushed) {
  const TempFolder data;
  Table table(data, writeLevel(data, "... ... ... ... ..."));
  const auto drop = [&] {
    table.play([](Playthrough& play) { play.turns().dropOneRock(pointAt(2, 1)); });
    return *table.state().lesson;
  };
  EXPECT_THAT(drop().pushed, testing::ElementsAre(pointAt(2, 5)));
  const RockLesson second = drop();
  EXPECT_EQ(second.resumed, pointAt(2, 2));
  EXPECT_EQ(second.rowsSkipped, 3);
  EXPECT_THAT(second.pushed, testing::ElementsAre(pointAt(2, 2)));
  EXPECT_EQ(second.rest, pointAt(1, 1));
  drop();
  drop();
  EXPECT_THAT(drop().popped, testing::ElementsAre(pointAt(2, 2)));
}

TEST(Keys, CanBeTakenFromOneCommandForAnotherAndAreKept) {
  Settings settings;
  const SDL_Keysym r{SDL_SCANCODE_R, 'r', 0, 0};
  const SDL_Keysym three{SDL_SCANCODE_3, '3', 0, 0};
  rebind(settings.keys, commandFor(Action::Skip), r);
  rebind(settings.keys, commandFor(Action::Undo), three);
  rebind(settings.keys, commandFor(Action::Redo),
         {SDL_SCANCODE_COMMA, ',', KMOD_LCTRL | KMOD_LSHIFT, 0});
  const std::string text = formatSettings(settings);
  settings = parseSettings(text, "settings");
  const Keymap keymap(settings.keys);
  EXPECT_EQ(keymap.commandFor(r), &commandFor(Action::Skip));
  EXPECT_EQ(keymap.commandFor(three), &commandFor(Action::Undo));
  EXPECT_EQ(keymap.commandFor({SDL_SCANCODE_COMMA, ',', KMOD_RCTRL | KMOD_LSHIFT, 0}),
            &commandFor(Action::Redo));
  EXPECT_EQ(keymap.commandFor({SDL_SCANCODE_RETURN, SDLK_RETURN, 0, 0}), nullptr);
  rebind(settings.keys, commandFor(Action::Pause), r);
  EXPECT_EQ(settings.keys.at("skip"), "");
  EXPECT_THAT(text, testing::StartsWith("format = 2"));
  EXPECT_THAT(formatSettings({}), testing::StartsWith("format = 1"));

  Notices notices;
  checkChoices(settings.keys, notices);
  EXPECT_THAT(notices.list(), testing::IsEmpty());
  checkChoices({{"skipp", "K"}, {"undo", "Ctrl+Kay"}}, notices);
  EXPECT_EQ(notices.list().size(), 2U);
  for (const Command& command : commands())
    EXPECT_EQ(std::ranges::count(commands(), command.id, &Command::id), 1);
}

TEST(Panels, TheToolbarFitsAnyWindowAndNoticesLeaveTheWorldClear) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  const TempFolder folder;
  Window window;
  App app(window, {folder / "none", folder.path()}, writeLevel(folder, "* *"));
  Workspace& workspace = app.workspace();
  workspace.game.finish();
  workspace.toolbox.stickKind = StickKind::Bomb;
  for (const int width : {640, 900, 1080, 1280, 1720}) {
    SDL_SetWindowSize(SDL_RenderGetWindow(window.renderer()), width, 400);
    for (const Tool* const tool : {&toolOf(ToolKind::Stick), &toolOf(ToolKind::Tap),
                                   &toolOf(ToolKind::Select), &brushOf(Cell::Rock)}) {
      workspace.toolbox.choose(*tool);
      workspace.notices.tell("Something happened");
      for (int frame = 0; frame < 3; ++frame) app.frame(0.01);
      EXPECT_LE(ImGui::FindWindowByName("toolbar")->DC.CursorMaxPos.x, width) << tool->label;
      EXPECT_GE(ImGui::FindWindowByName("notices")->Pos.y, workspace.camera().origin().y);
    }
  }
  workspace.close();
}

}  // namespace
}  // namespace scree
