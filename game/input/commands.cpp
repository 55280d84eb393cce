#include "game/input/commands.hpp"

#include "engine/formats/text.hpp"
#include "engine/platform/page.hpp"
#include "game/input/editing.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/play/workspace/workspace.hpp"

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
constexpr Chord spare(Chord chord) {
  return {chord.key, chord.place, chord.control, chord.shift, true};
}

void flip(bool& flag) { flag = !flag; }

// Plain pointers to functions compile far sooner than a std::function for each row.
void post(Workspace& workspace, void (*command)(Playthrough&)) { workspace.game.post(command); }

/// For a command that changes which moves are in play. A held pour must not run on into those, and
/// long work need not be finished first.
void postAtOnce(Workspace& workspace, void (*command)(Playthrough&)) {
  workspace.toolbox.letGo();
  workspace.game.interrupt();
  post(workspace, command);
}

void pauseOrPlay(Workspace& workspace) {
  if (workspace.game.progress() && !workspace.game.saving()) return workspace.game.cancel();
  post(workspace, [](Playthrough& play) { play.togglePause(); });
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
  workspace.toolbox.throwStick(workspace.toolbox.stickFrom(side));
}

void save(Workspace& workspace) {
  const std::filesystem::path source = workspace.state().source;
  const bool theirs = source.extension() == ".toml" && !workspace.catalogue.ships(source);
  // While a save is under way the file may look changed, but that is the game's own doing.
  if (theirs && (workspace.game.saving() || workspace.documents.isAsLastSeen(source)))
    return workspace.documents.save(source);
  if (theirs) {
    workspace.notices.tell(source.filename().string() +
                               " has changed since this was opened from it. Choose where to save.",
                           Notice::Kind::Warning);
  }
  workspace.panels.dialog = Dialog::SaveAs;
}

void dropOneRock(Workspace& workspace) {
  workspace.panels.debugging = workspace.panels.showsStack = true;
  workspace.game.postAimed([cell = workspace.studiedCell()](Playthrough& playthrough) {
    playthrough.turns().dropOneRock(cell);
  });
}

void toggleOverWalls(Workspace& workspace) {
  const bool covers = workspace.toolbox.walls == Walls::Spared;
  workspace.toolbox.walls = covers ? Walls::Covered : Walls::Spared;
  workspace.notices.tell(covers ? "Sand and liquids now paint over walls"
                                : "Sand and liquids now leave walls alone");
}

void nextForm(Workspace& workspace) {
  Toolbox& toolbox = workspace.toolbox;
  if (toolbox.holds(ToolKind::Pen)) return flip(toolbox.pen.freehand);
  toolbox.form = static_cast<BrushForm>((static_cast<int>(toolbox.form) + 1) % brushForms);
}

void clear(Workspace& workspace) {
  if (workspace.state().isDrawnOn())
    return postAtOnce(workspace, [](Playthrough& play) { play.turns().redraw({}); });
  post(workspace, [](Playthrough& play) { play.editor().clear(); });
}

void makeMaterial(Workspace& workspace) {
  if (workspace.state().attempt) return workspace.notices.tell("Building is off during a puzzle");
  workspace.panels.toggle(Dialog::Material);
}

void toggleTheEnding(Workspace& workspace) {
  if (workspace.hidesTheFuture())
    return workspace.notices.tell("This puzzle is played with no preview");
  flip(workspace.state().isDrawnOn() ? workspace.panels.endingOfDrawings
                                     : workspace.settings.liveEnding);
}

void toggleTracing(Workspace& workspace) {
  if (workspace.hidesTheFuture())
    return workspace.notices.tell("This puzzle is played with no preview");
  workspace.toolbox.letGo();
  flip(workspace.toolbox.tracing);
}

void showTheDailies(Workspace& workspace) {
  workspace.panels.dialog = Dialog::Puzzles;
  workspace.panels.shelf = Shelf::Daily;
}

void copyResult(Workspace& workspace) {
  const std::optional<std::string> line = workspace.dailies.resultOf(workspace.state());
  if (!line) return workspace.notices.tell("Solve a daily puzzle first");
  editing::offer(workspace, *line, "Copied: " + *line);
}

void hint(Workspace& workspace) {
  if (!workspace.state().attempt) return workspace.notices.tell("Hints are for puzzles");
  workspace.game.world().hints.ask(workspace.state());
}

