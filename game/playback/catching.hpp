// Hands the picture back to the engine, as data.
#pragma once

#include "engine/world/shape.hpp"
#include "game/playback/live_world.hpp"

namespace scree {

/// The cells in which `picture` differs from the engine's world, with every moving grain put down
/// in its own cell, and every piece in mid-fall. If `broken` is given, that cell is left empty.
Block catchOf(const Still& picture, const Tiles& engine, std::optional<Point> broken = {});
/// The liquids that `picture` holds outside its grid, as cells.
std::vector<Block::Run> liquidCellsOf(const Still& picture);
/// The rigid cell that `stick` would break in `picture`, if any.
std::optional<Point> brokenBy(const Stick& stick, const Still& picture);

}  // namespace scree
