// The debug panel's overlays on the world.
#pragma once

#include "game/play/desk.hpp"

namespace scree {

class DebugMarks {
 public:
  void paint(Canvas& canvas, const Desk& desk);

 private:
  /// A run of minerals in one row. Runs of one cluster lead, through `parent`, to the same run.
  struct Run {
    Span cells;
    std::size_t parent = 0;
  };

  void findClusters(const Grid& grid);
  std::size_t clusterOf(std::size_t run);
  void paintClusters(Canvas& canvas, const Camera& camera, const Grid& grid);

  std::vector<Run> runs_;
  std::vector<Span> anchors_;
  std::pair<Count, std::uint64_t> version_;
};

}  // namespace scree
