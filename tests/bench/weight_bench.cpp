// Tumbles and floating pieces; and what weight adds to scenes that were made without it.
#include <fmt/format.h>

#include "engine/scree.hpp"
#include "engine/world/random.hpp"
#include "tests/bench/flow_scenes.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

Scene tower() {
  Scene scene{Grid({240, 135}), {Stick{Side::Left, Height(6), Stick::Heavy{7}}}};
  scene.grid.fill(rectAt(160, 1, 169, 105), Cell::Mineral);
  return scene;
}

Scene dominoes(int count) {
  Scene scene{Grid({16 * count + 100, 64}), {Stick{Side::Left, Height(30), Stick::Heavy{2}}}};
  for (int left = 50; left < 50 + 16 * count; left += 16)
    scene.grid.fill(rectAt(left, 1, left + 4, 38), Cell::Wood);
  return scene;
}

Scene castle() {
  Scene scene{Grid({560, 270}), {Stick{Side::Left, Height(20), Stick::Bomb{22}}}};
  scene.grid.fill(rectAt(230, 1, 450, 20), Cell::Mineral);
  scene.grid.fill(rectAt(250, 21, 430, 100), Cell::Rock);
  for (const int left : {220, 320, 420}) {
    scene.grid.fill(rectAt(left, 1, left + 30, 170), Cell::Mineral);
    scene.grid.fill(rectAt(left - 6, 170, left + 36, 182), Cell::Mineral);
  }
  return scene;
}

Scene harbour(int boats) {
  Pour water = Pour::at(pointAt(4, 560), 1'000'000);
  water.material = Cell::Water;
  Scene scene{Grid({2030, 560}), {water}};
  for (int left = 12; left < 12 + 20 * boats; left += 20) {
    scene.grid.fill(rectAt(left, 1, left + 13, 6), Cell::Wood);
    scene.grid.fill(rectAt(left + 2, 3, left + 11, 6), Cell::Empty);
  }
  return scene;
}

/// No two rows of its rise are alike, so nothing can be leapt over.
Scene cove(int boats) {
  Scene scene = harbour(0);
  Random random(5);
  for (int height = 1; height <= 560; ++height)
    scene.grid.fill(rectAt(1750 + height / 2, height, 2030, height), Cell::Wall);
  for (int left = 12; left < 12 + 20 * boats; left += 20) {
    const Rect hull = rectAt(left, 1, left + random.between(8, 15), 4 + left % 7);
    scene.grid.fill(hull, Cell::Wood);
    scene.grid.fill({hull.low.moved(2, 2), hull.high.moved(-2, 0)}, Cell::Empty);
  }
  return scene;
}

const Best& addTimed(const std::string& title, const MakeScene& make, int milliseconds) {
  const Best& skip = measureSkip("weight/" + title, make);
  report({&skip}, [=, &skip] {
    return Row{.scene = title,
               .time = duration(skip->seconds),
               .target = fmt::format("≤ {} ms", milliseconds),
               .met = skip->seconds <= milliseconds / 1e3};
  });
  return skip;
}

/// The target is looser where the scene ends otherwise, since pieces then tumble.
void addCostOfWeight(const std::string& title, const MakeScene& make, bool tumbles) {
  const auto measure = [&](const std::string& name, Pieces pieces) -> const Best& {
    return measureSkip("weight/" + title + name, [make, pieces] {
      Scene scene = make();
      scene.grid.setMaterials(builtInMaterials(newestRules, pieces));
      return scene;
    });
  };
  reportAtMost("with weight: " + title, measure("/tumble", Pieces::Tumble), "straight fall",
               measure("/fall", Pieces::Fall), tumbles ? 2 : 1.1);
}

}  // namespace

void addWeightBenchmarks() {
  addTimed("a tower of 1,000 cells is felled, and shatters", tower, 8);
  const Best& few = addTimed(
      "200 dominoes", [] { return dominoes(200); }, 100);
  reportAtMost("2,000 dominoes",
               measureSkip("weight/2,000 dominoes", [] { return dominoes(2000); }), "200", few, 12);
  addTimed("a castle of 20,000 cells, full of sand, is bombed", castle, 50);
  reportAtMost("1M drops lift 100 boats", measureSkip("weight/boats", [] { return harbour(100); }),
               "no boats", measureSkip("weight/no boats", [] { return harbour(0); }), 3);
  reportAtMost("1M drops lift 10 unlike boats, by a sloping bank",
               measureSkip("weight/cove", [] { return cove(10); }), "no boats",
               measureSkip("weight/empty cove", [] { return cove(0); }), 3);

  constexpr Size world{4096, 4096};
  addCostOfWeight(
      "rain over 512 columns", [=] { return rain(world, 512, 4'000'000); }, false);
  addCostOfWeight(
      "hourglass", [] { return hourglass(2048, 1000); }, false);
  addCostOfWeight(
      "rocks into a lake", [=] { return lake(world, 4'000'000); }, false);
  addCostOfWeight(
      "acid on mineral", [] { return rainOn(2048, Cell::Mineral, Cell::Acid, 100'000); }, false);
  addCostOfWeight(
      "slab on a pillar", [] { return slab(2048, 1000, 500); }, false);
  addCostOfWeight(
      "cave", [] { return cave(2048, 100'000); }, true);
  addCostOfWeight(
      "powder goes off in mineral", [] { return quarry(2048, 317); }, true);
}

}  // namespace scree::bench
