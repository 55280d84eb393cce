// Hands the picture back to the engine, as data.
#pragma once

#include "engine/world/shape.hpp"
#include "game/playback/steering/live_world.hpp"

namespace scree {

/// The liquids that `picture` holds outside its grid, as the nearest thing in whole cells.
std::vector<Block::Run> liquidCellsOf(const Keyframe& picture);
/// All that `picture` has in `area`, at rest or not, just as a catch would put it down.
Grid cellsIn(const Keyframe& picture, const Rect& area);
/// The cells in which `picture` differs from the engine's world, with every moving grain put down
/// in its own cell, and every piece in mid-fall. If `broken` is given, that cell is left empty.
Block catchOf(const Keyframe& picture, const Tiles& engine, std::optional<Point> broken = {});
/// The shapes of a catch: the block, if it has any cells, and then the `fires` and blasts. A piece
/// that they reach is no longer in flight, or it would have landed before they came.
std::vector<Shape> shapesOfCatch(Block block, std::vector<Shape> fires);
/// What `stick` would leave for the engine, if it struck in `picture` now. Empty if it would change
/// nothing.
std::vector<Shape> catchOf(const Stick& stick, const Keyframe& picture, const Tiles& engine);

}  // namespace scree
