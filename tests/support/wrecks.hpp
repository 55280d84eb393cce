// Random worlds in which things topple, break and float: slabs, towers, arches and boats, as a hand
// would draw them, among thin walls, sand and pools.
#pragma once

#include "tests/support/worlds.hpp"

namespace scree {

/// Nothing in it burns, reacts or drains.
Grid randomYard(Random& random, Size size, bool wet);
/// A yard, and moves of every kind that upsets things.
Level randomDemolition(Random& random, bool wet);
/// Boats and logs side by side, in a pool that is filled, loaded and drained a little at a time.
Level randomHarbour(Random& random);
/// A sponge of mineral whose support is far off, and sticks and edits that cut the ways to it.
Level randomSponge(Random& random);

}  // namespace scree
