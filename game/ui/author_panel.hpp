// In edit mode: the level's title and description, and the goals and budget that make it a puzzle.
#pragma once

#include "game/ui/widgets.hpp"

namespace scree {

class AuthorPanel {
 public:
  void draw(Ui& ui);

 private:
  bool drawGoals(Ui& ui, Puzzle& puzzle);
  bool drawCount(Ui& ui, Goal& goal, std::size_t number);
  bool drawBudget(Ui& ui, Budget& budget);
  /// Passes on whether the last widget changed, and notes which one it was.
  bool edited(bool changed);

  /// The field typed in during this frame, if any.
  ImGuiID nowEdited_ = 0;
};

}  // namespace scree
