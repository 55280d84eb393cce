#include "game/play/workspace/workspace.hpp"

#include "engine/formats/move_text.hpp"
#include "engine/platform/page.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr const char* settingsFile = "settings.toml";

StoredFile::Parser readingInto(Settings& settings) {
  return [&settings](std::string_view text, const std::string& name) {
    settings = parseSettings(text, name);
  };
}

}  // namespace

Workspace::Workspace(Host& window, Folders where, const std::string& argument, bool scripted,
                     const std::optional<std::string>& tab)
    : host(window),
      folders(std::move(where)),
      autosave(tab ? AutosaveFolder::forATab(folders.autosaves(), *tab)
                   : AutosaveFolder(folders.autosaves()),
               writes),
      scripted_(scripted) {
  StoredFile(folders.data / settingsFile).read(notices, readingInto(settings));
  storedSettings_ = settings;
  writtenSettings_ = std::make_shared<Settings>(settings);
  if (onlyCopy_.heldByAnother())
    notices.tell("Another copy of Scree is running. Each keeps its own autosaves.",
                 Notice::Kind::Warning);
  writes.submit("sweep", [all = folders, autosaves = autosave.folder()](Notices&) {
    platform::clearDrafts(all.data);
    platform::clearDrafts(all.pictures());
    platform::clearDrafts(all.stamps());
    autosaves.sweep();
  });
  game.onChange = [this](const WorldState& before) { follow(before); };
  game.onReactions = [this](std::span<const std::size_t> shown) {
    discoveries.see(shown, state().materials());
  };
  const bool shipped = !catalogue.sandboxes().empty();
  if (!shipped) notices.fail("No levels were found in " + folders.levels.string());
  documents.openFirst(argument, shipped ? catalogue.sandboxes().front() : "", scripted);
}

void Workspace::follow(const WorldState& before) {
  const WorldState& state = game.state();
  toolbox.adapt(before);
  if (state.notes.work != before.notes.work) {
    panels.titleTyped = false;
    notices.dropOffers();
  }
  // Opening the autosave must not play again a skip that was too slow to finish.
  if (state.resumed)
    autosave.follow(state.beforeUnfinishedSkip ? *state.beforeUnfinishedSkip : state);
  if (state.isDrawnOn()) followDrawing(before);
  // A win is recorded at once, since the player may leave before the picture has shown it.
  if (state.earnedWin() && (state.attempt != before.attempt || !before.earnedWin())) {
    records.add(state.attempt->key,
                {state.text().title, state.attempt->score,
                 formatMoves(state.attempt->actions, state.size(), state.materials())});
    dailies.noteWin(state);
  }
  if (state.attempt && !(before.attempt && before.attempt->key == state.attempt->key))
    panels.shelf = dailies.dateOf(state) ? Shelf::Daily
                   : state.isDrawnOn()   ? Shelf::Drawing
                                         : Shelf::Sticks;
}

/// Keeps each change to a puzzle's drawing, and brings that back when the puzzle is next opened.
void Workspace::followDrawing(const WorldState& before) {
  const AttemptState& attempt = *state().attempt;
  if (before.attempt && before.level.world == state().level.world) {
    if (before.attempt->actions != attempt.actions)
      drawings.keep(attempt.key, formatMoves(attempt.actions, state().size(), state().materials()));
    return;
  }
  const std::string kept = drawings.find(attempt.key);
  // An undo has gone back to it, and a new step would leave nothing to redo.
  if (kept.empty() || !attempt.actions.empty() || state().canRedo) return;
  game.postAimed([kept](Playthrough& play) {
    const Grid& grid = play.session().grid();
    for (const Move& move : parseMoves({kept, "drawings.toml"}, grid.size(), grid.materials())) {
      if (const auto* const drawing = std::get_if<Paint>(&move)) play.turns().redraw(*drawing);
    }
  });
}

void Workspace::followHint() {
  const std::optional<Move> hint = game.world().hints.takeNews();
  if (!hint) return;
  toolbox.chooseFor(*hint);
  camera().reveal(centreOf(targetOfHint(*hint, game.gridToActOn())));
}

bool Workspace::showsOwnWin() const {
  if (!state().showsWin()) return false;
  const Records::Best* const best = records.find(state().attempt->key);
  return best != nullptr && best->actions <= state().attempt->score;
}

