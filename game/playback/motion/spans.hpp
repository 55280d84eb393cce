// Building a sorted list of spans, a cell at a time.
#pragma once

#include <vector>

#include "engine/world/coordinates.hpp"

namespace scree {

/// `at` must come after every cell of `spans`, or else it begins a span of its own.
inline void appendCell(std::vector<Span>& spans, Index at) {
  if (spans.empty() || spans.back().end != at) spans.push_back({at, at});
  ++spans.back().end;
}

}  // namespace scree
