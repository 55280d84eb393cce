#include "engine/world/shape.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <numeric>

#include "engine/world/match.hpp"
#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// A radix sort by `begin`, ten bits at a time.
void sortByCounting(std::vector<Span>& spans, Effort& effort) {
  constexpr int digitBits = 10;
  effort.spend(std::ssize(spans) / 16);
  if (std::ranges::is_sorted(spans, {}, &Span::begin)) return;
  const auto [lowest, highest] = std::ranges::minmax(spans, {}, &Span::begin);
  std::vector<Span> sorted(spans.size());
  for (int shift = 0; shift < 31 && (highest.begin - lowest.begin) >> shift != 0;
       shift += digitBits) {
    const auto digitOf = [shift, first = lowest.begin](Span span) {
      return static_cast<std::size_t>((span.begin - first) >> shift) % (1U << digitBits);
    };
    std::array<std::size_t, 1U << digitBits> places{};
    for (const Span span : spans) ++places[digitOf(span)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (const Span span : spans) {
      sorted[places[digitOf(span)]++] = span;
      effort.spend(1);
    }
    spans.swap(sorted);
  }
}

std::vector<Span> cover(const Rect& rect, const Grid& grid, Effort& effort) {
  effort.spend(std::max(0, rect.height() / 4));
  std::vector<Span> spans;
  for (Height height = rect.low.height; height <= rect.high.height; ++height) {
    spans.push_back(grid.rowOf(rect, height));
  }
  return spans;
}

/// A column minus `middle`, which fits in 16 bits, so that a processor compares eight at a time.
using ShortColumn = std::int16_t;
constexpr int middle = maxSide / 2;

/// How far each row of a round brush reaches to either side of its centre, lowest row first.
struct Brush {
  /// Rows under the centre. A brush of even size reaches one further up, and to the right.
  int rowsBelow = 0;
  std::vector<ShortColumn> left;
  std::vector<ShortColumn> right;
};

Brush brushOf(int size) {
  Brush brush{(size - 1) / 2, {}, {}};
  for (int row = 0; row < size; ++row) {
    const int up = 2 * row + 1 - size;
    int inset = 0;
    while ((size - 1 - 2 * inset) * (size - 1 - 2 * inset) + up * up > size * size) ++inset;
    brush.left.push_back(static_cast<ShortColumn>(inset - brush.rowsBelow));
    brush.right.push_back(static_cast<ShortColumn>(size - 1 - inset - brush.rowsBelow));
  }
  return brush;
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

/// Adds what the brush sweeps along one line: one unbroken run in each row.
void sweep(const Brush& brush, Point from, Point to, const Grid& grid, std::vector<Span>& spans) {
  const Height lowest = std::min(from.height, to.height);
  const std::size_t size = brush.left.size();
  const std::size_t rowCount = static_cast<std::size_t>(std::abs(to.height - from.height)) + size;
  std::vector<ShortColumn> lefts(rowCount, std::numeric_limits<ShortColumn>::max());
  std::vector<ShortColumn> rights(rowCount, std::numeric_limits<ShortColumn>::min());
  for (const Rect& run : lineRuns(from, to)) {
    ShortColumn* const left = lefts.data() + (run.low.height - lowest);
    ShortColumn* const right = rights.data() + (run.low.height - lowest);
    const int first = run.low.column.value - middle;
    const int last = run.high.column.value - middle;
    for (std::size_t row = 0; row < size; ++row) {
      left[row] = std::min(left[row], static_cast<ShortColumn>(first + brush.left[row]));
      right[row] = std::max(right[row], static_cast<ShortColumn>(last + brush.right[row]));
    }
  }
  Height height = lowest - brush.rowsBelow;
  for (std::size_t row = 0; row < rowCount; ++row, ++height) {
    const Rect swept =
        Rect{{Column(middle + lefts[row]), height}, {Column(middle + rights[row]), height}}.clipped(
            grid.bounds());
    if (!swept.empty()) spans.push_back(grid.rowOf(swept, height));
  }
}

/// One cell for each step along the longer way.
std::vector<Span> coverThinly(std::span<const Point> points, const Grid& grid, Effort& effort) {
  std::vector<Span> spans;
  for (Point from = points.front(); const Point to : points) {
    const int across = to.column - from.column;
    const int up = to.height - from.height;
    const int steps = std::max({std::abs(across), std::abs(up), 1});
    for (int step = 0; step <= steps; ++step) {
      const auto along = [&](int whole) {
        const int part = static_cast<int>((2 * Count{std::abs(whole)} * step + steps) / 2 / steps);
        return whole < 0 ? -part : part;
      };
      if (const Point at = from.moved(along(across), along(up)); grid.bounds().contains(at))
        spans.push_back(grid.rowOf({at, at}, at.height));
    }
    effort.spend(steps);
    if (std::ssize(spans) > 2 * grid.size().cells()) detail::mergeSpans(spans, effort);
    from = to;
  }
  detail::mergeSpans(spans, effort);
  return spans;
}

std::vector<Span> cover(const Stroke& stroke, const Grid& grid, Effort& effort) {
  if (stroke.thin) return coverThinly(stroke.points, grid, effort);
  const Brush brush = brushOf(stroke.size);
  effort.spend(stroke.size * stroke.size / 128);
  std::vector<Span> spans;
  std::size_t mergeAt = 4096;
  for (std::size_t i = 0; i < stroke.points.size(); ++i) {
    const Point from = stroke.points[i == 0 ? 0 : i - 1];
    const Point to = stroke.points[i];
    sweep(brush, from, to, grid, spans);
    const Rect line = Rect::between(from, to);
    effort.spend(4 + stroke.size + line.width() / 4 + line.height() * (1 + stroke.size / 64));
    if (spans.size() > mergeAt) {
      detail::mergeSpans(spans, effort);
      mergeAt = 4096 + 2 * spans.size();
    }
  }
  detail::mergeSpans(spans, effort);
  return spans;
}

std::vector<Span> cover(const Flood& flood, const Grid& grid, Effort& effort) {
  const Cell like = grid[flood.seed];
  std::vector<Span> spans;
  std::vector<bool> runSeen(static_cast<std::size_t>(grid.indexCount()));
  effort.spend(grid.indexCount() / 1024);
  const auto reach = [&](Span part) {
    const Span run = runAround(grid.cells(), part.begin);
    effort.spend(2 + run.length() / 128);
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
  detail::mergeSpans(spans, effort);
  return spans;
}

std::vector<Span> cover(const Area& area, const Grid& grid, Effort& effort) {
  return std::visit([&](const auto& kind) { return cover(kind, grid, effort); }, area);
}

std::vector<Span> cover(const Shape& shape, const Grid& grid, Effort& effort) {
  std::vector<Span> spans = cover(shape.area, grid, effort);
  if (!shape.behind) return spans;
  std::vector<Span> empty;
  for (const Span span : spans) {
    forEachRun(grid.cells(), span, Cell::Empty, [&](Span run) { empty.push_back(run); });
    effort.spend(1 + span.length() / 8);
  }
  return empty;
}

std::vector<Span> cover(const Block& block, const Grid& grid, Effort& effort) {
  std::vector<Span> spans;
  for (const Block::Run& run : block.runs) {
    const Span span = spanOf(run, grid);
    if (spans.empty() || spans.back().end != span.begin) spans.push_back(span);
    spans.back().end = span.end;
    effort.spend(1);
  }
  return spans;
}

}  // namespace

void Block::append(Point cell, CellContents contents, int piece, bool struck) {
  contents.tint = isGrain(contents.material) ? stratumOf(contents.tint) : Tint{};
  Run* const last = runs.empty() ? nullptr : &runs.back();
  if (last != nullptr && last->first.moved(last->length, 0) == cell && last->contents == contents &&
      last->piece == piece && last->struck == struck) {
    ++last->length;
  } else {
    runs.push_back({cell, 1, contents, piece, struck});
  }
}

Rect Block::bounds() const {
  Rect all = runs.empty() ? Rect{} : Rect{runs.front().first, runs.front().first};
  for (const Run& run : runs) all = all.joined({run.first, run.first.moved(run.length - 1, 0)});
  return all;
}

std::vector<Span> spansOf(const AnyShape& shape, const Grid& grid) {
  Effort noPulse;
  return detail::spansOf(shape, grid, noPulse);
}

void mergeSpans(std::vector<Span>& spans) {
  Effort noPulse;
  detail::mergeSpans(spans, noPulse);
}

std::vector<Span> detail::spansOf(const AnyShape& shape, const Grid& grid, Effort& effort) {
  return match(
      shape, [&](const Shape& painted) { return cover(painted, grid, effort); },
      [&](const Fire& fire) { return cover(fire.area, grid, effort); },
      [&](const Blast& blast) {
        return cover(Rect{blast.middle, blast.middle}, grid, effort);
      },
      [&](const Flip& flip) { return cover(flip.rect, grid, effort); },
      [&](const Cells& cells) { return cover(*cells.block, grid, effort); });
}

void detail::fillSpan(Grid& grid, const Shape& shape, Span span, Count covered) {
  grid.fill(span, shape.material);
  grid.dyeSpan(span, shape.dye);
  for (Index at = span.begin; at < span.end && covered < shape.dyes.size(); ++at)
    grid.writableDyes()[at] = shape.dyes.at(covered++, shape.dye);
}

void detail::turnOver(Grid& grid, const Rect& rect, Effort& effort) {
  for (Height low = rect.low.height, high = rect.high.height; low < high; ++low, high = high - 1) {
    const Span row = grid.rowOf(rect, low);
    const Index across = (high - low) * grid.pitch();
    for (Index at = row.begin; at < row.end; ++at) {
      const CellContents lower = grid.contents(at);
      grid.put(at, grid.contents(at + across));
      grid.put(at + across, lower);
    }
    effort.spend(1 + row.length() / 2);
  }
}

void detail::mergeSpans(std::vector<Span>& spans, Effort& effort) {
  constexpr std::size_t worthCounting = 512;
  if (spans.size() < worthCounting) {
    sortBy(spans, effort, [](Span span) { return span.begin; });
  } else {
    sortByCounting(spans, effort);
  }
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
