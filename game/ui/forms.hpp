// The dialogs that ask for a few numbers, and remember them.
#pragma once

#include "engine/world/terrain.hpp"
#include "game/ui/widgets.hpp"

namespace scree {

class NewWorldForm {
 public:
  void draw(Ui& ui);

 private:
  Size size_{256, 132};
  int terrain_ = 0;
  int seed_ = 1;
};

class BigPourForm {
 public:
  void draw(Ui& ui);

 private:
  Count rocks_ = 1'000'000;
  int first_ = 1;
  int last_ = 1;
  int height_ = 1;
};

}  // namespace scree
