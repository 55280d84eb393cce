// Worlds of noise, as a dithered picture, a blast or a brush makes them.
#include <fmt/format.h>

#include <cmath>

#include "engine/skip/simulation.hpp"
#include "tests/bench/recipe.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr int fullSide = 1024;

struct Kind {
  Kind(std::string title, const Recipe& recipe)
      : Kind(std::move(title), [recipe](int side) { return levelOf(recipe, side); }) {}
  Kind(std::string title, std::function<Level(int)> maker)
      : name(std::move(title)), make(std::move(maker)) {}

  std::string name;
  std::function<Level(int side)> make;
};

const Best& measureWhole(const Kind& kind, int side) {
  return measure(fmt::format("hard/{}/{}", kind.name, side), 3, [make = kind.make, side] {
    const Level level = make(side);
    Simulation simulation(level.grid);
    const double seconds = secondsOf([&] {
      simulation.settle();
      for (const Move& move : level.moves) simulation.apply(move);
    });
    return Trial{seconds, simulation.grid().hash()};
  });
}

/// Times it at `side`, and with a tenth of the cells.
void addKind(const std::string& title, const Kind& kind, int side, double mostSeconds,
             const std::optional<PeakMemory>& memory = {}) {
  const Best& tenth = measureWhole(kind, static_cast<int>(std::lround(side / std::sqrt(10))));
  const Best& whole = measureWhole(kind, side);
  report({&whole, &tenth}, [=, &whole, &tenth] {
    const double growth = whole->seconds / tenth->seconds;
    return Row{.scene = title,
               .time = duration(whole->seconds),
               .baseline = "a tenth " + duration(tenth->seconds),
               .result = times(growth) + " the time",
               .target = "≤ " + duration(mostSeconds) + ", ≤ 15 ×",
               .met = whole->seconds <= mostSeconds && growth <= 15,
               .memory = memory ? memory->text() : ""};
  });
}

void addHardWorld(const Kind& kind) {
  // At twice the side, so that the program's own memory counts for little.
  const MakeScene scene = [make = kind.make] {
    Level level = make(2 * fullSide);
    return Scene{std::move(level.grid), std::move(level.moves)};
  };
  addKind(fmt::format("{}²: {}", fullSide, kind.name), kind, fullSide, 0.25,
          PeakMemory(fmt::format("hard/{}/memory", kind.name), scene, {16, 4}));
}

/// Each stick takes the foot off the pillar of a slab that fills the upper half.
Level sinkingPiece(int side) {
  Level level;
  level.grid = Grid({side, side});
  level.grid.fill(rectAt(1, side / 2, side, side), Cell::Mineral);
  level.grid.fill(rectAt(1, 1, 1, side / 2), Cell::Mineral);
  level.moves.assign(static_cast<std::size_t>(side / 2 - 1), Stick{Side::Left, Height(1)});
  return level;
}

std::vector<Kind> noises() {
  using enum Cell;
  const Act fire{Act::Kind::Fire};
  return {
      {"speckled", {{{Rock, 67}, {Mineral, 10}}}},
      {"thirds", {{{Rock, 50}, {Mineral, 33}}}},
      {"foam", {{{Water, 50}}}},
      {"emulsion", {{{Water, 82}, {Oil, 45}}}},
      {"small pools", {{{Water, 27}, {Wall, 25}}}},
      {"wet speckles", {{{Water, 40}, {Rock, 44}, {Mineral, 10}}}},
      {"acid in a sponge", {{{Acid, 40}, {Mineral, 75}}}},
      {"water and lava", {{{Water, 25}, {Lava, 20}}}},
      {"burning wood", {{{Rock, 33}, {Wood, 70}}, {fire}}},
      {"powder in mineral", {{{Powder, 33}, {Mineral, 70}}, {fire}}},
      {"four liquids among walls", {{{Oil, 80}, {Water, 50}, {Acid, 33}, {Lava, 25}, {Wall, 55}}}},
      {"taps of water and lava", {{}, {{Act::Kind::TwoTaps, Water, Lava, {6, 10, 0, 16}}}}},
      {"a piece sinks a row at a time", sinkingPiece}};
}

/// The slowest of their kinds among plain pours onto two plain layers.
std::vector<Kind> lakes() {
  using enum Cell;
  const auto pourOn = [](Cell lower, Cell upper, Cell poured, int height = Area::whole) {
    return Recipe{{{upper, 100, 1, 1, {0, 16, 0, 10}}, {lower, 100, 1, 1, {0, 16, 0, 5}}},
                  {{Act::Kind::Spout, poured, poured, {8, 16, 0, height}}}};
  };
  return {{"rocks into acid", pourOn(Acid, Acid, Rock)},
          {"oil under water", pourOn(Water, Water, Oil, 7)},
          {"acid on rocks under water", pourOn(Rock, Water, Acid)},
          {"acid on mineral under water", pourOn(Mineral, Water, Acid)},
          {"lava into water on acid", pourOn(Acid, Water, Lava)}};
}

