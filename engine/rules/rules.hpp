// The rules, cell by cell, as docs/rules.md states them. The fast paths share as little of this
// code as they can, so that tests can check each against the other.
#pragma once

#include <optional>

#include "engine/world/motion.hpp"

namespace scree::rules {

/// Where a rock at `rock` goes next, if anywhere.
std::optional<Point> step(const Grid& grid, Point rock);

/// Rolls the rock at `rock` until it stops.
void roll(Grid& grid, Point rock);

/// Returns whether any rock moved.
bool avalanche(Grid& grid, const Pulse& pulse = {});

/// Returns whether any body moved.
bool collapse(Grid& grid, const Pulse& pulse = {});

/// Lets the pieces of a block that has just been painted fall until they land. Returns the cells of
/// those that have moved.
std::vector<Span> finishFlights(Grid& grid, const Block& block, const Pulse& pulse = {});

void settle(Grid& grid, const Pulse& pulse = {});

/// Plays a valid move on a settled world.
void apply(Grid& grid, const Move& move, Tally& tally, const Pulse& pulse = {});

/// Settles `grid`, plays `moves`, and returns the final world.
Grid play(Grid grid, std::span<const Move> moves, const Pulse& pulse = {});

}  // namespace scree::rules
