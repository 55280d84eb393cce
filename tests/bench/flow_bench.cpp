// Liquids and fire, each beside a scene in rocks.
#include <cmath>

#include "tests/bench/flow_scenes.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr Size largeWorld{4096, 4096};
constexpr Count dropsPoured = 4'000'000;

struct Yardstick {
  std::string name;
  const Best* time;
};

struct FlowRace {
  std::string name;
  std::string title;
  /// Makes the scene at one in this many of its size.
  std::function<Scene(int)> make;
  Yardstick yardstick;
  double most;
};

int sideOf(int whole, int oneIn) { return static_cast<int>(whole / std::sqrt(oneIn)); }

void add(const FlowRace& race) {
  const std::string name = "flow/" + race.name;
  const Best& tenth = measureSkip(name + "/tenth", [race] { return race.make(10); });
  const MakeScene whole = [race] { return race.make(1); };
  const Best& skip = measureSkip(name + "/skip", whole);
  const PeakMemory memory(name + "/memory", whole);
  reportAtMost(race.title, skip, race.yardstick.name, *race.yardstick.time, race.most,
               [memory] { return memory.text(); });
  reportAtMost("growth: " + race.title, skip, "a tenth", tenth, 12);
}

void addLevelling() {
  const MakeScene make = [] {
    return madeOf(fallingBlock({612, 384}, {500, 200}, 170), Cell::Water);
  };
  const Best& skip = measureSkip("flow/level/skip", make);
  const Best& plain = measureBaseline("flow/level/sand game", make, playBySandGame);
  report({&skip, &plain}, [&skip, &plain] {
    const double ratio = plain->seconds / skip->seconds;
    return Row{.scene = "100,000 of water fall and level",
               .time = duration(skip->seconds),
               .baseline = "sand game " + duration(plain->seconds),
               .result = times(ratio) + " as fast",
               .target = "≤ 2 ms, ≥ 500 ×",
               .met = skip->seconds <= 2e-3 && ratio >= 500};
  });
}

}  // namespace

void addFlowBenchmarks() {
  const auto yardstick = [](const std::string& name, const MakeScene& make) {
    return Yardstick{name, &measureSkip("flow/yardstick/" + name, make)};
  };
  const Yardstick spouted = yardstick("rocks", [] { return spout(largeWorld, dropsPoured); });
  const Yardstick rained = yardstick("dry rain", [] { return rain(largeWorld, 512, dropsPoured); });
  const Yardstick drained = yardstick("hourglass", [] { return hourglass(2048, 1000); });
  const Yardstick thrown = yardstick("cave", [] { return cave(2048, 100'000); });
  const auto water = [](Scene scene) { return madeOf(std::move(scene), Cell::Water); };
  const std::vector<FlowRace> races{
      {"spout", "water from one spout",
       [=](int part) { return water(spout(largeWorld, dropsPoured / part)); }, spouted, 1.5},
      {"rain", "rain of water",
       [=](int part) { return water(rain(largeWorld, 512, dropsPoured / part)); }, rained, 1.5},
      {"cascade", "rain down 200 basins",
       [=](int part) { return water(cascade(largeWorld, 200, dropsPoured / part)); }, rained, 3},
      {"dam", "a dam breaks", [](int part) { return dam(2048, sideOf(1000, part)); }, drained, 2},
      {"u-tube", "a U-tube levels", [](int part) { return uTube(2048, sideOf(1000, part)); },
       drained, 2},
      {"lake", "rocks into a lake", [](int part) { return lake(largeWorld, dropsPoured / part); },
       rained, 2.5},
      {"wood", "wood burns", [](int part) { return woodpile(2048, sideOf(1000, part)); }, drained,
       3},
      {"powder", "powder goes off in mineral",
       [](int part) { return quarry(2048, sideOf(317, part)); }, drained, 3},
      {"acid", "acid on mineral",
       [](int part) { return rainOn(2048, Cell::Mineral, Cell::Acid, 100'000 / part); }, thrown, 2},
      {"lava", "water on lava",
       [](int part) { return rainOn(2048, Cell::Lava, Cell::Water, 100'000 / part); }, thrown, 2}};
  std::ranges::for_each(races, add);
  addLevelling();
}

}  // namespace scree::bench
