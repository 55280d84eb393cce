// How a brittle piece breaks.
#pragma once

#include "engine/weight/form.hpp"

namespace scree::weight {

struct Wreckage {
  std::vector<std::vector<PieceCell>> shards;
  /// The rubble of the cracks, and the grains and liquid that the piece held.
  std::vector<PieceCell> loose;
};

/// It cracks along the borders of a Voronoi pattern, whose cells are smaller near `struck`. What is
/// not brittle stays whole.
Wreckage shatter(const Form& form, Vec struck, const MaterialTable& materials);

/// A number from -1 to 1 that looks random, for each cell and each `use`.
double scatterOf(Point cell, int use);

}  // namespace scree::weight
