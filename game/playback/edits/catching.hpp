// A catch is how an act in mid-motion is recorded: as a move that paints every cell that the act
// has reached, and in which the picture differs from the engine's world.
#pragma once

#include "game/playback/steering/live_world.hpp"

namespace scree {

/// The moving liquids that `picture` has in `region`, rounded to whole cells.
std::vector<Block::Run> liquidCellsOf(const Keyframe& picture, const Region& region);
/// All that `picture` has in `area`, at rest or not, just as a catch would put it down.
Grid cellsIn(const Keyframe& picture, const Rect& area);
/// What a gesture has knocked out, which may topple what is left. The spans are sorted.
struct Damage {
  /// Cells that the picture still has, and the catch is to leave empty.
  std::vector<Span> bite{};
  std::vector<Span> struck{};
  std::optional<Blow> blow{};
};
/// The cells of `reached` in which `picture` differs from the engine's world, with every moving
/// grain put down in its own cell, and every piece in mid-fall.
Block catchOf(const Keyframe& picture, const Tiles& engine, const Region& reached,
              const Damage& damage = {});
/// The shapes of a catch: the block, if it has any cells, and then the `fires` and blasts. A piece
/// that falls straight and that they reach is no longer in flight, or it would have landed before
/// they came.
std::vector<AnyShape> shapesOfCatch(Block block, std::vector<AnyShape> fires);
/// What `stick` would leave for the engine, if it struck in `picture` now. Empty if it would change
/// nothing.
std::vector<AnyShape> catchOf(const Stick& stick, const Keyframe& picture, const Tiles& engine,
                              const Region& reached);

}  // namespace scree
