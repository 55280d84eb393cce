// Where typed words go until they are moved: letters that miss the heap cannot be read.
#pragma once

#include "game/media/ending.hpp"

namespace scree {

/// The largest placing in `frame`, up to a comfortable one, at which lettering of that size lies on
/// cells that take paint. If there is none, it is the comfortable one.
Placing roomForWords(glm::ivec2 lettering, const Ending& ending, const Rect& frame);

}  // namespace scree
