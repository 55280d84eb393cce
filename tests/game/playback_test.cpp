// What playback owes: the last frame is exact, nothing passes through a wall, and nothing rests
// before its support.
#include "game/playback/projector.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

double randomFrame(Random& random) {
  return random.between(1, random.chance(1, 8) ? 900 : 60) / 1000.0;
}

void watchToTheEnd(Random& random, Projector& projector) {
  for (int frames = 0; !projector.finished(); ++frames) {
    RC_ASSERT(frames < 100'000);
    projector.advance(randomFrame(random));
  }
}

TEST(Playback, EndsOnTheSkippedStateWithTheSameTints) {
  forSeeds(200, [](Random& random) {
    const Level level = randomLevel(random);
    RC_LOG() << level;
    Session watched(level);
    Projector projector(watched, random.chance(1, 5) ? 3000 : Playback::defaultMemoryCap);
    watchToTheEnd(random, projector);
    Session skipped(level);
    skipped.skip({});
    RC_ASSERT(sameWithTints(projector.stage().resting, skipped.grid()));
    RC_ASSERT(projector.stage().grains.empty() && projector.stage().pieces.empty());
  });
}

TEST(Playback, EndsOnTheSameStateWhereverSkipIsPressed) {
  forSeeds(200, [](Random& random) {
    const Level level = randomLevel(random);
    Session session(level);
    Projector projector(session);
    for (int frames = random.between(0, 200); frames > 0; --frames)
      projector.advance(randomFrame(random));
    session.skip(projector.shown());
    projector.jump();
    RC_ASSERT(projector.finished());
    RC_ASSERT(projector.stage().resting == rules::play(level.grid, level.moves));
  });
}

TEST(Playback, StaysTrueWhenAPlayerActsInTheMiddleOfThings) {
  forSeeds(200, [](Random& random) {
    Session session(randomLevel(random));
    Projector projector(session);
    for (int turn = 0; turn < 20; ++turn) {
      for (int frames = random.between(0, 8); frames > 0; --frames)
        projector.advance(randomFrame(random));
      const Size size = session.grid().size();
      projector.playNow(random.chance(1, 6) ? session.edit(randomShape(random, size))
                                            : session.act(randomMove(random, size)),
                        0.02);
    }
    watchToTheEnd(random, projector);
    RC_ASSERT(sameWithTints(projector.stage().resting, session.grid()));
    RC_ASSERT(session.grid() == skip(session.level().grid, session.moves()));
  });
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
    Projector projector(session);
    while (!projector.finished()) {
      projector.advance(0.017);
      const Grid& shown = projector.stage().resting;
      for (const Grain& grain : projector.stage().grains) {
        RC_ASSERT(shown[pointAt(static_cast<int>(grain.centre.x) + 1,
                                static_cast<int>(grain.centre.y) + 1)] != Cell::Wall);
      }
      for (Index at = shown.everything().begin; at < shown.everything().end; ++at) {
        RC_ASSERT(shown[at] != Cell::Rock || shown[at - shown.pitch()] != Cell::Empty);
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

TEST(Playback, PoursAtTheSamePaceAtAnyFrameRate) {
  const auto rocksAfterTwoSeconds = [](int framesASecond) {
    Session session(emptyLevel({300, 200}, "rock 150 20000"));
    Projector projector(session);
    projector.advance(0);
    for (int frame = 0; frame < 2 * framesASecond; ++frame) projector.advance(1.0 / framesASecond);
    EXPECT_GT(projector.stage().grains.size(), 1000U);
    return static_cast<double>(session.position().part);
  };
  EXPECT_NEAR(rocksAfterTwoSeconds(30), rocksAfterTwoSeconds(144), 2);
}

TEST(Playback, DropsAFreeBlockOfRocksAsABlock) {
  Session session(emptyLevel({60, 100}, "fill rock 21 71 40 90"));
  Projector projector(session);
  projector.advance(0);
  projector.advance(0.4);
  const std::vector<Grain>& grains = projector.stage().grains;
  ASSERT_EQ(grains.size(), 400U);
  const auto [lowest, highest] =
      std::ranges::minmax(grains, {}, [](const Grain& grain) { return grain.centre.y; });
  EXPECT_LT(lowest.centre.y, 62);
  EXPECT_NEAR(highest.centre.y - lowest.centre.y, 19, 1);
}

TEST(Playback, FinishesABlockedPourAtOnceAndShowsThatItWasBlocked) {
  Session session(levelOf("# .", "rock 1 1000000000"));
  Projector projector(session);
  projector.advance(0);
  EXPECT_TRUE(projector.finished());
  ASSERT_EQ(projector.stage().cues.size(), 1U);
  EXPECT_EQ(projector.stage().cues.front().kind, Cue::Kind::Blocked);
}

}  // namespace
}  // namespace scree
