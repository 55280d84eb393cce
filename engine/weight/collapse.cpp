#include "engine/weight/collapse.hpp"

#include <queue>

#include "engine/weight/hull.hpp"
#include "engine/weight/limits.hpp"

namespace scree::weight {
namespace {

/// -1 or 1 if a weight is left or right of all the columns that bear it.
int tipOf(const Load& load, Column first, Column last) {
  return load.leverAbout(first.value) > 0 ? -1 : load.leverAbout(last.value + 1) < 0 ? 1 : 0;
}

}  // namespace

Collapse::Collapse(const Grid& grid, std::span<const FallingSpan> falling, Effort& effort)
    : grid_(grid), effort_(effort) {
  Spans runs;
  std::vector<int> drops;
  for (const auto& [from, drop] : falling) {
    if (!isRigid(grid[from.begin])) continue;
    runs.push_back(from);
    drops.push_back(drop);
  }
  for (std::size_t run = 0; const int number : numberParts(runs, grid.pitch())) {
    if (number == std::ssize(pieces_)) pieces_.push_back({{}, drops[run]});
    pieces_[static_cast<std::size_t>(number)].cells.push_back(runs[run++]);
    effort.spend(1);
  }
}

const std::vector<Collapse::Part>& Collapse::parts() {
  if (!parts_.empty()) return parts_;
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
    for (const Span run : pieces_[piece].cells) parts_.push_back({run, piece});
    for (const Span run : ridersOf(grid_, pieces_[piece].cells)) parts_.push_back({run, piece});
    effort_.spend(4 + std::ssize(pieces_[piece].cells));
  }
  detail::sortBy(parts_, effort_, [](const Part& part) { return part.cells.begin; });
  return parts_;
}

const Collapse::Part* Collapse::partIn(const std::vector<Part>& parts, Index at) {
  const auto found =
      std::ranges::upper_bound(parts, at, {}, [](const Part& part) { return part.cells.end; });
  return found != parts.end() && found->cells.begin <= at ? &*found : nullptr;
}

std::vector<FallingSpan> Collapse::fallingSpans() {
  std::vector<FallingSpan> spans;
  for (const Part& part : parts()) spans.push_back({part.cells, pieces_[part.piece].drop});
  return spans;
}

/// How far the piece can fall before a liquid that bears it is under it; at most its drop and
/// one more.
int Collapse::rowsToLiquid(const Piece& piece) const {
  int rows = piece.drop + 1;
  if (piece.cells.size() > mostRunsAfloat) return rows;
  const Rect bounds = boundsOf(grid_, piece.cells);
  if (bounds.width() > longestSideAfloat || bounds.height() > longestSideAfloat) return rows;
  // No hull of the piece is lighter than one that fills its bounds with air.
  HullLoad best{loadOf(grid_, piece.cells)};
  best.cells = Count{bounds.width()} * bounds.height();
  const std::span<const Cell> liquids = grid_.materials().liquids();
  if (liquids.empty() || !isBorneBy(grid_, best, liquids.front())) return rows;

  Spans hull;
  HullLoad load;
  for (const Span foot : entered(piece.cells, -grid_.pitch())) {
    for (int gap = 0; gap < rows; ++gap) {
      forEachMaterial(grid_, foot.shifted(-gap * grid_.pitch()), [&](Span part, Cell material) {
        if (!isBorneBy(grid_, best, material)) return;
        if (hull.empty()) {
          hull = hullOf(grid_, piece.cells);
          load = loadOfHull(grid_, hull);
        }
        if (isBorneBy(grid_, load, material) && !contains(hull, part.begin)) rows = gap;
      });
    }
    effort_.spend(1 + rows / 4);
  }
  return rows;
}

/// A piece falls no further than the gap under it, plus the fall of what is at the bottom of that.
void Collapse::holdUpOthers() {
  struct Gap {
    std::size_t lower;
    std::size_t upper;
    int rows;
  };
  std::vector<Gap> gaps;
  using Entry = std::pair<int, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest;
  for (std::size_t upper = 0; upper < pieces_.size(); ++upper) {
    const Piece& piece = pieces_[upper];
    if (piece.stopped) nearest.emplace(piece.drop, upper);
    forEachCell(entered(piece.cells, -grid_.pitch()), [&](Index at) {
      int rows = 0;
      for (; rows < piece.drop && isOpen(grid_[at]); at -= grid_.pitch()) ++rows;
      effort_.spend(1 + rows / 8);
      const Part* const lower = rows < piece.drop ? partAt(at) : nullptr;
      if (lower != nullptr && lower->piece != upper) gaps.push_back({lower->piece, upper, rows});
    });
  }
  detail::sortBy(gaps, effort_, [](const Gap& gap) { return gap.lower; });
  while (!nearest.empty()) {
    const auto [drop, lower] = nearest.top();
    nearest.pop();
    if (drop > pieces_[lower].drop) continue;
    for (const Gap& gap : std::ranges::equal_range(gaps, lower, {}, &Gap::lower)) {
      Piece& upper = pieces_[gap.upper];
      if (drop + gap.rows >= upper.drop) continue;
      upper.drop = drop + gap.rows;
      upper.stopped = true;
      nearest.emplace(upper.drop, gap.upper);
    }
  }
}

