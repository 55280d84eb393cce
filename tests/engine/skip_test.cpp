// The fast paths against the plain rules.
#include <filesystem>

#include "tests/engine/comparing.hpp"

namespace scree {
namespace {

Move smallChange(Random& random, Size size) {
  const Point cell = randomPoint(random, size);
  return Paint{{{static_cast<Cell>(random.between(0, 3)), Rect{cell, cell}}}};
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
      if (random.chance(1, 3)) level.moves.push_back(smallChange(random, size));
    }
    assertFastEqualsPlain(level, false);
  });
}

/// Wide and mostly empty, so that piles grow long slopes, over and under shelves.
Grid openGrid(Random& random) {
  Grid grid({random.between(40, 200), random.between(30, 100)});
  for (int pegs = random.chance(1, 2) ? 0 : random.between(1, 120); pegs > 0; --pegs)
    grid.set(randomPoint(random, grid.size()), Cell::Wall);
  for (int shelves = random.between(0, 3); shelves > 0; --shelves) {
    const Point left = randomPoint(random, grid.size());
    grid.fill(Rect{left, left.moved(random.between(1, 50), 0)}, Cell::Wall);
  }
  return grid;
}

TEST(Skip, EqualsThePlainRulesUnderRainOnLongSlopes) {
  forSeeds(150, [](Random& random) {
    Level level;
    level.grid = openGrid(random);
    const Size size = level.grid.size();
    const Column first = randomPoint(random, size).column;
    const Column last =
        std::min(first + random.between(1, random.chance(1, 2) ? 9 : 150), Column(size.width));
    const Pour rain = Pour::across(first, last, Height(size.height), maxCount);
    for (Count poured = 0; level.moves.size() < 40;) {
      const Count more = random.between(1, 500);
      level.moves.emplace_back(rain.slice(poured, poured + more));
      poured += more;
      if (random.chance(1, 4))
        level.moves.emplace_back(randomPour(random, size).slice(0, random.between(1, 200)));
      if (random.chance(1, 3)) level.moves.push_back(smallChange(random, size));
    }
    assertFastEqualsPlain(level, random.chance(1, 2));
  });
}

TEST(Skip, EqualsThePlainRulesWhenBlocksOfRocksFall) {
  forSeeds(150, [](Random& random) {
    Level level;
    level.grid = openGrid(random);
    const Size size = level.grid.size();
    for (int blocks = 0; blocks < 6; ++blocks) {
      const Rect block = Rect::between(randomPoint(random, size), randomPoint(random, size));
      level.moves.emplace_back(Paint{{{random.chance(3, 4) ? Cell::Rock : Cell::Empty, block}}});
      level.moves.push_back(smallChange(random, size));
    }
    assertFastEqualsPlain(level, false);

    // A watched avalanche goes by the stacks alone, so it checks where each tint ends up.
    Simulation watched(Grid::withTracking(level.grid));
    Simulation unwatched(Grid::withTracking(level.grid));
    Watcher watcher;
    watched.setWatcher(&watcher);
    for (const Move& move : level.moves) {
      watched.apply(move);
      unwatched.apply(move);
    }
    RC_ASSERT(sameWithTints(watched.grid(), unwatched.grid()));
  });
}

TEST(Skip, EqualsThePlainRulesForListsOfColumnsWatchedOrNot) {
  forSeeds(150, [](Random& random) {
    Grid plain = openGrid(random);
    Tally tally;
    Simulation fast(plain);
    fast.settle();
    Watcher watcher;
    const int first = random.between(1, plain.width());
    const int last = std::min(first + random.between(0, 60), plain.width());
    for (int round = 0; round < 12; ++round) {
      std::vector<std::uint16_t> columns(static_cast<std::size_t>(random.between(0, 900)));
      for (std::uint16_t& column : columns) {
        column = static_cast<std::uint16_t>(random.between(first, last));
        rules::apply(plain, Pour::at({Column(column), plain.top()}), tally);
      }
      fast.setWatcher(random.chance(1, 4) ? &watcher : nullptr);
      fast.dropRocks(columns);
      const Move change = smallChange(random, plain.size());
      rules::apply(plain, change, tally);
      fast.apply(change);
      RC_ASSERT(fast.grid() == plain);
    }
    RC_ASSERT(fast.tally() == tally);
  });
}

