#include "game/ui/debug_marks.hpp"

#include "engine/world/random.hpp"
#include "engine/world/scan.hpp"
#include "game/view/regions.hpp"

namespace scree {
namespace {

void paintStack(Canvas& canvas, const Camera& camera, const Simulation& simulation, Column column) {
  std::vector<Index> turns;
  simulation.pourPaths().trace(column, turns);
  const Grid& grid = simulation.grid();
  const int line = hairline(camera);
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const Point to = grid.pointOf(turns[turn]);
    Point at = grid.pointOf(turns[turn == 0 ? 0 : turn - 1]);
    const int heading = std::clamp(to.column - at.column, -1, 1);
    for (; at.height > to.height; at = at.moved(heading, -1))
      canvas.fill(camera.boxOf({at, at}), palette::success, 170);
    canvas.ring(camera.toPixel(centreOf(to)), static_cast<float>(4 * line + camera.zoom() / 2),
                static_cast<float>(2 * line), 0xFFFFFF);
  }
}

}  // namespace

std::size_t DebugMarks::clusterOf(std::size_t run) {
  while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
  return run;
}

void DebugMarks::findClusters(const Grid& grid) {
  runs_.clear();
  anchors_.clear();
  const Index pitch = grid.pitch();
  std::size_t below = 0;
  forEachRun(grid.cells(), grid.everything(), Cell::Mineral, [&](Span cells) {
    const std::size_t run = runs_.size();
    runs_.push_back({cells, run});
    while (runs_[below].cells.end <= cells.begin - pitch) ++below;
    for (std::size_t other = below; runs_[other].cells.begin < cells.end - pitch; ++other) {
      const auto [older, newer] = std::minmax({clusterOf(other), clusterOf(run)});
      runs_[newer].parent = older;
    }
    for (Index at = cells.begin; at < cells.end; ++at) {
      const bool byAWall = std::ranges::any_of(std::array{-1, 1, -pitch, pitch}, [&](Index side) {
        return grid[at + side] == Cell::Wall;
      });
      if (byAWall || grid[at - pitch] == Cell::Outside) anchors_.push_back({at, at + 1});
    }
  });
  mergeSpans(anchors_);
}

void DebugMarks::paintClusters(Canvas& canvas, const Camera& camera, const Grid& grid) {
  const Rect seen = camera.visible();
  const auto first = std::ranges::upper_bound(runs_, grid.indexOf(seen.low), {},
                                              [](const Run& run) { return run.cells.end; });
  for (auto run = first; run != runs_.end() && run->cells.begin <= grid.indexOf(seen.high); ++run) {
    const Index root = runs_[clusterOf(run->parent)].cells.begin;
    const auto colour = static_cast<Colour>(scramble(static_cast<std::uint64_t>(root)));
    canvas.fill(camera.boxOf(grid.rectOf(run->cells)), colour | 0x303030, 215);
  }
  paintRegion(canvas, camera, grid, anchors_, {0xFFFFFF, 256, 256});
}

void DebugMarks::paint(Canvas& canvas, const Desk& desk) {
  if (desk.showsClusters) {
    const Grid& grid = desk.game.stage().resting;
    std::pair<Count, std::uint64_t> version(desk.game.session().worldNumber(), 0);
    for (std::size_t tile = 0; tile < grid.tileCount(); ++tile)
      version.second += grid.tileWrites(tile);
    if (version != version_) findClusters(grid);
    version_ = version;
    paintClusters(canvas, desk.camera, grid);
  }
  if (desk.showsStack)
    paintStack(canvas, desk.camera, desk.game.session().timeline().simulation(),
               desk.hand.cell().column);
}

}  // namespace scree
