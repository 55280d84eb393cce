// A list of moves, and a world that can be put at any point in it.
#pragma once

#include "engine/session/snapshots.hpp"

namespace scree {

/// If a pulse throws, the timeline is left whole, at the last position that it completed. So it
/// is after NoEndInSight, from which a further seek goes on.
class Timeline {
 public:
  /// Starts before the world has settled. The moves must be valid. `pulse` is for this call alone.
  Timeline(Grid start, std::vector<Move> moves, std::size_t memoryCap = Snapshots::defaultCap,
           const Pulse& pulse = {});

  const std::vector<Move>& moves() const { return moves_; }
  Position position() const { return position_; }
  Position end() const { return {std::ssize(moves_), 0}; }
  /// The move that `position` lies in or just before, if any.
  const Move* moveAt(Position position) const;

  /// Goes to `target`, backwards or forwards, by the shortest way.
  void seek(Position target, const Pulse& pulse = {});

  /// Plays on to `target`, telling `watcher` all that moves.
  void play(Position target, Watcher* watcher, const Pulse& pulse = {});

  void setPatience(int times) { simulation_.setPatience(times); }

  /// Puts `inserted` in place of `count` moves from `first`, and returns those. The position stays
  /// if what led to it is unchanged, and otherwise goes back to a snapshot.
  std::vector<Move> splice(Count first, Count count, std::span<const Move> inserted);

  const Simulation& simulation() const { return simulation_; }
  const Grid& grid() const { return simulation_.grid(); }
  /// The present world, for a picture or another thread.
  const Tiles& tiles(const Pulse& pulse = {}) { return mirror_.capture(grid(), pulse); }
  const Snapshots& snapshots() const { return snapshots_; }

 private:
  Count effort() const { return simulation_.effort() - effortOffset_; }
  void run(Position target, const Pulse& pulse);
  void step(Position target, Count enough);
  void takeSnapshot(const Pulse& pulse);
  void recover();
  void restore(const Snapshot& snapshot);

  Simulation simulation_;
  std::vector<Move> moves_;
  Position position_;
  TileMirror mirror_;
  Snapshots snapshots_;
  /// The snapshot last taken or restored, even if the cap has dropped it. It is never far behind,
  /// so that abandoning work is quick.
  Snapshot recent_;
  /// The world is at `position_`, and not part of the way through a step.
  bool betweenSteps_ = true;
  Count effortOffset_ = 0;
};

}  // namespace scree