void openNextPuzzle(Workspace& workspace) {
  if (workspace.dailies.dateOf(workspace.state())) return showTheDailies(workspace);
  if (const auto next = workspace.catalogue.puzzleAfter(workspace.state().source))
    return workspace.documents.open(*next);
  workspace.panels.dialog = Dialog::Puzzles;
}

/// Esc ends the first of these that there is: long work, a menu, a dialog, a stroke, or background
/// work.
void back(Workspace& workspace) {
  PanelState& panels = workspace.panels;
  if (workspace.game.progress()) return workspace.game.cancel();
  if (panels.menuOpen && panels.dialog != Dialog::None) return;
  // The GIF's own Cancel comes here too.
  if (Documents::paintsAnEnding(panels.dialog) && workspace.documents.makingReplay())
    return workspace.documents.cancelReplay();
  panels.haveKeys = false;
  if (std::exchange(panels.dialog, Dialog::None) != Dialog::None) return;
  workspace.notices.clear();
  if (workspace.toolbox.pressed()) return workspace.toolbox.callOff();
  workspace.toolbox.selection.drop();
  workspace.toolbox.tracing = false;
  workspace.parSearch.cancel();
  workspace.game.cancel();
  workspace.game.world().hints.cancel();
  workspace.documents.cancelReplay();
}

