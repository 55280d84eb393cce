// PNG files, out and in.
#pragma once

#include <string>

#include "engine/world/effort.hpp"
#include "engine/world/grid.hpp"
#include "game/view/canvas.hpp"

namespace scree {

std::string encodePng(const Canvas& canvas);

/// One cell for each pixel, by the nearest material colour. Throws InputError, naming `file`.
Grid importPng(std::string_view bytes, const std::string& file, const Pulse& pulse = {});

}  // namespace scree
