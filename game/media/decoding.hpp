// Reading PNG and JPEG files.
#pragma once

#include <string>

#include "game/view/canvas.hpp"

namespace scree {

/// The picture, upright and with its alpha. Throws InputError, naming `file`.
Canvas decodePicture(std::string_view bytes, const std::string& file);

}  // namespace scree
