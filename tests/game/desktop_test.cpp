// Input methods, keyboards and sound, on SDL's drivers that need no hardware.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "engine/formats/load.hpp"
#include "engine/formats/share_code.hpp"
#include "engine/platform/system.hpp"
#include "tests/game/screen.hpp"
#include "tests/support/process.hpp"

namespace scree {
namespace {

/// A base, so that it is made before the screen.
struct WithFolder {
  TempFolder folder;
};

class Desktop : public testing::Test, protected WithFolder, protected Screen {
 protected:
  Desktop() : Screen(folder, writeLevel(folder, "* *"), wide) {}

  static std::string copied() {
    return std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get();
  }
  void askForAName() { press(SDL_SCANCODE_S, 's', KMOD_LCTRL | KMOD_LSHIFT); }
  bool savesAs(const std::string& name) {
    press(SDL_SCANCODE_RETURN, SDLK_RETURN);
    return std::filesystem::exists(folder / (name + ".toml"));
  }
};

TEST_F(Desktop, TheInputMethodIsOnOnlyInAField) {
  EXPECT_FALSE(SDL_IsTextInputActive());
  askForAName();
  EXPECT_TRUE(SDL_IsTextInputActive());
  press(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
  EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(Desktop, WhatIsBeingComposedIsInTheFieldAndIsKept) {
  askForAName();
  for (const char* const stage : {"ㅁ", "모", "몰"}) compose(stage);
  type("모");
  for (const char* const stage : {"라", "", "ㄹ", "래"}) compose(stage);
  EXPECT_TRUE(savesAs("모래"));
}

TEST_F(Desktop, WhatWasKeptIsNotTypedAgainWhenTheInputMethodSendsIt) {
  askForAName();
  compose("돌");
  SDL_Event space{.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_SPACE, ' ', 0, 0}}};
  SDL_PushEvent(&space);
  type(" ");
  space.type = SDL_KEYUP;
  send(space);
  compose("");
  type("돌");
  compose("돌");
  type("돌");
  type("1");
  EXPECT_TRUE(savesAs("돌 돌1"));
}

TEST_F(Desktop, ShortcutsInAFieldFollowTheLayout) {
  askForAName();
  type("old");
  press(SDL_SCANCODE_Q, 'a', KMOD_LCTRL);
  type("French");
  press(SDL_SCANCODE_Z, 'w', KMOD_LCTRL);
  EXPECT_TRUE(savesAs("French"));
}

TEST_F(Desktop, EmojiStayWholeAsTheyAreTypedComposedAndErased) {
  askForAName();
  // The second is from the block that lends the stand-ins.
  type("🪨㐀❤️");
  compose("🌋");
  type("👩‍🚀");
  type("💥");
  press(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
  const std::string title = "🪨㐀❤️👩‍🚀";
  ASSERT_TRUE(savesAs(title));
  EXPECT_EQ(loadLevel(folder / (title + ".toml")).title, title);
  workspace().documents.makeShareCode(Documents::Version::Shared, [](const std::string& code) {
    SDL_SetClipboardText(code.c_str());
  });
  frames(framesToReact);
  EXPECT_EQ(decodeShareCode(copied()).title, title);
}

TEST_F(Desktop, EmojiStayWholeAsAFieldIsPastedIntoEditedAndCopied) {
  askForAName();
  SDL_SetClipboardText("🌋 hill");
  press(SDL_SCANCODE_V, 'v', KMOD_LCTRL);
  ASSERT_TRUE(savesAs("🌋 hill"));
  askForAName();
  press(SDL_SCANCODE_HOME, SDLK_HOME);
  type("a");
  press(SDL_SCANCODE_A, 'a', KMOD_LCTRL);
  press(SDL_SCANCODE_C, 'c', KMOD_LCTRL);
  EXPECT_EQ(copied(), "a🌋-hill.toml");
}

TEST_F(Desktop, AnEmojiInATitleIsDrawnFromAFontOfTheSystem) {
  const auto lettersWithInk = [] {
    return std::ranges::count_if(ImGui::GetIO().Fonts->Fonts[0]->Glyphs,
                                 [](const ImFontGlyph& glyph) { return glyph.X1 > glyph.X0 + 4; });
  };
  const auto before = lettersWithInk();
  workspace().documents.open(folder.write("🌋.toml", "format = 1\ngrid = '*'"));
  frames(framesToReact);
  EXPECT_EQ(lettersWithInk(), before + 1);
  LetterPainter painter;
  EXPECT_NE(painter.paint(U'🌋', 20).coverage, painter.paint(U'🌊', 20).coverage);
}

TEST(StandIns, LeaveBytesThatAreNotUtf8AsTheyAre) {
  StandIns standIns;
  const std::string text = "\xF0\x9F🪨\xE9t\xE9\xFF\xE3\x90";
  EXPECT_EQ(standIns.narrowed(text).size(), text.size() - 1);
  EXPECT_EQ(standIns.restored(standIns.narrowed(text)), text);
}

TEST_F(Desktop, EitherEnterPressesTheMainButtonOfANewDialog) {
  for (const SDL_Scancode place : {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}) {
    press(SDL_SCANCODE_N, 'n', KMOD_LCTRL);
    ASSERT_EQ(workspace().panels.dialog, Dialog::NewWorld);
    press(place, SDL_GetKeyFromScancode(place));
    EXPECT_EQ(workspace().panels.dialog, Dialog::None);
    EXPECT_EQ(workspace().state().text().title, "New world");
  }
}

TEST(Speaker, SoundsAgainAfterItsDeviceHasFailed) {
  const TempFolder folder;
  const std::filesystem::path device = folder / "device";
  ASSERT_EQ(mkfifo(device.c_str(), S_IRWXU), 0);
  const auto play = [&] {
    platform::surviveFailedWrites();
    const int server = open(device.c_str(), O_RDONLY | O_NONBLOCK);
    Speaker speaker;
    close(server);
    std::filesystem::remove(device);
    for (int tries = 0; tries < 6000 && !std::filesystem::exists(device); ++tries) {
      speaker.with([](Synth& synth) { synth.playWin(); });
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  };
  Process::forked(play,
                  {.environment = {"SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=" + device.native()}})
      .wait();
  EXPECT_TRUE(std::filesystem::is_regular_file(device));
}

TEST(DataFolder, IgnoresARelativeSetting) {
  const auto folderWith = [](const std::string& setting) {
    const auto print = [] { std::fputs(platform::dataFolder().c_str(), stdout); };
    return Process::forked(print, {.environment = {"HOME=/player", "XDG_DATA_HOME=" + setting}})
        .wait()
        .out;
  };
  EXPECT_EQ(folderWith("/data"), "/data/scree");
  EXPECT_EQ(folderWith("data"), "/player/.local/share/scree");
}

}  // namespace
}  // namespace scree
