// The drawings from which scenes are put together.
#pragma once

#include <string_view>
#include <vector>

namespace scree::daily {

/// Rows of a level's letters from the top, parted by `/`. The first gives the width. A thread rises from each `|`, and `u` is
/// the inside of a cup.
using Drawing = std::string_view;
using Drawings = std::vector<Drawing>;

struct Motif {
  std::vector<std::string_view> names;
  std::string_view description;
  /// The left half and the middle column of the hall. `v` in a roof is a spout.
  Drawings roofs;
  Drawings floors;
  /// Pieces that hang in the middle, and ones that hang in pairs.
  Drawings centres;
  Drawings pairs;
  /// Fixed things in the air.
  Drawings shelves;
  /// How many rows one of a pair may hang above or below the other.
  int skew = 0;
};

/// Each day takes the next.
std::vector<Motif> motifs();

}  // namespace scree::daily
