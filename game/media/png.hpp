// Writing PNG files.
#pragma once

#include <string>

#include "game/view/canvas.hpp"

namespace scree {

std::string encodePng(const Canvas& canvas);

}  // namespace scree
