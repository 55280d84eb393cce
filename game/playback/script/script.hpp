// Shows what the engine did to the solids where things react, step by step.
//
// A reaction changes the world in the middle of a motion, so the order matters, and a net flux is
// not enough. But the engine's one order is not needed either: a step waits only for the earlier
// steps that touch its cells, and for its liquid. All others go on at the same time.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "game/playback/liquids/crossing_sums.hpp"
#include "game/playback/motion/bobbing.hpp"
#include "game/playback/motion/tumble_film.hpp"
#include "game/playback/script/steps.hpp"

namespace scree {

/// A step's serial number, doubled; plus one if it is done with the cell as soon as it has begun.
using Claim = std::uint32_t;

/// A cell that a step needs, and the last step before it to touch that cell.
struct Wait {
  Index at = 0;
  Claim claim = 0;
};

struct ScriptStep {
  StepKind kind;
  std::vector<Wait> toBegin;
  /// For a grain: its last cell, the one under that, and the drop that last went through it.
  std::array<Wait, 3> toLand{};
};

struct HeldCrossing {
  int column = 0;
  Crossing crossing;
  Claim claim = 0;
};

/// A step, and how far it has come.
struct CuedStep {
  enum class Stage : std::uint8_t { Waiting, Begun, Done };

  std::shared_ptr<const ScriptStep> step;
  /// When it was added, by the script's clock.
  float added = 0;
  Stage stage = Stage::Waiting;
  /// It follows from a pour, and so must keep up with that; and it is the poured grain itself.
  bool poured = false;
  bool atTheSource = false;
  /// What it was last found to wait for. Most steps are looked at no further in a tick.
  Claim awaits = 0;
  /// How many of `toBegin` are past; and then how many needs are met, or corners turned.
  std::uint32_t waitsPast = 0;
  std::uint32_t progress = 0;
  /// Seconds for which only the picture has held it up.
  float ready = 0;
  /// What it has of the liquid that it needs next.
  float gathered = 0;
  /// Where its grain is; or where a reaction is to be seen, if not in its own cell.
  Index at = 0;
  MovingGrain grain{};
  /// Where that grain is drawn, or 0 if it is not.
  Index shown = 0;
  /// Its grain has entered the liquid that takes it, and is seen no more. This holds for that
  /// reaction too.
  bool taken = false;
  /// Its liquid had not come when it last looked.
  bool thirsty = false;
  /// For a tumble under way, its film and the frames played; for a floating piece, the seconds.
  std::shared_ptr<const TumbleFilm> film;
  float clock = 0;
  /// Liquid that went through its cells after it, and so is due only then.
  std::vector<HeldCrossing> opens;
};

struct ScriptState {
  std::deque<CuedStep> steps;
  /// The serial number of the first of them.
  std::uint32_t first = 1;
  float clock = 0;
  float longestWait = 0;
  /// Whether liquid stands as a tower on a settling's next reactions, and how many rounds a tick
  /// has for the sake of that.
  bool underATower = false;
  float haste = 1;
  /// Seconds since the first step, or the liquid that it needs, last came further; and how near
  /// that has been.
  float stuck = 0;
  float nearest = 0;
  /// Fuel that has come to rest in what will light it.
  std::vector<Index> kindled;

  /// Whether a tumble has pieces or grains out of the grid.
  bool tumbles() const {
    return std::ranges::any_of(steps, [](const CuedStep& cued) { return cued.film != nullptr; });
  }
};

class Script {
 public:
  Script(PictureState& picture, Sand& sand, Bodies& bodies, Bobbing& bobbing, Liquids& liquids,
         Fires& fires);

  const ScriptState& state() const { return state_; }
  bool idle() const { return state_.steps.empty(); }
  /// The serial number that the next step will have.
  std::uint32_t end() const {
    return state_.first + static_cast<std::uint32_t>(state_.steps.size());
  }
  /// The picture's moving grains must be those that went with `state`.
  void replace(ScriptState state = {});
  /// Adds steps and the runs of drops between them, in the engine's order. The parts of those runs
  /// that need not wait for any step go to `sums`.
  void add(std::vector<StepKind> steps, std::span<const DropRun> runs, CrossingSums& sums,
           bool poured);
  /// The speeds of what was moving when the world was caught, by cell, for the next add().
  std::unordered_map<Index, float> speeds;

  /// Takes its grains out of the picture, so that other things can move. tick() puts them back.
  void lift();
  /// Returns whether any step came further. Nothing changes in the `busy` columns, where motion
  /// from before the script has yet to end.
  bool tick(float seconds, std::pair<Column, Column> busy);
  /// Lets the first step go on all the same, and those after it that have been held up for
  /// `seconds`.
  void insist(float seconds);
  /// Whether any step that is left does not follow from a pour.
  bool settling() const { return unpoured_ > 0; }
  /// Whether any pieces have yet to end a long fall.
  bool awaitsAFall() const { return !isPast(lastFall_); }
  /// How many poured grains have yet to leave their sources.
  Count backlog() const { return backlog_; }
  /// How much that is poured now would have to wait for: the grains that are piling up on what has
  /// yet to make way for them, and the cells of liquid that have yet to harden.
  Count heldUp() const { return heldUp_; }
  /// For how many seconds its oldest step has been due.
  float lag() const { return idle() ? 0 : state_.clock - state_.steps.front().added; }
  /// For how many seconds the picture has held up any one step, and that fades slowly.
  float longestWait() const { return state_.longestWait; }
  float stuck() const { return state_.stuck; }
  /// Whether liquid has been standing as a tower until a settling's steps are done.
  bool holdsUpATower() const { return state_.underATower && state_.haste > 8; }
  /// The cells that have had to change with no visible cause, since this was last asked.
  Count takeUncaused() { return std::exchange(uncaused_, 0); }

