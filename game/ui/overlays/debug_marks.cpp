#include "game/ui/overlays/debug_marks.hpp"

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
  const auto ring = [&](Point turn) {
    canvas.ring(camera.toPixel(centreOf(turn)), static_cast<float>(4 * line + camera.zoom() / 2),
                static_cast<float>(2 * line), 0xFFFFFF);
  };
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    const Point to = grid.pointOf(turns[turn]);
    Point at = grid.pointOf(turns[turn == 0 ? 0 : turn - 1]);
    const int heading = std::clamp(to.column - at.column, -1, 1);
    for (; at.height > to.height; at = at.moved(heading, -1))
      canvas.fill(camera.boxOf({at, at}), palette::success, 170);
    ring(to);
  }
  // A drop's way is a chain of falls, each from an edge. What the engine skips is a gap.
  for (const std::vector<Index>& way : simulation.waysOfDrops(column)) {
    for (std::size_t turn = 0; turn < way.size(); ++turn) {
      const Point to = grid.pointOf(way[turn]);
      const Rect leg = Rect::between(grid.pointOf(way[turn == 0 ? 0 : turn - 1]), to);
      if (leg.width() == 1 || leg.height() == 1) canvas.fill(camera.boxOf(leg), palette::keep, 170);
      ring(to);
    }
  }
}

}  // namespace

std::size_t DebugMarks::clusterOf(std::size_t run) {
  while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
  return run;
}

void DebugMarks::findClusters(const Grid& grid, const Rect& area) {
  runs_.clear();
  anchors_.clear();
  const Index pitch = grid.pitch();
  std::size_t below = 0;
  const auto add = [&](Span cells) {
    const std::size_t run = runs_.size();
    runs_.push_back({cells, run});
    while (runs_[below].cells.end <= cells.begin - pitch) ++below;
    for (std::size_t other = below; runs_[other].cells.begin < cells.end - pitch; ++other) {
      const auto [older, newer] = std::minmax({clusterOf(other), clusterOf(run)});
      runs_[newer].parent = older;
    }
    for (Index at = cells.begin; at < cells.end; ++at) {
      const bool byAWall = std::ranges::any_of(
          std::array{-1, 1, -pitch, pitch}, [&](Index side) { return isFixed(grid[at + side]); });
      if (byAWall || grid[at - pitch] == Cell::Outside) anchors_.push_back({at, at + 1});
    }
  };
  for (Height height = area.low.height; !area.empty() && height <= area.high.height; ++height)
    forEachRun(grid.cells(), grid.rowOf(area, height), MaterialClass::Rigid, add);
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

void DebugMarks::paint(Canvas& canvas, const Game& game, const PanelState& panels, Column studied) {
  if (panels.showsClusters) {
    const Grid& grid = game.stage().resting;
    Rect area = grid.size().cells() <= mostCells ? grid.bounds() : game.world().camera.visible();
    if (Count{area.width()} * area.height() > mostCells) area = rectAt(1, 1, 0, 0);
    std::uint64_t writes = 0;
    for (std::size_t tile = 0; tile < grid.tileCount(); ++tile) writes += grid.tileWrites(tile);
    const std::tuple version(game.state().level.world, writes, area);
    if (std::exchange(version_, version) != version) findClusters(grid, area);
    paintClusters(canvas, game.world().camera, grid);
  }
  const Session* const session = game.idleSession();
  if (!panels.showsStack || session == nullptr) return;
  paintStack(canvas, game.world().camera, session->timeline().simulation(), studied);
}

}  // namespace scree
