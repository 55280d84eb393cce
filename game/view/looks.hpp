// How each material looks and sounds, a row each. The brushes, their keys, the legends and the
// picture importer all read these rows.
#pragma once

#include <array>
#include <cstdint>

#include "engine/world/material.hpp"
#include "game/view/colour.hpp"
#include "game/view/icons.hpp"

namespace scree {

/// The pattern and the edges of a material seen from near. A grain is always drawn as pebbles.
enum class Finish : std::uint8_t { None, Masonry, Crystal, Pebbles, Pane, Grate, Timber, Liquid };

/// What a material does to the air around it.
enum class Aura : std::uint8_t { None, Shade, Glow, Heat };

/// How a colour is taken into shadow and into light. The weights are out of 256.
struct Shading {
  Colour darkest = 0x101014;
  Colour shadow = 0x101014;
  unsigned shadowWeight = 130;
  Colour light = 0xFFFFFF;
  unsigned lightWeight = 120;
  Colour lightest = 0xFFFFFF;
};

struct MaterialLook {
  Cell cell;
  /// Its brush: on the button, in the help, and the digit that chooses it (or 0).
  const char* label;
  const char* command;
  /// What is particular to it, for the palette.
  const char* line = "";
  char key = 0;
  const char* glyph = icon::brush;
  /// The one colour that stands for it in marks, on the minimap and on its button.
  Colour colour = 0;
  /// The caption of a goal that wants it.
  const char* goal = "";
  Finish finish = Finish::None;
  /// Its colours, up to the first 0. A grain picks among them by its tint, and a crystal by its
  /// place.
  std::array<Colour, 9> hues{};
  Shading shading{};
  Aura aura = Aura::None;
  /// The pitch of the sound as a stick breaks it, or strikes it.
  float hertz = 420;
  /// The colours that stand for it in an imported picture, as 0xFFRRGGBB.
  std::array<Colour, 3> swatches{};
  /// How much of what is behind it is hidden, out of 256.
  unsigned opacity = 256;
  /// Whether the player can choose its colour. What reacts must be known at a glance.
  bool takesDye = false;
};

/// In the order of the toolbar.
inline constexpr std::array looks{
    MaterialLook{.cell = Cell::Wall,
                 .label = "Wall",
                 .command = "Paint walls",
                 .line = "Never moves, and stops sticks and blasts",
                 .key = '3',
                 .glyph = icon::wall,
                 .colour = palette::wall,
                 .finish = Finish::Masonry,
                 .hues = {0x484D68},
                 .shading = {0x0D0E17, 0x0D0E1C, 144, 0xB8BDE0, 103, 0xB8BDD2},
                 .aura = Aura::Shade,
                 .swatches = {0xFF808080, 0xFF484C60},
                 .takesDye = true},
    MaterialLook{.cell = Cell::Mineral,
                 .label = "Mineral",
                 .command = "Paint minerals",
                 .line = "Falls whole when cut loose. A blast turns it to rock",
                 .key = '4',
                 .glyph = icon::mineral,
                 .colour = palette::mineral,
                 .goal = "Land mineral",
                 .finish = Finish::Crystal,
                 .hues = {0x25CFA8, 0x22BFCB, 0x35A2E8, 0x7088F2},
                 .shading = {0x101F4A, 0x14286E, 140, 0xC8FFFA, 150, 0xF4FFFF},
                 .aura = Aura::Glow,
                 .hertz = 1900,
                 .swatches = {0xFF22BFCB, 0xFF2040F0, 0xFF20C040},
                 .takesDye = true},
    MaterialLook{.cell = Cell::Rock,
                 .label = "Rock",
                 .command = "Paint rocks",
                 .line = "Piles up like sand",
                 .key = '5',
                 .glyph = icon::rock,
                 .colour = palette::rock,
                 .goal = "Fill with rock",
                 .finish = Finish::Pebbles,
                 .hues = {0xDFA558, 0xF0D29A, 0xD98B4A, 0xB35A3C, 0xE3B070, 0xF2E0BA, 0xC9805E,
                          0x9C5545, 0xDFA558},
                 .shading = {0x24141A, 0x3A1C22, 125, 0xFFF0D0, 135, 0xFFFAEC},
                 .swatches = {0xFFE8A95B, 0xFFC04820, 0xFFFFE020},
                 .takesDye = true},
    MaterialLook{.cell = Cell::Empty,
                 .label = "Erase",
                 .command = "Erase",
                 .line = "Takes anything away",
                 .key = '6',
                 .glyph = icon::erase,
                 .colour = palette::refusal,
                 .swatches = {0xFF000000, 0xFFFFFFFF, 0xFF141A30}},
    MaterialLook{.cell = matter::water,
                 .label = "Water",
                 .command = "Paint water",
                 .line = "Finds its level, and keeps fire off what it touches",
                 .key = '8',
                 .glyph = icon::water,
                 .colour = 0x4FA8FF,
                 .goal = "Fill with water",
                 .finish = Finish::Liquid,
                 .hues = {0x2F7FE0},
                 .shading = {0x06143C, 0x0B2A78, 150, 0xBFE8FF, 150, 0xF2FBFF},
                 .hertz = 700,
                 .opacity = 176},
    MaterialLook{.cell = matter::wood,
                 .label = "Wood",
                 .command = "Paint wood",
                 .line = "Falls whole, as mineral does, and burns",
                 .key = '9',
                 .glyph = icon::wood,
                 .colour = 0xC08A4E,
                 .goal = "Land wood",
                 .finish = Finish::Timber,
                 .hues = {0xB87A3E, 0xC48646, 0xAC6E38},
                 .shading = {0x1E1008, 0x38190A, 150, 0xF2C98C, 120, 0xFFE8C0},
                 .hertz = 330},
    MaterialLook{.cell = matter::powder,
                 .label = "Powder",
                 .command = "Paint powder",
                 .line = "Piles up, and explodes when it is lit or hit",
                 .key = '0',
                 .glyph = icon::bomb,
                 .colour = 0xE0566A,
                 .goal = "Fill with powder",
                 .finish = Finish::Pebbles,
                 .hues = {0x4A2630, 0xC23A48, 0x40242E, 0x5A2A34, 0xD8505A, 0x3C222C, 0xB03040,
                          0x502832, 0x4A2630},
                 .shading = {0x0C060A, 0x14080C, 125, 0xFFC8C0, 120, 0xFFECE8},
                 .hertz = 260},
    MaterialLook{.cell = matter::lava,
                 .label = "Lava",
                 .command = "Paint lava",
                 .line = "Lights what it touches, and hardens in water",
                 .glyph = icon::lava,
                 .colour = 0xFF7A2E,
                 .goal = "Fill with lava",
                 .finish = Finish::Liquid,
                 .hues = {0xF2600F},
                 .shading = {0x3A0806, 0x8A1206, 190, 0xFFD23C, 200, 0xFFF8C8},
                 .aura = Aura::Heat,
                 .hertz = 160},
    MaterialLook{.cell = matter::oil,
                 .label = "Oil",
                 .command = "Paint oil",
                 .line = "Floats on any liquid, and burns there too",
                 .glyph = icon::oil,
                 .colour = 0xA98BC4,
                 .goal = "Fill with oil",
                 .finish = Finish::Liquid,
                 .hues = {0x2C2036},
                 .shading = {0x060408, 0x0E0A14, 150, 0xC9A6E8, 130, 0xF4E6FF},
                 .hertz = 380,
                 .opacity = 244},
    MaterialLook{.cell = matter::acid,
                 .label = "Acid",
                 .command = "Paint acid",
                 .line = "Each drop eats one cell that is not fixed",
                 .glyph = icon::acid,
                 .colour = 0xB4F03C,
                 .goal = "Fill with acid",
                 .finish = Finish::Liquid,
                 .hues = {0x9BE022},
                 .shading = {0x12300A, 0x2E6A0C, 150, 0xF4FFB0, 160, 0xFFFFF0},
                 .hertz = 1100,
                 .opacity = 214},
    MaterialLook{.cell = matter::glass,
                 .label = "Glass",
                 .command = "Paint glass",
                 .line = "Never moves. Grains slide off it, so it makes chutes",
                 .glyph = icon::glass,
                 .colour = 0xCFEAF5,
                 .finish = Finish::Pane,
                 .hues = {0xA6CFE0},
                 .shading = {0x1C2C40, 0x3C5C78, 140, 0xFFFFFF, 160, 0xFFFFFF},
                 .hertz = 2900,
                 .opacity = 96},
    MaterialLook{.cell = matter::drain,
                 .label = "Drain",
                 .command = "Paint drains",
                 .line = "Swallows any grain or drop that is on it",
                 .glyph = icon::drain,
                 .colour = 0x9AA3B5,
                 .finish = Finish::Grate,
                 .hues = {0x565C6C},
                 .shading = {0x010103, 0x05060A, 200, 0xD8E0F0, 130, 0xF0F4FF},
                 .aura = Aura::Shade,
                 .hertz = 760},
};

static_assert(looks.size() == materials.size() &&
                  std::ranges::all_of(materials,
                                      [](const Material& material) {
                                        return std::ranges::count(looks, material.cell,
                                                                  &MaterialLook::cell) == 1;
                                      }),
              "each of the engine's materials needs one look");

/// The place in `looks` of any cell. The outside looks as air does.
inline constexpr std::array<std::uint8_t, 256> lookNumbers = [] {
  std::array<std::uint8_t, 256> numbers{};
  numbers.fill(static_cast<std::uint8_t>(
      std::ranges::find(looks, Cell::Empty, &MaterialLook::cell) - looks.begin()));
  for (std::size_t row = 0; row < looks.size(); ++row)
    numbers[static_cast<std::size_t>(looks[row].cell)] = static_cast<std::uint8_t>(row);
  return numbers;
}();

constexpr std::size_t lookNumberOf(Cell cell) {
  return lookNumbers[static_cast<std::size_t>(cell)];
}
constexpr const MaterialLook& lookOf(Cell cell) { return looks[lookNumberOf(cell)]; }
/// What stands for a cell in marks.
constexpr Colour colourOf(Cell material, Dye dye) {
  return dye == Dye::None ? lookOf(material).colour : rgbOf(dye);
}

}  // namespace scree
