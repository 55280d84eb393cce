// Pours, avalanches and sticks against their baselines, and how their cost grows.
#include <fmt/format.h>

#include "engine/formats/text.hpp"
#include "tests/bench/baselines.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr Size large{4096, 4096};
constexpr Count million = 1'000'000;

struct Baseline {
  const char* name;
  Play play;
  /// If not 0, it is too slow for more than this many moves, and is compared per move.
  Count mostMoves = 0;
};

constexpr Baseline stacks{"stacks", playByStacks};
constexpr Baseline walk{"walk", playByWalking};
constexpr Baseline flood{"flood", playByFlooding, 20};

struct Race {
  std::string name;
  std::string title;
  /// Makes the scene with that many rocks or throws.
  std::function<Scene(Count)> make;
  Count count;
  Baseline baseline;
  Count timesAsFast;
};

struct Growth {
  std::string title;
  const Best* whole;
  const Best* tenth;
};

std::string added(const Best& tinted, const Trial& plain) {
  return tinted ? fmt::format("{:+.0f}%", 100 * (tinted->seconds / plain.seconds - 1)) : "";
}

const Best& addRace(const Race& race) {
  const auto sized = [&](Count count) { return [make = race.make, count] { return make(count); }; };
  const Count shared = race.baseline.mostMoves > 0 ? race.baseline.mostMoves : race.count;
  const Best& skip = measureSkip(race.name + "/skip", sized(race.count));
  const Best& tinted = measureSkip(race.name + "/tints", sized(race.count), Tints::Kept);
  const Best& baseline =
      measureBaseline(race.name + "/" + race.baseline.name, sized(shared), race.baseline.play);
  expectSameGrid(race.name, skip, tinted);
  expectSameGrid(race.name,
                 shared == race.count ? skip : measureSkip(race.name + "/start", sized(shared)),
                 baseline);
  const PeakMemory memory(race.name + "/memory", sized(race.count));
  report({&skip, &baseline}, [=, &skip, &tinted, &baseline] {
    const double each = skip->seconds / static_cast<double>(race.count);
    const double baselineEach = baseline->seconds / static_cast<double>(shared);
    return Row{.scene = race.title,
               .time = duration(skip->seconds),
               .baseline = fmt::format("{} {}", race.baseline.name,
                                       shared == race.count ? duration(baseline->seconds)
                                                            : duration(baselineEach) + " each"),
               .result = times(baselineEach / each) + " as fast",
               .target = fmt::format("≥ {} ×", grouped(race.timesAsFast)),
               .met = baselineEach / each >= static_cast<double>(race.timesAsFast),
               .each = duration(each),
               .tints = added(tinted, *skip),
               .memory = memory.text()};
  });
  return skip;
}

void addMixed(const std::string& name, const std::string& title, int width) {
  const MakeScene make = [=] { return caveInTheRain(1024, width, 2'000); };
  const Best& mixed = measureSkip(name + "/skip", make);
  const Best& tinted = measureSkip(name + "/tints", make, Tints::Kept);
  const Best& rocks = measureSkip(name + "/rocks", [=] { return only<Pour>(make()); });
  const Best& sticks = measureSkip(name + "/sticks", [=] { return only<Stick>(make()); });
  expectSameGrid(name, mixed, tinted);
  const PeakMemory memory(name + "/memory", make);
  report({&mixed, &rocks, &sticks}, [=, &mixed, &tinted, &rocks, &sticks] {
    const double apart = rocks->seconds + sticks->seconds;
    return Row{.scene = title,
               .time = duration(mixed->seconds),
               .baseline = "apart " + duration(apart),
               .result = times(mixed->seconds / apart) + " the time",
               .target = "≤ 2 ×",
               .met = mixed->seconds <= 2 * apart,
               .tints = added(tinted, *mixed),
               .memory = memory.text()};
  });
}

void addBlockedRocks() {
  // From the corner, the pile reaches the spout when it is half of the world.
  constexpr Size size{2048, 2048};
  const auto fromTheCorner = [=](Count rocks) {
    return [=] { return Scene{Grid(size), {Pour::at(pointAt(1, size.height), rocks)}}; };
  };
  const Best& all = measureSkip("blocked/billion", fromTheCorner(maxCount));
  const Best& landing =
      measureSkip("blocked/landing", fromTheCorner(size.height * (size.height + 1) / 2));
  expectSameGrid("blocked", all, landing);
  reportAtMost("`rock 1 1000000000`", all, "those that land", landing, 1.2);
}

/// Three taps side by side give the same rocks, in the same order, as one rain over their columns.
void addTaps(const std::string& name, int width) {
  const auto make = [=](bool asTaps) {
    return [=] {
      const Column first(large.width / 2 - width);
      const Height top(large.height);
      const Count each = 1'200'000 / width * width;
      Taps taps;
      for (int tap = 0; tap < 3; ++tap) {
        const Column left = first + tap * width;
        taps.push_back({left, left + (width - 1), left, top, width, each});
      }
      return Scene{Grid(large),
                   {asTaps ? Move(TapRun::of(taps))
                           : Pour::across(first, first + (3 * width - 1), top, 3 * each)}};
    };
  };
  const Best& taps = measureSkip("taps/" + name, make(true));
  const Best& asRain = measureSkip("taps/" + name + " as rain", make(false));
  expectSameGrid("taps", taps, asRain);
  reportAtMost("three " + name + " taps, 3.6M rocks", taps, "as one rain", asRain, 1.5);
}

/// The scenes whose count can be any number.
std::vector<Race> scalableRaces() {
  return {{"spout", "one spout", [](Count rocks) { return spout(large, rocks); }, 4 * million,
           stacks, 1},
          {"rain", "rain over 512 columns", [](Count rocks) { return rain(large, 512, rocks); },
           4 * million, stacks, 20},
          {"random", "rain in random order",
           [](Count rocks) { return randomRain(large, 512, rocks); }, 4 * million, stacks, 10},
          {"walls", "rain over walls", [](Count rocks) { return rain(large, 512, rocks, 200); },
           4 * million, stacks, 8},
          {"everywhere", "rain over every column",
           [](Count rocks) { return rain(large, large.width, rocks); }, 10 * million, stacks, 4},
          {"cave", "cave", [](Count sticks) { return cave(2048, sticks); }, 100'000, flood, 20'000},
          {"slab", "slab on a pillar", [](Count sticks) { return slab(2048, 1000, sticks); }, 500,
           flood, 10}};
}

}  // namespace

void addSkipBenchmarks() {
  std::vector<Growth> growths;
  for (const Race& race : scalableRaces()) {
    // Just before the whole scene, so that both meet the machine in the same state.
    const Best& tenth =
        measureSkip(race.name + "/tenth", [race] { return race.make(race.count / 10); });
    growths.push_back({"growth: " + race.title, &addRace(race), &tenth});
  }
  addRace(
      {"hourglass", "hourglass", [](Count) { return hourglass(2048, 1000); }, million, walk, 30});
  addRace({"block", "falling block",
           [](Count) {
             return fallingBlock({612, 384}, {500, 200}, 170);
           },
           100'000, walk, 10});
  addMixed("mixed-spout", "sticks between rocks, one spout", 1);
  addMixed("mixed-rain", "sticks between rocks, rain over 512 columns", 512);
  addMixed("mixed-everywhere", "sticks between rocks, rain over every column", 1024);
  for (const auto& [title, whole, tenth] : growths)
    reportAtMost(title, *whole, "a tenth", *tenth, 12);
  addBlockedRocks();
  addTaps("narrow", 1);
  addTaps("wide", 170);
}

}  // namespace scree::bench