// clang-format off
std::vector<Command> rowsForTheWorld() { using enum Action; using enum Command::Trait; return {
  {Skip, "skip", "Time", "Skip to the final state", {key(SDLK_RETURN), spare(key(SDLK_KP_ENTER))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.skip(); }); }},
  {SkipASecond, "skip_second", "Time", "Skip a second", {shifted(key(SDLK_RETURN)), spare(shifted(key(SDLK_KP_ENTER)))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.skipAhead(std::chrono::seconds(1)); }); }},
  {SkipAMinute, "skip_minute", "Time", "Skip a minute", {control(SDLK_RETURN), spare(control(SDLK_KP_ENTER))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.skipAhead(std::chrono::minutes(1)); }); }},
  {SkipAnHour, "skip_hour", "Time", "Skip an hour", {shifted(control(SDLK_RETURN)), spare(shifted(control(SDLK_KP_ENTER)))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.skipAhead(std::chrono::hours(1)); }); }},
  {Pause, "pause", "Time", "Pause or play", {key(SDLK_SPACE)}, pauseOrPlay},
  {Step, "step", "Time", "Step one frame", {key('f')}, [](Workspace& w) { w.game.step(); }, Repeats},
  {Faster, "faster", "Time", "Faster (+)", {key('+'), key('='), spare(shifted(key(SDLK_PAGEUP))), spare(key(SDLK_KP_PLUS))}, [](Workspace& w) { w.game.changeSpeed(1); }},
  {Slower, "slower", "Time", "Slower (−)", {key('-'), at(SDL_SCANCODE_MINUS), spare(shifted(key(SDLK_PAGEDOWN))), spare(key(SDLK_KP_MINUS))}, [](Workspace& w) { w.game.changeSpeed(-1); }},
  {Restart, "restart", "Time", "Restart", {key('r')}, [](Workspace& w) { postAtOnce(w, [](Playthrough& p) { p.history().restart(); }); }},
  {Undo, "undo", "Time", "Undo", {control('z')}, [](Workspace& w) { postAtOnce(w, [](Playthrough& p) { p.history().undo(); }); }, Repeats},
  {Redo, "redo", "Time", "Redo", {control('y'), shifted(control('z'))}, [](Workspace& w) { postAtOnce(w, [](Playthrough& p) { p.history().redo(); }); }, Repeats},
  {MoveBack, "move_back", "Time", "Back one move", {at(SDL_SCANCODE_COMMA), spare(key(',')), spare(control(SDLK_LEFT))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.history().stepThroughMoves(-1); }); }, Repeats},
  {MoveOn, "move_on", "Time", "On one move", {at(SDL_SCANCODE_PERIOD), spare(key('.')), spare(control(SDLK_RIGHT))}, [](Workspace& w) { post(w, [](Playthrough& p) { p.history().stepThroughMoves(1); }); }, Repeats},

  {NextForm, "next_form", "The tool in hand", "Brush, shape or fill", {key('b')}, nextForm},
  {NextColour, "next_colour", "The tool in hand", "Next colour", {key('g')}, [](Workspace& w) { w.toolbox.nextDye(); }},
  {Behind, "behind", "The tool in hand", "Paint only into empty cells", {key('o')}, [](Workspace& w) { flip(w.toolbox.behind); }},
  {OverWalls, "over_walls", "The tool in hand", "Paint sand and liquids over walls", {shifted(key('o'))}, toggleOverWalls},
  {NextStick, "next_stick", "The tool in hand", "Plain stick, torch, bomb or heavy stick", {key('t')}, [](Workspace& w) { if (w.toolbox.holds(ToolKind::Stick)) w.toolbox.nextStick(); else w.toolbox.choose(toolOf(ToolKind::Stick)); }},
  {NextMaterial, "next_material", "The tool in hand", "Next material", {key('x')}, [](Workspace& w) { w.toolbox.nextMaterial(1); }},
  {LastMaterial, "last_material", "The tool in hand", "Previous material", {shifted(key('x'))}, [](Workspace& w) { w.toolbox.nextMaterial(-1); }},
  {Smaller, "smaller", "The tool in hand", "Smaller brush, stream, bomb or bite", {at(SDL_SCANCODE_LEFTBRACKET), key('j')}, [](Workspace& w) { w.toolbox.changeSize(-1); }, Repeats},
  {Larger, "larger", "The tool in hand", "Larger brush, stream, bomb or bite", {at(SDL_SCANCODE_RIGHTBRACKET), key('k')}, [](Workspace& w) { w.toolbox.changeSize(1); }, Repeats},
  {SlowerPour, "slower_pour", "The tool in hand", "Pour more slowly", {shifted(key('j'))}, [](Workspace& w) { w.toolbox.changeRate(-1); }},
  {FasterPour, "faster_pour", "The tool in hand", "Pour faster", {shifted(key('k'))}, [](Workspace& w) { w.toolbox.changeRate(1); }},

  {Edit, "edit", "Building", "Edit mode: nothing falls", {key('e')}, [](Workspace& w) { postAtOnce(w, [](Playthrough& p) { p.editor().toggleEditing(); }); }},
  {Clear, "clear", "Building", "Clear the world or drawing", {control(SDLK_DELETE)}, clear},
  {TurnOver, "turn_over", "Building", "Turn the world over", {key('u')}, [](Workspace& w) { postAtOnce(w, [](Playthrough& p) { p.editor().turnOver(); }); }},
  {SelectAll, "select_all", "Building", "Select all", {control('a')}, editing::selectAll},
  {Cut, "cut", "Building", "Cut the selection", {control('x')}, editing::cut},
  {Erase, "erase", "Building", "Erase the selection", {key(SDLK_DELETE), key(SDLK_BACKSPACE)}, [](Workspace& w) { w.toolbox.selection.erase(); }},
  {Mirror, "mirror", "Building", "Mirror the selection", {key('l')}, [](Workspace& w) { w.toolbox.selection.turn(scree::Turn::Mirror); }},
  {Action::Turn, "turn", "Building", "Turn the selection", {shifted(key('l'))}, [](Workspace& w) { w.toolbox.selection.turn(scree::Turn::Clockwise); }},
  {KeepStamp, "keep_stamp", "Building", "Keep the selection as a stamp", {shifted(control('b'))}, editing::keepAsAStamp},
  {Action::Stamps, "stamps", "Building", "Stamps", {control('b')}, [](Workspace& w) { w.panels.toggle(Dialog::Stamps); }, WorksInDialogs},
  {MakeMaterial, "make_material", "Building", "Make a material", {shifted(key('m'))}, makeMaterial},

  {Left, "left", "Without a mouse", "Cursor left", {key(SDLK_LEFT)}, [](Workspace& w) { w.toolbox.nudgeCursor(-1, 0); }, Repeats | Accelerates},
  {Right, "right", "Without a mouse", "Cursor right", {key(SDLK_RIGHT)}, [](Workspace& w) { w.toolbox.nudgeCursor(1, 0); }, Repeats | Accelerates},
  {Up, "up", "Without a mouse", "Cursor up", {key(SDLK_UP)}, [](Workspace& w) { w.toolbox.nudgeCursor(0, 1); }, Repeats | Accelerates},
  {Down, "down", "Without a mouse", "Cursor down", {key(SDLK_DOWN)}, [](Workspace& w) { w.toolbox.nudgeCursor(0, -1); }, Repeats | Accelerates},
  {Use, "use", "Without a mouse", "Left button", {key('s')}, [](Workspace& w) { use(w, false); }, IsHeld},
  {UseOther, "use_other", "Without a mouse", "Right button", {key('w')}, [](Workspace& w) { use(w, true); }, IsHeld},
  {ThrowLeft, "throw_left", "Without a mouse", "Throw from the left", {key('a')}, [](Workspace& w) { throwFrom(w, Side::Left); }},
  {ThrowRight, "throw_right", "Without a mouse", "Throw from the right", {key('d')}, [](Workspace& w) { throwFrom(w, Side::Right); }},
  {Pick, "pick", "Without a mouse", "Pick up a material", {key('i')}, [](Workspace& w) { w.toolbox.pick(); }},
  {Panels, "panels", "Without a mouse", "Into the side panel and out", {key(SDLK_F6)}, [](Workspace& w) { flip(w.panels.haveKeys); }, WorksInDialogs},

};}

