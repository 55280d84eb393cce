// A hole in a floor, or a row of drains, taken as a whole. The engine's drops leave by its two
// edges, but a tank that did so in the picture would have a trench between them.
#pragma once

#include "game/playback/liquids/liquid_state.hpp"

namespace scree {

/// Liquid that is deeper than this covers a hole. Any other runs in at its edge.
constexpr float coversAHole = 3;
/// At the least, a hole or gap at which liquid backs up passes this share of its due in a second.
constexpr float leastShare = 0.4F;

inline bool shareAHole(const LiquidSegment& one, const LiquidSegment& other) {
  return (one.overAHole && other.overAHole && one.low == other.low) || (one.drains && other.drains);
}

/// How much has yet to go down the hole that `segment` is over, for each of its columns.
float dueDownHole(LiquidState& state, const LiquidSegment& segment, std::size_t liquid);

/// The highest surface of the pool beside that hole, or 0 if it is in none.
float levelBesideHole(LiquidState& state, const LiquidSegment& segment);

/// The column that the engine's drops left by, for a `volume` that goes down from `segment`. What
/// has spread across the hole is due back there, and this meets that due.
int columnOwed(LiquidState& state, const LiquidSegment& segment, std::size_t liquid, float volume);

}  // namespace scree
