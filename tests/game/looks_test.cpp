// Each material looks and sounds like itself, and can be told from the others without its hue.
#include <gmock/gmock.h>

#include <complex>
#include <numbers>
#include <numeric>

#include "engine/world/own_materials.hpp"
#include "game/sound/synth.hpp"
#include "game/view/built_in_looks.hpp"
#include "game/view/material_words.hpp"
#include "game/view/scene.hpp"

namespace scree {
namespace {

/// Calls `check` with what `measure` gives for each two built-in materials of one class.
template <class Measure, class Check>
void compareWithinEachClass(Measure measure, Check check) {
  std::vector<std::pair<const Material*, decltype(measure(Cell::Rock))>> earlier;
  for (const Material& row : builtInMaterials().rows()) {
    if (row.cell == Cell::Empty) continue;
    const auto measured = measure(row.cell);
    for (const auto& [other, itsMeasure] : earlier) {
      SCOPED_TRACE(row.name + " and " + other->name);
      if (classOf(other->cell) == classOf(row.cell)) check(measured, itsMeasure);
    }
    earlier.emplace_back(&row, measured);
  }
}

/// In levels of grey, out of 255.
struct Greys {
  double mean = 0;
  /// The mean step between pixels that are two apart.
  double roughAcross = 0;
  double roughDown = 0;
};

/// Of a mass 120 pixels deep, seen at `zoom` pixels a cell in a window of a usual height.
Greys greysOf(CellContents contents, int zoom) {
  constexpr int side = 600;
  Stage stage({side / zoom, side / zoom}, builtInMaterials());
  Random random(1);
  for (int height = 1; height <= 120 / zoom; ++height) {
    for (int column = 1; column <= side / zoom; ++column) {
      if (isGrain(contents.material))
        contents.tint = static_cast<Tint>(random.between(0, tintGrains - 1) +
                                          tintGrains * (height * zoom / 3 % tintPhases));
      stage.resting.put(stage.resting.indexOf(pointAt(column, height)), contents);
    }
  }
  Camera camera;
  camera.setCanvas({side, side}, {{}, {side, side}});
  camera.frame(stage.resting.size());
  Scene scene;
  const Canvas& canvas = scene.paint(stage, camera);
  const auto grey = [&](int x, int y) {
    const glm::dvec3 rgb = channelsOf(canvas.row(y)[x]);
    return 0.299 * rgb.x + 0.587 * rgb.y + 0.114 * rgb.z;
  };
  const Box box = camera.boxOf(rectAt(1, 1, side / zoom, 120 / zoom)).grown(-12);
  const double share = 1.0 / (box.size().x * box.size().y);
  Greys greys;
  for (int y = box.low.y; y < box.high.y; ++y) {
    for (int x = box.low.x; x < box.high.x; ++x) {
      greys.mean += share * grey(x, y);
      greys.roughAcross += share * std::abs(grey(x + 2, y) - grey(x, y));
      greys.roughDown += share * std::abs(grey(x, y + 2) - grey(x, y));
    }
  }
  return greys;
}

TEST(Looks, OfOneClassDifferInGreyAtAnyZoom) {
  for (const int zoom : {1, 4, 12}) {
    SCOPED_TRACE(zoom);
    compareWithinEachClass([&](Cell material) { return greysOf({material}, zoom); },
                           [](const Greys& one, const Greys& other) {
                             // Texture counts too, but two that differ in nothing else would be
                             // confused in a thin layer.
                             const double inBrightness = std::abs(one.mean - other.mean);
                             EXPECT_GT(inBrightness, 10);
                             EXPECT_GT(inBrightness +
                                           std::abs(one.roughAcross - other.roughAcross) +
                                           std::abs(one.roughDown - other.roughDown),
                                       18);
                           });
  }
}

TEST(Looks, OfQuenchedLavaAreOfDarkStone) {
  const Product stone = builtInMaterials().reactionOf(Cell::Lava, Cell::Water)->firstBecomes;
  EXPECT_TRUE(isStony(stone.dye));
  for (const Cell material : {stone.loose, stone.supported})
    EXPECT_LT(greysOf({material, {}, stone.dye}, 6).mean, greysOf({material}, 6).mean / 1.7);
}

TEST(Looks, CoverEveryBuiltInMaterialEachWithItsOwnGlyphAndTexture) {
  ASSERT_EQ(builtInLooks().size(), builtInMaterials().rows().size());
  const Looks& looks = looksOf(builtInMaterials());
  compareWithinEachClass(
      [&](Cell material) { return looks[material]; },
      [](const MaterialLook& one, const MaterialLook& other) {
        EXPECT_STRNE(one.glyph, other.glyph);
        EXPECT_TRUE(isGrain(one.cell) ? one.shape != other.shape : one.finish != other.finish);
      });
}

TEST(Looks, OfALevelsOwnRowsHaveTheirOwnWordsAndColours) {
  OwnMaterials own;
  for (auto [kind, row] : std::initializer_list<std::pair<MaterialClass, Material>>{
           {MaterialClass::Grain, {.name = "épice_moulue-fine", .burns = true, .colour = 0xC02010}},
           {MaterialClass::Open, {.name = "water", .weight = 300, .colour = 0x20C040}}}) {
    row.cell = numberFor(row.name, kind, own);
    row.letter = freeLetterIn(own);
    own.rows.push_back(row);
  }
  const std::shared_ptr<const MaterialTable> table = MaterialTable::with(own);
  const Looks& looks = looksOf(*table);
  const MaterialLook& spice = looks.all().back();
  EXPECT_STREQ(spice.label, "Épice moulue fine");
  EXPECT_STREQ(spice.line, "Piles up. Burns");
  EXPECT_EQ(spice.key, 0);
  for (const int brightness : {-70, 0, 70}) {
    const glm::ivec3 rgb = channelsOf(looks.toneOf(spice.cell)[brightness]);
    EXPECT_GT(rgb.x, rgb.y + 60) << brightness;
  }
  EXPECT_NE(looks.toneOf(spice.cell, 0)[0], looks.toneOf(spice.cell, 8)[0]);
  EXPECT_EQ(looks[Cell::Water].key, '8');
  EXPECT_EQ(&looks[Cell::Water], &looks.all()[4]);
  EXPECT_STREQ(looks[Cell::Water].line, "Finds its level. Heavy");
  EXPECT_EQ(capitalised("ёж"), "Ёж");
  EXPECT_EQ(capitalised("시럽"), "시럽");
}

TEST(Looks, NameNothingThatAMaterialReactsWith) {
  const MaterialTable& table = builtInMaterials();
  for (const MaterialLook& look : looksOf(table).all()) {
    for (const Material& other : table.rows()) {
      // Water is what weights are told by.
      if (other.cell == Cell::Water || table.reactionOf(look.cell, other.cell) == nullptr) continue;
      EXPECT_THAT(look.line, testing::Not(testing::HasSubstr(other.name))) << look.label;
    }
  }
}

/// A sound's energy in each half octave from 100 Hz up, early and late, as parts of the whole.
std::vector<double> spectrumOf(const Stage& stage) {
  constexpr std::size_t window = 512;
  constexpr std::size_t windows = 32;
  constexpr std::size_t bands = 13;
  Synth synth;
  synth.setVolume(1);
  synth.hear(stage, 0.016);
  std::vector<float> samples(2 * window * windows);
  synth.render(samples);
  std::vector<double> energy(2 * bands);
  for (std::size_t bin = 2; bin < 100; ++bin) {
    const double turns = static_cast<double>(bin) / window;
    const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * turns);
    const auto band = static_cast<std::size_t>(2 * std::log2(turns * Synth::sampleRate / 100));
    for (std::size_t part = 0; part < windows; ++part) {
      std::complex<double> sum;
      for (std::size_t at = 0; at < window; ++at)
        sum = sum * step + double{samples[2 * (part * window + at)]};
      energy.at(band + (part < 4 ? 0 : bands)) += std::norm(sum);
    }
  }
  const double whole = std::accumulate(energy.begin(), energy.end(), 0.0);
  EXPECT_GT(whole, 1);
  for (double& part : energy) part /= whole;
  return energy;
}

/// The part of one sound's energy that would have to move to make the other.
void expectToSoundApart(const std::vector<double>& one, const std::vector<double>& other) {
  double moved = 0;
  for (std::size_t band = 0; band < one.size(); ++band)
    moved += std::abs(one[band] - other[band]) / 2;
  EXPECT_GT(moved, 0.25);
}

TEST(Synth, GivesEachMaterialOfAClassItsOwnSound) {
  compareWithinEachClass(
      [](Cell material) {
        Stage stage({9, 9}, builtInMaterials());
        stage.cue(isLiquid(material) ? Cue::Kind::Splash : Cue::Kind::Shatter, {4, 4}, 1, material);
        return spectrumOf(stage);
      },
      expectToSoundApart);
}

TEST(Synth, SoundsWhatLandsAndWhatGrowsByItsMaterial) {
  const auto landing = [](std::string_view name) {
    Stage stage({9, 9}, builtInMaterials());
    stage.resting.set(pointAt(4, 1), builtInMaterials().named(name)->cell);
    stage.action = centreOf(pointAt(4, 1));
    stage.rocksLanded = 40;
    return spectrumOf(stage);
  };
  expectToSoundApart(landing("salt"), landing("soil"));
  for (const Cue::Kind kind : {Cue::Kind::Grow, Cue::Kind::Impact}) {
    const auto cued = [&](std::string_view name) {
      Stage stage({99, 99}, builtInMaterials());
      stage.cue(kind, {4, 4}, 1, builtInMaterials().named(name)->cell);
      return spectrumOf(stage);
    };
    expectToSoundApart(cued("ice"), cued("moss"));
  }
}

}  // namespace
}  // namespace scree
