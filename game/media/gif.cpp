#include "game/media/gif.hpp"

extern "C" {
#include <cgif.h>
}

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <stdexcept>

namespace scree {
namespace {

/// Colours are counted in bins of six bits a channel.
constexpr std::size_t binCount = 1 << 18;
/// One entry is left for "as in the last frame".
constexpr std::size_t paletteSize = 255;

std::size_t binOf(Colour colour) {
  return (colour >> 6 & 0x3F000) | (colour >> 4 & 0xFC0) | (colour >> 2 & 0x3F);
}
glm::vec3 colourOfBin(std::size_t bin) {
  return glm::vec3(bin >> 12, bin >> 6 & 63, bin & 63) * 4.0F + 1.5F;
}

struct Palette {
  std::vector<std::uint8_t> channels;
  std::vector<std::uint8_t> entryOfBin = std::vector<std::uint8_t>(binCount);
};

struct Cluster {
  std::span<std::size_t> bins;
  glm::vec3 mean{};
  glm::vec3 error{};
};

Cluster clusterOf(std::span<std::size_t> bins, const std::vector<float>& weights) {
  Cluster cluster{bins};
  float total = 0;
  for (const std::size_t bin : bins) {
    total += weights[bin];
    cluster.mean += colourOfBin(bin) * weights[bin];
  }
  cluster.mean /= total;
  for (const std::size_t bin : bins.size() > 1 ? bins : bins.first(0)) {
    const glm::vec3 apart = colourOfBin(bin) - cluster.mean;
    cluster.error += apart * apart * weights[bin];
  }
  return cluster;
}

/// Splits the cluster with the most error, across its widest channel, until the palette is full.
Palette choosePalette(const std::vector<float>& weights) {
  std::vector<std::size_t> bins;
  for (std::size_t bin = 0; bin < binCount; ++bin) {
    if (weights[bin] > 0) bins.push_back(bin);
  }
  std::vector<Cluster> clusters{clusterOf(bins, weights)};
  while (clusters.size() < std::min(paletteSize, bins.size())) {
    Cluster& worst = *std::ranges::max_element(
        clusters, {}, [](const Cluster& cluster) { return glm::length(cluster.error); });
    const int channel = worst.error.x > std::max(worst.error.y, worst.error.z) ? 0
                        : worst.error.y > worst.error.z                        ? 1
                                                                               : 2;
    std::ranges::sort(worst.bins, {}, [&](std::size_t bin) { return colourOfBin(bin)[channel]; });
    const auto cut = std::partition_point(
        worst.bins.begin() + 1, worst.bins.end() - 1,
        [&](std::size_t bin) { return colourOfBin(bin)[channel] < worst.mean[channel]; });
    const Cluster upper = clusterOf({cut, worst.bins.end()}, weights);
    worst = clusterOf({worst.bins.begin(), cut}, weights);
    clusters.push_back(upper);
  }
  Palette palette;
  for (const Cluster& cluster : clusters) {
    for (const std::size_t bin : cluster.bins)
      palette.entryOfBin[bin] = static_cast<std::uint8_t>(palette.channels.size() / 3);
    for (const int channel : {0, 1, 2})
      palette.channels.push_back(static_cast<std::uint8_t>(cluster.mean[channel]));
  }
  return palette;
}

void check(bool succeeded) {
  if (!succeeded) throw std::runtime_error("the GIF could not be encoded");
}

}  // namespace

std::string encodeGif(const std::function<void(const FrameSink&)>& film) {
  std::vector<float> weights(binCount);
  glm::ivec2 size{};
  film([&](const Canvas& frame, int /*hundredths*/) {
    size = frame.size();
    for (const Colour pixel : frame.pixels()) ++weights[binOf(pixel)];
  });
  // Rare colours, such as a spark's, still deserve entries.
  for (float& weight : weights) weight = std::pow(weight, 0.7F);
  Palette palette = choosePalette(weights);

  std::string file;
  CGIF_Config config{};
  config.pGlobalPalette = palette.channels.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.channels.size() / 3);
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
                           [&](Colour pixel) { return palette.entryOfBin[binOf(pixel)]; });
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
