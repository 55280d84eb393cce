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
enum class Finish : std::uint8_t { None, Masonry, Crystal, Pebbles };

/// What a material does to the air around it.
enum class Aura : std::uint8_t { None, Shade, Glow };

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
  char key = 0;
  const char* glyph = icon::brush;
  /// Stands for it in marks, on the minimap and on its button.
  Colour colour = 0;
  /// The caption of a goal that wants it, for a rigid material or a grain.
  const char* goal = "";
  Finish finish = Finish::None;
  /// It runs through these, up to the first 0: by tint for a grain, and by place for a crystal.
  std::array<Colour, 9> hues{};
  Shading shading{};
  Aura aura = Aura::None;
  /// Of the sound as a stick breaks it, or strikes it.
  float hertz = 420;
  /// The colours of a picture that become it, as 0xFFRRGGBB.
  std::array<Colour, 3> swatches{};
};

/// In the order of the toolbar.
inline constexpr std::array looks{
    MaterialLook{.cell = Cell::Wall,
                 .label = "Wall",
                 .command = "Paint walls",
                 .key = '3',
                 .glyph = icon::wall,
                 .colour = palette::wall,
                 .finish = Finish::Masonry,
                 .hues = {0x484D68},
                 .shading = {0x0D0E17, 0x0D0E1C, 144, 0xB8BDE0, 103, 0xB8BDD2},
                 .aura = Aura::Shade,
                 .swatches = {0xFF808080, 0xFF484C60}},
    MaterialLook{.cell = Cell::Mineral,
                 .label = "Mineral",
                 .command = "Paint minerals",
                 .key = '4',
                 .glyph = icon::mineral,
                 .colour = palette::mineral,
                 .goal = "Land mineral",
                 .finish = Finish::Crystal,
                 .hues = {0x25CFA8, 0x22BFCB, 0x35A2E8, 0x7088F2},
                 .shading = {0x101F4A, 0x14286E, 140, 0xC8FFFA, 150, 0xF4FFFF},
                 .aura = Aura::Glow,
                 .hertz = 1900,
                 .swatches = {0xFF22BFCB, 0xFF2040F0, 0xFF20C040}},
    MaterialLook{.cell = Cell::Rock,
                 .label = "Rock",
                 .command = "Paint rocks",
                 .key = '5',
                 .glyph = icon::rock,
                 .colour = palette::rock,
                 .goal = "Fill with rock",
                 .finish = Finish::Pebbles,
                 .hues = {0xDFA558, 0xF0D29A, 0xD98B4A, 0xB35A3C, 0xE3B070, 0xF2E0BA, 0xC9805E,
                          0x9C5545, 0xDFA558},
                 .shading = {0x24141A, 0x3A1C22, 125, 0xFFF0D0, 135, 0xFFFAEC},
                 .swatches = {0xFFE8A95B, 0xFFC04820, 0xFFFFE020}},
    MaterialLook{.cell = Cell::Empty,
                 .label = "Erase",
                 .command = "Erase",
                 .key = '6',
                 .glyph = icon::erase,
                 .colour = palette::refusal,
                 .swatches = {0xFF000000, 0xFFFFFFFF, 0xFF141A30}},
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

}  // namespace scree
