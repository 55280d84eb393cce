// What playback promises: it reaches the engine's result by its own motion, nothing passes through
// a wall, and nothing rests before its support. The last step copies the engine's grid, so an exact
// last frame proves little without a bound on the corrections.
#include "engine/formats/load.hpp"
#include "game/playback/seeking/replay.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

double randomFrame(Random& random) {
  return random.between(1, random.chance(1, 8) ? 900 : 60) / 1000.0;
}

void watchToTheEnd(Random& random, Replay& replay) {
  for (int frames = 0; !replay.finished(); ++frames) {
    RC_ASSERT(frames < 100'000);
    replay.advance(randomFrame(random));
    const auto top = static_cast<float>(replay.stage().resting.height());
    for (const Droplet& drop : replay.stage().spray)
      RC_ASSERT(drop.place.y >= 0 && drop.place.y <= top + 1 && std::isfinite(drop.volume));
  }
}

/// But for the tints of rigid cells, which are the picture's own.
bool showsExactly(const Stage& stage, const Grid& world) {
  Grid shown = stage.resting;
  for (Index at = shown.everything().begin; at < shown.everything().end; ++at) {
    if (isRigid(shown[at])) shown.tints()[at] = world.tint(at);
  }
  return sameWithTints(shown, world);
}

/// Corrections over many seeds, since one small world may need more than its share.
class CorrectionTotals {
 public:
  void add(const Corrections& counts) { all_.push_back(counts); }
  /// Of the cells that moved.
  template <class Kind>
  double percent(Kind kind) const {
    double corrected = 0;
    double moved = 0;
    for (const Corrections& counts : all_) {
      corrected += static_cast<double>(std::invoke(kind, counts));
      moved += static_cast<double>(counts.cellsMoved);
    }
    return 100 * corrected / moved;
  }

 private:
  std::vector<Corrections> all_;
};

Count fadedOrJumped(const Corrections& counts) { return counts.faded + counts.jumped; }

TEST(Playback, EndsOnTheSkippedStateWithTheSameTintsAndDyes) {
  CorrectionTotals totals;
  forSeeds(200, [&](Random& random) {
    Level level = randomLevel(random);
    for (int dyes = random.between(0, 1) * 40; dyes > 0; --dyes) {
      const Index at = level.grid.indexOf(randomPoint(random, level.grid.size()));
      if (isSolid(level.grid[at])) level.grid.put(at, {level.grid[at], {}, static_cast<Dye>(dyes)});
    }
    RC_LOG() << level;
    Session watched(level);
    Replay replay(watched);
    watchToTheEnd(random, replay);
    Session skipped(level);
    skipped.skip({});
    RC_ASSERT(showsExactly(replay.stage(), skipped.grid()));
    RC_ASSERT(replay.stage().grains.empty() && replay.stage().pieces.empty());
    totals.add(replay.stage().corrections);
  });
  EXPECT_LT(totals.percent(fadedOrJumped), 1);
  EXPECT_LT(totals.percent(&Corrections::seeped), 15);
}

Corrections watchWithLiquids(Random& random, Level level) {
  level.moves.resize(std::min<std::size_t>(level.moves.size(), 8));
  RC_LOG() << level;
  Session watched(level);
  Replay replay(watched);
  watchToTheEnd(random, replay);
  const Stage& stage = replay.stage();
  RC_ASSERT(stage.resting == skip(level.grid, level.moves));
  RC_ASSERT(stage.layers.empty() && stage.spray.empty() && stage.flames.empty());
  return stage.corrections;
}

TEST(Playback, EndsOnTheSkippedStateAmongLiquidsThatDoNotReact) {
  Palette palette = Palette::dry();
  palette.cells.insert(palette.cells.end(), {Cell::Water, Cell::Oil, Cell::Drain});
  CorrectionTotals totals;
  forSeeds(90, [&](Random& random) {
    const Size size{random.between(10, 30), random.between(10, 30)};
    totals.add(watchWithLiquids(random, randomLevel(random, size, palette)));
  });
  EXPECT_LT(totals.percent(fadedOrJumped), 1);
}

void expectToEndTrueWithReactions(Palette (*paletteOf)(Random&)) {
  CorrectionTotals totals;
  forSeeds(120, [&](Random& random) {
    totals.add(watchWithLiquids(random, randomMixedLevel(random, paletteOf(random))));
  });
  // These worlds are a few cells of noise, where the picture is at its least true.
  EXPECT_LT(totals.percent(fadedOrJumped), 12);
  EXPECT_LT(totals.percent(&Corrections::forced), 3);
  EXPECT_LT(totals.percent(&Corrections::eased), 30);
  EXPECT_LT(totals.percent(&Corrections::liquidJumped), 1);
}

TEST(Playback, EndsOnTheSkippedStateWithLiquidsAndFire) {
  expectToEndTrueWithReactions(Palette::mixed);
}

TEST(Playback, EndsOnTheSkippedStateWithMadeUpMaterials) {
  expectToEndTrueWithReactions(Palette::madeUp);
}

TEST(Playback, EndsOnTheSameStateWhereverSkipIsPressed) {
  forSeeds(200, [](Random& random) {
    const Level level = randomLevel(random);
    Session session(level);
    Replay replay(session);
    for (int frames = random.between(0, 200); frames > 0; --frames)
      replay.advance(randomFrame(random));
    session.skip(replay.pacer().shown().position);
    replay.jump();
    RC_ASSERT(replay.finished());
    RC_ASSERT(replay.stage().resting == rules::play(level.grid, level.moves));
  });
}

TEST(Playback, StaysTrueWhenAPlayerActsInTheMiddleOfThings) {
  CorrectionTotals totals;
  forSeeds(200, [&](Random& random) {
    Session session(randomLevel(random));
    Replay replay(session);
    // An act makes all that is in its way land at once, which is no fault of the steering.
    Count jumpedByActs = 0;
    const Corrections& counts = replay.pacer().world().reconciler.corrections();
    for (int turn = 0; turn < 20; ++turn) {
      for (int frames = random.between(0, 8); frames > 0; --frames)
        replay.advance(randomFrame(random));
      jumpedByActs -= counts.jumped;
      const Size size = session.grid().size();
      replay.pacer().finishReenacting();
      replay.pacer().playNow(random.chance(1, 6) ? session.edit(randomShape(random, size))
                                                 : session.act(randomMove(random, size)),
                             0.02);
      jumpedByActs += counts.jumped;
    }
    replay.advance(0);
    watchToTheEnd(random, replay);
    RC_ASSERT(showsExactly(replay.stage(), session.grid()));
    RC_ASSERT(session.grid() == skip(session.level().grid, session.moves()));
    totals.add({.cellsMoved = counts.cellsMoved, .jumped = fadedOrJumped(counts) - jumpedByActs});
  });
  EXPECT_LT(totals.percent(fadedOrJumped), 1);
}

TEST(Playback, KeepsRocksOutOfWallsAndRestsNoneInTheAir) {
  forSeeds(60, [](Random& random) {
    const Size size{random.between(6, 40), random.between(6, 40)};
    Level level;
    level.grid = Grid(size);
    for (int pegs = random.between(0, 40); pegs > 0; --pegs)
      level.grid.set(randomPoint(random, size), Cell::Wall);
    for (int pours = 0; pours < 6; ++pours)
      level.moves.emplace_back(randomPour(random, size).slice(0, random.between(1, 150)));
    Session session(level);
    Replay replay(session);
    while (!replay.finished()) {
      replay.advance(0.017);
      const Grid& resting = replay.stage().resting;
      Grid shown = resting;
      for (const Grain& grain : replay.stage().grains) {
        RC_ASSERT(shown[grain.cell()] == Cell::Empty);
        shown.set(grain.cell(), grain.contents.material);
      }
      for (Index at = shown.everything().begin; at < shown.everything().end; ++at) {
        RC_ASSERT(resting[at] != Cell::Rock || shown[at - shown.pitch()] != Cell::Empty);
      }
    }
  });
}

Level emptyLevel(Size size, const std::string& moves) {
  Level level;
  level.grid = Grid(size);
  level.moves = movesOf(moves, level.grid);
  return level;
}

TEST(Playback, SpreadsAVastJumpOverFrames) {
  Level level = emptyLevel({2112, 2112}, "");
  level.grid.fill(level.grid.bounds(), Cell::Wall);
  Session session(level);
  Playback playback(level.grid.size(), level.materials());
  playback.add({session.tiles()});
  playback.perform();
  EXPECT_TRUE(playback.behind());
  playback.perform();
  EXPECT_FALSE(playback.behind());
  EXPECT_TRUE(playback.stage().resting == level.grid);
}

TEST(Playback, PoursAtTheSamePaceAtAnyFrameRate) {
  const auto rocksAfterTwoSeconds = [](int framesASecond) {
    Session session(emptyLevel({300, 200}, "rain 100 200 20000"));
    Replay replay(session);
    replay.advance(0);
    for (int frame = 0; frame < 2 * framesASecond; ++frame) replay.advance(1.0 / framesASecond);
    EXPECT_GT(replay.stage().grains.size(), 1000U);
    return static_cast<double>(session.position().part);
  };
  EXPECT_NEAR(rocksAfterTwoSeconds(30), rocksAfterTwoSeconds(144), 50);
}

TEST(Playback, DropsAFreeBlockOfRocksAsABlock) {
  Session session(emptyLevel({60, 100}, "fill rock 21 71 40 90"));
  Replay replay(session);
  replay.advance(0);
  replay.advance(0.4);
  const std::vector<Grain>& grains = replay.stage().grains;
  ASSERT_EQ(grains.size(), 400U);
  const auto [lowest, highest] =
      std::ranges::minmax(grains, {}, [](const Grain& grain) { return grain.centre().y; });
  EXPECT_LT(lowest.centre().y, 62);
  EXPECT_NEAR(highest.centre().y - lowest.centre().y, 19, 1);
}

TEST(Playback, SlumpsATallBlockAsASolidMassWhoseFacesGiveWay) {
  Session session(emptyLevel({200, 120}, "fill rock 81 1 120 90"));
  Replay replay(session);
  replay.advance(0);
  for (int frame = 0; frame < 24; ++frame) {
    replay.advance(1.0 / 60);
    Grid shown = replay.stage().resting;
    for (const Grain& grain : replay.stage().grains) shown.set(grain.cell(), Cell::Rock);
    ASSERT_EQ(shown.count(Cell::Rock), 40 * 90);
    Count holes = 0;
    for (Index at = shown.everything().begin; at < shown.everything().end; ++at)
      holes +=
          shown[at] == Cell::Empty && shown[at - 1] == Cell::Rock && shown[at + 1] == Cell::Rock
              ? 1
              : 0;
    EXPECT_LT(holes, 40 * 90 / 20);
  }
  EXPECT_GT(std::ranges::count_if(
                replay.stage().grains,
                [](const Grain& grain) { return grain.height > 40 && grain.column > 121; }),
            20);
}

Corrections correctionsIn(const Level& level) {
  Session session(level);
  Replay replay(session);
  while (!replay.finished()) replay.advance(1.0 / 60);
  return replay.stage().corrections;
}

TEST(Corrections, AreNoneForAFallThatIsShownAndAllOfItForOneThatIsCutShort) {
  const Level level = emptyLevel({20, 100}, "fill rock 1 71 20 90");
  EXPECT_EQ(correctionsIn(level).cellsMoved, 400);
  EXPECT_EQ(correctionsIn(level).total(), 0);

  Session session(level);
  Replay replay(session);
  replay.advance(0.2);
  replay.pacer().world().finish();
  replay.advance(0);
  EXPECT_EQ(replay.stage().corrections.jumped, 400);
}

TEST(Corrections, CountAMoveThatIsTooLargeToShow) {
  Level level = emptyLevel({4200, 2}, "fill fire 1 1 4200 1");
  for (int column = 1; column <= 4200; ++column)
    level.grid.set(pointAt(column, 1), column % 2 == 0 ? Cell::Powder : Cell::Wall);
  EXPECT_EQ(correctionsIn(level).jumped, 2100);
}

/// A pool of made-up `liquid` beside a post of `solid`, with a block of mineral in it. Returns what
/// is left of the two after some seconds in which the picture runs free.
std::pair<Count, Count> leftUnderAGesture(const char* liquid, const char* solid) {
  Random random(1);
  const std::shared_ptr<const MaterialTable> table = madeUpMaterials(random);
  Level level;
  level.grid = Grid({40, 30}, *table);
  level.grid.fill(rectAt(10, 1, 12, 4), table->named(solid)->cell);
  level.grid.fill(rectAt(30, 1, 32, 4), Cell::Mineral);
  Session session(level);
  Replay replay(session);
  replay.pacer().reachIn().paint({table->named(liquid)->cell, rectAt(14, 1, 28, 20)},
                                 Walls::Spared);
  for (int frame = 0; frame < 300; ++frame) replay.advance(1.0 / 60);
  const Grid& shown = replay.stage().resting;
  return {shown.count(table->named(solid)->cell), shown.count(Cell::Mineral)};
}

TEST(Playback, ReactsByTheTableWhileItRunsFree) {
  using Left = std::pair<Count, Count>;
  EXPECT_EQ(leftUnderAGesture("etch", "wood"), Left(0, 12));
  EXPECT_EQ(leftUnderAGesture("etch", "straw"), Left(12, 12));
  EXPECT_EQ(leftUnderAGesture("acid", "straw"), Left(0, 0));
  EXPECT_EQ(leftUnderAGesture("slag", "straw"), Left(0, 12));
  EXPECT_EQ(leftUnderAGesture("slag", "steel"), Left(12, 12));
}

TEST(Playback, FinishesABlockedPourAtOnceAndShowsThatItWasBlocked) {
  Session session(levelOf("# .", "rock 1 1000000000"));
  Replay replay(session);
  replay.advance(0);
  EXPECT_TRUE(replay.finished());
  ASSERT_EQ(replay.stage().cues.size(), 1U);
  EXPECT_EQ(replay.stage().cues.front().kind, Cue::Kind::Blocked);
}

}  // namespace
}  // namespace scree
