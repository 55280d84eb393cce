#include "game/play/worker/history.hpp"

#include "engine/session/foresight.hpp"
#include "game/play/worker/building.hpp"
#include "game/play/worker/skip_notices.hpp"
#include "game/playback/seeking/replay.hpp"
#include "game/work/job.hpp"

namespace scree {
namespace {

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
  const SkipNotice notice(session_);
  const Stopwatch watch;
  watched_.undoably(pacer_.instant(), [&] { session_.skip(pacer_.shown().position); });
  notices_.tell(notice.atTheEnd(watch.seconds()), Notice::Kind::Skip);
  ++watched_.state.skips;
  watched_.state.skippedTo = whereTheLastRockLies(session_);
  pacer_.jump();
  watched_.arrive();
}

void History::skipAhead(std::chrono::seconds time) {
  const SkipNotice notice(session_);
  watched_.undoably(pacer_.instant(), [&] {
    session_.skip(pacer_.shown().position, session_.position());
    pacer_.skipAhead(static_cast<double>(time.count()));
  });
  notices_.tell(notice.ahead(time, pacer_.finished()), Notice::Kind::Skip);
  if (pacer_.finished()) watched_.arrive();
}

void History::restart() {
  if (watched_.editing() && watched_.isPuzzle())
    return notices_.tell("This is the puzzle's start already");
  if (watched_.isDrawnOn()) return watched_.waitAtTheBoard();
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
