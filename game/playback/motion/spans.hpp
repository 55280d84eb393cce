// Building a sorted list of spans, a cell at a time.
#pragma once

#include <vector>

#include "engine/world/cell.hpp"

namespace scree {

/// `at` must come after every cell of `spans`, or else it begins a span of its own.
inline void appendCell(std::vector<Span>& spans, Index at) {
  if (spans.empty() || spans.back().end != at) spans.push_back({at, at});
  ++spans.back().end;
}

/// The cells of sorted `spans` for which `test(Index)` holds.
template <class Test>
std::vector<Span> cellsWhere(const std::vector<Span>& spans, Test test) {
  std::vector<Span> found;
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (test(at)) appendCell(found, at);
    }
  }
  return found;
}

}  // namespace scree