std::vector<Spans> Collapse::stopOnLiquids() {
  for (Piece& piece : pieces_) {
    piece.toLiquid = rowsToLiquid(piece);
    piece.stopped = piece.toLiquid < piece.drop;
    piece.drop = std::min(piece.drop, piece.toLiquid);
  }
  std::vector<Spans> stopped;
  if (std::ranges::none_of(pieces_, &Piece::stopped)) return stopped;
  if (pieces_.size() > 1) holdUpOthers();
  for (const Piece& piece : pieces_) {
    if (piece.stopped) stopped.push_back(shifted(piece.cells, -piece.drop * grid_.pitch()));
  }
  std::erase_if(pieces_, [](const Piece& piece) { return piece.drop == 0; });
  parts_.clear();
  return stopped;
}

bool Collapse::isSmall(std::size_t more) const {
  if (pieces_.size() > mostPieces + std::min(more, mostShards)) return false;
  std::size_t runs = 0;
  for (const Piece& piece : pieces_) runs += piece.cells.size();
  return runs <= mostRuns && std::ranges::all_of(pieces_, [&](const Piece& piece) {
           return mayTumble(cellsIn(piece.cells), boundsOf(grid_, piece.cells));
         });
}

/// The solid that is in a cell after the collapse, unless there is none or it is the piece's own.
std::optional<Cell> Collapse::supportAt(Index at, std::size_t piece) {
  if (!isOpen(grid_[at]) && partAt(at) == nullptr) return grid_[at];
  if (pieces_.size() == 1) return std::nullopt;
  if (landed_.empty()) {
    landed_ = parts();
    for (Part& part : landed_)
      part.cells = part.cells.shifted(-pieces_[part.piece].drop * grid_.pitch());
    std::ranges::sort(landed_, {}, [](const Part& part) { return part.cells.begin; });
  }
  const Part* const other = partIn(landed_, at);
  if (other == nullptr || other->piece == piece) return std::nullopt;
  return grid_[at + pieces_[other->piece].drop * grid_.pitch()];
}

bool Collapse::overturns(const Load& piece, Index support) {
  constexpr std::size_t mostRunsOfASeesaw = 128;
  ClusterFinder finder(grid_);
  const Spans cluster = finder.find(support, mostRunsOfASeesaw, [&](Span run) {
    return run.length() > longestSide || isHeld(grid_, run);
  });
  effort_.spend(4 * finder.takeSearched());
  std::optional<Rect> base;
  for (const Span under : entered(cluster, -grid_.pitch())) {
    forEachMaterial(grid_, under, [&](Span part, Cell material) {
      if (!isOpen(material)) base = grid_.rectOf(part).joined(base.value_or(grid_.rectOf(part)));
    });
  }
  if (!base) return false;
  Load load = loadOf(grid_, cluster);
  load.add(loadOf(grid_, ridersOf(grid_, cluster)));
  const int before = tipOf(load, base->low.column, base->high.column);
  load.add(piece);
  return before == 0 && tipOf(load, base->low.column, base->high.column) != 0;
}

Landing Collapse::landingOf(std::size_t piece, int leastFall) {
  const auto& [cells, drop, toLiquid, stopped] = pieces_[piece];
  if (drop == toLiquid || drop < leastFall || cellsIn(cells) < leastCells) return {};
  std::optional<std::pair<Point, Point>> ends;
  bool cushioned = true;
  bool wet = false;
  forEachCell(entered(cells, -grid_.pitch()), [&](Index under) {
    const Index at = under - drop * grid_.pitch();
    const std::optional<Cell> support = supportAt(at, piece);
    if (!support) return;
    const Point cell = grid_.pointOf(at);
    if (!ends) ends = {cell, cell};
    if (cell.column < ends->first.column) ends->first = cell;
    if (cell.column > ends->second.column) ends->second = cell;
    cushioned = cushioned && isGrain(*support);
    wet = wet || isLiquid(grid_[at + grid_.pitch()]);
  });
  effort_.spend(std::ssize(cells));
  if (!ends) return {};

  Load load = loadOf(grid_, cells);
  load.add(loadOf(grid_, ridersOf(grid_, cells)));
  const Vec left = middleOf(ends->first) + Vec{-0.5, 0.5};
  const Vec right = middleOf(ends->second) + Vec{0.5, 0.5};
  Landing landing{.at = (left + right) * 0.5};
  landing.tips = tipOf(load, ends->first.column, ends->second.column);
  if (landing.tips != 0) landing.at = landing.tips < 0 ? left : right;
  landing.on = grid_.indexOf(landing.tips > 0 ? ends->second : ends->first);
  if (landing.tips == 0 && isRigid(grid_[landing.on]) && partAt(landing.on) == nullptr)
    landing.overturns = overturns(load, landing.on);
  if (wet || drop < breakingFall(grid_) * (cushioned ? cushion : 1)) return landing;
  for (const Span run : cells) {
    forEachMaterial(grid_, run, [&](Span, Cell material) {
      landing.breaks = landing.breaks || isBrittle(grid_, material);
    });
  }
  return landing;
}

}  // namespace scree::weight
