#include "tests/bench/hunt/mutation.hpp"

#include <algorithm>

namespace scree::bench {
namespace {

constexpr std::size_t mostLayers = 4;
constexpr int largestPatch = 32;

template <class Items>
auto anyOf(Items& items, Random& random) {
  return items.begin() + random.between(0, static_cast<int>(items.size()) - 1);
}

Cell anyMaterial(Random& random) { return anyOf(builtInMaterials().rows(), random)->cell; }

void mutate(Area& area, Random& random) {
  const bool across = random.chance(1, 2);
  int& low = across ? area.left : area.bottom;
  int& high = across ? area.right : area.top;
  low = random.chance(1, 2) ? 0 : random.between(0, Area::whole - 1);
  high = random.chance(1, 2) ? Area::whole : random.between(low + 1, Area::whole);
}

void mutate(Layer& layer, Random& random) {
  const auto resized = [&](int cells) {
    return std::clamp(random.chance(1, 2) ? cells * 2 : cells / 2, 1, largestPatch);
  };
  const int part = random.between(0, 5);
  if (part == 0) layer.material = anyMaterial(random);
  if (part == 1) layer.across = resized(layer.across);
  if (part == 2) layer.up = resized(layer.up);
  if (part == 3) mutate(layer.area, random);
  if (part >= 4) layer.percent = std::clamp(layer.percent + random.between(-20, 20), 1, 100);
}

Act anyAct(Random& random) {
  return {static_cast<Act::Kind>(random.between(0, static_cast<int>(Act::Kind::TwoTaps))),
          anyMaterial(random), anyMaterial(random)};
}

}  // namespace

Recipe mutated(Recipe recipe, Random& random) {
  do {
    const int change = recipe.layers.empty() ? 0 : random.between(0, 9);
    if (change <= 1 && recipe.layers.size() < mostLayers) {
      recipe.layers.push_back({anyMaterial(random), random.between(1, 80)});
    } else if (change == 2 && recipe.layers.size() > 1) {
      recipe.layers.erase(anyOf(recipe.layers, random));
    } else if (change == 3) {
      recipe.acts = random.chance(1, 3) ? std::vector<Act>() : std::vector{anyAct(random)};
    } else if (change == 4 && !recipe.acts.empty()) {
      mutate(recipe.acts.front().area, random);
    } else {
      mutate(*anyOf(recipe.layers, random), random);
    }
  } while (random.chance(1, 2));
  return recipe;
}

}  // namespace scree::bench
