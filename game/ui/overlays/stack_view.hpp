// One column's stack of checkpoints, as a list in the debug panel and as numbers on the world.
#pragma once

#include "game/play/worker/rock_lesson.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class StackView {
 public:
  /// While the engine is idle.
  void read(const Simulation& simulation, Column column);
  void draw(Ui& ui, const Camera& camera, const RockLesson* lesson) const;

 private:
  struct Row {
    Point at;
    /// What a rock does from there.
    std::string run;
  };

  void drawRows(Ui& ui, const Camera& camera, const RockLesson* lesson) const;

  Column column_;
  std::vector<Row> rows_;
};

}  // namespace scree
