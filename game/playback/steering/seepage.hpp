// The last resort of a guided picture. Grains are still due at gates that it cannot use: a piece
// has closed one early, or a pile has buried it. They go round, a few at a time.
#pragma once

#include "game/playback/motion/picture_state.hpp"

namespace scree {

/// At each gate that is due, takes a grain or a few from the top of one storey into the other.
/// Returns whether it took any.
bool seep(PictureState& picture);

}  // namespace scree
