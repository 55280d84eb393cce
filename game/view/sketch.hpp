// Cells as flat colours, for maps, ghosts and small pictures.
#pragma once

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

/// Each is stretched to `size`.
Canvas sketchOf(const Stage& stage, glm::ivec2 size);
Canvas sketchOf(const Grid& grid, glm::ivec2 size);

/// Draws `cells` half transparent, with their lowest left one at `corner`.
void paintGhost(Canvas& canvas, const Camera& camera, const Grid& cells, Point corner);

}  // namespace scree
