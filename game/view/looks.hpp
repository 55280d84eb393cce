// How each material looks and sounds. The brushes, their keys, the legends and the picture importer
// all read these rows.
#pragma once

#include <algorithm>
#include <array>
#include <forward_list>
#include <vector>

#include "engine/world/material.hpp"
#include "game/view/colour.hpp"
#include "game/view/icons.hpp"
#include "game/view/timbre.hpp"

namespace scree {

/// The pattern and the edges of a material that is not a grain.
enum class Finish : std::uint8_t {
  Masonry,
  Crystal,
  Pane,
  Grate,
  Timber,
  Cracks,
  Feathers,
  Tufts,
  Lumps,
  Plates,
  Aggregate,
  Pumice,
  // Each liquid has a texture of its own, so that it is known without its hue.
  Ripples,
  Slick,
  Bubbles,
  Crust,
  Glitter,
  Sludge,
  Slurry,
  Mirror,
  Wisps
};
inline constexpr std::size_t finishCount = static_cast<std::size_t>(Finish::Wisps) + 1;

enum class GrainShape : std::uint8_t { Pebble, Pellet, Star, Cube, Crumb, Pip, Sliver, Scale };
inline constexpr std::size_t grainShapeCount = static_cast<std::size_t>(GrainShape::Scale) + 1;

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
  /// The built-in material that it is the look of, or is borrowed from.
  std::string_view model;
  Cell cell = Cell::Empty;
  /// Its brush: on the button, in the help, and the digit that chooses it (or 0).
  const char* label = "";
  const char* command = "";
  /// What it is like, for the palette. It gives no reaction away, since those are to be found.
  const char* line = "";
  char key = 0;
  const char* glyph = icon::brush;
  /// The one colour that stands for it in marks, on the minimap and on its button.
  Colour colour = 0;
  /// The caption of a goal that wants it.
  const char* goal = "";
  /// A solid has both, since a grain may borrow the look of a rigid material, and the other way.
  Finish finish = Finish::Aggregate;
  GrainShape shape = GrainShape::Pebble;
  /// How much its grains differ in brightness, which still shows when their shapes do not.
  int speckle = 6;
  /// Its colours, up to the first 0. A grain picks among them by its tint, and a crystal by its
  /// place.
  std::array<Colour, 9> hues{};
  Shading shading{};
  Aura aura = Aura::None;
  Timbre timbre{};
  /// The colours that stand for it in an imported picture, as 0xFFRRGGBB.
  std::array<Colour, 3> swatches{};
  /// How much of what is behind it is hidden, out of 256.
  unsigned opacity = 256;
  /// Whether the player can choose its colour. What reacts must be known at a glance.
  bool takesDye = false;

  int brightnessOf(Tint tint) const {
    return (2 * (static_cast<int>(tint) % tintGrains) - (tintGrains - 1)) * speckle / 2;
  }
};

/// A crystal in a dark grey, as quenched lava is, is drawn as dull stone, and does not glow.
constexpr bool isStony(Dye dye) {
  if (dye == Dye::None) return false;
  const glm::ivec3 rgb = channelsOf(rgbOf(dye));
  const auto [least, most] = std::minmax({rgb.x, rgb.y, rgb.z});
  return most < 100 && most - least < 32;
}

/// Colours from shadow to highlight. A brightness may run well past both ends.
class Ramp {
 public:
  Ramp() = default;
  explicit Ramp(const std::array<Colour, 5>& stops);
  Colour operator[](int brightness) const {
    return colours_[static_cast<std::size_t>(std::clamp(brightness + 128, 0, 255))];
  }

 private:
  std::array<Colour, 256> colours_{};
};

/// A cell's colour at any brightness: from a ramp, or else from its dye.
struct Tone {
  const Ramp* ramp = nullptr;
  Colour dye = 0;

  Colour operator[](int brightness) const {
    if (ramp != nullptr) [[likely]]
      return (*ramp)[brightness];
    // Gentler than a ramp, so that a photograph keeps its colours.
    const auto weight = static_cast<unsigned>(std::min(std::abs(brightness), 160));
    return opaque | mixed(dye, brightness < 0 ? 0 : 0xFFFFFF, weight);
  }
};

/// The look of each row of a table. A level's own borrows that of lookOf(), with its own words and
/// colour.
class Looks {
 public:
  /// Each material has this many ramps, along its hues.
  static constexpr int hueCount = tintPhases;

  explicit Looks(const MaterialTable& materials);
  Looks(const Looks&) = delete;
  Looks& operator=(const Looks&) = delete;

  /// The built-in materials in the order of the toolbar, and then the others.
  const std::vector<MaterialLook>& all() const { return all_; }
  /// A cell that has no row, such as the outside, looks as the empty cell does.
  const MaterialLook& operator[](Cell cell) const { return all_[placeOf(cell)]; }
  /// What stands for a cell in marks.
  Colour colourOf(Cell material, Dye dye) const {
    return dye == Dye::None ? (*this)[material].colour : rgbOf(dye);
  }
  Tone toneOf(Cell material, int hue = 0, Dye dye = Dye::None) const {
    if (dye != Dye::None) [[unlikely]]
      return {nullptr, rgbOf(dye)};
    return {&ramps_[placeOf(material) * hueCount + static_cast<std::size_t>(hue)]};
  }
  Tone toneOf(CellContents grain) const {
    return toneOf(grain.material, static_cast<int>(grain.tint) / tintGrains, grain.dye);
  }
  /// The dye that keeps a cell's look without its tint: its own, or that of its stratum if it is a
  /// grain that takes dye.
  Dye lastingDyeOf(CellContents contents) const;

 private:
  std::size_t placeOf(Cell cell) const { return places_[static_cast<std::size_t>(cell)]; }
  MaterialLook borrowed(const Material& row, const MaterialTable& materials);

  std::vector<MaterialLook> all_;
  std::array<std::uint8_t, 256> places_{};
  std::vector<Ramp> ramps_;
  /// What the borrowed looks point to.
  std::forward_list<std::string> words_;
};

/// The looks of a table, such as `grid.materials()`. They are made once, and last as long as the
/// table. Any thread may ask. It is cheap, but too slow to do for every cell.
const Looks& looksOf(const MaterialTable& materials);

}  // namespace scree
