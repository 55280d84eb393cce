// A session, its moving picture and the state of play, kept in step. The parts of a Playthrough
// share one, and nothing else can reach it.
#pragma once

#include <atomic>

#include "game/play/worker/play_state.hpp"
#include "game/play/worker/world_state.hpp"
#include "game/work/notices.hpp"

namespace scree {

class Pacer;

/// What it takes to come back to how things stood, with nothing left to redo.
struct RestorePoint {
  std::size_t gestures = 0;
  Count revision = 0;
  Instant instant{};
  Clock clock = Clock::Playing;
};

class WatchedSession {
 public:
  using Notes = detail::SessionNotes;

  WatchedSession();
  WatchedSession(const WatchedSession&) = delete;
  WatchedSession& operator=(const WatchedSession&) = delete;
  ~WatchedSession();

  /// Runs `work`, during which `pulse` calls `outer`.
  void runUnder(const Pulse& outer, const std::function<void()>& work);

  bool editing() const { return session.notes().editing; }
  bool isPuzzle() const { return session.level().hasGoals(); }
  /// A puzzle with ink is being played.
  bool isDrawnOn() const { return session.level().isPlayedWithInk() && !editing(); }
  bool running() const { return play.playing() && !editing(); }
  bool atRest() const;
  /// All that the world may have held, as far as it has been played.
  detail::MaterialSet materialsPlayed() const;
  /// All that its moves paint or pour, played or not.
  detail::MaterialSet materialsNamed() const;
  /// If not, it tells the player why.
  bool mayBuild();

  /// Sets one field of the session's notes.
  template <class Field>
  void note(Field Notes::*field, std::type_identity_t<Field> value) {
    Notes notes = session.notes();
    notes.*field = std::move(value);
    session.annotate(notes);
  }
  /// Makes `change` to the session, so that undoing it shows the picture of `instant` again.
  template <class Change>
  void undoably(const Instant& instant, Change change) {
    notePicture(instant);
    change();
    notePicture({});
  }
  void notePicture(std::optional<Instant> instant);
  /// After an undo or a redo: shows the picture that was noted there and returns true, or else
  /// shows `otherwise`.
  bool showNotedPicture(const SavedView& otherwise);
  RestorePoint restorePoint();
  /// It leaves the clock as it is.
  void goBackTo(const RestorePoint& earlier);

  /// Leaves the playing of a new move, which ends at `end`, to the next command. So the move is
  /// reported and autosaved first, however long it takes to play.
  void deferPlay(Position end, double rate = 0);
  void playDeferred();
  /// Starts any settling that the engine has left to do, so that paint lands on what is shown.
  void readyToPaint();
  /// Ends a jump through time: the clock waits, unless nothing is left to play.
  void arrive();

  /// In a puzzle with ink: goes to where the drawing has been made, and nothing has moved yet.
  void waitAtTheBoard();

  /// Must follow a command that has stopped short. If that was on its way through taps or a pour,
  /// the state keeps where it set out from, until the playhead or the session changes.
  void noteCutShort();
  void forgetCutShortIfLeft();

  /// Shows the level's start, and defers going to where a saved one was left. Each `work` number
  /// has an autosave of its own.
  void open(Count work, Level level, std::string source);
  Count newWork() { return ++works_; }

  /// For all long work. It notes the progress, and calls the pulse of the command under way.
  const Pulse pulse;
  std::atomic<float> progress = -1;
  Notices notices;
  Session session;
  const std::unique_ptr<Pacer> pacer;
  PlayState play;
  /// As last reported, with what the parts have written in it since.
  WorldState state;
  std::function<void()> deferred;
  /// Set by LiveActs::mark().
  std::optional<RestorePoint> marked;

 private:
  const Pulse* outerPulse_ = nullptr;
  Count works_ = 0;
  /// The playhead and the session's revision, as of noteCutShort().
  std::pair<Position, Count> cutShortAt_;
  /// The picture that was left at each depth of the undo log. `Notes::scene` counts them from 1.
  std::vector<Instant> pictures_;
};

/// Gives each part of a Playthrough short names for what they share.
class PlaythroughPart {
 protected:
  using Notes = detail::SessionNotes;

  explicit PlaythroughPart(WatchedSession& watched) : watched_(watched) {}

  WatchedSession& watched_;
  Session& session_ = watched_.session;
  Pacer& pacer_ = *watched_.pacer;
  PlayState& play_ = watched_.play;
  Notices& notices_ = watched_.notices;
};

}  // namespace scree
