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
constexpr int smallSide = 324;

struct Kind {
  Kind(std::string title, const Recipe& recipe, int cellsASide = fullSide)
      : Kind(
            std::move(title), [recipe](int any) { return levelOf(recipe, any); }, cellsASide) {}
  Kind(std::string title, std::function<Level(int)> maker, int cellsASide = fullSide)
      : name(std::move(title)), make(std::move(maker)), side(cellsASide) {}

  std::string name;
  std::function<Level(int side)> make;
  /// Those that take many seconds at full size are measured at a tenth of that.
  int side;
};

const Best& measureWhole(const Kind& kind, int side) {
  return measure(fmt::format("hard/{}/{}", kind.name, side), 2, [make = kind.make, side] {
    const Level level = make(side);
    Simulation simulation(level.grid);
    const double seconds = secondsOf([&] {
      simulation.settle();
      for (const Move& move : level.moves) simulation.apply(move);
    });
    return Trial{seconds, simulation.grid().hash()};
  });
}

void addKind(const Kind& kind) {
  const Best& tenth = measureWhole(kind, static_cast<int>(std::lround(kind.side / std::sqrt(10))));
  const Best& whole = measureWhole(kind, kind.side);
  report({&whole, &tenth}, [kind, &whole, &tenth] {
    const double growth = whole->seconds / tenth->seconds;
    const double most = 0.25 * kind.side * kind.side / (fullSide * fullSide);
    return Row{.scene = fmt::format("{}²: {}", kind.side, kind.name),
               .time = duration(whole->seconds),
               .baseline = "a tenth " + duration(tenth->seconds),
               .result = times(growth) + " the time",
               .target = "≤ " + duration(most) + ", ≤ 15 ×",
               .met = whole->seconds <= most && growth <= 15};
  });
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
  return {{"speckled", {{{Rock, 67}, {Mineral, 10}}}},
          {"thirds", {{{Rock, 50}, {Mineral, 33}}}},
          {"foam", {{{Water, 50}}}},
          {"emulsion", {{{Water, 82}, {Oil, 45}}}},
          {"small pools", {{{Water, 27}, {Wall, 25}}}},
          {"wet speckles", {{{Water, 40}, {Rock, 44}, {Mineral, 10}}}},
          {"acid in a sponge", {{{Acid, 40}, {Mineral, 75}}}},
          {"water and lava", {{{Water, 25}, {Lava, 20}}}},
          {"burning wood", {{{Rock, 33}, {Wood, 70}}, {fire}}},
          {"powder in mineral", {{{Powder, 33}, {Mineral, 70}}, {fire}}},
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
          {"lava into water on acid", pourOn(Acid, Water, Lava), smallSide}};
}

/// The slowest of their kinds that scree-hunt has bred.
std::vector<Kind> finds() {
  using enum Cell;
  return {{"rocks among wood and walls", {{{Wood, 31, 1, 2}, {Rock, 68}, {Wall, 4}}}},
          {"oil and water among drains",
           {{{Drain, 1, 2, 4, {6, 13, 0, 16}},
             {Oil, 20, 4, 1, {0, 16, 1, 16}},
             {Wall, 29},
             {Water, 23}}}},
          {"powder in a lake of acid", {{{Powder, 100}, {Acid, 80}}}},
          {"powder in acid among glass", {{{Glass, 52}, {Powder, 94}, {Acid, 78}}}, smallSide},
          {"powder in lava",
           {{{Powder, 11}, {Lava, 53, 4, 1, {0, 16, 3, 16}}, {Powder, 3}, {Wall, 27}}}},
          {"rocks under oil among glass",
           {{{Oil, 94}, {Glass, 23}}, {{Act::Kind::Rain, Cell::Rock, Cell::Rock, {15, 16, 0, 13}}}},
           smallSide},
          {"dabs in oil among glass", {{{Oil, 94}, {Glass, 20}}, {{Act::Kind::Dabs, Wood}}}},
          {"taps under lava",
           {{{Cell::Wall, 64, 2, 1, {0, 16, 0, 13}}, {Cell::Mineral, 4}, {Lava, 76}},
            {{Act::Kind::TwoTaps, Lava, Powder, {14, 16, 0, 11}}}},
           smallSide},
          {"rocks under acid",
           {{{Wood, 31, 2, 1}, {Acid, 68}, {Cell::Wall, 4}},
            {{Act::Kind::Rain, Cell::Rock, Cell::Rock, {0, 11, 1, 8}}}},
           smallSide}};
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
  std::ranges::for_each(noises(), addKind);
  std::ranges::for_each(lakes(), addKind);
  std::ranges::for_each(finds(), addKind);

  const Best& thrown = measureSkip("hard/cave", [] { return cave(2048, caveSticks); });
  for (const int side : {512, 4096}) addChips(side, thrown);
}

}  // namespace scree::bench
