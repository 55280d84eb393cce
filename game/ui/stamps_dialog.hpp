// The player's stamps, to take one up or remove it.
#pragma once

#include "game/ui/texture.hpp"
#include "game/ui/widgets.hpp"

namespace scree {

class StampsDialog {
 public:
  void draw(Ui& ui);

 private:
  /// Returns whether it is to be removed.
  bool drawStamp(Ui& ui, const Stamp& stamp);

  /// Kept past a stamp's removal, since the frame that removes it has yet to be drawn.
  std::map<std::filesystem::path, Texture> sketches_;
  /// The one whose bin has been pressed once.
  std::filesystem::path doomed_;
};

}  // namespace scree
