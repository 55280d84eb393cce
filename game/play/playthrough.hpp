// The session as a player handles it: playing, pausing, acting, editing and travelling in time.
// Any call may run long, so Game makes them all on a worker.
#pragma once

#include <atomic>

#include "game/play/attempt.hpp"
#include "game/playback/pacer.hpp"
#include "game/work/notices.hpp"

namespace scree {

class Playthrough {
 public:
  /// What a command leaves for the frames.
  struct Report {
    WorldState state;
    Footage footage;
    Notices notices;
  };

  Playthrough();
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;

  /// Runs `command`, under which the calls below beat `pulse`. If that throws Cancelled, or memory
  /// runs out, play pauses where it has got to. Returns whether the command was cancelled.
  bool run(const std::function<void(Playthrough&)>& command, const Pulse& pulse);
  /// As run(), for a command that either opens a level or leaves the world alone. It throws.
  void runAside(const std::function<void(Playthrough&)>& command, const Pulse& pulse);
  Report report();
  /// How far along the timeline long work has come, or less than 0. Any thread may ask.
  float progress() const { return progress_; }

  void advance(double seconds, Count rocksInTheAir);
  void step(double seconds, Count rocksInTheAir);
  void setPaused(bool paused);
  void togglePause() { setPaused(!paused_ && !editing()); }

  /// Plays a stick or a pour at the playhead, if a puzzle allows it. A pour lasts `seconds`.
  void act(const Move& move, Gesture gesture = Gesture::New, double seconds = 0);
  /// Puts a pour at the playhead, to play at the queue's own pace.
  void queue(const Pour& pour);
  void paint(const Shape& shape);
  void clear();
  void skip();
  void restart();
  void undo();
  void redo();
  void seek(Position target);
  void stepThroughMoves(int moves);

  /// Shows the level's start. Going to where a saved one was left is owed.
  void open(Level level, std::string source = {});
  /// Must come next if the report says that work is owed. A move is reported, and so autosaved,
  /// before it is played, which may take minutes; and a level is shown before it is resumed.
  void doWhatIsOwed() { std::exchange(owed_, nullptr)(); }
  void setSource(std::string source) { session_.setSource(std::move(source)); }
  /// Starts a puzzle again, with `solution` queued.
  void replay(const std::vector<Move>& solution);

  void setEditing(bool editing);
  void toggleEditing() { setEditing(!editing()); }
  /// Changes in a row to one `field`, other than 0, are one gesture.
  void revise(const std::function<void(detail::LevelText&)>& change, unsigned field = 0);
  /// A level that starts where this one stands, or a puzzle at its start; with no history.
  Level asLevel() const;

  Notices& notices() { return notices_; }
  const Session& session() const { return session_; }
  const Tiles& tiles() { return session_.tiles(); }
  /// As of the last report.
  const WorldState& state() const { return state_; }

 private:
  bool editing() const { return session_.notes().editing; }
  void noteBuilding(Position painted);
  void noteEditing(bool editing);
  void keepBuilding();
  void openAs(Count work, Level level, std::string source);
  void resume();
  void owePlay(Position end, double seconds = 0);
  void arrive();
  bool admit(const Move& move);
  void followPuzzle();
  void recordSolution();
  bool atRest() const { return !pacer_->moving() && session_.position().part == 0; }

  /// Passes each beat on to the pulse of the command under way.
  const Pulse pulse_;
  const Pulse* commandsPulse_ = nullptr;
  std::atomic<float> progress_ = -1;

  Notices notices_;
  Session session_;
  std::unique_ptr<Pacer> pacer_;
  std::unique_ptr<Attempt> attempt_;
  WorldState state_;
  Count reportedRevision_ = -1;
  /// The level whose draft goals `state_` holds.
  std::shared_ptr<const detail::LevelText> draftedText_;

  std::function<void()> owed_;
  bool opened_ = false;
  bool resumed_ = true;
  bool paused_ = false;
  bool judged_ = false;
  Count works_ = 0;
  Count skips_ = 0;
  std::optional<Point> skippedTo_;
  /// The field last revised, and the session's revision after that.
  std::pair<unsigned, Count> typing_;
};

}  // namespace scree
