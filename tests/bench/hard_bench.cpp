// Worlds of noise, as a dithered picture, a blast or a brush makes them.
#include <fmt/format.h>

#include "engine/skip/simulation.hpp"
#include "engine/world/random.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

struct Share {
  Cell material;
  int percent;
};
using Mix = std::vector<Share>;

Grid noise(Size size, const Mix& mix) {
  Random random(1);
  Grid grid(size);
  for (int y = 1; y <= size.height; ++y) {
    for (int x = 1; x <= size.width; ++x) {
      int roll = random.between(0, 99);
      for (const Share share : mix) {
        if (roll >= 0 && roll < share.percent) grid.set(pointAt(x, y), share.material);
        roll -= share.percent;
      }
    }
  }
  return grid;
}

struct Kind {
  std::string name;
  Mix mix;
  bool lit = false;
};

const Best& measureSettling(const Kind& kind, int side) {
  return measure(fmt::format("hard/{}/{}", kind.name, side), 2, [kind, side] {
    Simulation simulation(noise({side, side}, kind.mix));
    const double seconds = secondsOf([&] {
      simulation.settle();
      if (kind.lit) simulation.apply(Paint{{Shape::fireIn(simulation.grid().bounds())}});
    });
    return Trial{seconds, simulation.grid().hash()};
  });
}

void addNoise(const Kind& kind) {
  constexpr int side = 1024;
  constexpr int sideOfATenth = 324;
  const Best& tenth = measureSettling(kind, sideOfATenth);
  const Best& whole = measureSettling(kind, side);
  report({&whole, &tenth}, [name = kind.name, &whole, &tenth] {
    const double growth = whole->seconds / tenth->seconds;
    return Row{.scene = "1024² of noise: " + name,
               .time = duration(whole->seconds),
               .baseline = "a tenth " + duration(tenth->seconds),
               .result = times(growth) + " the time",
               .target = "≤ 250 ms, ≤ 15 ×",
               .met = whole->seconds <= 0.25 && growth <= 15};
  });
}

constexpr int caveSticks = 100'000;
constexpr int chipSticks = 200;

Scene chips(int side) {
  Scene scene{noise({side, side}, {{Cell::Mineral, 75}}), {}};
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
  using namespace matter;
  const std::vector<Kind> kinds{
      {"speckled", {{Cell::Mineral, 10}, {Cell::Rock, 60}}},
      {"thirds", {{Cell::Mineral, 33}, {Cell::Rock, 33}}},
      {"foam", {{water, 50}}},
      {"emulsion", {{water, 45}, {oil, 45}}},
      {"small pools", {{water, 20}, {Cell::Wall, 25}}},
      {"wet speckles", {{water, 20}, {Cell::Rock, 40}, {Cell::Mineral, 10}}},
      {"acid in a sponge", {{Cell::Mineral, 75}, {acid, 10}}},
      {"water and lava", {{water, 20}, {lava, 20}}},
      {"burning wood", {{wood, 70}, {Cell::Rock, 10}}, true},
      {"powder in mineral", {{Cell::Mineral, 70}, {powder, 10}}, true}};
  std::ranges::for_each(kinds, addNoise);

  const Best& thrown = measureSkip("hard/cave", [] { return cave(2048, caveSticks); });
  for (const int side : {512, 4096}) addChips(side, thrown);
}

}  // namespace scree::bench
