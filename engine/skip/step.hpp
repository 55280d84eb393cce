// One step of a rolling rock, by index.
#pragma once

#include "engine/world/material.hpp"

namespace scree {

/// How far the index falls when a rock at `at` takes its next step, or 0 if it stops there.
inline Index stepFrom(const Cell* cells, Index pitch, Index at) {
  const Cell* const here = cells + at;
  const Cell* const below = here - pitch;
  if (isOpen(*below)) return pitch;
  if (!shedsGrains(*below)) return 0;
  const auto bothOpen = [](Cell a, Cell b) {
    return ((static_cast<int>(a) | static_cast<int>(b)) & classMask) == 0;
  };
  if (bothOpen(here[-1], below[-1])) return pitch + 1;
  return bothOpen(here[1], below[1]) ? pitch - 1 : 0;
}

}  // namespace scree
