#include "game/media/palette.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <span>

namespace scree {
namespace {

glm::vec3 colourOfBin(std::size_t bin) {
  return glm::vec3(bin >> 12, bin >> 6 & 63, bin & 63) * 4.0F + 1.5F;
}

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

}  // namespace

/// Splits the cluster with the most error, across its widest channel, until the palette is full.
ReducedPalette::ReducedPalette(const ColourCounts& counts, std::size_t most) {
  std::vector<std::size_t> bins;
  std::vector<float> weights(ColourCounts::binCount);
  for (std::size_t bin = 0; bin < ColourCounts::binCount; ++bin) {
    if (counts[bin] == 0) continue;
    bins.push_back(bin);
    // Rare colours, such as a spark's, still deserve entries.
    weights[bin] = std::pow(counts[bin], 0.7F);
  }
  if (bins.empty()) return;
  std::vector<Cluster> clusters{clusterOf(bins, weights)};
  while (clusters.size() < std::min(most, bins.size())) {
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
  for (const Cluster& cluster : clusters) {
    for (const std::size_t bin : cluster.bins)
      entryOfBin_[bin] = static_cast<std::uint8_t>(colours_.size());
    const glm::ivec3 mean(cluster.mean);
    colours_.push_back(static_cast<Colour>(mean.x << 16 | mean.y << 8 | mean.z));
  }
}

}  // namespace scree
