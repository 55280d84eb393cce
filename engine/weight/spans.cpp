#include "engine/weight/spans.hpp"

#include <iterator>

namespace scree::weight {

Spans shifted(SpanView spans, Index by) {
  Spans moved(spans.begin(), spans.end());
  for (Span& span : moved) span = span.shifted(by);
  return moved;
}

Spans without(SpanView spans, SpanView taken) {
  Spans left;
  left.reserve(spans.size());
  for (Span rest : spans) {
    while (!taken.empty() && taken.front().end <= rest.begin) taken = taken.subspan(1);
    for (const Span hole : taken) {
      if (hole.begin >= rest.end) break;
      if (hole.begin > rest.begin) left.push_back({rest.begin, hole.begin});
      rest.begin = hole.end;
    }
    if (rest.length() > 0) left.push_back(rest);
  }
  return left;
}

Spans together(SpanView spans, SpanView others) {
  Spans all;
  all.reserve(spans.size() + others.size());
  while (!spans.empty() || !others.empty()) {
    if (spans.empty() || (!others.empty() && others.front().begin < spans.front().begin))
      std::swap(spans, others);
    if (all.empty() || all.back().end < spans.front().begin) all.push_back(spans.front());
    all.back().end = std::max(all.back().end, spans.front().end);
    spans = spans.subspan(1);
  }
  return all;
}

Count cellsIn(SpanView spans) {
  Count cells = 0;
  for (const Span span : spans) cells += span.length();
  return cells;
}

Rect boundsOf(const Grid& grid, SpanView spans) {
  Rect bounds = grid.rectOf(spans.front());
  for (const Span span : spans) bounds = bounds.joined(grid.rectOf(span));
  return bounds;
}

void Load::add(const Grid& grid, Span span) {
  const Index rowStart = span.begin - grid.pointOf(span.begin).column.value;
  cells += span.length();
  forEachMaterial(grid, span, [&](Span part, Cell material) {
    const Count more = Count{part.length()} * grid.materials().weightOf(material);
    weight += more;
    moment += more * (part.begin + part.end - 2 * rowStart);
  });
}

Load loadOf(const Grid& grid, SpanView spans) {
  Load load;
  for (const Span span : spans) load.add(grid, span);
  return load;
}

std::vector<int> numberParts(SpanView spans, Index pitch) {
  Forest forest(spans.size());
  for (std::size_t upper = 0, first = 0; upper < spans.size(); ++upper) {
    const Span below = spans[upper].shifted(-pitch);
    while (spans[first].end <= below.begin) ++first;
    for (std::size_t lower = first; spans[lower].begin < below.end; ++lower)
      forest.join(upper, lower);
  }
  std::vector<int> numbers(spans.size());
  int parts = 0;
  for (std::size_t span = 0; span < spans.size(); ++span) {
    const std::size_t root = forest.rootOf(span);
    numbers[span] = root == span ? parts++ : numbers[root];
  }
  return numbers;
}

std::vector<Spans> partsOf(SpanView spans, Index pitch) {
  std::vector<Spans> parts;
  for (std::size_t span = 0; const int number : numberParts(spans, pitch)) {
    if (number == std::ssize(parts)) parts.emplace_back();
    parts[static_cast<std::size_t>(number)].push_back(spans[span++]);
  }
  return parts;
}

}  // namespace scree::weight
