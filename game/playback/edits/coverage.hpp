// The cells that a player's tool paints. They can be fewer than a move of the same shape would
// paint.
#pragma once

#include "engine/skip/simulation.hpp"
#include "engine/world/shape.hpp"

namespace scree {

/// What a brush of grains or liquid does to fixed cells.
enum class Walls : bool { Spared, Covered };

struct Coverage {
  /// Sorted.
  std::vector<Span> spans;
  /// Whether the shape, played as a move, would paint just these.
  bool asTheMove = true;
};

/// A flood stops at another colour, and a stroke may have points outside the world.
Coverage coverageOf(const AnyShape& shape, Walls walls, const Grid& grid, Effort& effort);

/// Shapes that paint just the tool's cells in the simulation's world. That is `shape` itself if it
/// does so, and no shape at all if there is nothing to paint.
std::vector<AnyShape> shapesFor(const AnyShape& shape, Walls walls, const Simulation& simulation,
                                const Pulse& pulse);
/// The same, but always cell by cell, and in a `picture` that the simulation may not have.
std::vector<AnyShape> blockFor(const AnyShape& shape, Walls walls, const Grid& picture,
                               const Simulation& simulation, const Pulse& pulse);

}  // namespace scree
