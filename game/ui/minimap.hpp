// The whole world in a corner, when it does not all fit the view.
#pragma once

#include "game/ui/texture.hpp"
#include "game/ui/widgets.hpp"

namespace scree {

class Minimap {
 public:
  void draw(Ui& ui);

 private:
  Texture texture_;
};

}  // namespace scree
