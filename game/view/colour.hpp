// Colours as 0xAARRGGBB, two channels to a multiplication. Weights run from 0 to 256.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/vec3.hpp>

namespace scree {

using Colour = std::uint32_t;

inline constexpr Colour opaque = 0xFF000000;

constexpr glm::ivec3 channelsOf(Colour colour) {
  return {colour >> 16 & 255, colour >> 8 & 255, colour & 255};
}

constexpr Colour scaled(Colour colour, unsigned weight) {
  return (((colour & 0xFF00FF) * weight >> 8) & 0xFF00FF) |
         ((colour >> 8 & 0xFF00FF) * weight & 0xFF00FF00);
}

constexpr Colour mixed(Colour from, Colour to, unsigned weight) {
  const unsigned rest = 256 - weight;
  return ((((from & 0xFF00FF) * rest + (to & 0xFF00FF) * weight) >> 8) & 0xFF00FF) |
         (((from >> 8 & 0xFF00FF) * rest + (to >> 8 & 0xFF00FF) * weight) & 0xFF00FF00);
}

constexpr Colour average(Colour a, Colour b) { return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F); }

/// Adds light, stopping at white.
constexpr Colour added(Colour a, Colour b) {
  const Colour sum = (a & 0xFEFEFE) + (b & 0xFEFEFE);
  const Colour carries = sum & 0x1010100;
  return (sum | (carries - (carries >> 8))) & 0xFFFFFF;
}

/// Lays a colour whose channels are already scaled by its alpha over another.
constexpr Colour over(Colour top, Colour under) { return top + scaled(under, 256 - (top >> 24)); }

/// A weight from a fraction, which may be out of range.
constexpr unsigned weightOf(double fraction) {
  return static_cast<unsigned>(std::clamp(fraction, 0.0, 1.0) * 256);
}

/// What each colour means, wherever it is used.
namespace palette {
inline constexpr Colour mineral = 0x4FE3D8;
inline constexpr Colour rock = 0xE8A95B;
inline constexpr Colour wall = 0x7C84A3;
inline constexpr Colour wood = 0xD9A566;
inline constexpr Colour light = 0xFFF4DC;
inline constexpr Colour refusal = 0xFF6464;
inline constexpr Colour success = 0x8BEA7A;
inline constexpr Colour keep = 0xC9A2FF;
inline constexpr Colour gold = 0xFFD257;
inline constexpr Colour ink = 0x8FD4FF;
/// What the player is offered, in rows of eight.
inline constexpr std::array<Colour, 16> dyes{
    0xE8453C, 0xF58A2E, 0xF7D23E, 0x7BC944, 0x2BB5A0, 0x3A8EE6, 0x8A5CE0, 0xEC6FB0,
    0xF4F0E6, 0xE3C795, 0xA8683C, 0x2F7040, 0x24468C, 0x8A2540, 0x8C90A0, 0x34363F};
}  // namespace palette

}  // namespace scree
