// Between the frames and the engine. Commands run in order on a worker. A frame waits a few
// milliseconds for them, which is enough for most, and otherwise goes on with the last report.
#pragma once

#include <cmath>
#include <deque>

#include "game/play/frames/open_world.hpp"

namespace scree {

class Playthrough;

/// The topic of notices about files. The next file that is opened or saved clears them.
inline constexpr const char* fileTopic = "files";

/// Reading or writing, on the worker. It may open a level, and otherwise leaves the world alone.
struct FileWork {
  /// "Saving", for the progress bar and for a cancel.
  const char* doing = "";
  /// It must own all it uses. An exception from it is told to the player.
  std::function<FollowUp(Playthrough&, const Pulse&)> work;
  /// Follows a failure or a cancel.
  FollowUp otherwise{};
  /// It writes what the player asked to keep, so only its own cancel stops it; quitting does not.
  bool keepsWork = false;
};

class Game {
 public:
  /// It runs on a worker, so it must own all it uses.
  using Command = std::function<void(Playthrough&)>;

  explicit Game(Notices& notices);

  /// Is told of each new state, with the one before it.
  std::function<void(const WorldState& before)> onChange;
  /// Is told of the reactions in each report of the picture, by their places in state()'s table.
  /// The stage has them too, but only until it is next brought up to date.
  std::function<void(std::span<const std::size_t>)> onReactions;
  /// If set, the worker calls it at each pulse of the commands that start from here on.
  Pulse onPulse;

  /// With many grains on the move, the next tick is worked out while this one is drawn. Then the
  /// session is seldom idle.
  bool mayRunAhead = true;

  // These only queue. Nothing that a panel is reading changes before catchUp() or tick().
  void post(Command command);
  /// For a command that names places in the world now shown. Another level opening drops it.
  void postAimed(Command command);
  /// It first ends any stroke and lands any sticks, so that a file holds them.
  void post(FileWork work);
  /// Ends any stroke and lands any sticks, as a command of its own, so that they are reported.
  void finishGesture();
  /// Of several seeks that wait, only the last is made.
  void seek(Moment target);
  void seek(Position target) { seek(Moment{target}); }
  void step();
  void changeSpeed(int steps) { speedStep_ = std::clamp(speedStep_ + steps, -3, 8); }

  /// Runs the queue for as long as this frame may still wait.
  void catchUp();
  /// Once a frame: lets `seconds` of play pass, and brings the stage up to date.
  void tick(double seconds);
  /// Cancels the command under way, and any long ones that wait behind it.
  void cancel();
  /// Cancels only a long command that is under way, and says nothing. It comes before a command
  /// that goes to another level or moment, and so has no use for the result.
  void interrupt();
  /// Runs the queue to its end, however long that takes.
  void finish();
  /// As finish(), but cancels whatever is not done in a moment. No more may be asked after it.
  void stop();

  bool working() const { return running_ || !queue_.empty(); }
  /// A level may be about to open. Input is best left waiting, since it is meant for that one.
  bool opensSoon() const { return running_ && !running_->command && !saving() && !progress(); }
  bool saving() const { return running_ && running_->file.keepsWork; }
  /// Once a command has taken long enough to be noticed.
  std::optional<WorkProgress> progress() const;
  /// Whether frames are needed even with no input.
  bool busy() const;
  double speed() const { return std::ldexp(1.0, speedStep_); }

  const WorldState& state() const { return state_; }
  OpenWorld& world() { return *world_; }
  const OpenWorld& world() const { return *world_; }
  const Stage& stage() const { return world_->stage(); }
  /// Null while a command is under way.
  const Session* idleSession() const;
  /// What a move would meet: the picture; or in a puzzle the engine's world, if it is idle.
  const Grid& gridToActOn() const {
    return running_ || !state_.attempt ? stage().resting : idleSession()->grid();
  }
  void preview(const std::optional<Move>& aimed);
  /// Before tick(): keeps the live ending up with `intent`, or with none switches it off.
  void foretell(const std::optional<Intent>& intent);

 private:
  struct Task {
    Command command{};
    FileWork file{};
    bool isSeek = false;
    /// It only plays moves that have been reported, so nothing is lost if it never ends.
    bool isPassive = false;
    /// It still starts, so that its move is recorded, but it ends at its first pulse.
    bool cancelled = false;
  };

  struct Outcome;

  static Outcome perform(const Task& task, Playthrough& playthrough, const Pulse& pulse);
  void runQueue(double seconds);
  double waitBudgetOfAFrame() const;
  void start();
  void collect();
  void adopt(std::shared_ptr<OpenWorld> world, const WorldState& state);
  void cancelTheQueue();

  Notices& notices_;
  /// Shared with the worker, which has it to itself while `running_`.
  std::shared_ptr<Playthrough> playthrough_;
  WorldState state_;
  std::shared_ptr<OpenWorld> world_;
  std::deque<Task> queue_;
  std::optional<Task> running_;
  Job<Outcome> job_;
  Stopwatch runningFor_;
  bool cancelling_ = false;
  bool interrupting_ = false;
  double waitBudget_ = 0;
  /// Playback that has passed while the worker was busy.
  double unplayed_ = 0;
  int speedStep_ = 0;
};

}  // namespace scree