std::vector<Command> rowsForTheGame() { using enum Action; using enum Command::Trait; return {
  {ZoomIn, "zoom_in", "View", "Zoom in", {key(SDLK_PAGEUP)}, [](Workspace& w) { zoom(w, 1.25); }, Repeats},
  {ZoomOut, "zoom_out", "View", "Zoom out", {key(SDLK_PAGEDOWN)}, [](Workspace& w) { zoom(w, 0.8); }, Repeats},
  {Fit, "fit", "View", "Fit the world", {key(SDLK_HOME)}, [](Workspace& w) { w.camera().fit(); }},
  {Follow, "follow", "View", "Follow the action", {key('c')}, [](Workspace& w) { flip(w.game.world().following); }},
  {Preview, "preview", "View", "Preview on or off", {key('p')}, [](Workspace& w) { flip(w.settings.preview); }},
  {Action::LiveEnding, "live_ending", "View", "Show the ending, live", {key('y')}, toggleTheEnding},
  {Trace, "trace", "View", "Point at a grain, to see its journey", {shifted(key('y'))}, toggleTracing},
  {FullScreen, "full_screen", "View", "Full screen", {key(SDLK_F11)}, [](Workspace& w) { flip(w.settings.fullScreen); }, WorksInDialogs},
  {Mute, "mute", "View", "Sound on or off", {key('m')}, [](Workspace& w) { flip(w.settings.muted); }},
  {Debug, "debug", "View", "Debug panel", {key(SDLK_F3)}, [](Workspace& w) { flip(w.panels.debugging); }, WorksInDialogs},
  {DropOneRock, "drop_one_rock", "View", "Drop one rock, and show its stack", {key(SDLK_F4)}, dropOneRock, Repeats},

  {Levels, "levels", "Levels", "Open a level", {control('o')}, [](Workspace& w) { w.panels.toggle(Dialog::Levels); }, WorksInDialogs},
  {Puzzles, "puzzles", "Levels", "Puzzles", {control('p')}, [](Workspace& w) { w.panels.toggle(Dialog::Puzzles); }, WorksInDialogs},
  {Daily, "daily", "Levels", "The daily puzzle", {shifted(key('p'))}, showTheDailies},
  {CopyResult, "copy_result", "Levels", "Copy the daily puzzle's result", {shifted(key('r'))}, copyResult},
  {Hint, "hint", "Levels", "Hint", {key('h')}, hint},
  {NextPuzzle, "next_puzzle", "Levels", "Next puzzle", {key('n')}, openNextPuzzle},
  {NewWorld, "new_world", "Levels", "New world", {control('n')}, [](Workspace& w) { w.panels.toggle(Dialog::NewWorld); }, WorksInDialogs},
  {WorldSettings, "world_settings", "Levels", "This world: tumble or fall", {shifted(key('e'))}, [](Workspace& w) { w.panels.toggle(Dialog::World); }, WorksInDialogs},
  {PaintEnding, "paint_ending", "Levels", "Paint the ending", {shifted(key('g'))}, [](Workspace& w) { w.panels.toggle(Dialog::Ending); }, WorksInDialogs},
  {SandPicture, "sand_picture", "Levels", "Turn a photograph into sand", {control('g')}, [](Workspace& w) { w.panels.toggle(Dialog::SandPicture); }, WorksInDialogs},
  {Save, "save", "Levels", "Save", {control('s')}, save, WorksInPanels},
  {SaveAs, "save_as", "Levels", "Save as", {shifted(control('s'))}, [](Workspace& w) { w.panels.toggle(Dialog::SaveAs); }, WorksInPanels},
  {ExportLevel, "export_level", "Levels", "Export a level, without history", {control('e')}, [](Workspace& w) { w.panels.toggle(Dialog::ExportLevel); }, WorksInPanels},
  {Copy, "copy", "Levels", "Copy a share code, or the selection", {control('c')}, editing::copy},
  {CopyReplay, "copy_replay", "Levels", "Copy a code for the replay", {shifted(key('c'))}, editing::copyReplay},
  {Paste, "paste", "Levels", "Paste a code, a picture or cells", {control('v')}, editing::paste},
  {Picture, "picture", "Levels", "Save a picture (PNG)", {key(SDLK_F2)}, [](Workspace& w) { w.documents.savePicture(w.host.picture(), w.folders.pictures()); }},
  {Replay, "replay", "Levels", "Save the replay (GIF)", {shifted(key(SDLK_F2))}, [](Workspace& w) { w.documents.saveReplay(w.folders.pictures()); }},

  {Action::Book, "book", "Game", "Reaction book", {shifted(key('b'))}, [](Workspace& w) { w.panels.toggle(Dialog::Book); }, WorksInDialogs},
  {Help, "help", "Game", "Controls", {key(SDLK_F1)}, [](Workspace& w) { w.panels.toggle(Dialog::Help); }, WorksInDialogs},
  {Action::Settings, "settings", "Game", "Settings", {key(SDLK_F10)}, [](Workspace& w) { w.panels.toggle(Dialog::Settings); }, WorksInDialogs},
  {Back, "back", "Game", "Close or cancel", {key(SDLK_ESCAPE)}, back, WorksInDialogs},
  {Quit, "quit", "Game", "Quit", {control('q')}, [](Workspace& w) { w.host.quit(); }, WorksInDialogs},
};}
// clang-format on

