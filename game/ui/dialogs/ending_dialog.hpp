// Painting the ending: of the open world, or of a machine that turns a photograph into sand.
#pragma once

#include "game/ui/widgets/widgets.hpp"

namespace scree {

class EndingDialog {
 public:
  explicit EndingDialog(Workspace& /*workspace*/) {}

  void draw(Ui& /*ui*/) {}
  void dropTextures() {}
  /// Whether frames are needed even with no input.
  bool busy() const { return false; }
};

}  // namespace scree
