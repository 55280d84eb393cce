// Small random changes to a recipe.
#pragma once

#include "engine/world/random.hpp"
#include "tests/bench/recipe.hpp"

namespace scree::bench {

Recipe mutated(Recipe recipe, Random& random);

}  // namespace scree::bench
