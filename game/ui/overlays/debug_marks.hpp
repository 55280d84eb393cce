// The debug panel's overlays on the world.
#pragma once

#include "game/play/frames/game.hpp"
#include "game/play/workspace/panel_state.hpp"

namespace scree {

class DebugMarks {
 public:
  /// Clusters are found in a frame: in the whole world, or else in the view, up to this many cells.
  static constexpr Count mostCells = 1 << 21;

  /// `studied` is the column whose stack is shown.
  void paint(Canvas& canvas, const Game& game, const PanelState& panels, Column studied);

 private:
  /// A run of rigid cells in one row. Runs of one cluster lead, through `parent`, to the same run.
  struct Run {
    Span cells;
    std::size_t parent = 0;
  };

  void findClusters(const Grid& grid, const Rect& area);
  std::size_t clusterOf(std::size_t run);
  void paintClusters(Canvas& canvas, const Camera& camera, const Grid& grid);

  std::vector<Run> runs_;
  std::vector<Span> anchors_;
  /// The world, the sum of its writes, and the part of it that `runs_` were found in.
  std::tuple<std::shared_ptr<const detail::StartingWorld>, std::uint64_t, Rect> version_;
};

}  // namespace scree
