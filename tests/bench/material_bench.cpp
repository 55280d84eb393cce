// Reactions that dissolve, spread and eat, in worlds of 1024².
#include <fmt/format.h>

#include <stdexcept>

#include "engine/scree.hpp"
#include "tests/bench/suites.hpp"
#include "tests/bench/trials.hpp"

namespace scree::bench {
namespace {

constexpr std::string_view madeUpAcid = R"(reactions = '''
etch + any rigid = empty + empty
etch + any grain = empty + empty
'''
[materials.etch]
class = "liquid"
letter = "1"
colour = "f0e040"
weight = 150
)";

/// It must end with so many `cells` of `product`, or it would time something else.
Scene reactingScene(const std::string& moves, std::string_view product, Count cells,
                    std::string_view materials = {}) {
  const Level level =
      parseLevel(fmt::format("format = 3\nwidth = 1024\nheight = 1024\nmoves = '''\n{}'''\n{}",
                             moves, materials),
                 "scene");
  if (skip(level.grid, level.moves).count(level.materials().named(product)->cell) != cells)
    throw std::logic_error("the scene does not react as it should");
  return {skip(level.grid, std::span(level.moves).first(1)), {level.moves.back()}};
}

Scene saltInALake(int part) {
  const int grains = 100'000 / part;
  return reactingScene(fmt::format("fill water 1 1 1024 300\nrain 1 1024 {} of salt", grains),
                       "brine", grains);
}

Scene mossInALake(int part) {
  const int depth = 300 / part;
  return reactingScene(fmt::format("fill water 1 1 1024 {}\nrock 512 of seed", depth), "moss",
                       1024 * depth + 1);
}

Scene acidOnMineral(std::string_view acid, int part) {
  const int drops = 100'000 / part;
  return reactingScene(fmt::format("fill mineral 1 1 1024 512\nrain 257 768 {} of {}", drops, acid),
                       "mineral", 1024 * 512 - drops, acid == "etch" ? madeUpAcid : "");
}

const Best& addReacting(const std::string& name, const std::string& title,
                        const std::function<Scene(int)>& make) {
  const Best& tenth = measureSkip("materials/" + name + "/tenth", [make] { return make(10); });
  const Best& whole = measureSkip("materials/" + name + "/skip", [make] { return make(1); });
  report({&whole, &tenth}, [title, &whole, &tenth] {
    const double growth = whole->seconds / tenth->seconds;
    return Row{.scene = title,
               .time = duration(whole->seconds),
               .baseline = "a tenth " + duration(tenth->seconds),
               .result = times(growth),
               .target = "≤ 250 ms, ≤ 15 ×",
               .met = whole->seconds <= 0.25 && growth <= 15};
  });
  return whole;
}

}  // namespace

void addMaterialBenchmarks() {
  addReacting("salt", "100,000 of salt dissolve in a lake", saltInALake);
  addReacting("moss", "moss takes a lake of 307,200", mossInALake);
  const Best& madeUp = addReacting("etch", "100,000 of a made-up acid on mineral",
                                   [](int part) { return acidOnMineral("etch", part); });
  const Best& builtIn = measureSkip("materials/acid/skip", [] { return acidOnMineral("acid", 1); });
  reportAtMost("the same, against the built-in acid", madeUp, "acid", builtIn, 1.1);
}

}  // namespace scree::bench
