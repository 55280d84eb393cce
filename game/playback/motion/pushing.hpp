// Making way for what a player paints into moving sand.
#pragma once

#include "game/playback/motion/picture_state.hpp"

namespace scree {

/// Moves the grains in `spans`, at rest or not, to the nearest open cells outside them. The way
/// there leads through grains and air, and never through a wall, so grains that are shut in stay.
/// `spans` must be sorted. Returns the cells that were filled.
std::vector<Span> pushGrainsAside(PictureState& picture, std::span<const Span> spans);

}  // namespace scree
