// How a picture is to become a world, with a preview.
#pragma once

#include "game/play/workspace/documents.hpp"
#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class PictureDialog {
 public:
  void draw(Ui& ui, Documents& documents);
  bool busy() const { return sketching_.started(); }

 private:
  struct Preview {
    Canvas canvas;
    Count cells = 0;
    /// Why no world could be made, if none could.
    std::string fault{};
  };

  void refresh(Ui& ui, const Documents::PendingPicture& pending, glm::ivec2 size);

  std::optional<std::pair<const Canvas*, ImportChoice>> asked_;
  Job<Preview> sketching_;
  std::optional<Preview> preview_;
  Texture texture_;
};

}  // namespace scree
