// The daily puzzles: today's, the streak, and a month of past days.
#pragma once

#include <chrono>

#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Dailies;

class Calendar {
 public:
  explicit Calendar(Dailies& dailies) : dailies_(dailies) {}

  void draw(Ui& ui);

 private:
  void drawToday(Ui& ui, std::chrono::sys_days today, float width);
  void drawDay(Ui& ui, std::chrono::sys_days date, std::chrono::sys_days today, glm::vec2 size);

  Dailies& dailies_;
  /// How far before this month the one on show is.
  std::chrono::months back_{0};
};

}  // namespace scree
