// What a piece holds and carries.
#pragma once

#include "engine/weight/spans.hpp"

namespace scree::weight {

/// The cells among a piece's from which liquid could not run out without rising.
struct Hold {
  Spans all;
  /// Those of them with no way out at all.
  Spans sealed;
};
Hold holdOf(const Grid& grid, SpanView piece);

/// The grains that are stacked on some cells.
Spans ridersOf(const Grid& grid, SpanView carriers);

/// A piece with its hold and its riders: all that floats together. It leaves out any fixed or
/// rigid cell in the hold that is not the piece's own.
Spans hullOf(const Grid& grid, SpanView piece);

/// How hard it is to knock a standing cluster over: its weight with its riders, and several times
/// that if it is too squat to tip. It is 0 with nothing under it.
double steadinessOf(const Grid& grid, SpanView cluster);

struct HullLoad : Load {
  /// How many of the cells are of each kind of grain.
  std::vector<std::pair<Cell, Count>> grains{};
};
HullLoad loadOfHull(const Grid& grid, SpanView hull);

/// Whether a hull weighs less than as many cells of the liquid. A light grain gives no lift, since
/// it only lies on the piece.
bool isBorneBy(const Grid& grid, const HullLoad& hull, Cell liquid);

}  // namespace scree::weight
