#include "game/play/worker/watched_session.hpp"

#include "engine/world/census.hpp"
#include "engine/world/drawing.hpp"
#include "game/play/worker/building.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/work/job.hpp"

namespace scree {

WatchedSession::WatchedSession()
    : pulse([this] {
        const Position at = session.position();
        const bool underWay = at > Position{0, 0} && at < session.end() && state.timeline;
        progress = underWay ? static_cast<float>(state.timeline->placeOf(at)) : -1;
        (outerPulse_ != nullptr ? *outerPulse_ : steadyPulse)();
      }),
      session(Level{}),
      pacer(std::make_unique<Pacer>(session, pulse)) {}

WatchedSession::~WatchedSession() = default;

void WatchedSession::runUnder(const Pulse& outer, const std::function<void()>& work) {
  const Pulse* const before = std::exchange(outerPulse_, &outer);
  try {
    work();
  } catch (...) {
    outerPulse_ = before;
    throw;
  }
  outerPulse_ = before;
}

bool WatchedSession::atRest() const {
  return isDrawnOn() ? pacer->finished() : !pacer->moving() && session.position().part == 0;
}

detail::MaterialSet WatchedSession::materialsPlayed() const {
  detail::MaterialSet set = session.timeline().simulation().ledger().materials;
  // The ledger is blank until something is played.
  if (set.none()) set = detail::materialsIn(session.grid());
  const Position reached = std::max(session.reached(), Position{0, 0});
  const auto begun = static_cast<std::size_t>(reached.move + (reached.part > 0 ? 1 : 0));
  set |= detail::materialsIn(std::span(session.moves()).first(begun));
  session.grid().materials().addProducts(set);
  return set;
}

detail::MaterialSet WatchedSession::materialsNamed() const {
  return detail::materialsIn(session.moves()) | detail::materialsIn(session.level().moves);
}

bool WatchedSession::mayBuild() {
  const bool may = !isPuzzle() || editing();
  if (!may) notices.tell("Building is off during a puzzle");
  return may;
}

void WatchedSession::notePicture(std::optional<Instant> instant) {
  if (!instant) return note(&Notes::scene, 0);
  const std::size_t depth = session.gestures();
  pictures_.resize(std::max(pictures_.size(), depth + 1));
  pictures_[depth] = std::move(*instant);
  note(&Notes::scene, static_cast<Count>(depth) + 1);
}

bool WatchedSession::showNotedPicture(const SavedView& otherwise) {
  const auto scene = static_cast<std::size_t>(session.notes().scene);
  notePicture({});
  scene > 0 ? pacer->returnTo(pictures_.at(scene - 1)) : pacer->restore(otherwise);
  return scene > 0;
}

RestorePoint WatchedSession::restorePoint() {
  return {session.gestures(), session.revision(), pacer->instant(), play.clock()};
}

void WatchedSession::goBackTo(const RestorePoint& earlier) {
  pacer->withdraw();
  if (session.gestures() > earlier.gestures) {
    while (session.gestures() > earlier.gestures) session.undo();
    session.dropUndone();
    notePicture({});
  }
  pacer->returnTo(earlier.instant);
}

void WatchedSession::deferPlay(Position end, double rate) {
  deferred = [this, end, rate] { pacer->playNow(end, rate); };
}

void WatchedSession::playDeferred() {
  if (deferred) std::exchange(deferred, nullptr)();
}

void WatchedSession::readyToPaint() {
  if (editing() ? session.position() == Position{} : !pacer->world().free()) pacer->settleEngine();
  pacer->world().mendAtOnce();
}

void WatchedSession::arrive() { play.on(pacer->finished() ? PlayEvent::Play : PlayEvent::Jump); }

void WatchedSession::waitAtTheBoard() {
  const std::vector<Move>& opening = session.level().moves;
  const Paint drawing = drawingIn(session.moves(), opening).value_or(Paint{});
  session.unplay({static_cast<Count>(placeOfDrawing(opening)), std::ssize(drawing.shapes)});
  pacer->jump();
  arrive();
}

void WatchedSession::noteCutShort() {
  const bool onlyWentOn = state.moves && state.level == session.parts() &&
                          *state.moves == session.moves() && state.position < session.position();
  if (!onlyWentOn || !pacer->pouring()) return;
  if (!state.beforeUnfinishedSkip) state.beforeUnfinishedSkip = std::make_shared<SavePoint>(state);
  cutShortAt_ = {session.position(), session.revision()};
}

void WatchedSession::forgetCutShortIfLeft() {
  if (cutShortAt_ != std::pair(session.position(), session.revision()))
    state.beforeUnfinishedSkip.reset();
}

void WatchedSession::open(Count work, Level level, std::string source) {
  const SavedView view = level.bookmark ? level.bookmark->view : SavedView{};
  const Notes notes = takeUpBuilding(level, work);
  if (state.opened) {
    session.open(std::move(level), std::move(source), notes);
  } else {
    session = Session(std::move(level), std::move(source), pulse, notes);
  }
  marked.reset();
  state.selection.reset();
  play.on(PlayEvent::Open);
  // The level is open by now, so showing it cannot be cancelled.
  runUnder(steadyPulse, [this] { pacer->jump(); });
  notices.dropNews();
  state.opened = true;
  state.resumed = false;
  deferred = [this, view] {
    state.resumed = true;
    session.resume();
    // With a drawing, a level that opens at its start is a replay.
    if (isDrawnOn() && session.position() == Position{} && session.moves() == session.level().moves)
      return waitAtTheBoard();
    pacer->restore(view);
    session.position() > Position{} ? arrive() : play.on(PlayEvent::Play);
    if (view.paused) play.on(PlayEvent::Pause);
  };
}

}  // namespace scree