  /// Drops the steps that a gesture has reached. Their grains go on by the picture's own laws, from
  /// where they are or from `waiting`. Returns cells that may now be loose.
  std::vector<Span> release(std::deque<QueuedGrain>& waiting);
  void show(Air& air) const;

 private:
  /// How much a step that is held up may leave out.
  enum class Urgency : bool { Patient, Insisting };

  // script.cpp
  const CuedStep* stepOf(Claim claim) const;
  bool isPast(Claim claim) const;
  bool isPast(Wait wait) const { return isPast(wait.claim) && !picture_.pinned(wait.at); }
  bool isBusy(Index at) const {
    const Column column = picture_.grid.pointOf(at).column;
    return column >= busy_.first && column <= busy_.second;
  }
  bool mayBegin(CuedStep& cued) const;
  bool advance(std::size_t number, float seconds, Urgency urgency);
  bool hurry(float seconds);
  void expectHardening(const StepKind& step, bool expected);
  void count();
  void watchTheFirst(float seconds, bool further);

  // script_waits.cpp
  void findWaits(ScriptStep& step) const;
  void claimCells(const StepKind& step, std::uint32_t serial);
  void claimWay(const StepKind& step, std::span<const DropRun> runs);
  void holdOrAdd(const DropRun& run, CrossingSums& sums);
  void openWays(CuedStep& cued);

  // script_grains.cpp
  bool mayLeave(const CuedStep& cued, const GrainStep& step) const;
  bool leave(CuedStep& cued, const GrainStep& step, Urgency urgency);
  bool travel(std::size_t number, const GrainStep& step, float seconds, Urgency urgency);
  bool land(CuedStep& cued, const GrainStep& step, Urgency urgency);
  void pay(const Need& owed);
  bool hasRoom(Index at, bool free) const {
    return picture_.open(at) && picture_.freeAt(at) == free;
  }
  Index downTheHeap(Index at, bool free) const;
  Index roomFor(const CuedStep& cued, std::size_t mostLooks);
  void placeGrains();

  // script_changes.cpp
  bool drop(std::size_t number, const PieceStep& step, Urgency urgency);
  bool isSoonToUse(Point top, Cell liquid, float depth) const;
  void gatherAhead();
  bool gather(CuedStep& cued, const ReactionStep& step, Urgency urgency);
  float secondsToBurn(std::size_t number, const ReactionStep& fire) const;
  bool react(std::size_t number, const ReactionStep& step, Urgency urgency);
  void change(const CuedStep& cued, const ReactionStep& step);

  // script_weight.cpp
  void write(const TumbleRecord::Write& change);
  bool tumble(CuedStep& cued, const TumbleStep& step, float seconds);
  void findTurning();
  CellContents turningAt(Point cell) const;
  void suspend(const CuedStep& cued);
  Index roomBeside(Point cell) const;
  float rowsPastItsLevel(const FloatStep& step) const;
  bool handOver(std::size_t number, const FluxStep& step);
  bool drift(CuedStep& cued, const FloatStep& step, float seconds, Urgency urgency);

  PictureState& picture_;
  Sand& sand_;
  Bodies& bodies_;
  Bobbing& bobbing_;
  Liquids& liquids_;
  Fires& fires_;
  ScriptState state_;
  /// The last step to touch each cell. Empty until there is one.
  ZeroedBuffer<Claim> claims_;
  /// The last reaction whose drop went through each cell. No solid may come there before it.
  ZeroedBuffer<Claim> passages_;
  /// By height: the first and the last cell that has been claimed.
  std::vector<Span> claimedInRow_;
  /// The places in the list of the grains that are on their way.
  std::vector<std::size_t> travelling_;
  /// Those of the tumbles under way, and where their pieces are.
  std::vector<std::size_t> tumbling_;
  std::vector<std::pair<std::shared_ptr<const TumbleFilm>, std::vector<TumbleFilm::Piece>>>
      turning_;
  Claim lastFall_ = 0;
  /// The steps whose pieces are still falling, sorted.
  std::vector<std::uint32_t> falling_;
  /// By column: the cells, from the first to the second, that grains are stacked in.
  std::vector<std::pair<Index, Index>> stacks_;
  std::pair<Column, Column> busy_;
  bool placed_ = false;
  Count unpoured_ = 0;
  Count backlog_ = 0;
  Count heldUp_ = 0;
  Count uncaused_ = 0;
};

}  // namespace scree
