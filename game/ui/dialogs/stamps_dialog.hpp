// The player's stamps, to take one up or remove it.
#pragma once

#include "game/store/stamps.hpp"
#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class StampsDialog {
 public:
  /// Returns the cells of a stamp once it is chosen.
  std::shared_ptr<const Grid> draw(Ui& ui, Stamps& store);

 private:
  enum class Choice : std::uint8_t { None, Take, Remove };

  Choice drawStamp(Ui& ui, const Stamp& stamp);

  /// Kept past a stamp's removal, since the frame that removes it has yet to be drawn.
  std::map<std::filesystem::path, Texture> sketches_;
  /// The one whose bin has been pressed once.
  std::filesystem::path toRemove_;
};

}  // namespace scree
