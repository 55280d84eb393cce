#include "game/playback/edits/painting.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "engine/world/scan.hpp"
#include "game/playback/edits/catching.hpp"

namespace scree {
namespace {

struct Displaced {
  Index from;
  CellContents contents;
};

/// Sorted.
std::vector<Displaced> grainsIn(PictureState& picture, std::span<const Span> spans) {
  std::vector<Displaced> grains;
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (isGrain(picture.grid[at])) grains.push_back({at, picture.grid.contents(at)});
    }
    const Rect row = picture.grid.rectOf(span);
    for (const MovingGrain& grain : picture.row(row.low.height)) {
      const Point cell{Column(grain.column), row.low.height};
      if (row.contains(cell)) grains.push_back({picture.grid.indexOf(cell), grain.contents});
    }
    picture.effort.spend(span.length());
  }
  std::ranges::sort(grains, {}, &Displaced::from);
  return grains;
}

/// Moves the grains in `spans`, at rest or not, to the nearest open cells outside them. The way
/// there leads through grains and air, and never through a wall, so grains that are shut in stay.
/// Returns the cells that were filled.
std::vector<Span> pushGrainsAside(PictureState& picture, std::span<const Span> spans) {
  const std::vector<Displaced> grains = grainsIn(picture, spans);
  const auto covered = [&](Index at) {
    const auto span = std::ranges::upper_bound(spans, at, {}, &Span::end);
    return span != spans.end() && span->begin <= at;
  };
  std::vector<Span> filled;
  std::vector<bool> taken(grains.size());
  // One search for each space that the walls part from the others, as the brush may lie across one.
  for (std::size_t first = 0; first < grains.size(); ++first) {
    if (taken[first]) continue;
    std::unordered_set<Index> reached{grains[first].from};
    std::deque<Index> frontier{grains[first].from};
    std::deque<Index> outside;
    std::vector<CellContents> homeless;
    while (!frontier.empty() || (!outside.empty() && !homeless.empty())) {
      std::deque<Index>& queue = frontier.empty() ? outside : frontier;
      const Index at = queue.front();
      queue.pop_front();
      picture.effort.spend(8);
      const auto grain = std::ranges::lower_bound(grains, at, {}, &Displaced::from);
      const auto number = static_cast<std::size_t>(grain - grains.begin());
      if (grain != grains.end() && grain->from == at && !taken[number]) {
        taken[number] = true;
        homeless.push_back(grain->contents);
      } else if (!covered(at) && picture.open(at)) {
        picture.grid.put(at, homeless.back());
        homeless.pop_back();
        filled.push_back({at, at + 1});
      }
      for (const Index side :
           {at + picture.grid.pitch(), at - 1, at + 1, at - picture.grid.pitch()}) {
        const Cell cell = picture.grid[side];
        if ((isOpen(cell) || isGrain(cell)) && picture.freeAt(side) && reached.insert(side).second)
          (covered(side) ? frontier : outside).push_back(side);
      }
    }
  }
  return filled;
}

void overwrite(LiveWorld& world, Span span, Cell material, Dye dye) {
  world.picture.wipe(span);
  world.fires.wipe(span);
  const bool flows = isLiquid(material) && world.liquids.outOfGrid();
  world.picture.grid.fill(span, flows ? Cell::Empty : material);
  world.picture.grid.dyeSpan(span, dye);
  if (flows) world.liquids.fill(span, material);
}

void loosenAround(LiveWorld& world, const std::vector<Span>& spans) {
  for (const Span span : spans) world.sand.loosenAround(span);
  // The grains that were queued at a source go, if that has been painted over.
  std::erase_if(world.waiting, [&](const QueuedGrain& grain) {
    return world.picture.freeAt(grain.source) && world.picture.grid[grain.source] != Cell::Empty;
  });
  if (!world.holdingPieces) world.bodies.findLooseAround(spans);
  world.noteChange();
}

}  // namespace

void paintCells(LiveWorld& world, const std::vector<Span>& spans, Cell material, Dye dye,
                const std::function<Tint()>& nextTint) {
  const std::vector<Span> pushed = world.pushing && material != Cell::Empty && !isGrain(material)
                                       ? pushGrainsAside(world.picture, spans)
                                       : std::vector<Span>();
  world.bodies.cut(spans);
  if (isLiquid(material)) world.liquids.takeFromGrid(true);
  // Liquid that a solid has come into finds its own way out.
  if (!world.pushing || !isSolid(material)) world.liquids.wipe(spans, material);
  for (const Span span : spans) {
    overwrite(world, span, material, dye);
    if (nextTint) std::generate_n(world.picture.grid.tints() + span.begin, span.length(), nextTint);
  }
  for (const Span span : pushed) world.sand.loosenAround(span);
  loosenAround(world, spans);
}

/// A block replaces whole cells, so the liquids are first made whole cells too.
void paintBlock(LiveWorld& world, const Block& block, const std::vector<Span>& spans) {
  Grid& grid = world.picture.grid;
  const auto isWet = [](const Block::Run& run) { return isLiquid(run.contents.material); };
  world.liquids.takeFromGrid(std::ranges::any_of(block.runs, isWet));
  world.noteChange();
  std::vector<Block::Run> wet = liquidCellsOf(*world.keyframe(), world.picture.reached);
  for (const Block::Run& run : wet) grid.fill(spanOf(run, grid), run.contents.material);
  world.bodies.cut(spans);
  for (const Block::Run& run : block.runs) {
    const Span span = spanOf(run, grid);
    overwrite(world, span, isWet(run) ? Cell::Empty : run.contents.material, run.contents.dye);
    if (isWet(run)) grid.fill(span, run.contents.material);
    std::fill_n(grid.tints() + span.begin, span.length(), run.contents.tint);
  }
  world.liquids.takeOn(grid);
  std::ranges::copy_if(block.runs, std::back_inserter(wet), isWet);
  for (const Block::Run& run : world.liquids.outOfGrid() ? std::span(wet) : std::span<Block::Run>())
    forEachRun(grid.cells(), spanOf(run, grid), MaterialClass::Open,
               [&](Span open) { grid.fill(open, Cell::Empty); });
  world.holdingPieces = false;
  loosenAround(world, spans);
}

}  // namespace scree
