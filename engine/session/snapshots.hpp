// The states that a seek starts from, kept within a memory cap.
#pragma once

#include <functional>

#include "engine/session/tiles.hpp"
#include "engine/skip/simulation.hpp"
#include "engine/world/level.hpp"

namespace scree {

struct Snapshot {
  Position position;
  /// The effort from the start of the level to here.
  Count effort = 0;
  Simulation::Ledger ledger;
  Tiles tiles;
  /// Its memory, without the tiles that it shares with the snapshot before it.
  std::size_t bytes = 0;
  Taps taps{};
};

/// In order of position. The first is the level's start, and is never dropped.
class Snapshots {
 public:
  static constexpr std::size_t defaultCap = std::size_t{256} << 20;

  explicit Snapshots(std::size_t cap) : cap_(cap) {}

  const Snapshot& latestUpTo(Position position) const { return *(firstAfter(position) - 1); }

  /// How much more effort must pass before a snapshot is worth its cost; 0 or less if it is now.
  Count effortUntilDue(Position position, Count effort) const;

  /// Past the cap, drops the snapshots whose loss leaves the shortest stretch to replay.
  void add(Snapshot snapshot);

  /// After the moves have changed at `from`: gives each later snapshot its position in the new
  /// list, and drops them from the first that has none.
  void carry(Position from, const std::function<std::optional<Position>(Position)>& rename);

  std::size_t count() const { return list_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  std::vector<Snapshot>::const_iterator firstAfter(Position position) const;
  void weigh(std::size_t number);
  void dropLeastUseful();

  std::size_t cap_;
  std::size_t bytes_ = 0;
  std::vector<Snapshot> list_;
};

}  // namespace scree
