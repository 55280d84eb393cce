// The fast paths against the plain rules.
#include <filesystem>

#include "tests/support/property.hpp"

namespace scree {
namespace {

void assertFastEqualsPlain(const Level& level, bool tracked) {
  RC_LOG() << level;
  Grid plain = level.grid;
  Tally tally;
  Simulation fast(tracked ? Grid::withTracking(level.grid) : level.grid);
  rules::settle(plain);
  fast.settle();
  RC_ASSERT(fast.grid() == plain);
  for (const Move& move : level.moves) {
    rules::apply(plain, move, tally);
    fast.apply(move);
    RC_LOG() << formatMove(move, plain.size()) << ", ";
    RC_ASSERT(fast.grid() == plain);
  }
  RC_ASSERT(fast.tally() == tally);
}

TEST(Skip, EqualsThePlainRulesOnMixedLevels) {
  forSeeds(1500,
           [](Random& random) { assertFastEqualsPlain(randomLevel(random), random.chance(1, 2)); });
}

TEST(Skip, EqualsThePlainRulesUnderManyPoursWithSmallChanges) {
  forSeeds(300, [](Random& random) {
    const Size size{random.between(8, 90), random.between(8, 70)};
    Level level;
    level.grid = Grid(size);
    for (int pegs = random.between(0, 30); pegs > 0; --pegs)
      level.grid.set(randomPoint(random, size), Cell::Wall);
    const Pour rain = randomPour(random, size);
    for (int move = 0; move < 60; ++move) {
      level.moves.emplace_back(random.chance(1, 2)
                                   ? rain.slice(0, random.between(1, 90))
                                   : randomPour(random, size).slice(0, random.between(1, 30)));
      const Point cell = randomPoint(random, size);
      if (random.chance(1, 3))
        level.moves.emplace_back(
            Paint{{{static_cast<Cell>(random.between(0, 3)), Rect{cell, cell}}}});
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Skip, EqualsThePlainRulesUnderManySticks) {
  forSeeds(300, [](Random& random) {
    Level level;
    level.grid = randomGrid(random, randomSize(random, 30));
    for (int move = 0; move < 120; ++move) {
      level.moves.emplace_back(Stick{alternatingSide(level.moves.size()),
                                     randomPoint(random, level.grid.size()).height});
    }
    assertFastEqualsPlain(level, false);
  });
}

TEST(Skip, ConservesMineralsAndRocks) {
  forSeeds(300, [](Random& random) {
    Level level = randomLevel(random);
    std::erase_if(level.moves,
                  [](const Move& move) { return std::holds_alternative<Paint>(move); });
    Simulation simulation(level.grid);
    simulation.settle();
    for (const Move& move : level.moves) simulation.apply(move);
    const Grid& end = simulation.grid();
    RC_ASSERT(end.count(Cell::Mineral) ==
              level.grid.count(Cell::Mineral) - simulation.tally().mineralsBroken);
    RC_ASSERT(end.count(Cell::Rock) ==
              level.grid.count(Cell::Rock) + simulation.tally().rocksPlaced);
    RC_ASSERT(end.count(Cell::Wall) == level.grid.count(Cell::Wall));
  });
}

/// Rebuilds the world from the events alone, and checks each path against the rules.
class Reenactor : public Watcher {
 public:
  explicit Reenactor(Grid start) : grid(std::move(start)) {}
  Grid grid;

  void stickFlew(const Stick& /*stick*/, Point stop, Cell struck) override {
    RC_ASSERT(grid[stop] == struck);
    if (struck == Cell::Mineral) grid.set(stop, Cell::Empty);
  }
  void piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) override {
    for (const FallingSpan& span : spans) grid.lower(span.from, span.drop);
  }
  void rockPoured(std::span<const Index> path, Tint tint) override {
    Point at = grid.pointOf(path.front());
    for (const Index turn : path.subspan(1)) {
      const Point first = rules::step(grid, at).value_or(at);
      const int sideways = first.column - at.column;
      while (grid.indexOf(at) > turn) {
        RC_ASSERT(rules::step(grid, at) == std::optional(at.moved(sideways, -1)));
        at = at.moved(sideways, -1);
      }
      RC_ASSERT(grid.indexOf(at) == turn);
    }
    RC_ASSERT(!rules::step(grid, at));
    grid.set(path.back(), Cell::Rock, tint);
  }
  void rockSlid(std::span<const Index> path, Tint tint) override {
    RC_ASSERT(grid[path.front()] == Cell::Rock && grid.tint(path.front()) == tint);
    grid.set(path.front(), Cell::Empty);
    rockPoured(path, tint);
  }
  void painted(const Grid& after, std::span<const Span> spans) override {
    for (const Span span : spans) {
      for (Index at = span.begin; at < span.end; ++at) grid.set(at, after[at], after.tint(at));
    }
  }
};

TEST(Skip, ReportsMotionThatFollowsTheRulesAndChangesNothing) {
  forSeeds(400, [](Random& random) {
    const Level level = randomLevel(random);
    RC_LOG() << level;
    Simulation watched(Grid::withTracking(level.grid));
    Simulation unwatched(Grid::withTracking(level.grid));
    Reenactor reenactor(watched.grid());
    watched.setWatcher(&reenactor);
    for (Simulation* simulation : {&watched, &unwatched}) {
      simulation->settle();
      for (const Move& move : level.moves) simulation->apply(move);
    }
    RC_ASSERT(sameWithTints(watched.grid(), unwatched.grid()));
    RC_ASSERT(sameWithTints(reenactor.grid, unwatched.grid()));
  });
}

TEST(Skip, AnswersTheWorkedCases) {
  int cases = 0;
  for (std::filesystem::path path :
       std::filesystem::directory_iterator(SCREE_SOURCE_DIR "/tests/cases")) {
    if (path.extension() != ".toml") continue;
    const Level level = loadLevel(path);
    const FileContents answer = readFile(path.replace_extension(".out"));
    EXPECT_EQ(formatGrid(skip(level.grid, level.moves)), answer.text()) << path;
    EXPECT_EQ(formatGrid(rules::play(level.grid, level.moves)), answer.text()) << path;
    ++cases;
  }
  EXPECT_GE(cases, 39);
}

TEST(Skip, KeepsItsPinnedHash) {
  const Grid start = generate(Terrain::Towers, {200, 120}, 7);
  const std::vector<Move> moves = movesOf(
      "rain 20 180 3000, left 5, right 30, drop 90 119 2000, stroke mineral 5 10 100 150 110, left "
      "3, fill empty 60 1 90 20",
      start);
  EXPECT_EQ(skip(start, moves).hash(), rules::play(start, moves).hash());
  EXPECT_EQ(skip(start, moves).hash(), 4040988478539939564U);
}

TEST(Skip, NeedsNoDeepRecursionForAWindingCluster) {
  Grid grid({3, static_cast<int>(maxSide)});
  for (int y = 2; y <= grid.height(); ++y) {
    const int turn = y % 4 == 1 ? 1 : 3;
    grid.fill(y % 2 == 0 ? rectAt(1, y, 3, y) : rectAt(turn, y, turn, y), Cell::Mineral);
  }
  EXPECT_EQ(skip(grid, {})[pointAt(2, 1)], Cell::Mineral);
}

}  // namespace
}  // namespace scree
