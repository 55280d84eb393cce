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
  // A win is recorded at once, since the player may leave before the picture has shown it.
  if (state.earnedWin() && (state.attempt != before.attempt || !before.earnedWin())) {
    records.add(state.attempt->key,
                {state.text().title, std::ssize(state.attempt->actions),
                 formatMoves(state.attempt->actions, state.size(), state.materials())});
  }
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
  return best != nullptr && best->actions <= std::ssize(state().attempt->actions);
}

std::optional<Move> Workspace::moveToPreview() const {
  const WorldState& state = game.state();
  if (!toolbox.aiming || toolbox.pressed()) return std::nullopt;
  if (toolbox.holds(ToolKind::Tap)) {
    Tap tap = toolbox.aimedTap();
    tap.count = maxCount;
    return toolbox.tapCount < maxCount || previews() ? std::optional<Move>(TapRun::of({tap}))
                                                     : std::nullopt;
  }
  const bool inMotion = state.attempt ? state.settling : !state.atRest && !state.paused;
  if (!previews() || inMotion || state.gestureUnderWay) return std::nullopt;
  if (toolbox.holds(ToolKind::Stick)) return toolbox.aimedStick();
  if (toolbox.holds(ToolKind::Blast)) return Paint{{toolbox.aimedBlast()}};
  if (toolbox.holds(ToolKind::Pour) && state.attempt && state.atRest) return toolbox.aimedPour();
  return std::nullopt;
}

void Workspace::tick(double seconds) {
  // After a stall, the picture goes on from where it was.
  const double step = std::min(seconds, 0.1);
  game.catchUp();
  documents.tick(seconds);
  toolbox.tick(step);
  game.mayRunAhead = !panels.debugging;
  game.tick(step);
  if (!holdsTheView()) {
    game.world().followAction(game.state(), step);
    followHint();
  }
  game.preview(moveToPreview());
  parSearch.tick();
  tutorial.follow(state(), game.stage(), catalogue.isTheOpening(state().source), seconds);
  if (panels.dialog != Dialog::Picture) documents.pendingPicture.reset();
  if (panels.dialog != Dialog::Keys) panels.rebinding = {};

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
