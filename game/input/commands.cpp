#include "game/input/commands.hpp"

namespace scree {
namespace {

constexpr Chord key(SDL_Keycode code) { return {code}; }
constexpr Chord at(SDL_Scancode place) { return {0, place}; }
/// The row of digits runs from 1 to 9, and then 0.
constexpr Chord digit(char number) {
  return at(static_cast<SDL_Scancode>(SDL_SCANCODE_1 + (number - '1' + 10) % 10));
}
constexpr Chord control(SDL_Keycode code) { return {code, SDL_SCANCODE_UNKNOWN, true}; }
constexpr Chord shifted(Chord chord) { return {chord.key, chord.place, chord.control, true}; }

void flip(bool& flag) { flag = !flag; }

/// A command that calls the playthrough.
template <class Method, class... Arguments>
std::function<void(Workspace&)> play(Method method, Arguments... arguments) {
  return [=](Workspace& workspace) {
    workspace.game.post([=](Playthrough& playthrough) { (playthrough.*method)(arguments...); });
  };
}

/// A command that puts another history in place. A held pour must not run on into that, and long
/// work need not be finished first.
std::function<void(Workspace&)> leap(void (Playthrough::*method)()) {
  return [=](Workspace& workspace) {
    workspace.toolbox.letGo();
    workspace.game.interrupt();
    workspace.game.post(method);
  };
}

void pauseOrPlay(Workspace& workspace) {
  if (workspace.game.progress() && !workspace.game.saving()) return workspace.game.cancel();
  workspace.game.post(&Playthrough::togglePause);
}

void zoom(Workspace& workspace, double factor) {
  workspace.camera().zoomAt(workspace.toolbox.aiming
                                ? workspace.camera().toPixel(centreOf(workspace.toolbox.cell()))
                                : glm::dvec2(workspace.camera().canvas()) / 2.0,
                            factor);
}

void use(Workspace& workspace, bool secondary) {
  workspace.toolbox.nudgeCursor(0, 0);
  workspace.toolbox.press({secondary, false});
}

void throwFrom(Workspace& workspace, Side side) {
  if (!workspace.toolbox.aiming) workspace.toolbox.nudgeCursor(0, 0);
  const Stick stick = workspace.toolbox.stickFrom(side);
  workspace.game.postAimed([stick](Playthrough& playthrough) { playthrough.throwStick(stick); });
}

void save(Workspace& workspace) {
  const std::filesystem::path source = workspace.state().source;
  const bool theirs = source.extension() == ".toml" && !workspace.catalogue.ships(source);
  // Behind a save that is under way, the file is not yet as it will be seen.
  if (theirs && (workspace.game.saving() || workspace.documents.isAsLastSeen(source)))
    return workspace.documents.save(source);
  if (theirs) {
    workspace.notices.tell(source.filename().string() +
                               " has changed since this was opened from it. Choose where to save.",
                           Notice::Kind::Warning);
  }
  workspace.panels.dialog = Dialog::SaveAs;
}

void copy(Workspace& workspace) {
  workspace.documents.makeShareCode([&workspace](const std::string& code) {
    if (!workspace.host.setClipboard(code))
      return workspace.notices.fail("The clipboard would not take the code", fileTopic);
    workspace.notices.tell(
        "Copied a code for this level and your moves. Pasting it into Scree opens it.");
  });
}

void paste(Workspace& workspace) {
  std::string text = workspace.host.clipboard();
  if (!text.empty()) return workspace.documents.paste(std::move(text), "The clipboard");
  // Under X11, a large text is handed over in parts, which SDL does not ask for.
  workspace.notices.fail(
      "The clipboard gave no text: it is empty, or holds more than can be pasted. Save a long text "
      "as a file, and open that.",
      fileTopic);
}

void hint(Workspace& workspace) {
  if (!workspace.state().attempt) return workspace.notices.tell("Hints are for puzzles");
  workspace.game.world().hints.ask(workspace.state());
}

void openNextPuzzle(Workspace& workspace) {
  if (const auto next = workspace.catalogue.puzzleAfter(workspace.state().source)) {
    workspace.documents.open(*next);
  } else {
    workspace.panels.dialog = Dialog::Puzzles;
  }
}

/// Takes back the nearest thing: long work, a dialog, a stroke, or work in the background.
void back(Workspace& workspace) {
  PanelState& panels = workspace.panels;
  if (workspace.game.progress()) return workspace.game.cancel();
  panels.haveKeys = false;
  if (std::exchange(panels.dialog, Dialog::None) != Dialog::None) return;
  workspace.notices.clear();
  if (workspace.toolbox.pressed()) return workspace.toolbox.callOff();
  workspace.game.cancel();
  workspace.game.world().hints.cancel();
  workspace.documents.cancelReplay();
}

// clang-format off
std::vector<Command> fixedRows() { using enum Action; using enum Command::Trait; return {
  {Skip, "Time", "Skip to the final state", {key(SDLK_RETURN), key(SDLK_KP_ENTER)}, play(&Playthrough::skip)},
  {Pause, "Time", "Pause or play", {key(SDLK_SPACE)}, pauseOrPlay},
  {Step, "Time", "Step one frame", {key('f')}, [](Workspace& w) { w.game.step(); }, Repeats},
  {Faster, "Time", "Faster (+)", {key('+'), key('='), key(SDLK_KP_PLUS)}, [](Workspace& w) { w.game.changeSpeed(1); }},
  {Slower, "Time", "Slower (−)", {key('-'), key(SDLK_KP_MINUS), at(SDL_SCANCODE_MINUS)}, [](Workspace& w) { w.game.changeSpeed(-1); }},
  {Restart, "Time", "Restart", {key('r')}, leap(&Playthrough::restart)},
  {Undo, "Time", "Undo", {control('z')}, leap(&Playthrough::undo), Repeats},
  {Redo, "Time", "Redo", {control('y'), shifted(control('z'))}, leap(&Playthrough::redo), Repeats},
  {MoveBack, "Time", "Back one move", {at(SDL_SCANCODE_COMMA)}, play(&Playthrough::stepThroughMoves, -1), Repeats},
  {MoveOn, "Time", "On one move", {at(SDL_SCANCODE_PERIOD)}, play(&Playthrough::stepThroughMoves, 1), Repeats},

  {NextForm, "Tools", "Brush, rectangle or flood fill", {key('b')}, [](Workspace& w) { w.toolbox.form = static_cast<BrushForm>((static_cast<int>(w.toolbox.form) + 1) % 3); }},
  {NextStick, "Tools", "Plain stick, torch or bomb", {key('t')}, [](Workspace& w) { if (w.toolbox.holds(ToolKind::Stick)) w.toolbox.nextStick(); else w.toolbox.choose(toolOf(ToolKind::Stick)); }},
  {NextMaterial, "Tools", "Next material", {key('x')}, [](Workspace& w) { w.toolbox.nextMaterial(1); }},
  {LastMaterial, "Tools", "Previous material", {shifted(key('x'))}, [](Workspace& w) { w.toolbox.nextMaterial(-1); }},
  {Smaller, "Tools", "Smaller brush, stream or bomb", {at(SDL_SCANCODE_LEFTBRACKET), key('j')}, [](Workspace& w) { w.toolbox.changeSize(-1); }, Repeats},
  {Larger, "Tools", "Larger brush, stream or bomb", {at(SDL_SCANCODE_RIGHTBRACKET), key('k')}, [](Workspace& w) { w.toolbox.changeSize(1); }, Repeats},
  {SlowerPour, "Tools", "Pour more slowly", {shifted(key('j'))}, [](Workspace& w) { w.toolbox.changeRate(-1); }},
  {FasterPour, "Tools", "Pour faster", {shifted(key('k'))}, [](Workspace& w) { w.toolbox.changeRate(1); }},
  {Edit, "Tools", "Edit mode: nothing falls", {key('e')}, leap(&Playthrough::toggleEditing)},
  {Clear, "Tools", "Clear the world", {control(SDLK_DELETE)}, play(&Playthrough::clear)},

  {Left, "Without a mouse", "Cursor left", {key(SDLK_LEFT)}, [](Workspace& w) { w.toolbox.nudgeCursor(-1, 0); }, Repeats | Accelerates},
  {Right, "Without a mouse", "Cursor right", {key(SDLK_RIGHT)}, [](Workspace& w) { w.toolbox.nudgeCursor(1, 0); }, Repeats | Accelerates},
  {Up, "Without a mouse", "Cursor up", {key(SDLK_UP)}, [](Workspace& w) { w.toolbox.nudgeCursor(0, 1); }, Repeats | Accelerates},
  {Down, "Without a mouse", "Cursor down", {key(SDLK_DOWN)}, [](Workspace& w) { w.toolbox.nudgeCursor(0, -1); }, Repeats | Accelerates},
  {Use, "Without a mouse", "Left button", {key('s')}, [](Workspace& w) { use(w, false); }, IsHeld},
  {UseOther, "Without a mouse", "Right button", {key('w')}, [](Workspace& w) { use(w, true); }, IsHeld},
  {ThrowLeft, "Without a mouse", "Throw from the left", {key('a')}, [](Workspace& w) { throwFrom(w, Side::Left); }},
  {ThrowRight, "Without a mouse", "Throw from the right", {key('d')}, [](Workspace& w) { throwFrom(w, Side::Right); }},
  {Pick, "Without a mouse", "Pick up a material", {key('i')}, [](Workspace& w) { w.toolbox.pick(); }},
  {Panels, "Without a mouse", "Into the side panel and out", {key(SDLK_F6)}, [](Workspace& w) { flip(w.panels.haveKeys); }, WorksInDialogs},

  {ZoomIn, "View", "Zoom in", {key(SDLK_PAGEUP)}, [](Workspace& w) { zoom(w, 1.25); }, Repeats},
  {ZoomOut, "View", "Zoom out", {key(SDLK_PAGEDOWN)}, [](Workspace& w) { zoom(w, 0.8); }, Repeats},
  {Fit, "View", "Fit the world", {key(SDLK_HOME)}, [](Workspace& w) { w.camera().fit(); }},
  {Follow, "View", "Follow the action", {key('c')}, [](Workspace& w) { flip(w.game.world().following); }},
  {Preview, "View", "Preview on or off", {key('p')}, [](Workspace& w) { flip(w.settings.preview); }},
  {FullScreen, "View", "Full screen", {key(SDLK_F11)}, [](Workspace& w) { flip(w.settings.fullScreen); }, WorksInDialogs},
  {Mute, "View", "Sound on or off", {key('m')}, [](Workspace& w) { flip(w.settings.muted); }},
  {Debug, "View", "Debug panel", {key(SDLK_F3)}, [](Workspace& w) { flip(w.panels.debugging); }, WorksInDialogs},

  {Levels, "Levels", "Open a level", {control('o')}, [](Workspace& w) { w.panels.toggle(Dialog::Levels); }, WorksInDialogs},
  {Puzzles, "Levels", "Puzzles", {control('p')}, [](Workspace& w) { w.panels.toggle(Dialog::Puzzles); }, WorksInDialogs},
  {Hint, "Levels", "Hint", {key('h')}, hint},
  {NextPuzzle, "Levels", "Next puzzle", {key('n')}, openNextPuzzle},
  {NewWorld, "Levels", "New world", {control('n')}, [](Workspace& w) { w.panels.toggle(Dialog::NewWorld); }, WorksInDialogs},
  {Save, "Levels", "Save", {control('s')}, save},
  {SaveAs, "Levels", "Save as", {shifted(control('s'))}, [](Workspace& w) { w.panels.toggle(Dialog::SaveAs); }},
  {ExportLevel, "Levels", "Export a level, without history", {control('e')}, [](Workspace& w) { w.panels.toggle(Dialog::ExportLevel); }},
  {Copy, "Levels", "Copy a share code", {control('c')}, copy},
  {Paste, "Levels", "Paste a code or contest input", {control('v')}, paste},
  {Picture, "Levels", "Save a picture (PNG)", {key(SDLK_F2)}, [](Workspace& w) { w.documents.savePicture(w.host.picture(), w.folders.pictures()); }},
  {Replay, "Levels", "Save the replay (GIF)", {shifted(key(SDLK_F2))}, [](Workspace& w) { w.documents.saveReplay(w.folders.pictures()); }},

  {Help, "Game", "Controls", {key(SDLK_F1)}, [](Workspace& w) { w.panels.toggle(Dialog::Help); }, WorksInDialogs},
  {Action::Settings, "Game", "Settings", {key(SDLK_F10)}, [](Workspace& w) { w.panels.toggle(Dialog::Settings); }, WorksInDialogs},
  {Back, "Game", "Close or cancel", {key(SDLK_ESCAPE)}, back, WorksInDialogs},
  {Quit, "Game", "Quit", {control('q')}, [](Workspace& w) { w.host.quit(); }, WorksInDialogs},
};}
// clang-format on

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> rows = fixedRows();
    auto place = std::ranges::find(rows, Action::NextForm, &Command::action);
    for (const Tool& tool : tools()) {
      if (tool.authors()) continue;
      std::vector<Chord> chords;
      if (tool.key != 0) chords.push_back(digit(tool.key));
      if (tool.kind == ToolKind::Tap) chords.push_back(key('q'));
      const auto choose = [&tool](Workspace& workspace) { workspace.toolbox.choose(tool); };
      place = rows.insert(place,
                          {Action::ChooseTool, "Tools", tool.command, chords, choose, 0, &tool}) +
              1;
    }
    return rows;
  }();
  return table;
}

const Command& commandFor(Action action) {
  return *std::ranges::find(commands(), action, &Command::action);
}

const Command& commandFor(const Tool& tool) {
  return *std::ranges::find(commands(), &tool, &Command::tool);
}

}  // namespace scree
