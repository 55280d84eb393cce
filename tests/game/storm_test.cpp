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
    if (choice < 30) {
      moveMouse();
    } else if (choice < 55) {
      toggleButton(
          static_cast<Uint8>(random_.chance(2, 3) ? SDL_BUTTON_LEFT : random_.between(2, 3)));
    } else if (choice < 58) {
      push({.wheel = {.type = SDL_MOUSEWHEEL, .y = random_.between(-4, 4)}});
    } else if (choice < 60) {
      SDL_SetWindowSize(SDL_RenderGetWindow(window_.renderer()), random_.between(640, 800),
                        random_.between(400, 500));
    } else if (choice < 62) {
      push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(pickFrom(files_).c_str())}});
    } else if (choice < 80) {
      press(pickFrom(std::array{Action::Back, Action::Back, Action::Undo, Action::Undo,
                                Action::Redo, Action::Skip}));
    } else {
      press(pickFrom(commands()).action);
    }
  }

 private:
  static void press(Action action) {
    // These would end the storm, or take too long.
    if (action == Action::Quit || action == Action::Replay || action == Action::FullScreen) return;
    const Chord chord = commandFor(action).chords.front();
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
};

TEST(Storm, EndsOnTheStateThatReplayingItsHistoryGives) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Count moves = 0;
  forSeeds(3, [&](Random& random) {
    const TempFolder folder;
    Window window;
    SDL_SetWindowSize(SDL_RenderGetWindow(window.renderer()), 640, 400);
    Storm storm(random, window, folder);
    App app(window, {folder / "none", folder.path()}, folder / "0.toml");
    Desk& desk = app.desk();
    const Session& session = desk.game.session();
    for (int frame = 0; frame < 900; ++frame) {
      if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_FALSE) storm.strike();
      // The file dialogs reach every folder, and a storm must not save there.
      if (desk.dialog == Dialog::SaveAs || desk.dialog == Dialog::ExportLevel ||
          desk.dialog == Dialog::Files)
        desk.dialog = Dialog::None;
      app.frame(random.between(1, 80) / 1000.0);
      if (frame % 100 != 99) continue;
      desk.hand.letGo();
      desk.game.setPaused(false);
      desk.game.changeSpeed(8);
      while (desk.game.moving()) desk.tick(0.1);
      desk.game.changeSpeed(-8);
      RC_ASSERT(desk.game.stage().resting == skip(session.level().grid, session.moves()));
      moves += std::ssize(session.moves()) - std::ssize(session.level().moves);
    }
  });
  EXPECT_GT(moves, 20);
}

}  // namespace
}  // namespace scree