/// The slowest of their kinds that scree-hunt has bred.
std::vector<Kind> finds() {
  using enum Cell;
  return {
      {"rocks among wood and walls", {{{Wood, 31, 1, 2}, {Rock, 68}, {Wall, 4}}}},
      {"oil and water among drains",
       {{{Drain, 1, 2, 4, {6, 13, 0, 16}},
         {Oil, 20, 4, 1, {0, 16, 1, 16}},
         {Wall, 29},
         {Water, 23}}}},
      {"powder in a lake of acid", {{{Powder, 100}, {Acid, 80}}}},
      {"powder in acid among glass", {{{Glass, 52}, {Powder, 94}, {Acid, 78}}}},
      {"powder in lava",
       {{{Powder, 11}, {Lava, 53, 4, 1, {0, 16, 3, 16}}, {Powder, 3}, {Wall, 27}}}},
      {"rocks under oil among glass",
       {{{Oil, 94}, {Glass, 23}}, {{Act::Kind::Rain, Cell::Rock, Cell::Rock, {15, 16, 0, 13}}}}},
      {"dabs in oil among glass", {{{Oil, 94}, {Glass, 20}}, {{Act::Kind::Dabs, Wood}}}},
      {"taps under lava",
       {{{Cell::Wall, 64, 2, 1, {0, 16, 0, 13}}, {Cell::Mineral, 4}, {Lava, 76}},
        {{Act::Kind::TwoTaps, Lava, Powder, {14, 16, 0, 11}}}}},
      {"rocks under acid",
       {{{Wood, 31, 2, 1}, {Acid, 68}, {Cell::Wall, 4}},
        {{Act::Kind::Rain, Cell::Rock, Cell::Rock, {0, 11, 1, 8}}}}}};
}

/// A world of 5 × 3, in layers that each end at a twelfth of its height, and perhaps a tap.
Level layered(int width, std::initializer_list<std::pair<Cell, int>> layers,
              std::optional<Cell> tap) {
  const int height = width * 3 / 5;
  Level level;
  level.grid = Grid({width, height});
  for (int bottom = 1; const auto& [material, twelfths] : layers) {
    level.moves.emplace_back(Paint{{{material, rectAt(1, bottom, width, height * twelfths / 12)}}});
    bottom = height * twelfths / 12 + 1;
  }
  const Column third(width / 3);
  if (tap)
    level.moves.emplace_back(
        TapRun::of({{third, third, third, Height(height - 5), 6, maxCount, *tap}}));
  return level;
}

Level acidTap(int width) {
  Level level = layered(width, {{Cell::Rock, 3}, {Cell::Water, 9}}, Cell::Acid);
  Paint pegs;
  for (int row = 0, height = 10; height < level.grid.height() * 3 / 4; ++row, height += 20) {
    for (int column = 5 + row % 2 * 10; column + 2 <= width; column += 20)
      pegs.shapes.emplace_back(Cell::Wall, rectAt(column, height, column + 2, height + 2));
  }
  level.moves.insert(level.moves.end() - 1, pegs);
  return level;
}

Level waterOnOil(int side) {
  Level level;
  level.grid = Grid({side, side});
  level.moves = {Paint{{{Cell::Oil, rectAt(1, 1, side, side / 2)},
                        {Cell::Water, rectAt(1, side / 2 + 1, side, side)}}}};
  return level;
}

/// Changes deep in a lake, as a player's file has them.
void addDeepChanges(int format) {
  using enum Cell;
  const auto add = [format](const std::string& name, int side, double mostSeconds,
                            std::function<Level(int)> make) {
    const std::string title = fmt::format("{}, in format {}", name, format);
    const Kind kind(title, [format, make = std::move(make)](int any) {
      Level level = make(any);
      level.grid.setMaterials(builtInMaterials(format));
      return level;
    });
    addKind(title, kind, side, mostSeconds);
  };
  add("lava-on-water", 1000, 0.15, [](int width) {
    return layered(width, {{Water, 6}, {Lava, 12}}, {});
  });
  add("lava-tap", 1000, 0.15, [](int width) {
    return layered(width, {{Acid, 3}, {Water, 6}}, Lava);
  });
  add("acid-tap", 1000, 0.15, acidTap);
  add("water-on-oil", 8192, 3, waterOnOil);
}

constexpr int caveSticks = 100'000;
constexpr int chipSticks = 200;

Scene chips(int side) {
  Scene scene{levelOf({{{Cell::Mineral, 75}}}, side).grid, {}};
  scene.grid.fill(rectAt(1, 1, side, 8), Cell::Rock);
  scene.grid.fill(rectAt(1, 9, side, 9), Cell::Mineral);
  scene.moves.assign(chipSticks, Stick{Side::Left, Height(9)});
  return scene;
}

void addChips(int side, const Best& thrown) {
  const Best& chipped =
      measureSkip(fmt::format("hard/chips/{}", side), [side] { return chips(side); });
  report({&chipped, &thrown}, [side, &chipped, &thrown] {
    const double each = chipped->seconds / chipSticks;
    const double inTheCave = thrown->seconds / caveSticks;
    return Row{.scene = fmt::format("a chip off a slab of {}²", side),
               .time = duration(each),
               .baseline = "cave " + duration(inTheCave),
               .result = times(each / inTheCave) + " the time",
               .target = "≤ 10 ×",
               .met = each <= 10 * inTheCave};
  });
}

}  // namespace

void addHardBenchmarks() {
  for (const std::vector<Kind>& kinds : {noises(), lakes(), finds()})
    std::ranges::for_each(kinds, addHardWorld);
  for (const int format : {2, 3}) addDeepChanges(format);

  const Best& thrown = measureSkip("hard/cave", [] { return cave(2048, caveSticks); });
  for (const int side : {512, 4096}) addChips(side, thrown);
}

}  // namespace scree::bench
