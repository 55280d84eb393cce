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

}  // namespace scree
