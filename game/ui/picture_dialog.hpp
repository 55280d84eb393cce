// How a picture is to become a world, with a preview.
#pragma once

#include "game/ui/texture.hpp"
#include "game/ui/widgets.hpp"

namespace scree {

class PictureDialog {
 public:
  void draw(Ui& ui, Documents::Offer& offer);
  bool busy() const { return sketching_.started(); }
  void forget();

 private:
  struct Preview {
    Canvas canvas;
    Count cells = 0;
    /// Why there is none.
    std::string fault{};
  };

  void refresh(Ui& ui, const Documents::Offer& offer, glm::ivec2 size);
  void drawPreview(const Ui& ui, glm::vec2 size);

  std::optional<std::pair<const Canvas*, ImportChoice>> asked_;
  Job<Preview> sketching_;
  std::optional<Preview> preview_;
  Texture texture_;
};

}  // namespace scree
