#include "tests/bench/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/world/random.hpp"

namespace scree::bench {
namespace {

Rect rectOf(Area area, int side) {
  const auto at = [side](int sixteenths) { return sixteenths * side / Area::whole; };
  return rectAt(at(area.left) + 1, at(area.bottom) + 1, at(area.right), at(area.top));
}

void paintLayer(Grid& grid, const Layer& layer, Random& random) {
  const Rect area = rectOf(layer.area, grid.width());
  for (Point at = area.low; at.height <= area.high.height; at.height = at.height + layer.up) {
    for (at.column = area.low.column; at.column <= area.high.column;
         at.column = at.column + layer.across) {
      if (random.chance(layer.percent, 100))
        grid.fill(Rect{at, at.moved(layer.across - 1, layer.up - 1)}.clipped(area), layer.material);
    }
  }
}

Move smallMove(const Act& act, const Rect& area, Random& random) {
  constexpr int bombRadius = 6;
  const Point at = pointAt(random.between(area.low.column.value, area.high.column.value),
                           random.between(area.low.height.value, area.high.height.value));
  if (act.kind == Act::Kind::Dabs) return Paint{{{act.material, Stroke{3, {at}}}}};
  Stick stick{random.chance(1, 2) ? Side::Left : Side::Right, at.height};
  if (act.kind == Act::Kind::Torches) stick.kind = Stick::Torch{};
  if (act.kind == Act::Kind::Bombs) stick.kind = Stick::Bomb{bombRadius};
  return stick;
}

void addMoves(Level& level, const Act& act, Random& random) {
  const Rect area = rectOf(act.area, level.grid.width());
  const Count drops = level.grid.size().cells() / 10;
  const Height top = area.high.height;
  const auto poured = [](Cell cell) { return canBePoured(cell) ? cell : Cell::Rock; };
  const auto tapAt = [&](Column column, Cell material) {
    return Tap{column, column, column, top, 1, drops / 2, poured(material)};
  };
  if (act.kind == Act::Kind::Fire) {
    level.moves.emplace_back(Paint{{Fire{area}}});
  } else if (act.kind == Act::Kind::TwoTaps) {
    level.moves.emplace_back(
        TapRun::of({tapAt(area.low.column, act.material), tapAt(area.high.column, act.second)}));
  } else if (act.kind == Act::Kind::Rain || act.kind == Act::Kind::Spout) {
    Pour pour =
        Pour::across(area.low.column,
                     act.kind == Act::Kind::Rain ? area.high.column : area.low.column, top, drops);
    pour.material = poured(act.material);
    level.moves.emplace_back(pour);
  } else {
    for (Count move = 0; move < drops / 100; ++move)
      level.moves.push_back(smallMove(act, area, random));
  }
}

std::string describe(Area area) {
  if (area.right - area.left == Area::whole && area.top - area.bottom == Area::whole) return "";
  return fmt::format(" in {}-{}, {}-{}", area.left, area.right, area.bottom, area.top);
}

}  // namespace

Level levelOf(const Recipe& recipe, int side) {
  Random random(1);
  Level level;
  level.description = describe(recipe);
  level.grid = Grid({side, side});
  for (const Layer& layer : recipe.layers) paintLayer(level.grid, layer, random);
  for (const Act& act : recipe.acts) addMoves(level, act, random);
  return level;
}

std::string describe(const Recipe& recipe) {
  constexpr std::array patterns{"sticks", "torches",    "bombs",       "dabs of {}",
                                "fire",   "rain of {}", "spout of {}", "taps of {} and {}"};
  std::vector<std::string> parts;
  parts.reserve(recipe.layers.size() + recipe.acts.size());
  for (const Layer& layer : recipe.layers) {
    parts.push_back(fmt::format("{}% {} {}x{}{}", layer.percent,
                                builtInMaterials()[layer.material].name, layer.across, layer.up,
                                describe(layer.area)));
  }
  for (const Act& act : recipe.acts) {
    parts.push_back(fmt::format(fmt::runtime(patterns.at(static_cast<std::size_t>(act.kind))),
                                builtInMaterials()[act.material].name,
                                builtInMaterials()[act.second].name) +
                    describe(act.area));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace scree::bench
