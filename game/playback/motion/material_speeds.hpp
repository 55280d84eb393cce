// How fast a material is seen to flow and to burn, as a multiple of water and of wood.
#pragma once

#include "engine/world/material.hpp"

namespace scree {

constexpr float flowSpeed(Cell liquid) {
  return traitOf(liquid) == Trait::Molten ? 0.36F : burns(liquid) ? 0.8F : 1;
}

constexpr float burnSpeed(Cell fuel) { return isLiquid(fuel) ? 2.4F : isGrain(fuel) ? 1.9F : 1; }

}  // namespace scree