std::optional<Move> Workspace::moveToPreview() const {
  const WorldState& state = game.state();
  if (!toolbox.aiming || toolbox.pressed() || toolbox.tracing) return std::nullopt;
  if (toolbox.holds(ToolKind::Tap)) {
    Tap tap = toolbox.aimedTap();
    tap.count = maxCount;
    return toolbox.tapCount < maxCount || previews() ? std::optional<Move>(TapRun::of({tap}))
                                                     : std::nullopt;
  }
  const bool inMotion = state.attempt ? state.settling : !state.atRest && !state.paused;
  if (!previews() || showsTheEnding() || inMotion || state.gestureUnderWay) return std::nullopt;
  if (toolbox.holds(ToolKind::Stick)) return toolbox.aimedStick();
  if (toolbox.holds(ToolKind::Blast)) return Paint{{toolbox.aimedBlast()}};
  if (toolbox.holds(ToolKind::Pour) && state.attempt && state.atRest) return toolbox.aimedPour();
  return std::nullopt;
}

bool Workspace::showsTheEnding() const {
  return state().opened && !hidesTheFuture() &&
         (state().isDrawnOn() ? panels.endingOfDrawings : settings.liveEnding);
}

void Workspace::foretell() {
  // The hand's latest stroke must be in the picture first.
  game.catchUp();
  if (hidesTheFuture()) toolbox.tracing = false;
  const std::optional<Intent> intent =
      showsTheEnding() ? std::optional(toolbox.intent()) : std::nullopt;
  game.foretell(intent);
  // A journey leads to the ending as it stands, so none is shown while an act would change that.
  const bool onlyPoints = intent && (!intent->move || toolbox.holds(ToolKind::Pen)) &&
                          !toolbox.pressed() && toolbox.aiming;
  const bool traces =
      toolbox.tracing ? toolbox.aiming || panels.touched : onlyPoints && !panels.touched;
  const Point cell = toolbox.cell();
  const bool isAsked = traces && (toolbox.tracing || !isOpen(game.stage().resting[cell]));
  game.world().tracer.update(state(), game.stage(), isAsked ? std::optional(cell) : std::nullopt);
}

void Workspace::tick(double seconds) {
  // After a stall, the picture goes on from where it was.
  const double step = std::min(seconds, 0.1);
  game.catchUp();
  documents.tick(seconds);
  toolbox.tick(step);
  foretell();
  game.mayRunAhead = !panels.debugging;
  game.tick(step);
  if (!holdsTheView()) {
    game.world().followAction(game.state(), step);
    followHint();
  }
  game.preview(moveToPreview());
  game.world().ending.await();
  parSearch.tick();
  tutorial.follow(state(), game.stage(), catalogue.isTheOpening(state().source), seconds);
  discoveries.tick(seconds, tutorial.prompt() != Tutorial::Prompt::None, state().materials());
  if (panels.dialog != Dialog::Picture) documents.pendingPicture.reset();
  if (panels.dialog != Dialog::Keys) panels.rebinding = {};

  materials.tick();
  autosave.tick(seconds);
  untilSettingsStored_ = settings == storedSettings_ ? 0.5 : untilSettingsStored_ - seconds;
  if (untilSettingsStored_ <= 0) storeSettings();
  writes.tick();
  rememberWhatIsOpen();
}

void Workspace::rememberWhatIsOpen() {
  if (platform::page() == nullptr || !writes.idle()) return;
  const std::string name = autosave.keptIn();
  if (!name.empty() && std::exchange(remembered_, name) != name) platform::page()->remember(name);
}

void Workspace::storeSettings() {
  if (std::exchange(storedSettings_, settings) == settings) return;
  // Only what has changed here, since another copy of the game may have changed the rest.
  writes.submit("settings", [path = folders.data / settingsFile, before = writtenSettings_,
                             after = settings](Notices& told) {
    Settings stored = *before;
    const auto print = [&] { return formatSettings(withChanges(stored, *before, after)); };
    if (StoredFile(path).update(told, readingInto(stored), print)) *before = after;
  });
}

bool Workspace::mayQuit() {
  if (scripted_ || panels.dialog == Dialog::Quit) return true;
  toolbox.release();
  if (state().gestureUnderWay) game.finishGesture();
  game.catchUp();
  keepWork();
  if (!autosave.unsaved()) return true;
  panels.dialog = Dialog::Quit;
  return false;
}

void Workspace::close() {
  toolbox.release();
  materials.putAway();
  documents.cancelReplay();
  game.stop();
  rescue();
}

void Workspace::rescue() {
  autosave.leave();
  keepWork();
}

void Workspace::keepWork() {
  autosave.hurry();
  storeSettings();
  writes.flush();
  rememberWhatIsOpen();
}

bool Workspace::previews() const {
  const AttemptState* const attempt = game.state().attempt.get();
  return settings.preview && (attempt == nullptr || (attempt->budget.preview && !attempt->won));
}

bool Workspace::busy() const {
  return game.busy() || toolbox.pressed() || catalogue.busy() || stamps.busy() ||
         parSearch.running();
}

}  // namespace scree
