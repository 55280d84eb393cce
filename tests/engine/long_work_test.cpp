// Long work beats its pulse, and can be called off cheaply.
#include <gmock/gmock.h>

#include "tests/support/property.hpp"

namespace scree {
namespace {

struct Stop : std::exception {};

/// Counts the beats of `work(const Pulse&)`.
template <class Work>
int beatsOf(Work work) {
  int beats = 0;
  work(Pulse([&] { ++beats; }));
  return beats;
}

TEST(LongWork, NeverCountsBackwardsAndSoLeavesASnapshotForUndo) {
  Timeline timeline(speckledGrid({512, 512}), {Stick{Side::Left, Height(3)}});
  Count effort = 0;
  int beats = 0;
  timeline.seek(timeline.end(), [&] {
    EXPECT_GT(timeline.simulation().effort(), effort);
    effort = timeline.simulation().effort();
    ++beats;
  });
  EXPECT_GT(beats, 20);
  EXPECT_EQ(timeline.snapshots().latestUpTo({0, 0}).position, (Position{0, 0}));
}

TEST(LongWork, IsHeardWhileAStrokeIsLaidOutSortedOrFlooded) {
  Stroke zigzag{maxBrushSize, {}};
  for (int turn = 0; turn < 20; ++turn) zigzag.points.push_back(pointAt(1, turn % 2 * 32'767 + 1));
  Grid noise = speckledGrid({1024, 1024});
  noise.fill(rectAt(1, 500, 1024, 520), Cell::Rock);
  for (const auto& [grid, shape] :
       {std::pair(Grid({2, 32'768}), Shape{Cell::Empty, zigzag}),
        std::pair(noise, Shape{Cell::Empty, Flood{pointAt(512, 512)}})}) {
    EXPECT_GT(beatsOf([&world = grid, &painted = shape](const Pulse& pulse) {
                Effort effort(pulse);
                detail::spansOf(painted, world, effort);
              }),
              10);
  }
  std::vector<Span> spans;
  for (Index at = 1'000'000; at > 0; at -= 2) spans.push_back({at, at + 1});
  EXPECT_GT(beatsOf([&](const Pulse& pulse) {
              Effort effort(pulse);
              detail::mergeSpans(spans, effort);
            }),
            10);
  EXPECT_TRUE(std::ranges::is_sorted(spans, {}, &Span::begin));
}

TEST(LongWork, IsHeardWhileALargeWorldIsMadeReady) {
  Level level;
  level.grid = Grid({2048, 2048});
  level.grid.fill(level.grid.bounds(), Cell::Rock);
  level.puzzle = Puzzle{std::vector(40, Goal{GoalKind::Clear, {level.grid.bounds()}, {}}), {}, {}};
  EXPECT_GT(beatsOf([&](const Pulse& pulse) { Session(level, {}, pulse); }), 15);
  EXPECT_GT(beatsOf([&](const Pulse& pulse) { Referee(level, pulse); }), 15);
  EXPECT_GT(beatsOf([&](const Pulse& pulse) { encodeShareCode(level, pulse); }), 15);
  EXPECT_GT(beatsOf([](const Pulse& pulse) {
              detail::generate(Terrain::Caves, {2048, 2048}, 1, pulse);
            }),
            10);
}

TEST(LongWork, IsCalledOffWithoutPlayingMuchAgainHoweverLittleMemoryThereIs) {
  Paint edit;
  for (int shape = 0; shape < 200; ++shape)
    edit.shapes.emplace_back(shape % 2 == 0 ? Cell::Wall : Cell::Rock, rectAt(1, 1, 512, 512));
  for (const int lastBeat : {1, 5, 30, 48, 49, 50, 51, 70, 90}) {
    Timeline timeline(speckledGrid({512, 512}), {edit}, 1);
    int beats = 0;
    Count effortAtTheStop = 0;
    const Pulse pulse = [&] {
      effortAtTheStop = timeline.simulation().effort();
      if (++beats == lastBeat) throw Stop();
    };
    ASSERT_THROW(timeline.seek(timeline.end(), pulse), Stop);
    EXPECT_LT(timeline.simulation().effort() - effortAtTheStop, 13 * Effort::betweenPulses);
    timeline.seek(timeline.end());
    EXPECT_EQ(timeline.grid().count(Cell::Rock), 512 * 512);
  }
}

TEST(LongWork, LeavesASessionWholeWhereverItIsCalledOff) {
  Level large;
  large.grid = speckledGrid({1100, 300});
  for (int lastBeat = 1; lastBeat < 6; ++lastBeat) {
    Session session(levelOf("* *", "left 1"));
    session.open(large);
    session.open(levelOf("o"));
    int beats = 0;
    session.setPulse([&] {
      if (++beats == lastBeat) throw Stop();
    });
    try {
      session.undo();
    } catch (const Stop&) {
      EXPECT_EQ(session.canRedo(), session.grid() == large.grid);
    }
    session.setPulse({});
    while (session.canUndo()) session.undo();
    EXPECT_EQ(session.level(), levelOf("* *", "left 1"));
  }
}

TEST(Stroke, CoversWhatItsBrushWouldStampAlongTheLine) {
  forSeeds(200, [](Random& random) {
    const Size size = random.chance(1, 8) ? Size{32'768, 3} : Size{random.between(1, 40), 30};
    const Point from = randomPoint(random, size);
    const Point to = Rect{from, from.moved(random.between(0, 30), random.between(0, 30))}
                         .clipped(size.bounds())
                         .high;
    const int brush = random.between(1, 12);
    const Grid grid(size);
    std::vector<Span> stamped;
    for (const Span line : spansOf({Cell::Wall, Stroke{1, {to, from}}}, grid)) {
      for (Index at = line.begin; at < line.end; ++at) {
        std::ranges::copy(spansOf({Cell::Wall, Stroke{brush, {grid.pointOf(at)}}}, grid),
                          std::back_inserter(stamped));
      }
    }
    mergeSpans(stamped);
    RC_ASSERT(spansOf({Cell::Wall, Stroke{brush, {to, from}}}, grid) == stamped);
  });
}

}  // namespace
}  // namespace scree
