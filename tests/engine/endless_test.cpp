// Taps and pours that are used up: repeats are counted, and what has no end in sight is stopped.
#include <gmock/gmock.h>

#include "engine/skip/patience.hpp"
#include "tests/engine/comparing.hpp"

namespace scree {
namespace {

Level slowLevel(const std::string& name) {
  return loadLevel(SCREE_SOURCE_DIR "/tests/faults/slow/" + name + ".toml");
}

/// A small world with long runs of taps and long pours, which the plain rules can still finish.
Level randomLongRuns(Random& random) {
  const Palette palette = Palette::mixedOrMadeUp(random);
  const Size size{random.between(1, 9), random.between(2, 9)};
  Level level;
  level.grid = random.chance(1, 2) ? randomGrid(random, size, palette) : Grid(size, *palette.table);
  for (int runs = random.between(1, 3); runs > 0; --runs) {
    if (const Move other = randomMove(random, size, palette);
        partsOf(other) < 1000 && random.chance(1, 3))
      level.moves.push_back(other);
    Pour pour = randomPour(random, size, palette);
    pour.count = random.between(100, 900);
    Taps taps = randomTaps(random, size, palette);
    std::ranges::copy(randomTaps(random, size, palette), std::back_inserter(taps));
    for (Tap& tap : taps) tap.count = random.chance(2, 3) ? maxCount : random.between(0, 600);
    level.moves.push_back(random.chance(1, 3) ? Move(pour)
                                              : TapRun::of(taps, random.between(20, 250)));
  }
  return level;
}

/// Plays a part at a time, under a watcher, as the game does. That counts no repeats.
void watch(Timeline& timeline, Position target) {
  Watcher watcher;
  while (timeline.position() < target) {
    const Position at = timeline.position();
    timeline.play(std::min(target, Position{at.move, at.part + 1}), &watcher);
  }
}

TEST(Repeats, GiveWhatThePlainRulesDo) {
  forSeeds(500, [](Random& random) {
    assertFastEqualsPlain(randomLongRuns(random), random.chance(1, 2));
  });
}

TEST(Repeats, LeaveTheTintsAndTheTapsAsWatchingDoes) {
  int cases = 0;
  int repeating = 0;
  forSeeds(1500, [&](Random& random) {
    const Level level = randomLongRuns(random);
    RC_LOG() << level;
    Timeline skipped(level.grid, level.moves);
    Timeline watched(level.grid, level.moves);
    const Count last = skipped.end().move - 1;
    for (const Position stop : {Position{last, random.between(1, 19)}, skipped.end()}) {
      skipped.seek(stop);
      watch(watched, stop);
      RC_ASSERT(sameWithTints(skipped.grid(), watched.grid()));
      RC_ASSERT(skipped.simulation().tally() == watched.simulation().tally());
      RC_ASSERT(skipped.simulation().taps() == watched.simulation().taps());
      RC_ASSERT(skipped.simulation().ledger().rocksTinted ==
                watched.simulation().ledger().rocksTinted);
    }
    RC_ASSERT(watched.simulation().countedInRepeats() == 0);
    ++cases;
    repeating += skipped.simulation().countedInRepeats() > 0 ? 1 : 0;
  });
  EXPECT_GT(repeating * 40, cases);
}

TEST(Repeats, RenewTheTintsOfGrainsThatOutlastManyPeriods) {
  // Acid eats the foot of a column of rocks as fast as its top is fed.
  const Grid grid = gridOf("#.# #o# #o# #o# #o# #o# #o# #o# .o#");
  const std::vector<Move> moves = movesOf("taps for 500 1 1 1 of acid; 2 2 9", grid);
  Timeline skipped(grid, moves);
  Timeline watched(grid, moves);
  skipped.seek(skipped.end());
  watch(watched, watched.end());
  EXPECT_GT(skipped.simulation().countedInRepeats(), 500);
  EXPECT_EQ(skipped.grid().count(Cell::Rock), 8);
  EXPECT_TRUE(sameWithTints(skipped.grid(), watched.grid()));
}

TEST(Repeats, BringEndlessTapsToTheStateOfTheirLastRound) {
  for (const char* const name : {"endless-oil", "endless-powder", "endless-three"}) {
    const Level level = slowLevel(name);
    Timeline skipped(level.grid, level.moves);
    skipped.seek(skipped.end());
    const Count period = skipped.simulation().ledger().repeat.period;
    ASSERT_GT(period, 0) << name;
    // An early round, past the lead-in, that is a whole number of periods before the last.
    Timeline watched(level.grid, level.moves);
    watch(watched, {watched.end().move - 1, 3000 + (maxCount - 3000) % period});
    EXPECT_EQ(skipped.grid(), watched.grid()) << name;
    EXPECT_EQ(skip(level.grid, level.moves), watched.grid()) << name;
    EXPECT_GE(skipped.simulation().tally().rocksPlaced, maxCount) << name;
  }
}

TEST(Repeats, EndALongPour) {
  Simulation simulation(Grid({256, 132}));
  for (const Move& move :
       movesOf("stroke lava 5 200 20 220 20, drop 94 117 1000000000 of oil", simulation.grid()))
    simulation.apply(move);
  EXPECT_EQ(simulation.tally().rocksPlaced, maxCount);
  EXPECT_FALSE(simulation.ledger().repeat.ofTaps);
}

TEST(NoEnd, CanBeCancelledFirst) {
  struct Stop : std::exception {};
  const Level level = slowLevel("no-end");
  Simulation simulation(level.grid);
  simulation.setPulse([pulses = 0]() mutable {
    if (++pulses == 30) throw Stop();
  });
  EXPECT_THROW(simulation.apply(level.moves.front()), Stop);
}

TEST(NoEnd, StopsATimelineOnATrueStateFromWhichItGoesOn) {
  const Level level = slowLevel("no-end");
  Timeline timeline(level.grid, level.moves);
  try {
    timeline.seek(timeline.end());
    FAIL() << "it ended";
  } catch (const NoEndInSight& stop) {
    EXPECT_EQ(timeline.position(), (Position{0, stop.played}));
    EXPECT_THAT(stop.what(), testing::EndsWith("round " + std::to_string(stop.played)));
  }
  const Position further{0, timeline.position().part + 100};
  timeline.seek(further);
  // An end that is as near as this is waited for.
  EXPECT_EQ(timeline.grid(), skip(level.grid, detail::movesUpTo(level.moves, further)));
}

TEST(NoEnd, DoesNotStopASaveShortOfWhereItWasLeft) {
  // The widths' turns take long to recur, until the taps of rock have run out.
  Level level = slowLevel("no-end");
  Taps taps = *tapsOf(&level.moves.front());
  for (Tap& tap : std::span(taps).first(taps.size() - 1)) tap.count = 700'000;
  level.moves = {TapRun::of(taps)};
  Session played(level);
  EXPECT_THROW(played.skip(played.position()), NoEndInSight);
  Level saved = played.save();
  saved.bookmark->position = saved.bookmark->reached = played.end();
  Session reopened(saved);
  reopened.resume();
  EXPECT_EQ(reopened.position(), reopened.end());
}

class PatienceOfARun : public testing::Test {
 protected:
  /// Lets spells of effort pass, each with 1000 drops and then `change(spell)`. Returns how many it
  /// took to run out, or 0 if 60 did not.
  int spellsUntilItRunsOut(const std::function<void(int)>& change, int times = 1,
                           Count partsLeft = maxCount) {
    Effort effort;
    detail::Patience patience(grid, effort);
    for (int spell = 1; spell <= 60; ++spell) {
      change(spell);
      effort.spend(Count{1} << 25);
      const Count given = Count{1000} * spell;
      if (patience.runsOut({given, given}, partsLeft, times)) return spell;
    }
    return 0;
  }
  void fillRow(int row, Cell material) { grid.fill(rectAt(1, row, 64, row), material); }

  Grid grid{{64, 64}};
};

TEST_F(PatienceOfARun, LastsWhileTheWorldFillsOrIsEaten) {
  EXPECT_EQ(spellsUntilItRunsOut([&](int spell) { fillRow(spell, Cell::Rock); }), 0);
  EXPECT_EQ(spellsUntilItRunsOut([&](int spell) { fillRow(spell, Cell::Empty); }), 0);
}

TEST_F(PatienceOfARun, RunsOutWhenTheWorldOnlyGoesToAndFro) {
  const auto toAndFro = [&](int spell) { fillRow(1, spell % 2 == 0 ? Cell::Powder : Cell::Empty); };
  EXPECT_EQ(spellsUntilItRunsOut(toAndFro), 5);
  EXPECT_EQ(spellsUntilItRunsOut(toAndFro, 10), 41);
  EXPECT_EQ(spellsUntilItRunsOut(toAndFro, 1, 20'000), 0) << "the end is near";
}

}  // namespace
}  // namespace scree
