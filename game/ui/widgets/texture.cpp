#include "game/ui/widgets/texture.hpp"

#include <stdexcept>
#include <string>

namespace scree {

void Texture::upload(SDL_Renderer* renderer, const Canvas& canvas) {
  if (!texture_ || size_ != canvas.size()) {
    size_ = canvas.size();
    texture_.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                     size_.x, size_.y));
    if (texture_) SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeLinear);
  }
  if (!texture_ || SDL_UpdateTexture(texture_.get(), nullptr, canvas.row(0),
                                     size_.x * int{sizeof(Colour)}) != 0) {
    throw std::runtime_error(std::string("cannot draw: ") + SDL_GetError());
  }
}

}  // namespace scree
