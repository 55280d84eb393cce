// The session as a player handles it: playing, pausing, acting, editing and travelling in time.
// Any call may run long, so Game makes them all on a worker.
#pragma once

#include <atomic>

#include "game/play/attempt.hpp"
#include "game/play/clipping.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/work/notices.hpp"

namespace scree {

class Playthrough {
 public:
  /// What a command leaves for the frames.
  struct Report {
    WorldState state;
    StageUpdate update;
    Notices notices;
  };

  Playthrough();
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;

  /// Runs `command`, under which the calls below beat `pulse`. If that throws Cancelled, or memory
  /// runs out, play pauses where it has got to. Any other failure is told, and the world goes back
  /// to how it was. Returns whether the command was cancelled.
  bool run(const std::function<void(Playthrough&)>& command, const Pulse& pulse);
  /// As run(), for a command that either opens a level or leaves the world alone. It throws.
  void runAside(const std::function<void(Playthrough&)>& command, const Pulse& pulse);
  Report report();
  /// How far along the timeline long work has come, or less than 0. Any thread may ask.
  float progress() const { return progress_; }

  void advance(double seconds);
  void step(double seconds);
  void setPaused(bool paused);
  void togglePause() { setPaused(!paused_ && !editing()); }

  /// Takes a turn: plays a move at the playhead, on the world as it will be at rest, if a puzzle
  /// allows it.
  void act(const Move& move, Gesture gesture = Gesture::New);
  /// Puts a pour at the playhead, to play at the queue's own pace.
  void queue(const Pour& pour);

  // These act on the world as it is shown; but in a puzzle they take turns.
  /// The stick flies, and strikes what is in its way when it gets there.
  void throwStick(const Stick& stick, Gesture gesture = Gesture::New);
  /// Begins a stroke, or goes on with the one under way.
  void draw(const Brush& brush, std::span<const Point> points);
  /// As draw(), for a brush that pours: `rocks` are those that are due now.
  void pour(const Brush& brush, Point at, const Pour& rocks, Gesture gesture);
  void endStroke();
  /// Puts the world back as it was when the stroke began.
  void cancelStroke();
  void paint(const Shape& shape, Walls walls = Walls::Spared);
  void changeTaps(const std::function<void(Taps&)>& change, Gesture gesture = Gesture::New);
  /// Ends the stroke and lands the sticks, so that the session holds all that the player has done.
  void finishHandiwork();

  /// Notes how things stand, for takeBack() to call off all that is done from here on.
  void mark() { marked_ = milestone(); }
  void takeBack();

  // A selection floats from when it is lifted until it is put down, or anything else is done. The
  // world waits meanwhile, and holds the cells where they would land, as one gesture.
  // These lift `area`, unless some cells float already.
  void lift(const Rect& area);
  void moveSelection(const Rect& area, int right, int up);
  void turnSelection(const Rect& area, Turn turn);
  void eraseSelection(const Rect& area);
  void putDown();
  /// The cells that float, or else all that is shown in `area`.
  Grid selectedCells(const Rect& area);

  /// Drops a rock from above `cell`, and reports what that did to its column's stack.
  void dropOneRock(Point cell);

  void turnOver();
  void clear();
  void skip();
  void restart();
  void undo();
  void redo();
  void seek(Position target) { scrub({target}); }
  void scrub(Moment target);
  void takeKeyframes(const Keyframes& keyframes) { pacer_->take(keyframes); }
  void stepThroughMoves(int moves);

  /// Shows the level's start. Going to where a saved one was left is owed.
  void open(Level level, std::string source = {});
  /// As open(), for a world that no file holds. It waits, paused, and is kept as the player's work.
  void openMade(Level level, std::string source);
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
  /// The picture, if it is in mid-motion and no hand is in it.
  std::shared_ptr<const Keyframe> keyframeInMotion();
  /// As of the last report.
  const WorldState& state() const { return state_; }

 private:
  /// What it takes to come back to how things stood.
  struct Milestone {
    std::size_t gestures = 0;
    Count revision = 0;
    Instant instant{};
    bool paused = false;
    bool pausedByChoice = false;
  };

  struct Floating {
    Rect origin;
    /// Twice the middle that it turns about, so that four turns bring it back.
    Point twiceTheMiddle;
    /// Before it was lifted. The still is held so that its picture stays.
    Milestone before;
    std::shared_ptr<const Keyframe> picture;
    /// After it was last placed.
    Count revision = 0;
    Moment shown{};
    std::shared_ptr<const SelectionState> placed{};
  };

  Milestone milestone();
  void goBackTo(const Milestone& earlier);
  void recover(std::size_t gestures, const std::string& cause);
  bool showTheSceneNoted(const SavedView& otherwise);
  void placeSelection(Floating floating, std::shared_ptr<const Grid> cells, const Rect& place);
  void followSelection();
  void stopFloating();
  void floatAgain();
  void readyToPaint();
  void noteOwnMove(Position end);
  void checkSolution();
  bool editing() const { return session_.notes().editing; }
  void noteBuilding(Position painted);
  void noteEditing(bool editing);
  void showThePuzzlesStart();
  void startThePuzzleAsShown();
  void keepBuilding();
  void openAs(Count work, Level level, std::string source);
  void resume(const SavedView& view);
  void owePlay(Position end, double rate = 0);
  void payWhatIsOwed();
  void arrive();
  void travel(void (Session::*go)());
  void noteScene(std::optional<Instant> instant);
  /// Makes `change` to the session, so that undoing it returns to the picture of this instant.
  template <class Change>
  void undoably(const Instant& instant, Change change) {
    noteScene(instant);
    change();
    noteScene({});
  }
  bool takesTurns() const;
  void unpauseToAct();
  void strike(const Throw& thrown);
  void commitHand(Gesture gesture);
  void edit(const Shape& shape, Walls walls = Walls::Spared, Gesture gesture = Gesture::New);
  bool mayBuild();
  /// Whether the level, as it is, starts with the world that edit mode shows.
  bool startsAsShown() const;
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

  std::optional<Floating> floating_;
  /// What floated when it was undone, for redo to take up again.
  std::optional<Floating> undoneFloating_;
  std::optional<Milestone> marked_;
  /// How many gestures there were before the command under way, or the one that owes it.
  std::size_t gesturesBefore_ = 0;
  /// What a change in edit mode may have made false.
  enum class Doubt : std::uint8_t { Nothing, Solution, ParToo } doubt_ = Doubt::Nothing;

  std::function<void()> owed_;
  bool opened_ = false;
  bool resumed_ = true;
  bool paused_ = false;
  /// Paused by the player, and not by a jump through time. Then a brush leaves it paused.
  bool pausedByChoice_ = false;
  bool judged_ = false;
  Count works_ = 0;
  /// The session's revision after the last stick of the volley under way.
  Count volleyRevision_ = -1;
  Count skips_ = 0;
  Count lessonRevision_ = -1;
  std::optional<Point> skippedTo_;
  /// The field last revised, and the session's revision after that.
  std::pair<unsigned, Count> typing_;
};

}  // namespace scree
