// Seeking, undo, saving and foresight, against replay from the start.
#include "engine/session/prospect.hpp"
#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"

namespace scree {
namespace {

/// The world at `position`, by a fresh engine that keeps no snapshots.
Grid replayed(const Grid& start, const std::vector<Move>& moves, Position position) {
  Simulation simulation(Grid::withTracking(start));
  if (position.move >= 0) simulation.settle();
  for (Count move = 0; move < position.move; ++move)
    simulation.apply(moves[static_cast<std::size_t>(move)]);
  if (position.part == 0) return simulation.grid();
  const Move& partial = moves[static_cast<std::size_t>(position.move)];
  const Move head = detail::headOf(partial, position.part);
  if (const auto* const shapes = detail::shapesOf(&head)) {
    for (const AnyShape& shape : *shapes) simulation.paint(shape);
  } else {
    simulation.apply(head);
  }
  return simulation.grid();
}

Position randomPosition(Random& random, const Timeline& timeline) {
  Position position{random.between(-1, static_cast<int>(timeline.end().move)), 0};
  if (const Move* move = timeline.moveAt(position))
    position.part = random.between(0, static_cast<int>(partsOf(*move)) - 1);
  return position;
}

/// Long enough to need many snapshots.
Level longLevel(Random& random) {
  Level level = randomLevel(random, {250, 130});
  for (int round = 0; round < 25; ++round) {
    level.moves.emplace_back(
        Pour::across(Column(1), Column(250), Height(130), random.between(9'000, 25'000)));
    level.moves.emplace_back(Paint{{{Cell::Empty, rectAt(1, random.between(1, 20), 250, 130)}}});
  }
  return level;
}

void doSomething(Random& random, Session& session) {
  const Size size = session.grid().size();
  const int choice = random.between(0, 19);
  if (choice < 5) {
    session.play(session.act(randomMove(random, size)), nullptr);
  } else if (choice < 8) {
    const Pour held = randomPour(random, size);
    for (int frame = 0; frame < 4; ++frame) {
      const Pour rocks =
          random.chance(1, 5) ? randomPour(random, size) : held.slice(3LL * frame, 3LL * frame + 3);
      session.play(session.act(rocks, frame == 0 ? Gesture::New : Gesture::Continued), nullptr);
    }
  } else if (choice < 11) {
    session.play(session.edit(randomShape(random, size)), nullptr);
  } else if (choice < 14) {
    session.seek(randomPosition(random, session.timeline()));
    session.act(randomMove(random, size));
  } else if (choice < 16) {
    session.act(randomPour(random, size));
    session.play({session.position().move, 1}, nullptr);
  } else if (choice == 16) {
    session.restart();
  } else if (choice == 17) {
    session.clear();
  } else if (choice == 18) {
    session.open(randomLevel(random));
  } else {
    session.revise("Renamed", "", std::nullopt);
  }
}

void assertMatchesReplay(const Session& session) {
  RC_ASSERT(sameWithTints(session.grid(),
                          replayed(session.level().grid, session.moves(), session.position())));
}

TEST(Timeline, SeeksToWhatReplayGivesHoweverLittleMemoryItHas) {
  forSeeds(4, [](Random& random) {
    const Level level = longLevel(random);
    const std::size_t cap = random.chance(1, 2) ? 250'000 : Snapshots::defaultCap;
    Timeline timeline(level.grid, level.moves, cap);
    timeline.seek(timeline.end());
    RC_ASSERT(timeline.snapshots().count() > 2U);
    for (int seek = 0; seek < 8; ++seek) {
      const Position target = randomPosition(random, timeline);
      timeline.seek(target);
      RC_ASSERT(timeline.position() == target);
      RC_ASSERT(sameWithTints(timeline.grid(), replayed(level.grid, level.moves, target)));
      RC_ASSERT(timeline.snapshots().bytes() <= cap);
    }
  });
}

TEST(Timeline, IsWholeAfterACancelledSeek) {
  forSeeds(6, [](Random& random) {
    const Level level = longLevel(random);
    Timeline timeline(level.grid, level.moves);
    int beats = random.between(1, 5);
    RC_ASSERT_THROWS_AS(timeline.seek(timeline.end(),
                                      [&] {
                                        if (--beats == 0) throw std::runtime_error("cancelled");
                                      }),
                        std::runtime_error);
    RC_ASSERT(
        sameWithTints(timeline.grid(), replayed(level.grid, level.moves, timeline.position())));
    timeline.seek(timeline.end());
    RC_ASSERT(timeline.grid() == skip(level.grid, level.moves));
  });
}

void assertUndoesAndRedoes(Random& random, Level level, int gestures) {
  Session session(std::move(level));
  std::vector<Level> states;
  for (int gesture = 0; gesture < gestures; ++gesture) {
    if (!states.empty() && random.chance(1, 4)) {
      const Level before = session.save();
      session.undo();
      assertMatchesReplay(session);
      RC_ASSERT(session.moves() == states.back().moves &&
                session.level().grid == states.back().grid);
      if (random.chance(1, 2)) {
        states.pop_back();
        continue;
      }
      session.redo();
      RC_ASSERT(session.save() == before);
    } else {
      states.push_back(session.save());
      doSomething(random, session);
    }
    assertMatchesReplay(session);
  }
  for (; !states.empty(); states.pop_back()) {
    session.undo();
    RC_ASSERT(session.moves() == states.back().moves &&
              session.level().title == states.back().title);
    assertMatchesReplay(session);
  }
  RC_ASSERT(!session.canUndo());
}

TEST(Session, UndoesAndRedoesRandomHistories) {
  forSeeds(200, [](Random& random) { assertUndoesAndRedoes(random, randomLevel(random), 25); });
}

TEST(Session, UndoesAndRedoesAcrossSnapshots) {
  forSeeds(4, [](Random& random) { assertUndoesAndRedoes(random, longLevel(random), 12); });
}

TEST(Session, ReopensItsSaveAsItWas) {
  forSeeds(150, [](Random& random) {
    Session session(randomLevel(random));
    for (int gesture = random.between(0, 8); gesture > 0; --gesture) doSomething(random, session);
    if (random.chance(1, 2)) session.seek(randomPosition(random, session.timeline()));
    Session reopened(parseLevel(formatLevel(session.save()), "save"));
    reopened.resume();
    RC_ASSERT(reopened.save() == session.save());
    RC_ASSERT(sameWithTints(reopened.grid(), session.grid()));
    while (reopened.canUndo()) reopened.undo();
    assertMatchesReplay(reopened);
  });
}

std::string movesIn(const Session& session) {
  return formatMoves(session.moves(), session.grid().size());
}

TEST(Session, SplitsAPourAtThePlayheadAndKeepsTheQueue) {
  Session session(levelOf("..... ..... .....", "rain 1 3 8, left 1"));
  session.play({0, 4}, nullptr);
  session.act(Stick{Side::Right, Height(2)});
  EXPECT_EQ(movesIn(session), "rain 1 3 4\nright 2\nrain 1 3 4 from 2\nleft 1\n");
  session.undo();
  EXPECT_EQ(movesIn(session), "rain 1 3 8\nleft 1\n");
}

TEST(Session, UndoesASavesMovesAndThenItsOpening) {
  Session saved(levelOf("* * *", "left 3"));
  saved.play(saved.end(), nullptr);
  for (int stick = 0; stick < 2; ++stick)
    saved.play(saved.act(Stick{Side::Right, Height(1)}), nullptr);
  Session session(levelOf("..", "rock 1"));
  session.open(saved.save());
  for (const char* const left : {"left 3\nright 1\n", "left 3\n", "rock 1\n"}) {
    session.undo();
    EXPECT_EQ(movesIn(session), left);
  }
  while (session.canRedo()) session.redo();
  EXPECT_EQ(session.save(), saved.save());
}

TEST(Session, DropsTheMovesUndoneByASeek) {
  Session session(levelOf("... ...", "left 1, rock 1 5, left 2"));
  session.play({1, 3}, nullptr);
  session.seek({1, 1});
  session.act(Stick{Side::Right, Height(2)});
  EXPECT_EQ(movesIn(session), "left 1\nrock 1\nright 2\nrock 1 2\nleft 2\n");
}

TEST(Session, GrowsAHeldPourAsOneMove) {
  Session session(levelOf("... ..."));
  for (const Gesture gesture : {Gesture::New, Gesture::Continued, Gesture::Continued}) {
    session.play(session.act(Pour::at(pointAt(2, 2)), gesture), nullptr);
  }
  EXPECT_EQ(movesIn(session), "rock 2 3\n");
  session.undo();
  EXPECT_EQ(movesIn(session), "");
}

TEST(Session, UndoesASkipToWhereItWasPressed) {
  Session session(levelOf("..... ..... .....", "rock 3 7"));
  session.play({0, 2}, nullptr);
  session.skip(session.position());
  EXPECT_EQ(session.grid().count(Cell::Rock), 7);
  session.undo();
  EXPECT_EQ(session.position(), (Position{0, 2}));
  EXPECT_EQ(session.reached(), (Position{0, 2}));
}

TEST(Session, LetsNothingFallDuringAnEditAndUndoesItsStrokesOneByOne) {
  Session session(levelOf(".. .."));
  session.play(session.edit({Cell::Rock, rectAt(1, 2, 1, 2)}), nullptr);
  session.play(session.edit({Cell::Mineral, rectAt(2, 2, 2, 2)}), nullptr);
  EXPECT_EQ(session.grid(), gridOf("o* .."));
  session.undo();
  EXPECT_EQ(session.grid(), gridOf("o. .."));
  session.play(session.end(), nullptr);
  EXPECT_EQ(session.grid(), gridOf(".. o."));
}

TEST(Foresight, ForeseesWhatTheMoveDoes) {
  forSeeds(200, [](Random& random) {
    Session session(randomLevel(random));
    session.seek({0, 0});
    Foresight foresight(session.grid().size());
    for (int turn = 0; turn < 8; ++turn) {
      const Move move = randomMove(random, session.grid().size());
      const Forecast forecast = foresight.look(session.tiles(), move);
      Grid foreseen = session.grid();
      for (const Span span :
           std::holds_alternative<Stick>(move) ? forecast.falling : std::vector<Span>()) {
        for (Index at = span.begin; at < span.end; ++at)
          RC_ASSERT(isRigid(foreseen[at]) || isGrain(foreseen[at]));
      }
      for (const Forecast::Change& change : forecast.changes)
        foreseen.fill(change.cells, change.becomes);
      session.play(session.act(move), nullptr);
      RC_ASSERT(foreseen == session.grid());
      if (random.chance(1, 2)) session.undo();
    }
  });
}

TEST(Foresight, FollowsARockToItsRestingPlace) {
  forSeeds(200, [](Random& random) {
    const Grid before = skip(randomGrid(random, randomSize(random)), {});
    const Move drop = Pour::at(randomPoint(random, before.size()));
    const std::vector<Point> path = pathOfRock(before, std::get<Pour>(drop).source(0));
    Grid foreseen = before;
    if (!path.empty()) foreseen.set(path.back(), Cell::Rock);
    RC_ASSERT(foreseen == skip(before, {&drop, 1}));
  });
}

TEST(Prospect, EndsAsItsSessionDoesWithOrWithoutOneMoreAct) {
  forSeeds(200, [](Random& random) {
    const Palette palette = Palette::mixed(random);
    Level level = randomMixedLevel(random, palette);
    if (random.chance(1, 3)) level.grid.setMaterials(builtInMaterials(2));
    const Size size = level.grid.size();
    std::erase_if(level.moves, [&](const Move& move) {
      return refusalOf([&] { validate(move, size, level.materials()); }) != "accepted";
    });
    Session session(level, "", {}, {.takesNewRules = true});
    detail::Prospector prospector;
    for (int acts = 0; acts < 3; ++acts) {
      session.seek(std::max(randomPosition(random, session.timeline()), Position{0, 0}));
      const detail::Prospect prospect(session);
      prospector.begin(prospect, {});
      RC_ASSERT(sameWithDyes(prospector.playOn(prospect), skip(level.grid, session.moves())));
      const Move act = random.chance(1, 2) ? Move(Paint{{randomShape(random, size, palette)}})
                                           : Stick{Side::Left, randomPoint(random, size).height};
      if (refusalOf([&] { session.act(act); }) != "accepted") continue;
      prospector.begin(prospect, {});
      RC_ASSERT(
          sameWithDyes(prospector.playAfter(act, prospect), skip(level.grid, session.moves())));
    }
  });
}

}  // namespace
}  // namespace scree
