// Changing the cells of a picture that runs free.
#pragma once

#include "game/playback/steering/live_world.hpp"

namespace scree {

/// Fills `spans`, which are sorted. In a moving picture a solid pushes liquid aside, and all but
/// grains and the eraser push grains aside, so that none is lost.
void paintCells(LiveWorld& world, const std::vector<Span>& spans, Cell material, Dye dye,
                const std::function<Tint()>& nextTint = {});
/// Puts down a block that covers `spans`.
void paintBlock(LiveWorld& world, const Block& block, const std::vector<Span>& spans);

}  // namespace scree
