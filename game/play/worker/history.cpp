#include "game/play/worker/history.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "engine/session/foresight.hpp"
#include "game/play/worker/building.hpp"
#include "game/playback/seeking/replay.hpp"
#include "game/work/job.hpp"

namespace scree {
namespace {

std::string countedPoured(Count number, const std::set<Cell>& materials,
                          const MaterialTable& table) {
  const Cell first = materials.empty() ? defaultGrain : *materials.begin();
  const auto wet = static_cast<std::size_t>(std::ranges::count_if(materials, isLiquid));
  if (wet > 0 && wet < materials.size()) return grouped(number) + " grains and drops";
  if (first == defaultGrain && materials.size() <= 1) return counted(number, table[first].name);
  const std::string units = counted(number, wet > 0 ? "drop" : "grain");
  return materials.size() > 1 ? units : units + " of " + table[first].name;
}

std::set<Cell> yetToBePoured(const Session& session) {
  std::set<Cell> materials;
  for (Count move = std::max<Count>(0, session.position().move); move < session.end().move;
       ++move) {
    const Move* const next = session.timeline().moveAt({move, 0});
    if (const auto* const pour = std::get_if<Pour>(next)) materials.insert(pour->material);
    if (tapsOf(next) == nullptr) continue;
    for (const Tap& tap : *tapsOf(next)) {
      if (tap.due() > 0) materials.insert(tap.material);
    }
  }
  return materials;
}

std::string describeSkip(const Tally& before, const Tally& after, const std::set<Cell>& poured,
                         const MaterialTable& table, double seconds) {
  std::string done;
  if (after.rocksPlaced > before.rocksPlaced)
    done = countedPoured(after.rocksPlaced - before.rocksPlaced, poured, table);
  if (after.sticks > before.sticks)
    done += (done.empty() ? "" : " and ") + counted(after.sticks - before.sticks, "stick");
  const double milliseconds = seconds * 1000;
  std::string text = fmt::format("{} in {:.{}f} ms", done.empty() ? "Settled" : done,
                                 std::max(milliseconds, 0.1), milliseconds < 10 ? 1 : 0);
  if (after.rocksBlocked > before.rocksBlocked)
    text += fmt::format(" ({} blocked)", grouped(after.rocksBlocked - before.rocksBlocked));
  return text;
}

std::optional<Point> whereTheLastRockLies(const Session& session) {
  const auto* const pour =
      std::get_if<Pour>(session.timeline().moveAt({session.end().move - 1, 0}));
  if (pour == nullptr) return std::nullopt;
  const std::vector<Point> path = pathOfRock(session.grid(), pour->source(pour->count - 1));
  return path.empty() ? std::nullopt : std::optional(path.back());
}

/// If the move just before the playhead was made while the world was still settling: when that was.
std::optional<Moment> momentOfLastCatch(const Session& session) {
  const Timeline& timeline = session.timeline();
  const Count last = session.position().move - 1;
  const auto* const caught = std::get_if<Catch>(timeline.moveAt({last, 0}));
  const Move* const before = timeline.moveAt({last - 1, 0});
  if (caught == nullptr || caught->handiwork->moment >= 999 ||
      (before != nullptr && TimelineMap::kindOf(*before) == TimelineMap::Kind::Pour))
    return std::nullopt;
  return Moment{{last - 1, 0}, std::max(1, caught->handiwork->moment) / 1000.0};
}

}  // namespace

void History::skip() {
  const Tally before = session_.timeline().simulation().tally();
  const std::set<Cell> poured = yetToBePoured(session_);
  const Stopwatch watch;
  watched_.undoably(pacer_.instant(), [&] { session_.skip(pacer_.shown().position); });
  notices_.tell(describeSkip(before, session_.timeline().simulation().tally(), poured,
                             session_.level().materials(), watch.seconds()),
                Notice::Kind::Skip);
  ++watched_.state.skips;
  watched_.state.skippedTo = whereTheLastRockLies(session_);
  pacer_.jump();
  watched_.arrive();
}

void History::restart() {
  if (watched_.editing() && watched_.isPuzzle())
    return notices_.tell("This is the puzzle's start already");
  editor_.keepBuilding();
  const bool dropsDrawings = holdDrawings(session_.moves(), session_.level().moves);
  watched_.undoably(pacer_.instant(), [&] { session_.restart(); });
  if (dropsDrawings) {
    watched_.note(&Notes::work, watched_.newWork());
    notices_.tell("Restarted. Undo brings back what you drew, and so do the autosaves.");
  }
  session_.seek(session_.notes().start);
  pacer_.jump();
  play_.on(PlayEvent::Play);
}

void History::travel(void (Session::*go)()) {
  const std::optional<Moment> caught = momentOfLastCatch(session_);
  const auto moved = session_.notes().moved;
  watched_.notePicture(pacer_.instant());
  (session_.*go)();
  // A game that was loaded has no pictures to go back to, but each catch records when it was made.
  if (!watched_.showNotedPicture({}) && caught &&
      session_.position() == Position{caught->position.move + 1, 0} &&
      session_.position() == session_.end())
    pacer_.seek(*caught);
  // If that moved a selection's cells, its box goes with them.
  const bool back = go == &Session::undo;
  if (const auto move = back ? moved : session_.notes().moved;
      move && moved != session_.notes().moved)
    selection_.showBoxAt(back ? move->first : move->second);
  watched_.arrive();
}

void History::undo() {
  notices_.dropNews();
  selection_.rememberForRedo();
  if (session_.canUndo()) travel(&Session::undo);
}

void History::redo() {
  if (!session_.canRedo()) return;
  travel(&Session::redo);
  selection_.floatAgain();
}

void History::seek(Moment target) {
  if (target == pacer_.shown() && !pacer_.moving()) return;
  editor_.keepBuilding();
  pacer_.seek(target);
  watched_.arrive();
}

void History::stepThroughMoves(int moves) {
  const auto [at, into] = pacer_.shown();
  seek({{at.move + (moves < 0 && (at.part > 0 || into > 0) ? 0 : moves), 0}});
}

void History::open(Level level, std::string source) {
  watched_.open(watched_.newWork(), std::move(level), std::move(source));
  judge_.forget();
}

void History::openMade(Level level, std::string source) {
  level.bookmark = {level.moves, {}, {}, {.paused = true}};
  open(std::move(level), std::move(source));
  watched_.note(&Notes::made, true);
}

void History::replay(const std::vector<Move>& solution) {
  open(withMovesQueued(session_.level(), solution), session_.source());
}

}  // namespace scree
