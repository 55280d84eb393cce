#include "engine/world/shape.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/world/scan.hpp"

namespace scree {
namespace {

std::vector<Span> cover(const Rect& rect, const Grid& grid) {
  std::vector<Span> spans;
  for (Height height = rect.low.height; height <= rect.high.height; ++height) {
    spans.push_back(grid.rowOf(rect, height));
  }
  return spans;
}

/// The rows of a round brush centred on (0, 0). An even size leans up and to the right.
std::vector<Rect> brushRows(int size) {
  std::vector<Rect> rows;
  const int lean = (size - 1) / 2;
  for (int row = 0; row < size; ++row) {
    const int up = 2 * row + 1 - size;
    int inset = 0;
    while ((size - 1 - 2 * inset) * (size - 1 - 2 * inset) + up * up > size * size) ++inset;
    rows.push_back(rectAt(inset - lean, row - lean, size - 1 - inset - lean, row - lean));
  }
  return rows;
}

/// A line as one run of cells for each height. Steps are sideways or upright, never diagonal, so
/// that a thin line of mineral is one cluster.
std::vector<Rect> lineRuns(Point from, Point to) {
  const Count across = std::abs(to.column - from.column);
  const Count up = std::abs(to.height - from.height);
  std::vector<Rect> runs{{from, from}};
  Point at = from;
  for (Count x = 0, y = 0; x < across || y < up;) {
    if ((2 * x + 1) * up < (2 * y + 1) * across) {
      ++x;
      at = at.moved(to.column > from.column ? 1 : -1, 0);
      runs.back() = runs.back().joined({at, at});
    } else {
      ++y;
      at = at.moved(0, to.height > from.height ? 1 : -1);
      runs.push_back({at, at});
    }
  }
  return runs;
}

std::vector<Span> cover(const Stroke& stroke, const Grid& grid) {
  const std::vector<Rect> brush = brushRows(stroke.size);
  std::vector<Span> spans;
  std::size_t mergeAt = 4096;
  for (std::size_t i = 0; i < stroke.points.size(); ++i) {
    const Point from = stroke.points[i == 0 ? 0 : i - 1];
    const Point to = stroke.points[i];
    // The brush sweeps one unbroken run in each row.
    const Height lowest = std::min(from.height, to.height) + brush.front().low.height.value;
    const int rowCount = std::abs(to.height - from.height) + stroke.size;
    std::vector<std::pair<Column, Column>> rows(static_cast<std::size_t>(rowCount),
                                                {Column(grid.width()), Column(1)});
    for (const Rect& run : lineRuns(from, to)) {
      for (const Rect& bristles : brush) {
        auto& [left, right] =
            rows[static_cast<std::size_t>(run.low.height + bristles.low.height.value - lowest)];
        left = std::min(left, run.low.column + bristles.low.column.value);
        right = std::max(right, run.high.column + bristles.high.column.value);
      }
    }
    Height height = lowest;
    for (const auto& [left, right] : rows) {
      const Rect row = Rect{{left, height}, {right, height}}.clipped(grid.bounds());
      if (!row.empty()) spans.push_back(grid.rowOf(row, height));
      ++height;
    }
    if (spans.size() > mergeAt) {
      mergeSpans(spans);
      mergeAt += spans.size();
    }
  }
  mergeSpans(spans);
  return spans;
}

std::vector<Span> cover(const Flood& flood, const Grid& grid) {
  const Cell like = grid[flood.seed];
  std::vector<Span> spans;
  std::vector<bool> runSeen(static_cast<std::size_t>(grid.indexCount()));
  const auto reach = [&](Span part) {
    const Span run = runAround(grid.cells(), part.begin);
    if (runSeen[static_cast<std::size_t>(run.begin)]) return;
    runSeen[static_cast<std::size_t>(run.begin)] = true;
    spans.push_back(run);
  };
  reach({grid.indexOf(flood.seed), grid.indexOf(flood.seed) + 1});
  for (std::size_t next = 0; next < spans.size();) {
    const Span span = spans[next++];
    forEachRun(grid.cells(), span.shifted(grid.pitch()), like, reach);
    forEachRun(grid.cells(), span.shifted(-grid.pitch()), like, reach);
  }
  mergeSpans(spans);
  return spans;
}

}  // namespace

std::vector<Span> spansOf(const Shape& shape, const Grid& grid) {
  return std::visit([&](const auto& area) { return cover(area, grid); }, shape.area);
}

void mergeSpans(std::vector<Span>& spans) {
  std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.begin < b.begin; });
  std::size_t kept = 0;
  for (const Span span : spans) {
    if (kept > 0 && span.begin <= spans[kept - 1].end) {
      spans[kept - 1].end = std::max(spans[kept - 1].end, span.end);
    } else {
      spans[kept++] = span;
    }
  }
  spans.resize(kept);
}

}  // namespace scree
