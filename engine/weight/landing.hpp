// The end of a tumble, when its pieces go back into the grid.
#pragma once

#include "engine/weight/ground.hpp"

namespace scree::weight {

/// Those that lie square go first, so that they keep their places; then the others, lowest first.
void landAll(Ground& ground, const Bodies& bodies, Effort& effort);

/// A cell that is not fixed, for something that was at `own` in a body.
Index cellFor(const Ground& ground, const Body& body, Point own);

}  // namespace scree::weight
