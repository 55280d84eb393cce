// Animated GIF files.
#pragma once

#include <functional>
#include <string>

#include "game/view/canvas.hpp"

namespace scree {

/// Takes a frame, and how many hundredths of a second it lasts.
using FrameSink = std::function<void(const Canvas&, int hundredths)>;

/// Runs `film` twice: to choose the colours, and then to write the frames. They must be of one
/// size.
std::string encodeGif(const std::function<void(const FrameSink&)>& film);

}  // namespace scree
