#include "game/play/worker/playthrough.hpp"

#include "game/play/worker/clipping.hpp"
#include "game/play/worker/skip_notices.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/work/job.hpp"

namespace scree {

void Playthrough::runAside(const std::function<void()>& work, const Pulse& pulse) {
  watched_.progress = -1;
  watched_.runUnder(pulse, work);
}

bool Playthrough::run(const std::function<void(Playthrough&)>& command, const Pulse& pulse) {
  if (!watched_.deferred) gesturesBefore_ = session().gestures();
  const auto work = [&] {
    command(*this);
    if (watched_.deferred) return;
    editor_.checkSolution();
    selection_.dropIfDisturbed();
    judge_.follow();
    judge_.recordSolution();
  };
  // Recovery calls the pulse, which a browser does not allow in a catch block.
  bool cancelled = false;
  std::optional<std::string> failure;
  try {
    runAside(work, pulse);
    return false;
  } catch (const Cancelled&) {
    cancelled = true;
    notices().tell("Cancelled, and paused here");
  } catch (const NoEndInSight& stop) {
    notices().tell(describeStop(stop));
  } catch (const std::bad_alloc&) {
    notices().fail(outOfMemory);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  selection_.drop();
  failure ? rollBack(*failure) : stopShort(cancelled);
  return cancelled;
}

/// Keeps what has been done, and shows the session where it has got to.
void Playthrough::stopShort(bool cancelled) {
  watched_.noteCutShort();
  watched_.play.on(PlayEvent::Interrupt);
  if (cancelled && watched_.pacer->hand() != nullptr) {
    live_.endStroke();
    watched_.deferred = nullptr;
  }
  watched_.pacer->jump();
  judge_.forgetIfBehind();
}

/// Goes back to the last report, which the failed command may have left far behind.
void Playthrough::rollBack(const std::string& cause) {
  notices().fail("That did not work, and nothing has changed: " + cause);
  watched_.deferred = nullptr;
  editor_.cancelCheck();
  Session& session = watched_.session;
  Pacer& pacer = *watched_.pacer;
  const bool changed = session.gestures() != gesturesBefore_;
  try {
    if (changed || session.position() != state().position || pacer.hand() != nullptr) {
      pacer.withdraw();
      while (session.gestures() < gesturesBefore_) session.redo();
      if (session.gestures() > gesturesBefore_) {
        while (session.gestures() > gesturesBefore_) session.undo();
        session.dropUndone();
      }
      if (!changed) session.seek(state().position);
      watched_.showNotedPicture(session.position() == state().position ? state().view
                                                                       : SavedView{});
    }
    judge_.follow();
  } catch (const std::exception&) {
    judge_.forget();
  }
  // If the clock ran on, what failed in the course of play would fail again in every frame.
  watched_.play.on(pacer.finished() ? PlayEvent::Play : PlayEvent::Interrupt);
}

PlayReport Playthrough::report() {
  const bool underWay = watched_.pacer->hand() != nullptr || !watched_.pacer->throws().empty();
  watched_.play.on(underWay ? PlayEvent::BeginStrokeOrSticks : PlayEvent::EndStrokeOrSticks);
  return reporter_.report();
}

void Playthrough::advance(double seconds) {
  if (!watched_.running()) return;
  if (const std::optional<Throw> arrived = watched_.pacer->advance(seconds)) live_.strike(*arrived);
}

void Playthrough::step(double seconds) {
  editor_.setEditing(false);
  watched_.play.on(PlayEvent::Pause);
  if (const std::optional<Throw> arrived = watched_.pacer->advance(seconds, Pacer::Haste::Patient))
    live_.strike(*arrived);
  watched_.play.on(PlayEvent::Pause);
}

void Playthrough::setPaused(bool paused) {
  if (!paused) editor_.setEditing(false);
  watched_.play.on(paused ? PlayEvent::Pause : PlayEvent::Play);
}

/// If not, it tells the player why.
bool Playthrough::readyToSkip() {
  editor_.setEditing(false);
  if (watched_.pacer->finished()) notices().tell("Nothing to skip: the world is at rest");
  return !watched_.pacer->finished();
}

void Playthrough::skip() {
  if (readyToSkip()) history().skip();
}

void Playthrough::skipAhead(std::chrono::seconds time) {
  if (readyToSkip()) history().skipAhead(time);
}

void Playthrough::stamp(const Grid& cells, Point corner) {
  const Size size = session().grid().size();
  if (blockOf(cells, corner, {}, size).runs.empty() || !watched_.mayBuild()) return;
  Editor& builder = editor();
  const std::size_t before = session().gestures();
  const Grid own = builder.takeIn(cells);
  const bool tookIn = session().gestures() > before;
  live_.paint(Cells::of(blockOf(own, corner, {}, size)));
  if (tookIn && session().gestures() == before + 2) watched_.session.joinLastGestures();
}

std::shared_ptr<const Keyframe> Playthrough::keyframeInMotion() {
  LiveWorld& world = watched_.pacer->world();
  return world.moving() && !world.free() && !watched_.isPuzzle() ? world.keyframe() : nullptr;
}

Region Playthrough::reachOf(const Move& act) {
  LiveWorld& world = watched_.pacer->world();
  Region reached;
  Reach reach(world, reached);
  if (const auto* const stick = std::get_if<Stick>(&act)) {
    reach.take(*stick, impactIn(world, *stick, stopOf(*stick, world.picture)));
  } else {
    reach.take(std::get<Blast>(std::get<Paint>(act).shapes.front()));
  }
  return reached;
}

void Playthrough::takeKeyframes(const Keyframes& keyframes) { watched_.pacer->take(keyframes); }

}  // namespace scree
