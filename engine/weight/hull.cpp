#include "engine/weight/hull.hpp"

#include "engine/world/shape.hpp"

namespace scree::weight {

/// Goes up the rows, and joins each gap between two runs to the gaps under it, or to the outside.
Hold holdOf(const Grid& grid, SpanView piece) {
  constexpr std::size_t outside = 0;
  Hold hold;
  Forest forest(1);
  // Gap number n is node n + 1.
  Spans gaps;
  std::vector<std::size_t> held;
  std::size_t firstBelow = 0;
  Span extentBelow;
  const auto openTo = [&](std::size_t first, std::size_t end, Span extent) {
    for (std::size_t gap = first; gap < end; ++gap) {
      if (gaps[gap].begin < extent.begin || gaps[gap].end > extent.end)
        forest.join(gap + 1, outside);
    }
  };
  for (std::size_t run = 0; run < piece.size();) {
    const std::size_t first = gaps.size();
    Span extent = piece[run];
    const Height row = grid.heightOf(extent.begin);
    for (++run; run < piece.size() && grid.heightOf(piece[run].begin) == row; ++run) {
      gaps.push_back({std::exchange(extent.end, piece[run].end), piece[run].begin});
      forest.add();
    }
    openTo(first, gaps.size(), extentBelow.shifted(grid.pitch()));
    for (std::size_t gap = first, lower = firstBelow; gap < gaps.size(); ++gap) {
      const Span below = gaps[gap].shifted(-grid.pitch());
      while (lower < first && gaps[lower].end <= below.begin) ++lower;
      for (std::size_t each = lower; each < first && gaps[each].begin < below.end; ++each)
        forest.join(gap + 1, each + 1);
    }
    openTo(firstBelow, first, extent.shifted(-grid.pitch()));
    for (std::size_t gap = first; gap < gaps.size(); ++gap) {
      if (forest.rootOf(gap + 1) != outside) held.push_back(gap);
    }
    firstBelow = first;
    extentBelow = extent;
  }
  openTo(firstBelow, gaps.size(), {});
  for (const std::size_t gap : held) {
    hold.all.push_back(gaps[gap]);
    if (forest.rootOf(gap + 1) != outside) hold.sealed.push_back(gaps[gap]);
  }
  return hold;
}

Spans ridersOf(const Grid& grid, SpanView carriers) {
  Spans riders;
  const auto addGrainsIn = [&](Span row) {
    forEachRun(grid.cells(), row, MaterialClass::Grain, [&](Span run) { riders.push_back(run); });
  };
  for (const Span top : entered(carriers, grid.pitch())) addGrainsIn(top);
  for (std::size_t next = 0; next < riders.size();)
    addGrainsIn(riders[next++].shifted(grid.pitch()));
  mergeSpans(riders);
  return riders;
}

double steadinessOf(const Grid& grid, SpanView cluster) {
  constexpr int whenSquat = 8;
  if (isAllOpen(grid, entered(cluster, -grid.pitch()))) return 0;
  const Rect bounds = boundsOf(grid, cluster);
  const Count weight = loadOf(grid, cluster).weight + loadOf(grid, ridersOf(grid, cluster)).weight;
  return static_cast<double>(weight * (bounds.height() > bounds.width() ? 1 : whenSquat));
}

Spans hullOf(const Grid& grid, SpanView piece) {
  Spans contents;
  for (const Span gap : holdOf(grid, piece).all) {
    forEachMaterial(grid, gap, [&](Span part, Cell material) {
      if (!isFixed(material) && !isRigid(material)) contents.push_back(part);
    });
  }
  const Spans hull = together(piece, contents);
  return together(hull, ridersOf(grid, hull));
}

HullLoad loadOfHull(const Grid& grid, SpanView hull) {
  HullLoad load{loadOf(grid, hull)};
  for (const Span span : hull) {
    forEachMaterial(grid, span, [&](Span part, Cell material) {
      if (!isGrain(material)) return;
      const auto known = std::ranges::find(load.grains, material, &std::pair<Cell, Count>::first);
      (known != load.grains.end() ? *known : load.grains.emplace_back(material, 0)).second +=
          part.length();
    });
  }
  return load;
}

bool isBorneBy(const Grid& grid, const HullLoad& hull, Cell liquid) {
  if (!isLiquid(liquid)) return false;
  const int ofADrop = grid.materials().weightOf(liquid);
  Count weight = hull.weight;
  for (const auto& [grain, cells] : hull.grains)
    weight += cells * std::max(0, ofADrop - grid.materials().weightOf(grain));
  return weight < hull.cells * ofADrop;
}

}  // namespace scree::weight