/// A browser keeps Ctrl+N and F11 for itself, and has its own way to quit.
void adaptToABrowser(std::vector<Command>& rows) {
  const auto row = [&](Action action) { return std::ranges::find(rows, action, &Command::action); };
  row(Action::NewWorld)->chords = {shifted(key('n'))};
  row(Action::FullScreen)->chords = {shifted(key('f'))};
  row(Action::Copy)->name = "Copy a link, or the selection";
  row(Action::CopyReplay)->name = "Copy a link to the replay";
  row(Action::Paste)->name = "Paste a link, a picture or cells";
  rows.erase(row(Action::Quit));
}

}  // namespace

void Command::run(Workspace& workspace) const {
  workspace.notices.reportFailureOf(
      [&] { tool != nullptr ? workspace.toolbox.choose(*tool) : perform(workspace); });
}

std::span<const Command> commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> rows = rowsForTheWorld();
    std::ranges::move(rowsForTheGame(), std::back_inserter(rows));
    if (platform::page() != nullptr) adaptToABrowser(rows);
    auto place = std::ranges::find(rows, Action::NextForm, &Command::action);
    for (const Tool& tool : builtInTools()) {
      if (!tool.hasAKey()) continue;
      std::vector<Chord> chords;
      if (tool.key != 0) chords.push_back(tool.key >= 'a' ? key(tool.key) : digit(tool.key));
      if (tool.kind == ToolKind::Tap) chords.push_back(key('q'));
      place = rows.insert(place, {Action::ChooseTool, "tool_" + lowerCase(tool.label), "Tools",
                                  tool.command, chords, nullptr, 0, &tool}) +
              1;
    }
    return rows;
  }();
  return table;
}

const Command& commandFor(Action action) {
  return *std::ranges::find(commands(), action, &Command::action);
}

const Command* commandFor(const Tool& tool) {
  for (const Command& command : commands()) {
    if (command.tool != nullptr && command.tool->isLike(tool)) return &command;
  }
  return nullptr;
}

}  // namespace scree
