// One step of a rolling rock, by index.
#pragma once

#include "engine/world/material.hpp"

namespace scree {

/// What a rock's next step subtracts from its index `at`, or 0 if it stops there.
[[gnu::always_inline]] inline Index stepFrom(const Cell* cells, Index pitch, Index at,
                                             const MaterialTable& materials = builtInMaterials()) {
  const Cell* const here = cells + at;
  const Cell* const below = here - pitch;
  if (isOpen(*below)) return pitch;
  if (!materials.shedsGrains(*below)) return 0;
  const auto bothOpen = [](Cell a, Cell b) {
    return ((static_cast<int>(a) | static_cast<int>(b)) & classMask) == 0;
  };
  if (bothOpen(here[-1], below[-1])) return pitch + 1;
  return bothOpen(here[1], below[1]) ? pitch - 1 : 0;
}

}  // namespace scree
