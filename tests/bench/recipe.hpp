// Worlds of any size from a few numbers, so that a search can vary them and a benchmark grow them.
#pragma once

#include <string>
#include <vector>

#include "engine/world/level.hpp"
#include "engine/world/material.hpp"

namespace scree::bench {

/// Part of a world, in sixteenths of its side.
struct Area {
  static constexpr int whole = 16;
  int left = 0;
  int right = whole;
  int bottom = 0;
  int top = whole;
};

/// Patches of `across` × `up` cells, each of which is painted or not, at random.
struct Layer {
  Cell material = Cell::Rock;
  int percent = 100;
  int across = 1;
  int up = 1;
  Area area{};
};

struct Act {
  enum class Kind : std::uint8_t { Sticks, Torches, Bombs, Dabs, Fire, Rain, Spout, TwoTaps };
  Kind kind = Kind::Sticks;
  /// Of dabs, a pour, or the first tap.
  Cell material = Cell::Rock;
  Cell second = Cell::Rock;
  /// Pours and taps are at its top.
  Area area{};
};

struct Recipe {
  /// Later ones are painted over earlier ones.
  std::vector<Layer> layers;
  std::vector<Act> acts{};
};

/// The moves grow with the cells: a pour is of one in 10, and sticks and dabs are one to 1,000.
Level levelOf(const Recipe& recipe, int side);
std::string describe(const Recipe& recipe);

}  // namespace scree::bench
