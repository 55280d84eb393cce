// The interface's colours and metrics.
#pragma once

#include <imgui.h>

#include "game/view/colour.hpp"

namespace scree {

namespace theme {
inline constexpr Colour panel = 0x11142A;
inline constexpr Colour raised = 0x232946;
inline constexpr Colour hovered = 0x333C66;
inline constexpr Colour chosen = 0x1B6470;
inline constexpr Colour text = 0xE9ECF8;
inline constexpr Colour dim = 0x9BA4C8;
inline constexpr Colour faint = 0x4A5278;
}  // namespace theme

constexpr ImU32 ink(Colour colour, unsigned alpha = 255) {
  return IM_COL32(colour >> 16 & 255, colour >> 8 & 255, colour & 255, alpha);
}

void applyTheme(float scale);

}  // namespace scree
