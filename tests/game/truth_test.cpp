// What you watch is what you get: the picture gets to the result by its own motion, and draws no
// liquid where the engine has none.
#include "tests/game/truth.hpp"

#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "tests/game/live_table.hpp"
#include "tests/game/scenes.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr double mostPercent = 0.5;

std::vector<fs::path> levelsUnder(const std::string& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(SCREE_SOURCE_DIR) / folder)) {
    if (entry.path().extension() == ".toml") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

Level faultLevel(const std::string& name) {
  Level level = loadLevel(fs::path(SCREE_SOURCE_DIR) / "tests/faults/picture" / (name + ".toml"));
  level.grid.setMaterials(builtInMaterials());
  return level;
}

Level solved(const fs::path& puzzle) {
  const Level level = loadLevel(puzzle);
  return withMovesQueued(level, level.puzzle.value_or(Puzzle{}).solution);
}

void expectTrue(const Level& level, const std::string& name) {
  const Truth truth = truthOf(level);
  EXPECT_LE(truth.percent(), mostPercent) << name;
  EXPECT_EQ(truth.falseBasin, std::nullopt) << name;
}

TEST(Truth, HoldsForEachPuzzlesSolution) {
  for (const fs::path& path : levelsUnder("assets/levels/puzzles"))
    expectTrue(solved(path), path.string());
}

TEST(Truth, HoldsForEachSandbox) {
  for (const fs::path& path : levelsUnder("assets/levels/sandbox")) {
    const Level level = loadLevel(path);
#ifdef SCREE_SANITIZE
    // A million rocks would take minutes, and the plain build watches them.
    if (level.grid.size().cells() > 1'000'000) continue;
#endif
    expectTrue(level, path.string());
  }
}

TEST(Truth, HoldsForSticksThrownIntoTheSandboxesThatWaitForOne) {
  for (const fs::path& path : levelsUnder("assets/levels/sandbox")) {
    const Level level = loadLevel(path);
    if (level.moves.size() > level.opening().size() ||
        level.grid.count(Cell::Empty) == level.grid.size().cells())
      continue;
    // Liquid that a tumble pushes aside is the least true, so only its sum is bounded.
    const bool wetTumble =
        level.materials().pieces() == Pieces::Tumble && level.grid.count(Cell::Water) > 0;
    Truth all;
    for (Height height(8); height < level.grid.top(); height = height + 27) {
      const Side side = height.value % 2 == 0 ? Side::Left : Side::Right;
      for (const Stick& stick :
           {Stick{side, height, Stick::Torch{}}, Stick{side, height, Stick::Bomb{8}}}) {
        const std::vector<Move> moves{stick};
        SCOPED_TRACE(path.string() + ' ' +
                     formatMoves(moves, level.grid.size(), level.materials()));
        const Truth truth = truthOf(withMovesQueued(level, moves));
        EXPECT_EQ(truth.falseBasin, std::nullopt);
        if (!wetTumble) {
          EXPECT_LE(truth.percent(), mostPercent);
        }
        all.add(truth);
      }
    }
    RecordProperty(path.stem().string(), std::to_string(all.percent()));
    EXPECT_LE(all.percent(), 2) << path;
  }
}

TEST(Truth, HoldsForTheFirstLevelsCut) {
  const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/00-thread.toml");
  expectTrue(withMovesQueued(level, movesOf("left 210", level.grid)), "the thread");
}

TEST(Truth, AHeavyStickNeedsNoMoreCorrectionThanErasingItsBite) {
  const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/09-geodes.toml");
  const Grid settled = skip(level.grid, level.moves);
  const auto correctionsAfter = [&](const Move& move) {
    return truthOf(withMovesQueued(level, std::vector{move})).corrections.total();
  };
  for (const int height : {50, 56, 62, 74}) {
    const Stick stick{Side::Left, Height(height), Stick::Heavy{9}};
    Paint erasing;
    for (const Span span : detail::biteOf(stick, stopOf(stick, settled), settled))
      erasing.shapes.emplace_back(Cell::Empty, settled.rectOf(span));
    EXPECT_LE(correctionsAfter(stick), correctionsAfter(erasing)) << height;
  }
}

TEST(Truth, HoldsForTheMachineWhoseEndComesLast) {
  const Level level = loadLevel(SCREE_SOURCE_DIR "/assets/levels/sandbox/17-machine.toml");
  const std::vector<Move> stick = movesOf("left 144", level.grid);
  EXPECT_EQ(skip(level.grid, stick).count(Cell::Wood), 0) << "its last fuse must burn";
  const Rect rope{pointAt(165, 120), pointAt(185, 160)};
  const Rect lastFuse{pointAt(240, 1), pointAt(288, 80)};
  int framesOnTheRope = 0;
  const Truth truth = truthOf(withMovesQueued(level, stick), [&](Replay& replay) {
    const Grid& shown = replay.stage().resting;
    if (countIn(shown, rope, Cell::Wood) == 0) return;
    ++framesOnTheRope;
    ASSERT_EQ(countIn(shown, lastFuse, Cell::Wood), countIn(level.grid, lastFuse, Cell::Wood));
  });
  EXPECT_GT(framesOnTheRope, 300);
  EXPECT_LE(truth.percent(), mostPercent);
}

TEST(Truth, HoldsWhereThePictureOnceLied) {
  for (const fs::path& path : levelsUnder("tests/faults/picture"))
    expectTrue(faultLevel(path.stem().string()), path.string());
}

TEST(Truth, IsSeenToFailIfAFloodIgnoresTheFlux) {
  const Truth truth = truthOf(
      faultLevel("flood"), [](Replay& replay) { replay.pacer().world().liquids.followNoFlux(); });
  EXPECT_GT(truth.percent(), mostPercent);
  EXPECT_NE(truth.falseBasin, std::nullopt);
}

/// The bound is on all the scenes together, since a few cells are a large share of a small one.
/// A few scenes hold most of the corrections, so the share means little in a smaller sample.
void expectTrueScenes(Level (*sceneOf)(Random&)) {
  constexpr int sample = 1000;
  Truth all;
  int scenes = 0;
  forSeeds(sample, [&](Random& random) {
    Level level = sceneOf(random);
    level.grid.setMaterials(weightless());
    RC_LOG() << level;
    const Truth truth = truthOf(level);
    RC_ASSERT_FALSE(truth.falseBasin.has_value());
    all.add(truth);
    ++scenes;
  });
  testing::Test::RecordProperty("percent", std::to_string(all.percent()));
  if (scenes >= sample) {
    EXPECT_LE(all.percent(), mostPercent);
  }
}

TEST(Truth, HoldsInRandomScenesOfWaterOilAndRock) { expectTrueScenes(calmScene); }

TEST(Truth, HoldsInRandomScenesOfEveryMaterial) { expectTrueScenes(sceneOfEveryMaterial); }

/// Streams pass through a piece while it turns, so they may wet a basin that it is to shelter.
TEST(Truth, NearlyHoldsInRandomScenesWithWeight) {
  Truth all;
  int falseBasins = 0;
  forSeeds(400, [&](Random& random) {
    const Truth truth = truthOf(sceneOfEveryMaterial(random));
    falseBasins += truth.falseBasin ? 1 : 0;
    all.add(truth);
  });
  RecordProperty("percent", std::to_string(all.percent()));
  EXPECT_LE(all.percent(), 1);
  EXPECT_LE(falseBasins, 4);
}

Truth truthInScenesOf(const std::function<std::shared_ptr<const MaterialTable>(Random&)>& tableOf) {
  Truth all;
  forSeeds(200, [&](Random& random) {
    const Level level = sceneOfRowsIn(*tableOf(random), random);
    RC_LOG() << level;
    const Truth truth = truthOf(level);
    all.add(truth);
  });
  testing::Test::RecordProperty("percent", std::to_string(all.percent()));
  return all;
}

TEST(Truth, NearlyHoldsInRandomScenesOfTheBuiltInReactions) {
  EXPECT_LE(truthInScenesOf([](Random&) { return builtInMaterials().shared(); }).percent(), 2);
}

TEST(Truth, NearlyHoldsInRandomScenesOfRandomTables) {
  EXPECT_LE(truthInScenesOf(randomMaterials).percent(), 2);
}

/// A tank of `liquid` over a `bed`, whose floor is opened by a hole that is `wide`.
Level holedTank(const std::string& liquid, const std::string& bed, int wide) {
  Level level;
  level.grid = Grid({400, 240});
  level.moves =
      movesOf("edit fill " + bed + " 1 1 400 80; fill wall 150 130 230 190; fill " + liquid +
                  " 152 132 228 190\nfill empty 180 130 " + std::to_string(179 + wide) + " 131",
              level.grid);
  return level;
}

TEST(Truth, HoldsWhereATankEmptiesOntoWhatItReactsWith) {
  expectTrue(holedTank("acid", "rock", 8), "acid on sand");
  expectTrue(holedTank("lava", "water", 8), "lava in a lake");
}

TEST(Truth, ATankDrainsByItsFloorWithNoTrenchAndNoMound) {
  for (const int wide : {3, 8}) {
    int frames = 0;
    truthOf(holedTank("water", "empty", wide), [&](Replay& replay) {
      std::vector<float> surface(77, 131);
      for (const Layer& layer : replay.stage().layers) {
        if (layer.high > 131) surface.at(static_cast<std::size_t>(layer.column - 152)) = layer.high;
      }
      const auto [lowest, highest] = std::ranges::minmax(surface);
      ASSERT_LT(highest, 192) << wide;
      ASSERT_LT(highest - lowest, 20) << wide;
      ASSERT_LT(surface[181 - 152], std::max(surface.front(), surface.back()) + 3) << wide;
      frames += highest > 140 ? 1 : 0;
    });
    EXPECT_GT(frames, 60);
  }
}

TEST(Truth, ALakeRunsAwayByADrainThatStaysCovered) {
  Level level;
  level.grid = Grid({400, 240});
  level.moves = movesOf("edit fill water 1 1 400 100\nfill drain 100 40 160 42", level.grid);
  int frames = 0;
  const Truth truth = truthOf(level, [&](Replay& replay) {
    const Liquids& liquids = replay.pacer().world().liquids;
    if (!liquids.covers(pointAt(95, 60))) return;
    ++frames;
    ASSERT_TRUE(liquids.covers(pointAt(130, 45)));
  });
  EXPECT_GT(frames, 30);
  EXPECT_LE(truth.percent(), mostPercent);
  EXPECT_LT(truth.seconds, 20);
}

TEST(Truth, AStreamLeavesNothingStandingOnADrain) {
  truthOf(faultLevel("cup"), [](Replay& replay) {
    for (const Layer& layer : replay.stage().layers) ASSERT_FALSE(layer.low < 5 && layer.high > 3);
  });
}

double volumeOf(Cell liquid, const Stage& stage) {
  double volume = 0;
  for (const Layer& layer : stage.layers)
    volume += layer.liquid == liquid ? layer.high - layer.low : 0;
  for (const Droplet& drop : stage.spray) volume += drop.liquid == liquid ? drop.volume : 0;
  return volume;
}

TEST(Truth, WhileTapsRunThePictureHoldsWhatTheEngineDoesLessWhatIsInTheAir) {
  Session session(faultLevel("acid-and-rock"));
  Replay replay(session);
  replay.advance(2);
  for (int second = 1; second <= 20; ++second) {
    replay.advance(1);
    // Acid takes up to three seconds to fall and run to the rocks.
    const double onTheWay = 3 * rateOf(session.taps()) / 2;
    EXPECT_NEAR(static_cast<double>(replay.stage().resting.count(Cell::Rock)),
                static_cast<double>(session.grid().count(Cell::Rock)), 15);
    EXPECT_NEAR(volumeOf(Cell::Acid, replay.stage()),
                static_cast<double>(session.grid().count(Cell::Acid)), onTheWay);
  }
}

TEST(Truth, LavaLightsWoodOnlyOnceItHasComeToIt) {
  for (const Level& level :
       {faultLevel("lava-on-wood"),
        solved(SCREE_SOURCE_DIR "/assets/levels/puzzles/9-the-foundry/3-slow-burn.toml")}) {
    bool touched = false;
    bool burnt = false;
    truthOf(level, [&](Replay& replay) {
      const Stage& stage = replay.stage();
      const auto nearWood = [&](float column, float height) {
        const Point cell = pointAt(static_cast<int>(column), static_cast<int>(height) + 1);
        const Rect near = Rect{cell, cell}.grown(3).clipped(stage.resting.bounds());
        return countIn(stage.resting, near, Cell::Wood) > 0;
      };
      for (const Layer& layer : stage.layers)
        touched = touched || nearWood(static_cast<float>(layer.column), layer.low);
      for (const Droplet& drop : stage.spray)
        touched = touched || nearWood(drop.place.x + 1, drop.place.y);
      burnt = burnt || !stage.flames.empty();
      ASSERT_TRUE(touched || !burnt) << level.title;
    });
    EXPECT_EQ(burnt,
              skip(level.grid, level.moves).count(Cell::Wood) < level.grid.count(Cell::Wood));
  }
}

TEST(Truth, AStrongTapRaisesNoMoundInACupThatOverflows) {
  Level level;
  level.grid = Grid({512, 256});
  level.moves = movesOf(
      "edit fill wall 150 100 300 130; fill empty 152 102 298 130\n"
      "taps for 240 200 220 250 rate 100 of water",
      level.grid);
  float mostHeld = 0;
  truthOf(level, [&](Replay& replay) {
    float held = 0;
    for (const Layer& layer : replay.stage().layers)
      held += layer.low > 100 ? layer.high - layer.low : 0;
    mostHeld = std::max(mostHeld, held);
  });
  constexpr float brimful = 147 * 29;
  EXPECT_GT(mostHeld, brimful);
  EXPECT_LT(mostHeld, 1.35F * brimful);
}

TEST(Truth, AStreamPartsOnAPegIntoTwoThatAreSteadyAndKeepToIt) {
  Level level;
  level.grid = Grid({60, 60});
  level.moves = movesOf("edit fill wall 30 50 31 51\ntaps 30 30 56 rate 4 of water", level.grid);
  Session session(level);
  Replay replay(session);
  replay.advance(2);
  for (int frame = 0; frame < 60; ++frame) {
    replay.advance(1.0 / 60);
    for (const Droplet& drop : replay.stage().spray) EXPECT_NEAR(drop.place.x, 30, 3);
    for (const Layer& layer : replay.stage().layers) EXPECT_LT(layer.high, 58);
  }
}

TEST(Truth, APoolWhoseTopRowIsPartFilledIsDrawnLevelToTheEnd) {
  Level level;
  level.grid = Grid({50, 30});
  level.moves = movesOf("fill water 1 1 10 27", level.grid);
  std::vector<Layer> last;
  truthOf(level, [&](Replay& replay) { last = replay.stage().layers; });
  ASSERT_EQ(last.size(), 50U);
  for (const Layer& layer : last) EXPECT_NEAR(layer.high, 5.4, 0.15);
}

}  // namespace
}  // namespace scree
