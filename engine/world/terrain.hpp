// Worlds made from a seed.
#pragma once

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"

namespace scree {

enum class Terrain : std::uint8_t { Blank, Caves, Towers, Pegs };

/// The same arguments give the same world on every platform.
Grid generate(Terrain terrain, Size size, std::uint64_t seed);

namespace detail {
Grid generate(Terrain terrain, Size size, std::uint64_t seed, const Pulse& pulse);
}  // namespace detail

}  // namespace scree
