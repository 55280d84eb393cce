#include "game/input/commands.hpp"

namespace scree {
namespace {

constexpr Chord key(SDL_Keycode code) { return {code}; }
constexpr Chord at(SDL_Scancode place) { return {0, place}; }
constexpr Chord control(SDL_Keycode code) { return {code, SDL_SCANCODE_UNKNOWN, true}; }
constexpr Chord shifted(Chord chord) { return {chord.key, chord.place, chord.control, true}; }

void flip(bool& flag) { flag = !flag; }

void stepThroughMoves(Desk& desk, int moves) {
  const Position at = desk.game.session().position();
  desk.game.seek({at.move + (moves < 0 && at.part > 0 ? 0 : moves), 0});
}

void zoom(Desk& desk, double factor) {
  desk.camera.zoomAt(desk.aiming ? desk.camera.toPixel(centreOf(desk.hand.cell()))
                                 : glm::dvec2(desk.camera.canvas()) / 2.0,
                     factor);
}

void use(Desk& desk, bool secondary) {
  desk.nudgeCursor(0, 0);
  desk.hand.press({secondary, false});
}

void throwFrom(Desk& desk, Side side) {
  if (!desk.aiming) desk.nudgeCursor(0, 0);
  desk.game.act(Stick{side, desk.hand.cell().height});
}

void copy(Desk& desk) {
  const std::optional<std::string> code = desk.documents.shareCode();
  if (!code) return;
  if (desk.host.setClipboard(*code)) {
    desk.notices.tell(
        "Copied a code for this level and your moves. Pasting it into Scree opens it.");
  } else {
    desk.notices.warn("The clipboard would not take the code");
  }
}

void hint(Desk& desk) {
  if (Attempt* const attempt = desk.game.attempt()) {
    attempt->askForHint();
  } else {
    desk.notices.tell("Hints are for puzzles");
  }
}

void back(Desk& desk) {
  if (desk.dialog == Dialog::None) desk.notices.clear();
  desk.dialog = Dialog::None;
  desk.panelsHaveKeys = false;
  desk.hand.letGo();
}

using enum Action;
using enum Command::Trait;

// clang-format off
const std::vector<Command> table{
  {Skip, "Time", "Skip to the final state", {key(SDLK_RETURN), key(SDLK_KP_ENTER)}, [](Desk& d) { d.game.skip(); }},
  {Pause, "Time", "Pause or play", {key(SDLK_SPACE)}, [](Desk& d) { d.game.setPaused(!d.game.paused()); }},
  {Step, "Time", "Step one frame", {key('f')}, [](Desk& d) { d.game.step(); }, Repeats},
  {Faster, "Time", "Faster (+)", {key('+'), key('='), key(SDLK_KP_PLUS)}, [](Desk& d) { d.game.changeSpeed(1); }},
  {Slower, "Time", "Slower (−)", {key('-'), key(SDLK_KP_MINUS), at(SDL_SCANCODE_MINUS)}, [](Desk& d) { d.game.changeSpeed(-1); }},
  {Restart, "Time", "Restart", {key('r')}, [](Desk& d) { d.game.restart(); }},
  {Undo, "Time", "Undo", {control('z')}, [](Desk& d) { d.game.undo(); }, Repeats},
  {Redo, "Time", "Redo", {control('y'), shifted(control('z'))}, [](Desk& d) { d.game.redo(); }, Repeats},
  {MoveBack, "Time", "Back one move", {at(SDL_SCANCODE_COMMA)}, [](Desk& d) { stepThroughMoves(d, -1); }, Repeats},
  {MoveOn, "Time", "On one move", {at(SDL_SCANCODE_PERIOD)}, [](Desk& d) { stepThroughMoves(d, 1); }, Repeats},

  {StickTool, "Tools", "Throw sticks", {at(SDL_SCANCODE_1)}, [](Desk& d) { d.chooseTool(Tool::Stick); }},
  {PourTool, "Tools", "Pour rocks", {at(SDL_SCANCODE_2)}, [](Desk& d) { d.chooseTool(Tool::Pour); }},
  {WallTool, "Tools", "Paint walls", {at(SDL_SCANCODE_3)}, [](Desk& d) { d.chooseTool(Tool::Wall); }},
  {MineralTool, "Tools", "Paint minerals", {at(SDL_SCANCODE_4)}, [](Desk& d) { d.chooseTool(Tool::Mineral); }},
  {RockTool, "Tools", "Paint rocks", {at(SDL_SCANCODE_5)}, [](Desk& d) { d.chooseTool(Tool::Rock); }},
  {EraseTool, "Tools", "Erase", {at(SDL_SCANCODE_6)}, [](Desk& d) { d.chooseTool(Tool::Erase); }},
  {NextForm, "Tools", "Brush, rectangle or flood fill", {key('b')}, [](Desk& d) { d.hand.form = static_cast<BrushForm>((static_cast<int>(d.hand.form) + 1) % 3); }},
  {Smaller, "Tools", "Smaller brush or pour", {at(SDL_SCANCODE_LEFTBRACKET), key('j')}, [](Desk& d) { d.hand.changeSize(-1); }, Repeats},
  {Larger, "Tools", "Larger brush or pour", {at(SDL_SCANCODE_RIGHTBRACKET), key('k')}, [](Desk& d) { d.hand.changeSize(1); }, Repeats},
  {SlowerPour, "Tools", "Pour more slowly", {shifted(key('j'))}, [](Desk& d) { d.hand.changeRate(-1); }},
  {FasterPour, "Tools", "Pour faster", {shifted(key('k'))}, [](Desk& d) { d.hand.changeRate(1); }},
  {BigPour, "Tools", "Queue a large pour", {key('q')}, [](Desk& d) { d.toggle(Dialog::BigPour); }},
  {Edit, "Tools", "Edit mode: nothing falls", {key('e')}, [](Desk& d) { d.toggleEditing(); }},
  {Clear, "Tools", "Clear the world", {control(SDLK_DELETE)}, [](Desk& d) { d.game.clear(); }},

  {Left, "Without a mouse", "Cursor left", {key(SDLK_LEFT)}, [](Desk& d) { d.nudgeCursor(-1, 0); }, Repeats},
  {Right, "Without a mouse", "Cursor right", {key(SDLK_RIGHT)}, [](Desk& d) { d.nudgeCursor(1, 0); }, Repeats},
  {Up, "Without a mouse", "Cursor up", {key(SDLK_UP)}, [](Desk& d) { d.nudgeCursor(0, 1); }, Repeats},
  {Down, "Without a mouse", "Cursor down", {key(SDLK_DOWN)}, [](Desk& d) { d.nudgeCursor(0, -1); }, Repeats},
  {Use, "Without a mouse", "Left button", {key('s')}, [](Desk& d) { use(d, false); }, IsHeld},
  {UseOther, "Without a mouse", "Right button", {key('w')}, [](Desk& d) { use(d, true); }, IsHeld},
  {ThrowLeft, "Without a mouse", "Throw from the left", {key('a')}, [](Desk& d) { throwFrom(d, Side::Left); }},
  {ThrowRight, "Without a mouse", "Throw from the right", {key('d')}, [](Desk& d) { throwFrom(d, Side::Right); }},
  {Pick, "Without a mouse", "Pick up a material", {key('i')}, [](Desk& d) { d.hand.pick(); }},
  {Panels, "Without a mouse", "Into the side panel and out", {key(SDLK_F6)}, [](Desk& d) { flip(d.panelsHaveKeys); }, WorksInDialogs},

  {ZoomIn, "View", "Zoom in", {key(SDLK_PAGEUP)}, [](Desk& d) { zoom(d, 1.25); }, Repeats},
  {ZoomOut, "View", "Zoom out", {key(SDLK_PAGEDOWN)}, [](Desk& d) { zoom(d, 0.8); }, Repeats},
  {Fit, "View", "Fit the world", {key(SDLK_HOME)}, [](Desk& d) { d.camera.fit(); }},
  {Follow, "View", "Follow the action", {key('c')}, [](Desk& d) { flip(d.following); }},
  {Preview, "View", "Preview on or off", {key('p')}, [](Desk& d) { flip(d.settings.preview); }},
  {FullScreen, "View", "Full screen", {key(SDLK_F11)}, [](Desk& d) { flip(d.settings.fullScreen); }, WorksInDialogs},
  {Mute, "View", "Sound on or off", {key('m')}, [](Desk& d) { flip(d.settings.muted); }},
  {Debug, "View", "Debug panel", {key(SDLK_F3)}, [](Desk& d) { flip(d.debugging); }, WorksInDialogs},

  {Levels, "Levels", "Open a level", {control('o')}, [](Desk& d) { d.toggle(Dialog::Levels); }, WorksInDialogs},
  {Puzzles, "Levels", "Puzzles", {control('p')}, [](Desk& d) { d.toggle(Dialog::Puzzles); }, WorksInDialogs},
  {Hint, "Levels", "Hint", {key('h')}, hint},
  {NextPuzzle, "Levels", "Next puzzle", {key('n')}, [](Desk& d) { d.openNextPuzzle(); }},
  {NewWorld, "Levels", "New world", {control('n')}, [](Desk& d) { d.toggle(Dialog::NewWorld); }, WorksInDialogs},
  {Save, "Levels", "Save", {control('s')}, [](Desk& d) { d.save(); }},
  {SaveAs, "Levels", "Save as", {shifted(control('s'))}, [](Desk& d) { d.toggle(Dialog::SaveAs); }},
  {ExportLevel, "Levels", "Export a level, without history", {control('e')}, [](Desk& d) { d.toggle(Dialog::ExportLevel); }},
  {Copy, "Levels", "Copy a share code", {control('c')}, copy},
  {Paste, "Levels", "Paste a code or contest input", {control('v')}, [](Desk& d) { d.documents.paste(d.host.clipboard()); }},
  {Picture, "Levels", "Save a picture (PNG)", {key(SDLK_F2)}, [](Desk& d) { d.documents.savePicture(d.host.picture(), d.picturesFolder()); }},
  {Replay, "Levels", "Save the replay (GIF)", {shifted(key(SDLK_F2))}, [](Desk& d) { d.documents.saveReplay(d.picturesFolder()); }},

  {Help, "Game", "Controls", {key(SDLK_F1)}, [](Desk& d) { d.toggle(Dialog::Help); }, WorksInDialogs},
  {Action::Settings, "Game", "Settings", {key(SDLK_F10)}, [](Desk& d) { d.toggle(Dialog::Settings); }, WorksInDialogs},
  {Back, "Game", "Close or cancel", {key(SDLK_ESCAPE)}, back, WorksInDialogs},
  {Quit, "Game", "Quit", {control('q')}, [](Desk& d) { d.host.quit(); }, WorksInDialogs},
};
// clang-format on

}  // namespace

std::span<const Command> commands() { return table; }

const Command& commandFor(Action action) {
  return *std::ranges::find(table, action, &Command::action);
}

}  // namespace scree