TEST(Skip, MeasuresRunsOfBitsAcrossWords) {
  forSeeds(50, [](Random& random) {
    const int size = random.between(3, 9000);
    BitRow row(static_cast<std::size_t>(size));
    std::vector<bool> plain(static_cast<std::size_t>(size));
    const auto randomBit = [&] { return static_cast<std::size_t>(random.between(1, size - 2)); };
    for (int round = 0; round < 20; ++round) {
      for (std::size_t bit = randomBit(), end = randomBit(); bit <= end; ++bit) {
        row.set(bit);
        plain[bit] = true;
      }
      const std::size_t gap = randomBit();
      row.clear(gap);
      plain[gap] = false;
      const std::size_t from = randomBit();
      std::size_t end = from;
      while (plain[end]) ++end;
      std::size_t begin = from;
      while (plain[begin - 1]) --begin;
      RC_ASSERT(row.runFrom(from) == end - from);
      RC_ASSERT(row.runBefore(from) == begin);
    }
  });
}

TEST(Skip, ReadsLongListsOfNumbersAndFindsTheOddOne) {
  forSeeds(300, [](Random& random) {
    const int width = random.chance(1, 2) ? random.between(1, 40) : random.between(1, 32'768);
    std::vector<std::uint16_t> numbers(static_cast<std::size_t>(random.between(1, 400)));
    const int odd = random.between(0, 2 * static_cast<int>(numbers.size()));
    std::string text = "1 " + std::to_string(width) + " " +
                       std::string(static_cast<std::size_t>(width), 'X') + " " +
                       std::to_string(numbers.size());
    int line = 1;
    for (std::uint16_t& number : numbers) {
      number = static_cast<std::uint16_t>(random.between(1, width));
      text += random.chance(1, 2) ? "\n" : " \t\r\n";
      if (random.chance(1, 200)) text.append(static_cast<std::size_t>(random.between(1, 9)), '0');
      text += std::to_string(number);
      if (line++ == odd) text += random.chance(1, 2) ? "00000" : random.chance(1, 2) ? ":" : "!";
    }
    std::string error;
    try {
      RC_ASSERT(parseContest(text, "file").numbers == numbers);
    } catch (const InputError& caught) {
      error = caught.what();
    }
    const bool spoiled = odd >= 1 && odd < line;
    RC_ASSERT(error.empty() != spoiled);
    if (spoiled) RC_ASSERT(error.starts_with("file:" + std::to_string(odd + 1) + ":"));
  });
}

TEST(Skip, CountsALongPourAsItGoes) {
  Simulation simulation(Grid({1024, 1024}));
  std::vector<Count> placed;
  simulation.settle();
  simulation.setPulse([&] { placed.push_back(simulation.tally().rocksPlaced); });
  simulation.apply(Pour::across(Column(400), Column(600), Height(1024), 400'000));
  ASSERT_GE(placed.size(), 6U);
  EXPECT_GT(placed.back(), 300'000);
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
    if (random.chance(1, 2)) level.grid.setMaterials(weightless());
    std::erase_if(level.moves, [](const Move& move) {
      return detail::shapesOf(&move) != nullptr || std::holds_alternative<NewRules>(move);
    });
    Simulation simulation(level.grid);
    simulation.settle();
    for (const Move& move : level.moves) simulation.apply(move);
    const Grid& end = simulation.grid();
    const auto gained = [&](MaterialClass kind) {
      Count cells = 0;
      for (const Material& row : end.materials().rows())
        cells += classOf(row.cell) == kind ? end.count(row.cell) - level.grid.count(row.cell) : 0;
      return cells;
    };
    const Count crumbled = -gained(MaterialClass::Rigid) - simulation.tally().mineralsBroken;
    RC_ASSERT(crumbled == 0 || (crumbled > 0 && level.materials().pieces() == Pieces::Tumble));
    RC_ASSERT(gained(MaterialClass::Grain) == simulation.tally().rocksPlaced + crumbled);
    RC_ASSERT(gained(MaterialClass::Fixed) == 0);
  });
}

TEST(Skip, ReportsMotionThatFollowsTheRulesAndChangesNothing) {
  forSeeds(800, [](Random& random) {
    const Level level = random.chance(1, 2) ? randomLevel(random) : randomMixedLevel(random);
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
  EXPECT_GE(cases, 66);
}

TEST(Skip, KeepsItsPinnedHash) {
  Grid start = generate(Terrain::Towers, {200, 120}, 7);
  start.setMaterials(weightless());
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
