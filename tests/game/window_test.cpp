// The real program in a real window, under Xvfb, driven by xdotool.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "game/media/png.hpp"
#include "tests/game/table.hpp"
#include "tests/support/process.hpp"

namespace scree {
namespace {

constexpr const char* program = SCREE_BINARY_DIR "/scree";

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 2400; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  return false;
}

class RealWindow : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return server_.out().ends_with('\n'); })) << server_.err();
    // Graphics drivers keep memory to the end, which is not the game's to free.
    launch_.environment = {"DISPLAY=:" + std::string(trimmed(server_.out())),
                           "XDG_DATA_HOME=" + folder.path().native(),
                           "SDL_AUDIODRIVER=none",
                           "SDL_VIDEODRIVER",
                           "WAYLAND_DISPLAY",
                           "ASAN_OPTIONS=detect_leaks=0"};
  }
  void TearDown() override {
    game.reset();
    endTheDisplay();
  }
  void endTheDisplay() {
    server_.signal(SIGTERM);
    server_.wait();
  }

  /// The window fills the screen. By default, this waits for a level's name in its title.
  void start(const std::string& file, const std::string& title = ".-.Scree") {
    std::vector<std::string> command{program, "--print-on-exit"};
    if (!file.empty()) command.push_back(file);
    game = std::make_unique<Process>(command, launch_);
    ASSERT_TRUE(eventually([&] {
      return !game->running() ||
             xdotool("search --onlyvisible --name " + title + " windowfocus --sync");
    }));
    ASSERT_TRUE(game->running()) << game->err();
  }
  bool xdotool(std::string_view words) const {
    std::vector<std::string> command{"xdotool"};
    while (!trimmed(words).empty()) command.emplace_back(takeWord(words));
    return run(command, launch_).status == 0;
  }
  Process serveOnTheClipboard(const std::filesystem::path& png) const {
    return Process({"xclip", "-verbose", "-selection", "clipboard", "-t", "image/png", png},
                   launch_);
  }
  /// What `ask` prints, with SDL started on a keyboard of that layout.
  std::string onLayout(const std::string& layout, const std::function<void()>& ask) const {
    EXPECT_EQ(run({"setxkbmap", layout}, launch_).status, 0);
    const auto work = [&] {
      if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
      ask();
    };
    const Outcome outcome = Process::forked(work, launch_).wait();
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome.out;
  }
  /// Waits for the autosave to hold `text`.
  bool autosaves(std::string_view text) const {
    return eventually([&] {
      return std::ranges::any_of(folder.files(), [&](const std::string& name) {
        return name.starts_with("scree/autosaves/") && name.ends_with(".toml") &&
               folder.read(name).find(text) != std::string::npos;
      });
    });
  }
  std::string quit() {
    xdotool("key ctrl+q");
    EXPECT_TRUE(eventually([&] { return !game->running(); }));
    game->signal(SIGKILL);
    const Outcome outcome = game->wait();
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome.out;
  }

  TempFolder folder;
  std::unique_ptr<Process> game;

 private:
  Process server_{
      {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"}};
  Launch launch_;
};

// A world of 5 x 5 is drawn with cells of 64 pixels, and its middle cell holds the pixel (640,
// 363).

TEST_F(RealWindow, ThrowsPoursAndSkips) {
  start(writeLevel(folder, "..#.. ..*.. ..*.. ..*.. ....."));
  xdotool("mousemove 512 299 click 1 key 2 mousemove 768 235 click 1 key Escape key Return");
  EXPECT_EQ(quit(), "..#..\n.....\n.....\n..*..\n..*.o\n");
}

TEST_F(RealWindow, PaintsAStrokeAndUndoesAndRedoes) {
  start(writeLevel(folder, "..... ..... ..... ..... ....."));
  xdotool("key 3 mousemove 512 363 mousedown 1 mousemove 768 363 mouseup 1");
  xdotool(
      "key 5 mousemove 640 235 click 1 mousemove 512 235 click 1 key ctrl+z key ctrl+z key ctrl+y"
      " key Return");
  EXPECT_EQ(quit(), ".....\n..o..\n#####\n.....\n.....\n");
}

TEST_F(RealWindow, AClickOnAButtonDoesNotReachTheWorld) {
  start(writeLevel(folder, "..... ..... ..... ..... *....", "rock 5 2"));
  xdotool("key space mousemove 1190 696 click 1");
  ASSERT_TRUE(autosaves("position = [1, 0]"));
  EXPECT_EQ(quit(), ".....\n.....\n.....\n.....\n*..oo\n");
}

TEST_F(RealWindow, PlaysByKeyboardAloneAndRecoversFromAKill) {
  start(writeLevel(folder, "..... ..... ..*.. ..*.. ..*.."));
  xdotool("mousemove 640 20 key Down key d");
  // A move may be autosaved before it is played, and would then be played again on recovery.
  ASSERT_TRUE(autosaves("position = [1, 0]"));
  game->signal(SIGKILL);
  game->wait();
  start("");
  EXPECT_EQ(quit(), ".....\n.....\n.....\n..*..\n..*..\n");
}

TEST_F(RealWindow, SavesItsLastMoveWhenItIsHungUpOnOrItsDisplayGoes) {
  for (const bool display : {false, true}) {
    start(writeLevel(folder, "..... ..... ..*.. ..*.. ..*.."));
    // The second throw comes too soon after the first for an autosave of its own.
    xdotool("mousemove 600 20 mousemove 640 20 key Down key d");
    ASSERT_TRUE(autosaves("right 2"));
    xdotool("key a key ctrl+s");
    ASSERT_TRUE(
        eventually([&] { return folder.read("level.toml").find("left 2") != std::string::npos; }));
    display ? endTheDisplay() : game->signal(SIGHUP);
    game->wait();
    EXPECT_TRUE(autosaves("left 2"));
    std::filesystem::remove_all(folder / "scree");
  }
}

TEST_F(RealWindow, BringsBackWhatWasDrawnInTheAir) {
  start(writeLevel(folder, "..... ..... ..... ..... ....."));
  xdotool("key space key 5 mousemove 640 235 click 1");
  ASSERT_TRUE(autosaves("stroke rock"));
  quit();
  start("");
  // A wall under the rock catches it only if it has yet to fall.
  xdotool("key 3 mousemove 576 363 mousedown 1 mousemove 704 363 mouseup 1 key Return");
  EXPECT_EQ(quit(), ".....\n..o..\n.###.\n.....\n.....\n");
}

TEST_F(RealWindow, PrintsALakeWhileATapRuns) {
  start(std::string(faults) + "lake-and-tap.toml");
  ASSERT_TRUE(autosaves("airborne = "));
  const std::string printed = quit();
  EXPECT_NEAR(static_cast<double>(std::ranges::count(printed, '~')), 256 * 40, 30);
}

TEST_F(RealWindow, GoesOnWhenARectangleIsDrawnInAReplayedPour) {
  start(std::string(faults) + "act-in-a-replayed-pour.toml");
  xdotool("key 3 key b sleep 1 mousemove 200 200 mousedown 1 mousemove 300 250 mouseup 1");
  EXPECT_THAT(quit(), testing::HasSubstr("################"));
}

TEST_F(RealWindow, QuitsFromTheMiddleOfLongWork) {
  // Reading a pipe lasts for as long as its other end is open.
  const std::filesystem::path pipe = folder / "pipe.toml";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  start(pipe, "^Scree");
  int writer = -1;
  ASSERT_TRUE(eventually([&] {
    writer = open(pipe.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    return writer >= 0;
  }));
  EXPECT_EQ(quit(), "");
  close(writer);
}

TEST_F(RealWindow, SkipsAContestFileAndPrintsItInItsOwnCharacters) {
  start(folder.write("rocks.in", "3 3\n...\n...\nX..\n3\n1 2 2\n"));
  xdotool("key Return");
  EXPECT_EQ(quit(), "...\nO..\nXOO\n");
}

TEST_F(RealWindow, OpensAPictureThatTheClipboardHandsOverInParts) {
  // Bytes after its end are passed over, and make it too long to come at once.
  Canvas picture({2, 1});
  picture.fill(picture.bounds(), 0x808080);
  const auto file = folder.write("grey.png", encodePng(picture) + std::string(6'000'000, 'x'));
  start(writeLevel(folder, "*"));
  const Process owner = serveOnTheClipboard(file);
  ASSERT_TRUE(eventually([&] { return owner.err().find("Waiting") != std::string::npos; }));
  // Enter is a skip until the dialog has come, and then its button.
  xdotool("key ctrl+v");
  ASSERT_TRUE(eventually([&] { return xdotool("key Return search --name Pasted.picture"); }));
  EXPECT_EQ(quit(), "##\n");
}

TEST_F(RealWindow, AScriptGetsAPictureByTheLegendWithNoDialog) {
  Canvas picture({2, 1});
  picture.fill({{0, 0}, {1, 1}}, 0x707060);
  start(folder.write("picture.png", encodePng(picture)));
  EXPECT_EQ(quit(), "#.\n");
}

TEST_F(RealWindow, EveryLayoutLeavesEachCommandAKeyOffTheKeypad) {
  const auto nameTheKeyless = [] {
    for (const Command& command : commands()) {
      const std::string key = Keymap({}).label(command);
      if (!command.chords.empty() && (key.empty() || key.starts_with("Keypad")))
        std::puts(command.name);
    }
  };
  for (const char* const layout :
       {"us", "de", "fr", "ru", "gr", "il", "us(dvorak)", "tr(f)", "fr(bepo)", "az", "th"})
    EXPECT_EQ(onLayout(layout, nameTheKeyless), "") << layout;
}

TEST(NoDisplay, PointsToTheCommandLine) {
  const TempFolder folder;
  const Outcome outcome =
      run({program}, {.environment = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER",
                                      "XDG_RUNTIME_DIR=" + folder.path().native(),
                                      "ASAN_OPTIONS=detect_leaks=0"}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("scree-cli"));
}

}  // namespace
}  // namespace scree
