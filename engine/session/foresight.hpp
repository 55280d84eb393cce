// What a move would do, found by playing it in a copy of the world.
#pragma once

#include "engine/session/tiles.hpp"
#include "engine/skip/simulation.hpp"

namespace scree {

struct Forecast {
  struct Change {
    Span cells;
    Cell becomes = Cell::Empty;
  };

  /// The cells of the pieces that would fall, with their riders, where they are now.
  std::vector<Span> falling;
  /// Every cell that would differ once the world has settled. Each span lies in one row.
  std::vector<Change> changes;
  /// The cells that would burn, where they would be then.
  std::vector<Span> burning{};
};

/// Shares nothing but immutable tiles with the world that it foresees, so it can run on any thread.
class Foresight {
 public:
  explicit Foresight(Size size, const MaterialTable& materials = builtInMaterials());

  const MaterialTable& materials() const { return simulation_.grid().materials(); }

  /// `world` must be settled. If the pulse throws, the Foresight can still be used.
  Forecast look(const Tiles& world, const Move& move, const Pulse& pulse = {});
  /// For an act on a world in motion. `caught` holds the shapes of the catch that it would make.
  Forecast lookMidway(const Tiles& world, std::span<const AnyShape> caught,
                      const Pulse& pulse = {});

 private:
  Forecast foresee(const Tiles& world, bool settled, const std::function<void(Watcher*)>& play,
                   const Pulse& pulse);

  Simulation simulation_;
  TileMirror mirror_;
};

/// Each cell that a rock from `source` would pass, down to where it would stop; none if blocked.
std::vector<Point> pathOfRock(const Grid& grid, Point source);

}  // namespace scree
