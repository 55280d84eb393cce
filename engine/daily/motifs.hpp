// The drawings from which scenes are put together.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace scree::daily {

/// Rows of a level's letters from the top, parted by `/`. The first row gives the width. A thread
/// rises from each `|`, `v` is a spout, and `u` is the inside of a bin.
using Drawing = std::string_view;

struct Figure {
  std::string_view name;
  Drawing drawing;
};

struct Motif {
  std::vector<std::string_view> titles;
  /// As 0xRRGGBB. None is violet, which marks what must be kept.
  std::uint32_t wallColour, centreColour, pairColour;
  /// The left half of the hall, with its middle column.
  std::vector<Drawing> roofs, floors;
  /// Pieces that hang in the middle, and ones that hang in pairs.
  std::vector<Figure> centres, pairs;
  /// Fixed things in the air.
  std::vector<Drawing> shelves;
  /// How many rows one of a pair may hang below the other.
  int skew = 0;
};

/// Each day takes the next. There are eight, so that each comes to every day of the week in turn.
std::vector<Motif> motifs();

}  // namespace scree::daily
