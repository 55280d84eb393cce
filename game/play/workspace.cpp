#include "game/play/workspace.hpp"

#include "engine/formats/move_text.hpp"

namespace scree {

Workspace::Workspace(Host& window, Folders where, const std::string& argument, bool scripted)
    : host(window),
      folders(std::move(where)),
      writes(notices),
      records(folders.data, notices, writes),
      autosave(AutosaveFolder(folders.autosaves()), writes),
      stamps(folders.stamps(), notices, writes),
      catalogue(folders.levels),
      game(notices),
      toolbox(game, notices),
      documents(game, notices, autosave, panels),
      parSearch(game, notices),
      settingsFile_(folders.data / "settings.toml"),
      onlyCopy_(folders.data / ".running.lock") {
  settingsFile_.read(notices, [&](std::string_view text, const std::string& name) {
    settings = parseSettings(text, name);
  });
  storedSettings_ = settings;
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
  if (state.notes.work != before.notes.work) panels.titleTyped = false;
  if (state.resumed) autosave.follow(state);
  // Not only once it is shown, for the player may have left by then.
  if (state.attempt && state.attempt->won && state.attempt != before.attempt) {
    records.add(state.attempt->key, {state.text().title, std::ssize(state.attempt->actions),
                                     formatMoves(state.attempt->actions, state.size())});
  }
}

std::optional<Move> Workspace::moveToPreview() const {
  const WorldState& state = game.state();
  if (!toolbox.aiming || toolbox.pressed()) return std::nullopt;
  if (toolbox.holds(ToolKind::Tap)) {
    Tap tap = toolbox.aimedTap();
    tap.count = maxCount;
    return toolbox.tapCount < maxCount || previews() ? std::optional<Move>(Pour::of({tap}))
                                                     : std::nullopt;
  }
  const bool inMotion = state.attempt ? state.settling : !state.atRest && !state.paused;
  if (!previews() || inMotion || state.handsOn) return std::nullopt;
  if (toolbox.holds(ToolKind::Stick)) return toolbox.aimedStick();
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
  if (!toolbox.pressed()) game.world().followAction(game.state(), step);
  game.preview(moveToPreview());
  parSearch.tick();
  coach.follow(state(), game.stage(), catalogue.isTheOpening(state().source), seconds);
  if (panels.dialog != Dialog::Picture) documents.offer.reset();
  if (panels.dialog != Dialog::Keys) panels.rebinding = {};

  autosave.tick(seconds);
  untilSettingsStored_ = settings == storedSettings_ ? 0.5 : untilSettingsStored_ - seconds;
  if (untilSettingsStored_ <= 0) storeSettings();
  writes.tick();
}

void Workspace::storeSettings() {
  if (std::exchange(storedSettings_, settings) == settings) return;
  writes.submit("settings", [file = settingsFile_, text = formatSettings(settings)](Notices& told) {
    file.write(told, text);
  });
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
