#include "game/media/png.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <array>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <memory>

#include "engine/world/error.hpp"
#include "game/view/looks.hpp"

namespace scree {
namespace {

glm::ivec3 channelsOf(Colour colour) {
  return {colour >> 16 & 255, colour >> 8 & 255, colour & 255};
}

Cell nearestMaterial(const stbi_uc* pixel) {
  if (pixel[3] < 128) return Cell::Empty;
  // A tie goes to the earlier material.
  std::pair<int, Cell> nearest(std::numeric_limits<int>::max(), Cell::Empty);
  for (const MaterialLook& look : looks) {
    for (const Colour swatch : look.swatches) {
      const glm::ivec3 apart = channelsOf(swatch) - glm::ivec3(pixel[0], pixel[1], pixel[2]);
      const int distance = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
      if (swatch != 0) nearest = std::min(nearest, {distance, look.cell});
    }
  }
  return nearest.second;
}

}  // namespace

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

Grid importPng(std::string_view bytes, const std::string& file, const Pulse& pulse) {
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  try {
    // stb reads other formats too, with decoders that have seen less use.
    if (!bytes.starts_with("\x89PNG")) throw InputError("this is not a PNG picture");
    if (stbi_info_from_memory(data, length, &width, &height, &channels) == 0) {
      throw InputError("the picture is damaged, or past the limit of 67,108,864 pixels");
    }
    const Size size = checkedSize(width, height);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels) throw InputError("the picture is damaged or incomplete");
    Grid grid(size);
    const stbi_uc* pixel = pixels.get();
    for (int y = height; y >= 1; --y) {
      if (pulse) pulse();
      for (int x = 1; x <= width; ++x, pixel += 4) grid.set(pointAt(x, y), nearestMaterial(pixel));
    }
    return grid;
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.what());
  }
}

}  // namespace scree
