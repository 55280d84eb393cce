#include "game/play/desk.hpp"

#include <utility>

#include "engine/formats/text.hpp"

namespace scree {
namespace fs = std::filesystem;

Desk::Desk(Host& window, Folders where, const fs::path& file)
    : host(window),
      folders(std::move(where)),
      records(folders.data, notices),
      autosave(folders.data, notices),
      catalogue(folders.levels),
      game(firstGame(file)),
      hand(game),
      documents(game, notices, [this] { host.keepAlive(); }),
      settingsFile_(folders.data / "settings.toml", notices),
      onlyCopy_(folders.data / ".running.lock", FileLock::Wait::No) {
  settingsFile_.read([&](std::string_view text, const std::string& name) {
    settings = parseSettings(text, name);
  });
  storedSettings_ = settings;
  if (onlyCopy_.heldByAnother())
    notices.warn("Another copy of Scree is running. Each keeps its own autosave.");
  game.resume();
  game.setPulse([this] {
    const Stopwatch watch;
    host.keepAlive();
    return watch.seconds();
  });
  autosave.markSaved(game.session());
  suitWorld();
}

Game Desk::firstGame(const fs::path& file) {
  if (file.empty()) {
    if (std::optional<Level> work = autosave.recover()) {
      notices.tell("Welcome back. This is where you left off.");
      return {std::move(*work), autosave.recoveredSource(), notices};
    }
  }
  for (const fs::path& path :
       {file, catalogue.sandboxes().empty() ? fs::path() : catalogue.sandboxes().front()}) {
    try {
      if (!path.empty()) return {readAnyLevel(path), fs::weakly_canonical(path), notices};
    } catch (const std::runtime_error& error) {
      notices.warn(error.what());
    }
  }
  notices.warn("No levels were found in " + folders.levels.native());
  Level blank;
  blank.grid = Grid({256, 132});
  return {std::move(blank), "", notices};
}

void Desk::suitWorld() {
  const Session& session = game.session();
  const Attempt* const attempt = game.attempt();
  const bool newWorld = std::exchange(worldNumber_, session.worldNumber()) != session.worldNumber();
  const bool newLevel = std::exchange(source_, session.source()) != session.source();
  if (newWorld && (newLevel || camera.world() != session.grid().size())) {
    camera.frame(session.grid().size());
    hand.suit(session.grid().size());
    following = true;
    action_.reset();
  }
  const bool newPuzzle = attempt != nullptr && (!wasPuzzle_ || newWorld);
  wasPuzzle_ = attempt != nullptr;
  if (newPuzzle || (attempt != nullptr && hand.tool > Tool::Pour)) {
    hand.tool = attempt->budget().sides == Sides::None ? Tool::Pour : Tool::Stick;
  }
  if (!game.editing() && hand.tool > Tool::Erase) hand.tool = Tool::Stick;
}

void Desk::judge() {
  const Attempt* const attempt = game.attempt();
  const bool won = attempt != nullptr && attempt->won() && game.atRest();
  if (std::exchange(celebrated_, won) || !won) return;
  const Level& level = game.session().level();
  records.add(level, attempt->actions());
  Puzzle puzzle = attempt->referee().puzzle();
  if (!faultInSolution(level) && puzzle.solution.size() <= attempt->actions().size()) return;
  puzzle.solution = attempt->actions();
  puzzle.budget.par = static_cast<int>(puzzle.solution.size());
  notices.tell("Recorded as this puzzle's solution, for a par of " +
               grouped(std::ssize(puzzle.solution)));
  if (!game.session().canRedo())
    game.revise(level.title, level.description, std::move(puzzle), Gesture::Continued);
}

void Desk::followAction(double seconds) {
  const bool skipped = std::exchange(skipsFollowed_, game.skips()) != game.skips();
  if (game.stage().action || !game.moving()) action_ = game.stage().action;
  if (!following || camera.seesAll() || hand.holding()) return;
  if (action_) camera.follow(*action_, 1 - std::exp(-14 * seconds));
  const Session& session = game.session();
  const auto* const pour =
      std::get_if<Pour>(session.timeline().moveAt({session.end().move - 1, 0}));
  if (!skipped || pour == nullptr) return;
  const std::vector<Point> path = pathOfRock(session.grid(), pour->source(pour->count - 1));
  if (!path.empty()) camera.follow(centreOf(path.back()), 1);
}

void Desk::tick(double seconds) {
  // After a stall, the picture goes on from where it was.
  const double step = std::min(seconds, 0.1);
  documents.tick(seconds);
  hand.tick(step);
  game.tick(step);
  suitWorld();
  judge();

  followAction(step);

  std::optional<Move> aimed;
  if (aiming && previews() && !hand.holding() &&
      game.projector().playback().settledAt() <= game.projector().playback().now()) {
    if (hand.tool == Tool::Stick) aimed = hand.aimedStick();
    if (hand.tool == Tool::Pour && game.attempt() != nullptr && game.atRest())
      aimed = hand.aimedPour();
  }
  previewer.update(game, aimed);

  autosave.tick(game.session(), seconds);
  untilSettingsStored_ = settings == storedSettings_ ? 0.5 : untilSettingsStored_ - seconds;
  if (untilSettingsStored_ <= 0) storeSettings();
}

void Desk::storeSettings() {
  if (std::exchange(storedSettings_, settings) != settings)
    settingsFile_.write(formatSettings(settings));
}

void Desk::close() {
  autosave.flush(game.session());
  storeSettings();
}

bool Desk::previews() const {
  return settings.preview && (game.attempt() == nullptr ||
                              (game.attempt()->budget().preview && !game.attempt()->won()));
}

bool Desk::busy() const {
  return game.moving() || hand.holding() || previewer.busy() || catalogue.busy() ||
         (game.attempt() != nullptr && game.attempt()->thinking());
}

void Desk::chooseTool(Tool tool) {
  if (tool > Tool::Pour && game.attempt() != nullptr) {
    notices.tell("Building is off during a puzzle");
    return;
  }
  if (tool > Tool::Erase && !game.editing()) return;
  hand.letGo();
  hand.tool = tool;
}

void Desk::toggleEditing() {
  hand.letGo();
  game.setEditing(!game.editing());
  if (game.editing() && !hand.builds()) hand.tool = Tool::Mineral;
}

void Desk::save() {
  const fs::path source = game.session().source();
  std::error_code missing;
  const bool theirs = source.extension() == ".toml" && !catalogue.ships(source) &&
                      !fs::equivalent(source.parent_path(), autosave.folder(), missing);
  if (theirs) {
    documents.save(source);
  } else {
    dialog = Dialog::SaveAs;
  }
}

void Desk::openNextPuzzle() {
  if (const std::optional<fs::path> next = catalogue.puzzleAfter(game.session().source())) {
    documents.open(*next);
  } else {
    dialog = Dialog::Puzzles;
  }
}

void Desk::nudgeCursor(int right, int up) {
  const Point from = aiming ? hand.cell() : camera.cellAt(camera.canvas() / 2);
  hand.pointTo(from.moved(right, up));
  aiming = keyboardCursor = true;
  following = following && camera.seesAll();
  if (!camera.seesAll()) camera.follow(centreOf(hand.cell()), 1);
}

}  // namespace scree
