// For grains that are still due at an opening which they cannot use, because a piece has closed it
// early or a pile has buried it. They are carried round it, a few at a time.
#pragma once

#include "game/playback/motion/picture_state.hpp"

namespace scree {

/// At each opening that has grains due, takes one or a few from the top of one segment to the
/// other. Returns how many.
Count seep(PictureState& picture);

}  // namespace scree
