// scree-hunt: breeds recipes towards the most time for each cell changed.
//
// One champion would crowd out all other faults, so each kind of world keeps its own.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ctime>
#include <iterator>
#include <map>

#include "engine/scree.hpp"
#include "tests/bench/hunt/mutation.hpp"

namespace scree::bench {
namespace {

struct Options {
  double seconds = 60;
  int side = 160;
  std::uint64_t seed = 1;
  std::string folder;
};

struct Find {
  Recipe recipe;
  double seconds = 0;
  double secondsACell = 0;
};

double processorTime() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// What the world holds and what is done to it, in the coarsest terms that choose a fast path.
std::string kindOf(const Recipe& recipe) {
  std::vector<Cell> cells;
  std::ranges::transform(recipe.layers, std::back_inserter(cells), &Layer::material);
  std::string acts = "settling";
  for (const Act& act : recipe.acts) {
    acts = act.kind >= Act::Kind::Rain ? "pours" : act.kind == Act::Kind::Fire ? "fire" : "blows";
    if (act.kind == Act::Kind::Dabs || act.kind >= Act::Kind::Rain) cells.push_back(act.material);
    if (act.kind == Act::Kind::TwoTaps) cells.push_back(act.second);
  }
  const auto has = [&](Cell cell) { return std::ranges::count(cells, cell) > 0; };
  const auto isNew = [](Cell cell) { return builtInMaterials()[cell].format >= 3; };
  const auto reactsAnew = [&](Cell cell) {
    return isNew(cell) && std::ranges::any_of(cells, [&](Cell other) {
             return other != Cell::Acid && builtInMaterials().reactionOf(cell, other) != nullptr;
           });
  };
  const auto isHeavy = [](Cell cell) {
    return isLiquid(cell) && builtInMaterials()[cell].weight > weightOfStone;
  };
  const char* const world = std::ranges::any_of(cells, reactsAnew) ? "mixing"
                            : std::ranges::any_of(cells, isHeavy)  ? "heavy"
                            : has(Cell::Acid)                      ? "acid"
                            : has(Cell::Lava)                      ? "lava"
                            : std::ranges::any_of(cells, isLiquid) ? "wet"
                                                                   : "dry";
  return fmt::format("{} {}", world, acts);
}

/// Any world must be read once, so some of its cells count even if they stay. So does each part of
/// a move, since what is poured may leave no trace.
Find tried(Recipe recipe, int side) {
  struct TooSlow {};
  constexpr double longestForACell = 20e-6;
  const Level level = levelOf(recipe, side);
  const Count cells = level.grid.size().cells();
  Simulation simulation(level.grid);
  const double start = processorTime();
  simulation.setPulse([&] {
    if (processorTime() - start > longestForACell * static_cast<double>(cells)) throw TooSlow{};
  });
  bool finished = true;
  try {
    simulation.settle();
    for (const Move& move : level.moves) simulation.apply(move);
  } catch (const TooSlow&) {
    finished = false;
  }
  const double seconds = processorTime() - start;
  Count changed = cells / 8 + simulation.tally().rocksPlaced + std::ssize(level.moves);
  for (Index at = 0; finished && at < level.grid.indexCount(); ++at)
    changed += level.grid[at] != simulation.grid()[at] ? 1 : 0;
  return {std::move(recipe), seconds, seconds / static_cast<double>(changed)};
}

void hunt(const Options& options) {
  constexpr int savedSide = 1024;
  Random random(options.seed);
  std::map<std::string, Find> champions;
  int tries = 0;
  for (; processorTime() < options.seconds; ++tries) {
    const int parent = random.between(0, static_cast<int>(champions.size()) + 1);
    Recipe recipe = parent < std::ssize(champions)
                        ? std::next(champions.begin(), parent)->second.recipe
                        : mutated({}, random);
    Find find = tried(mutated(std::move(recipe), random), options.side);
    Find& champion = champions[kindOf(find.recipe)];
    if (find.secondsACell > champion.secondsACell) champion = std::move(find);
  }
  fmt::print("The slowest of {} worlds of {}²:\n", tries, options.side);
  for (const auto& [kind, find] : champions) {
    fmt::print("{:14}{:8.1f} ms{:8.0f} ns a cell  {}\n", kind, find.seconds * 1e3,
               find.secondsACell * 1e9, describe(find.recipe));
    if (options.folder.empty()) continue;
    std::string name = kind + ".toml";
    std::ranges::replace(name, ' ', '-');
    writeFile(std::filesystem::path(options.folder) / name,
              formatLevel(levelOf(find.recipe, savedSide)));
  }
}

}  // namespace
}  // namespace scree::bench

int main(int argumentCount, char** arguments) {
  try {
    scree::bench::Options options;
    CLI::App app("Searches for worlds on which skip is slow.");
    app.add_option("--seconds", options.seconds, "Of processor time")->capture_default_str();
    app.add_option("--side", options.side, "Of the worlds that are tried")
        ->check(CLI::Range(32, 2048))
        ->capture_default_str();
    app.add_option("--seed", options.seed)->capture_default_str();
    app.add_option("--save", options.folder, "A folder for the slowest, as levels of 1024²")
        ->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argumentCount, arguments);
    scree::bench::hunt(options);
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
  }
}
