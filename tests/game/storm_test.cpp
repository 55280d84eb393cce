// A seeded storm of input through the whole game, on SDL's driver that shows nothing.
#include "game/app/app.hpp"
#include "tests/game/table.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

class Storm {
 public:
  Storm(Random& random, Window& window, const TempFolder& folder)
      : random_(random), window_(window) {
    for (int level = 0; level < 4; ++level)
      files_.push_back(
          folder.write(std::to_string(level) + ".toml", formatLevel(randomLevel(random))));
    files_.push_back(folder.write("bad.toml", "format = 1\ngrid = '?'"));
    files_.push_back(folder.write("contest.in", "2 3 ... .X. 2 2 2"));
    const Catalogue catalogue(shippedLevels);
    for (const Chapter& chapter : catalogue.chapters()) {
      files_.push_back(
          folder.write(chapter.title + ".toml", readFile(pickFrom(chapter.puzzles)).text()));
    }
  }

  void strike() {
    const int choice = random_.between(0, 99);
    if (choice < 12) {
      useAFinger();
    } else if (choice < 34) {
      moveMouse();
    } else if (choice < 55) {
      toggleButton(
          static_cast<Uint8>(random_.chance(2, 3) ? SDL_BUTTON_LEFT : random_.between(2, 3)));
    } else if (choice < 58) {
      push({.wheel = {.type = SDL_MOUSEWHEEL, .y = random_.between(-4, 4)}});
    } else if (choice < 60) {
      SDL_Window* const window = SDL_RenderGetWindow(window_.renderer());
      SDL_SetWindowMinimumSize(window, 1, 1);
      SDL_SetWindowSize(window, random_.between(320, 900), random_.between(320, 600));
    } else if (choice < 62) {
      push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(pickFrom(files_).c_str())}});
    } else if (choice < 80) {
      press(commandFor(pickFrom(std::array{Action::Back, Action::Back, Action::Undo, Action::Undo,
                                           Action::Redo, Action::Skip})));
    } else {
      press(pickFrom(commands()));
    }
  }

 private:
  static void press(const Command& command) {
    const Action action = command.action;
    if (command.chords.empty()) return;
    // These would end the storm, or take too long.
    if (action == Action::Quit || action == Action::Replay || action == Action::FullScreen) return;
    const Chord chord = command.chords.front();
    const auto held =
        static_cast<Uint16>((chord.control ? KMOD_LCTRL : 0) | (chord.shift ? KMOD_LSHIFT : 0));
    const SDL_Keysym key{chord.key == 0 ? chord.place : SDL_GetScancodeFromKey(chord.key),
                         chord.key, held, 0};
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) push({.key = {.type = type, .keysym = key}});
  }

  template <class List>
  typename List::value_type pickFrom(const List& list) {
    return list[static_cast<std::size_t>(random_.between(0, static_cast<int>(list.size()) - 1))];
  }
  static void push(SDL_Event event) { SDL_PushEvent(&event); }
  void moveMouse() {
    mouse_ = {random_.between(-10, window_.size().x + 10),
              random_.between(-10, window_.size().y + 10)};
    push({.motion = {.type = SDL_MOUSEMOTION, .x = mouse_.x, .y = mouse_.y}});
  }
  void useAFinger() {
    const int finger = random_.between(0, 1);
    bool& down = fingersDown_.at(static_cast<std::size_t>(finger));
    const Uint32 type = !down                  ? SDL_FINGERDOWN
                        : random_.chance(1, 3) ? SDL_FINGERMOTION
                                               : SDL_FINGERUP;
    down = type != SDL_FINGERUP;
    const auto part = [&] { return static_cast<float>(random_.between(0, 1000)) / 1000; };
    push({.tfinger = {.type = type, .fingerId = finger, .x = part(), .y = part()}});
  }
  void toggleButton(Uint8 button) {
    down_ ^= 1U << button;
    const Uint32 type = (down_ >> button & 1U) != 0 ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    push({.button = {.type = type, .button = button, .x = mouse_.x, .y = mouse_.y}});
  }

  Random& random_;
  Window& window_;
  std::vector<std::filesystem::path> files_;
  glm::ivec2 mouse_{};
  unsigned down_ = 0;
  std::array<bool, 2> fingersDown_{};
};

TEST(Storm, EndsOnTheStateThatReplayingItsHistoryGives) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Count changes = 0;
  forSeeds(3, [&](Random& random) {
    const TempFolder folder;
    Window window;
    SDL_SetWindowSize(SDL_RenderGetWindow(window.renderer()), 640, 400);
    Storm storm(random, window, folder);
    App app(window, {folder / "none", folder.path()}, folder / "0.toml");
    Workspace& workspace = app.workspace();
    Game& game = workspace.game;
    for (int frame = 0; frame < 900; ++frame) {
      if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_FALSE) storm.strike();
      // The file dialogs reach every folder, and a storm must not save there.
      if (workspace.panels.dialog == Dialog::SaveAs ||
          workspace.panels.dialog == Dialog::ExportLevel ||
          workspace.panels.dialog == Dialog::ShareLevel ||
          workspace.panels.dialog == Dialog::ShareReplay ||
          workspace.panels.dialog == Dialog::Files)
        workspace.panels.dialog = Dialog::None;
      const detail::SharedMoves before = game.state().moves;
      app.frame(random.between(1, 80) / 1000.0);
      changes += game.state().moves != before ? 1 : 0;
      if (frame % 100 != 99) continue;
      workspace.toolbox.letGo();
      game.post([](Playthrough& play) { play.setPaused(false); });
      game.changeSpeed(8);
      for (game.finish(); game.state().moving; game.finish()) workspace.tick(0.1);
      game.changeSpeed(-8);
      const Session& session = *game.idleSession();
      RC_ASSERT(game.stage().resting == skip(session.level().grid, session.moves()));
      RC_ASSERT(game.state().save({}) == session.save());
    }
    workspace.close();
  });
  EXPECT_GT(changes, 5);
}

TEST(DroppedText, IsPutTogetherFromItsLines) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  const TempFolder folder;
  Window window;
  App app(window, {shippedLevels, folder.path()}, "");
  const auto drop = [&](Uint32 type, const char* line) {
    SDL_Event event{.drop = {.type = type, .file = line == nullptr ? nullptr : SDL_strdup(line)}};
    SDL_PushEvent(&event);
    app.frame(0.01);
    app.workspace().game.finish();
  };
  drop(SDL_DROPBEGIN, nullptr);
  for (const char* const line : {"2 2", "..", "XO", "0"}) drop(SDL_DROPTEXT, line);
  drop(SDL_DROPCOMPLETE, nullptr);
  EXPECT_EQ(app.workspace().game.stage().resting, gridOf(".. #o"));
  EXPECT_THAT(app.workspace().notices.list(), testing::IsEmpty());
  app.workspace().close();
}

}  // namespace
}  // namespace scree
