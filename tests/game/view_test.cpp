// The camera, the picture, picture files and sound.
#include <numeric>

#include "game/media/pictures.hpp"
#include "game/media/png.hpp"
#include "game/playback/seeking/replay.hpp"
#include "game/sound/synth.hpp"
#include "game/view/looks.hpp"
#include "game/view/scene.hpp"
#include "tests/support/made_up.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

Camera cameraOn(Size world, glm::ivec2 canvas) {
  Camera camera;
  camera.setCanvas(canvas, {{}, canvas});
  camera.frame(world);
  return camera;
}

TEST(Camera, KeepsTheCellUnderTheCursorWhileZooming) {
  Camera camera = cameraOn({200, 100}, {1000, 500});
  EXPECT_TRUE(camera.seesAll());
  const Point cell = camera.cellAt({702, 132});
  camera.zoomAt({702, 132}, 4);
  EXPECT_EQ(camera.cellAt({702, 132}), cell);
  EXPECT_FALSE(camera.seesAll());
}

TEST(Camera, OpensATallWorldAtItsFootAndLegibly) {
  const Camera camera = cameraOn({30, 30'000}, {1280, 720});
  EXPECT_EQ(camera.visible().low, pointAt(1, 1));
  EXPECT_GE(camera.zoom(), 4);
}

TEST(Scene, RepaintsOnlyWhatChangedAndGetsTheSamePicture) {
  forSeeds(12, [](Random& random) {
    const Size size{random.between(60, 200), random.between(60, 140)};
    Session session(randomLevel(random, size));
    Replay replay(session);
    Camera camera = cameraOn(size, {random.between(40, 420), random.between(40, 300)});
    camera.zoomAt(camera.canvas() / 2, random.between(5, 40) / 10.0);
    Scene following;
    for (int frame = 0; frame < 25; ++frame) {
      replay.advance(0.3);
      following.paint(replay.stage(), camera);
    }
    RC_ASSERT(std::ranges::equal(following.paint(replay.stage(), camera).pixels(),
                                 Scene().paint(replay.stage(), camera).pixels()));
  });
}

/// A level as it is watched, with its dust and flames.
class Film {
 public:
  Film(const Level& level, int width)
      : session_(level), camera_(cameraOn(level.grid.size(), {width, width})) {}

  bool over() const { return replay_.finished(); }
  const Canvas& nextFrame() {
    replay_.advance(0.1);
    scene_.effects().advance(0.1);
    scene_.effects().react(replay_.stage(), camera_);
    return scene_.paint(replay_.stage(), camera_);
  }

 private:
  Session session_;
  Replay replay_{session_};
  Camera camera_;
  Scene scene_;
};

/// So no code in the picture names a material.
TEST(Scene, DrawsEveryFrameTheSameWhateverNumbersTheMaterialsHave) {
  forSeeds(80, [](Random& random) {
    Level level = randomMixedLevel(random);
    level.moves.resize(std::min<std::size_t>(level.moves.size(), 6));
    playByTheNewestRules(level);
    RC_LOG() << level;
    const int width = random.between(30, 100);
    Film original(level, width);
    Film renumbered(translated(level, *renumberedMaterials(random)), width);
    for (int frame = 0; !original.over(); ++frame) {
      if (!std::ranges::equal(original.nextFrame().pixels(), renumbered.nextFrame().pixels()))
        RC_FAIL("frame " + std::to_string(frame) + " differs");
    }
    RC_ASSERT(renumbered.over());
  });
}

TEST(Looks, AreBorrowedForAMaterialThatIsNotBuiltIn) {
  Random random(1);
  const std::shared_ptr<const MaterialTable> table = madeUpMaterials(random);
  const Looks& looks = looksOf(*table);
  ASSERT_EQ(looks.all().size(), table->rows().size());
  EXPECT_STREQ(looks.all().front().label, "Wall");
  EXPECT_STREQ(looks.all().back().label, "Sink");
  const MaterialLook& etch = looks[table->named("etch")->cell];
  EXPECT_EQ(etch.finish, looks[Cell::Acid].finish);
  EXPECT_EQ(etch.colour, table->named("etch")->colour);
  EXPECT_STREQ(etch.goal, "Fill with etch");
  // A row that names no look borrows the plainest of its class, but not the key of that.
  EXPECT_EQ(looks[table->named("chaff")->cell].shape, looks[Cell::Rock].shape);
  EXPECT_EQ(looks[table->named("chaff")->cell].key, 0);
}

TEST(Scene, TellsMaterialsApartByBrightnessAlone) {
  const auto brightnessOf = [](Cell material) {
    Level level;
    level.grid = Grid({40, 20});
    level.grid.fill(level.grid.bounds(), material);
    const Canvas picture = pictureOf(level, {}, {200, 104});
    const auto add = [](double sum, Colour pixel) {
      return sum + 0.3 * (pixel >> 16 & 255) + 0.6 * (pixel >> 8 & 255) + 0.1 * (pixel & 255);
    };
    return std::accumulate(picture.row(0), picture.row(100), 0.0, add) / (200 * 100);
  };
  EXPECT_GT(brightnessOf(Cell::Wall), brightnessOf(Cell::Empty) + 20);
  EXPECT_GT(brightnessOf(Cell::Mineral), brightnessOf(Cell::Wall) + 40);
  EXPECT_GT(brightnessOf(Cell::Rock), brightnessOf(Cell::Mineral) + 10);
}

TEST(Scene, DrawsADyedCellInItsDyeFromNearAndFar) {
  for (const Material& material : builtInMaterials().rows()) {
    // Liquids take no dye, and glass and drains are mostly holes.
    if (!isRigid(material.cell) && !isGrain(material.cell) && material.cell != Cell::Wall) continue;
    for (const int side : {10, 400}) {
      Level level;
      level.grid = Grid({side, side});
      for (int cell = 0; cell < side * side; ++cell) {
        level.grid.put(level.grid.indexOf(pointAt(cell % side + 1, cell / side + 1)),
                       {material.cell, {}, dyeOf(0xC020C0)});
      }
      const Colour pixel = pictureOf(level, {}, {100, 104}).row(45)[45];
      EXPECT_GT(std::min(pixel >> 16 & 255, pixel & 255), (pixel >> 8 & 255) + 80) << material.name;
    }
  }
}

TEST(Scene, SpreadsAVastChangeOverFramesAndSaysSo) {
  Stage stage({2048, 2048}, builtInMaterials());
  stage.resting.fill(stage.resting.bounds(), Cell::Mineral);
  const Camera camera = cameraOn({2048, 2048}, {128, 128});
  Scene scene;
  const Colour unfinished = scene.paint(stage, camera).row(4)[64];
  EXPECT_TRUE(scene.behind());
  EXPECT_GT(scene.paint(stage, camera).row(4)[64] >> 8 & 255, (unfinished >> 8 & 255) + 20);
  EXPECT_FALSE(scene.behind());
}

float loudestAfter(Cue::Kind kind, float amount, float volume) {
  Stage stage({100, 100}, builtInMaterials());
  stage.cue(kind, {50, 1}, amount, Cell::Mineral);
  Synth synth;
  synth.setVolume(volume);
  synth.hear(stage, 0.016);
  std::vector<float> samples(std::size_t{4} * Synth::sampleRate);
  synth.render(samples);
  EXPECT_TRUE(synth.silent());
  return std::ranges::max(samples);
}

TEST(Synth, CreaksAndCrashesLouderForMoreMass) {
  for (const Cue::Kind kind : {Cue::Kind::Creak, Cue::Kind::Crash}) {
    EXPECT_GT(loudestAfter(kind, 2, 1), 0.05F);
    EXPECT_GT(loudestAfter(kind, 2000, 1), loudestAfter(kind, 2, 1));
  }
}

TEST(Synth, ThudsLouderForMoreMassAndNotAtAllWhenMuted) {
  EXPECT_GT(loudestAfter(Cue::Kind::Thud, 2000, 1), 1.5F * loudestAfter(Cue::Kind::Thud, 2, 1));
  EXPECT_GT(loudestAfter(Cue::Kind::Shatter, 1, 1), 0.1F);
  EXPECT_EQ(loudestAfter(Cue::Kind::Thud, 2000, 0), 0);
}

}  // namespace
}  // namespace scree
