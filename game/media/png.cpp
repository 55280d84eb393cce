#include "game/media/png.hpp"

#include <stb_image_write.h>

#include <glm/ext/vector_uint3_sized.hpp>

namespace scree {

std::string encodePng(const Canvas& canvas) {
  std::vector<glm::u8vec3> pixels(canvas.pixels().size());
  std::ranges::transform(canvas.pixels(), pixels.begin(),
                         [](Colour colour) { return glm::u8vec3(channelsOf(colour)); });
  std::string file;
  const auto append = [](void* to, void* bytes, int length) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                          static_cast<std::size_t>(length));
  };
  if (stbi_write_png_to_func(append, &file, canvas.size().x, canvas.size().y, 3, pixels.data(),
                             0) == 0)
    throw std::bad_alloc();
  return file;
}

}  // namespace scree
