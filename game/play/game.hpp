// Between the frames and the engine. Commands run in order on a worker. A frame waits a few
// milliseconds for them, which is enough for most, and otherwise goes on with the last report.
#pragma once

#include <deque>

#include "game/play/open_world.hpp"

namespace scree {

/// Of the problems that the next file opened or saved puts an end to.
inline constexpr const char* fileTopic = "files";

class Game {
 public:
  /// It runs on a worker, so it must own all it uses.
  using Command = std::function<void(Playthrough&)>;

  /// Reading or writing. It may open a level, and otherwise leaves the world alone.
  struct FileWork {
    /// What is to follow, back among the frames.
    using Sequel = std::function<void()>;

    /// "Saving", for the progress bar and for a cancel.
    const char* doing = "";
    /// As a Command. An exception from it is told to the player.
    std::function<Sequel(Playthrough&, const Pulse&)> work;
    /// Follows a failure or a cancel.
    Sequel otherwise{};
    /// It writes what the player asked to keep, so only its own cancel stops it; quitting does not.
    bool keepsWork = false;
  };

  struct Progress {
    const char* doing;
    double seconds;
    /// From 0 to 1, if that is known.
    std::optional<float> done;
  };

  explicit Game(Notices& notices);

  /// Is told of each new state, with the one before it.
  std::function<void(const WorldState& before)> onChange;

  /// With many grains on the move, the next tick is worked out while this one is drawn. Then the
  /// session is seldom idle.
  bool mayRunAhead = true;

  // These only queue. Nothing that a panel is reading changes before catchUp() or tick().
  void post(Command command);
  /// For a command that names places in the world now shown. It is dropped if that has gone by
  /// then.
  void postAimed(Command command);
  void post(FileWork work);
  /// Of several seeks that wait, only the last is made.
  void seek(Moment target);
  void seek(Position target) { seek(Moment{target}); }
  void step();
  void changeSpeed(int steps) { speedStep_ = std::clamp(speedStep_ + steps, -3, 8); }

  /// Runs the queue for what is left of this frame's patience.
  void catchUp();
  /// Once a frame: lets `seconds` of play pass, and brings the stage up to date.
  void tick(double seconds);
  /// Calls off the command under way, and any long ones that wait behind it.
  void cancel();
  /// For a command that leaves this world or this moment: it calls off long play that is in its
  /// way, and nothing behind that.
  void interrupt();
  /// Runs the queue to its end, however long that takes.
  void finish();
  /// As finish(), but calls off whatever is not done in a moment. No more may be asked after it.
  void stop();

  bool working() const { return running_ || !queue_.empty(); }
  /// A level may be about to open. Input is best left waiting, since it is meant for that one.
  bool opensSoon() const { return running_ && !running_->command && !saving() && !progress(); }
  bool saving() const { return running_ && running_->file.keepsWork; }
  /// Once a command has taken long enough to be noticed.
  std::optional<Progress> progress() const;
  /// Whether frames are needed even with no input.
  bool busy() const;
  double speed() const { return std::ldexp(1.0, speedStep_); }

  const WorldState& state() const { return state_; }
  OpenWorld& world() { return *world_; }
  const OpenWorld& world() const { return *world_; }
  const Stage& stage() const { return world_->stage(); }
  /// Null while a command is under way.
  const Session* idleSession() const { return running_ ? nullptr : &playthrough_->session(); }
  /// The world that an act would meet: in a puzzle the engine's, if that is at hand.
  const Grid& gridToActOn() const {
    return running_ || !state_.attempt ? stage().resting : idleSession()->grid();
  }
  void preview(const std::optional<Move>& aimed) {
    world_->previewer.update(running_ ? nullptr : playthrough_.get(), aimed);
  }

 private:
  struct Task {
    Command command{};
    FileWork file{};
    bool isSeek = false;
    /// It only plays moves that have been reported, so nothing is lost if it never ends.
    bool isPassive = false;
    /// It starts, so that its move is kept, but ends at its first pulse.
    bool doomed = false;
  };

  struct Outcome {
    Playthrough::Report report;
    /// Set if the level is another.
    std::shared_ptr<OpenWorld> world;
    FileWork::Sequel sequel;
    bool cancelled = false;
  };

  static Outcome perform(const Task& task, Playthrough& playthrough, const Pulse& pulse);
  void runQueue(double seconds);
  double patienceForAFrame() const;
  void start();
  void collect();
  void adopt(std::shared_ptr<OpenWorld> world, const WorldState& state);
  void doomTheQueue();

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
  double patience_ = 0;
  /// Playback that has passed while the worker was busy.
  double unplayed_ = 0;
  int speedStep_ = 0;
};

}  // namespace scree
