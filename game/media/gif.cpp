#include "game/media/gif.hpp"

extern "C" {
#include <cgif.h>
}

#include <memory>
#include <stdexcept>

#include "game/media/palette.hpp"

namespace scree {
namespace {

/// One entry is left for "as in the last frame".
constexpr std::size_t paletteSize = 255;

void check(bool succeeded) {
  if (!succeeded) throw std::runtime_error("the GIF could not be encoded");
}

}  // namespace

std::string encodeGif(const std::function<void(const FrameSink&)>& film) {
  ColourCounts counts;
  glm::ivec2 size{};
  film([&](const Canvas& frame, int /*hundredths*/) {
    size = frame.size();
    for (const Colour pixel : frame.pixels()) counts.add(pixel);
  });
  const ReducedPalette reduced(counts, paletteSize);
  std::vector<std::uint8_t> channels;
  for (const Colour colour : reduced.colours()) {
    for (const int channel : {0, 1, 2})
      channels.push_back(static_cast<std::uint8_t>(channelsOf(colour)[channel]));
  }

  std::string file;
  CGIF_Config config{};
  config.pGlobalPalette = channels.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(reduced.colours().size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(size.x);
  config.height = static_cast<std::uint16_t>(size.y);
  config.pContext = &file;
  config.pWriteFn = [](void* to, const std::uint8_t* bytes, std::size_t length) {
    static_cast<std::string*>(to)->append(bytes, bytes + length);
    return 0;
  };
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif(cgif_newgif(&config), cgif_close);
  check(gif != nullptr);
  std::vector<std::uint8_t> entries;
  film([&](const Canvas& frame, int hundredths) {
    entries.resize(frame.pixels().size());
    std::ranges::transform(frame.pixels(), entries.begin(),
                           [&](Colour pixel) { return reduced.entryOf(pixel); });
    CGIF_FrameConfig picture{};
    picture.pImageData = entries.data();
    picture.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    picture.delay = static_cast<std::uint16_t>(hundredths);
    check(cgif_addframe(gif.get(), &picture) == CGIF_OK);
  });
  check(cgif_close(gif.release()) == CGIF_OK);
  return file;
}

}  // namespace scree
