// Random worlds in which things topple, break and float: slabs, towers, arches and boats, as a hand
// would draw them, among thin walls, sand and pools.
#pragma once

#include "tests/support/worlds.hpp"

namespace scree {

/// Nothing in it burns, reacts or drains.
Grid randomYard(Random& random, Size size, bool wet);
/// A yard, and moves of every kind that upsets things.
Level randomDemolition(Random& random, bool wet);

}  // namespace scree
