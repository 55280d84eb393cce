// Puts a scene together from a motif's drawings.
#pragma once

#include <optional>

#include "engine/daily/board.hpp"
#include "engine/daily/motifs.hpp"
#include "engine/world/random.hpp"

namespace scree::daily {

/// A settled scene with `pieces` pieces or one more. Nothing, if they did not fit this time.
std::optional<Scene> compose(const Motif& motif, unsigned pieces, Random& random);

Grid gridOf(const Scene& scene, const Motif& motif);

template <class Item>
const Item& anyOf(const std::vector<Item>& items, Random& random) {
  return items[static_cast<unsigned>(random.between(0, static_cast<int>(items.size()) - 1))];
}

}  // namespace scree::daily
