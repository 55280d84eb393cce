// A canvas on the graphics card.
#pragma once

#include <SDL.h>

#include <memory>

#include "game/view/canvas.hpp"

namespace scree {

class Texture {
 public:
  /// Throws std::runtime_error if the renderer refuses.
  void upload(SDL_Renderer* renderer, const Canvas& canvas);
  SDL_Texture* get() const { return texture_.get(); }

 private:
  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
  glm::ivec2 size_{};
};

}  // namespace scree
