// How pieces that turn, and specks, are drawn.
#include "game/view/scene.hpp"
#include "tests/support/property.hpp"

namespace scree {
namespace {

constexpr Size turningWorld{2000, 2000};

Camera cameraAt(glm::vec2 place, double zoom) {
  Camera camera;
  camera.setCanvas({300, 200}, {{}, {300, 200}});
  camera.frame(turningWorld);
  camera.zoomAt({150, 100}, zoom / camera.zoom());
  camera.centreOn(place);
  return camera;
}

/// A slab of mineral with a notch, a beam of wood, a dyed patch and some rocks on top.
TurningPiece slabAt(glm::ivec2 corner) {
  Grid cells = Grid::withTracking(Grid({60, 40}));
  cells.fill(rectAt(1, 1, 60, 38), Cell::Mineral);
  cells.fill(rectAt(25, 15, 33, 40), Cell::Empty);
  cells.fill(rectAt(1, 10, 60, 13), Cell::Wood);
  cells.fill(rectAt(1, 39, 9, 40), Cell::Rock);
  cells.dyeSpan(cells.rowOf(rectAt(20, 1, 40, 1), Height(5)), dyeOf(0xC020C0));
  return {std::make_shared<Grid>(std::move(cells)), corner, corner};
}

int largestDifference(const Canvas& one, const Canvas& other) {
  int largest = 0;
  for (std::size_t at = 0; at < one.pixels().size(); ++at) {
    const glm::ivec3 apart =
        glm::abs(channelsOf(one.pixels()[at]) - channelsOf(other.pixels()[at]));
    largest = std::max({largest, apart.x, apart.y, apart.z});
  }
  return largest;
}

TEST(TurningView, AnUnturnedPieceLooksAsItsCellsDoAtRest) {
  const TurningPiece slab = slabAt({701, 333});
  Stage lifted(turningWorld, builtInMaterials());
  lifted.turning = {slab};
  Stage resting(turningWorld, builtInMaterials());
  for (Height height(1); height <= slab.cells->top(); ++height) {
    resting.resting.copy(*slab.cells, slab.cells->rowOf(slab.cells->bounds(), height),
                         resting.resting.indexOf({Column(702), height + 333}));
  }
  for (const double zoom : {0.13, 0.41, 1.0, 2.3, 3.0, 4.7, 17.5, 128.0}) {
    const Camera camera = cameraAt({725, 347}, zoom);
    EXPECT_LE(largestDifference(Scene().paint(lifted, camera), Scene().paint(resting, camera)), 6)
        << zoom;
  }
}

TEST(TurningView, TurnsAnticlockwiseWithNoSeamsAndFades) {
  Grid bar = Grid::withTracking(Grid({60, 20}));
  bar.fill(bar.bounds(), Cell::Mineral);
  TurningPiece piece{std::make_shared<Grid>(bar), {-7, 3}, {500, 500}, {0.6F, 0.8F}};
  for (const double zoom : {1.7, 9.0}) {
    const Camera camera = cameraAt({510, 530}, zoom);
    TurningLayer layer;
    for (const float opacity : {1.0F, 0.5F}) {
      piece.opacity = opacity;
      Canvas canvas(camera.canvas());
      layer.paint(canvas, camera, {&piece, 1});
      for (int pixel = 0; pixel < 300 * 200; ++pixel) {
        const glm::dvec2 way = camera.toPlace(glm::dvec2(pixel % 300, pixel / 300) + 0.5) - 500.0;
        const double inside = std::min(30 - std::abs(0.6 * way.x + 0.8 * way.y - 30),
                                       10 - std::abs(0.6 * way.y - 0.8 * way.x - 10));
        if (std::abs(inside) < 1.5) continue;
        ASSERT_NEAR(canvas.row(0)[pixel] >> 24, inside > 0 ? 255 * opacity : 0, 1)
            << zoom << ' ' << pixel;
      }
    }
  }
}

TEST(TurningView, KeepsOnlyWhatIsInViewAndLeavesNoTrace) {
  Grid vast = Grid::withTracking(Grid({1500, 1500}));
  vast.fill(vast.bounds(), Cell::Mineral);
  Stage stage(turningWorld, builtInMaterials());
  stage.turning = {{std::make_shared<Grid>(std::move(vast)), {}, {600, 100}, {0.8F, 0.6F}}};
  TurningLayer layer;
  Canvas canvas({300, 200});
  layer.paint(canvas, cameraAt({700, 900}, 128), stage.turning);
  EXPECT_GT(layer.bytes(), 0U);
  EXPECT_LT(layer.bytes(), 1U << 20);

  const Camera camera = cameraAt({700, 900}, 0.2);
  Scene scene;
  scene.paint(stage, camera);
  stage.turning.clear();
  EXPECT_EQ(largestDifference(scene.paint(stage, camera), Scene().paint(stage, camera)), 0);
  layer.paint(canvas, cameraAt({700, 900}, 128), stage.turning);
  EXPECT_EQ(layer.bytes(), 0U);
}

TEST(TurningView, ShowsSpecksInTheirColoursBehindThePieces) {
  for (const double zoom : {0.5, 12.0}) {
    const Camera camera = cameraAt({510, 505}, zoom);
    const glm::ivec2 pixel = camera.toPixel({510, 505});
    Stage stage(turningWorld, builtInMaterials());
    const auto seen = [&] {
      return channelsOf(Scene().paint(stage, camera).row(pixel.y)[pixel.x]);
    };
    stage.specks = {{{510, 505}, {30, 30}, {Cell::Water}}};
    EXPECT_GT(seen().z, seen().x + 60) << zoom;
    stage.specks = {{{510, 505}, {}, {Cell::Rock, {}, dyeOf(0xF01010)}}};
    EXPECT_GT(seen().x, seen().z + 100) << zoom;
    stage.turning = {slabAt({500, 500})};
    EXPECT_GT(seen().y, seen().x) << zoom;
  }
}

TEST(TurningView, ACrashShakesTheScreenAndACreakOnlyRaisesDust) {
  for (const Cue::Kind kind : {Cue::Kind::Creak, Cue::Kind::Crash}) {
    Stage stage({50, 50}, builtInMaterials());
    stage.cue(kind, {20, 5}, 300, Cell::Mineral);
    Effects effects;
    effects.react(stage, cameraAt({20, 5}, 4));
    effects.advance(0.02);
    EXPECT_FALSE(effects.idle());
    EXPECT_EQ(effects.shake() != glm::vec2(), kind == Cue::Kind::Crash);
  }
}

}  // namespace
}  // namespace scree
