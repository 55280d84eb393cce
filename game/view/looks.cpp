#include "game/view/looks.hpp"

#include <cctype>
#include <map>
#include <mutex>

namespace scree {
namespace {

/// In the order of the toolbar.
constexpr std::array builtIn{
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
    MaterialLook{.cell = Cell::Water,
                 .label = "Water",
                 .command = "Paint water",
                 .line = "Finds its level, and keeps fire off what it touches",
                 .key = '8',
                 .glyph = icon::water,
                 .colour = 0x4FA8FF,
                 .goal = "Fill with water",
                 .finish = Finish::Ripples,
                 .hues = {0x2F7FE0},
                 .shading = {0x06143C, 0x0B2A78, 150, 0xBFE8FF, 150, 0xF2FBFF},
                 .hertz = 700,
                 .opacity = 176},
    MaterialLook{.cell = Cell::Wood,
                 .label = "Wood",
                 .command = "Paint wood",
                 .line = "Falls whole, as mineral does. It floats, and burns",
                 .key = '9',
                 .glyph = icon::wood,
                 .colour = 0xC08A4E,
                 .goal = "Land wood",
                 .finish = Finish::Timber,
                 .hues = {0xB87A3E, 0xC48646, 0xAC6E38},
                 .shading = {0x1E1008, 0x38190A, 150, 0xF2C98C, 120, 0xFFE8C0},
                 .hertz = 330},
    MaterialLook{.cell = Cell::Powder,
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
    MaterialLook{.cell = Cell::Lava,
                 .label = "Lava",
                 .command = "Paint lava",
                 .line = "Lights what it touches, and hardens in water",
                 .glyph = icon::lava,
                 .colour = 0xFF7A2E,
                 .goal = "Fill with lava",
                 .finish = Finish::Crust,
                 .hues = {0xF2600F},
                 .shading = {0x3A0806, 0x8A1206, 190, 0xFFD23C, 200, 0xFFF8C8},
                 .aura = Aura::Heat,
                 .hertz = 160},
    MaterialLook{.cell = Cell::Oil,
                 .label = "Oil",
                 .command = "Paint oil",
                 .line = "Floats on any liquid, and burns there too",
                 .glyph = icon::oil,
                 .colour = 0xA98BC4,
                 .goal = "Fill with oil",
                 .finish = Finish::Slick,
                 .hues = {0x2C2036},
                 .shading = {0x060408, 0x0E0A14, 150, 0xC9A6E8, 130, 0xF4E6FF},
                 .hertz = 380,
                 .opacity = 244},
    MaterialLook{.cell = Cell::Acid,
                 .label = "Acid",
                 .command = "Paint acid",
                 .line = "Each drop eats one cell that is not fixed",
                 .glyph = icon::acid,
                 .colour = 0xB4F03C,
                 .goal = "Fill with acid",
                 .finish = Finish::Bubbles,
                 .hues = {0x9BE022},
                 .shading = {0x12300A, 0x2E6A0C, 150, 0xF4FFB0, 160, 0xFFFFF0},
                 .hertz = 1100,
                 .opacity = 214},
    MaterialLook{.cell = Cell::Glass,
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
    MaterialLook{.cell = Cell::Drain,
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

Colour along(std::span<const Colour> stops, std::size_t step, std::size_t steps) {
  const std::size_t place = step * (stops.size() - 1) * 256 / steps;
  return mixed(stops[place / 256], stops[std::min(stops.size() - 1, place / 256 + 1)],
               static_cast<unsigned>(place % 256));
}

/// The built-in material whose look `row` has.
Cell modelOf(const Material& row) {
  if (row.look != Cell::Empty && builtInMaterials().has(row.look)) return row.look;
  if (builtInMaterials()[row.cell].name == row.name) return row.cell;
  return std::ranges::find_if(builtIn,
                              [&](const MaterialLook& look) {
                                return look.cell != Cell::Empty &&
                                       classOf(look.cell) == classOf(row.cell);
                              })
      ->cell;
}

bool isBuiltIn(const Material& row) { return builtInMaterials()[modelOf(row)].name == row.name; }

}  // namespace

Ramp::Ramp(const std::array<Colour, 5>& stops) {
  for (std::size_t step = 0; step < colours_.size(); ++step)
    colours_[step] = opaque | along(stops, step, colours_.size());
}

MaterialLook Looks::borrowed(const Material& row) {
  MaterialLook look = *std::ranges::find(builtIn, modelOf(row), &MaterialLook::cell);
  look.cell = row.cell;
  if (row.colour != 0) {
    look.colour = row.colour;
    look.hues = {row.colour};
    look.shading = {};
  }
  if (isBuiltIn(row)) return look;
  const auto kept = [&](const std::string& words) { return words_.emplace_front(words).c_str(); };
  std::string label = row.name;
  if (!label.empty())
    label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
  look.label = kept(label);
  look.command = kept("Paint " + row.name);
  look.goal =
      isFixed(row.cell) ? "" : kept((isRigid(row.cell) ? "Land " : "Fill with ") + row.name);
  look.line = "";
  look.key = 0;
  look.swatches = {};
  look.takesDye = false;
  return look;
}

Looks::Looks(const MaterialTable& materials) {
  for (const MaterialLook& model : builtIn) {
    for (const Material& row : materials.rows()) {
      if (modelOf(row) == model.cell && isBuiltIn(row)) all_.push_back(borrowed(row));
    }
  }
  for (const Material& row : materials.rows()) {
    if (!isBuiltIn(row)) all_.push_back(borrowed(row));
  }
  places_.fill(static_cast<std::uint8_t>(std::ranges::find(all_, Cell::Empty, &MaterialLook::cell) -
                                         all_.begin()));
  for (const MaterialLook& look : all_) {
    places_[static_cast<std::size_t>(look.cell)] = static_cast<std::uint8_t>(&look - all_.data());
    const std::span hues(look.hues.begin(), std::find(look.hues.begin() + 1, look.hues.end(), 0U));
    const Shading& shading = look.shading;
    for (std::size_t hue = 0; hue < hueCount; ++hue) {
      const Colour body = along(hues, hue, hueCount);
      ramps_.emplace_back(
          std::array{shading.darkest, mixed(body, shading.shadow, shading.shadowWeight), body,
                     mixed(body, shading.light, shading.lightWeight), shading.lightest});
    }
  }
}

Dye Looks::lastingDyeOf(CellContents contents) const {
  const bool layered = isGrain(contents.material) && (*this)[contents.material].takesDye;
  return layered && contents.dye == Dye::None ? dyeOf(toneOf(contents)[0]) : contents.dye;
}

const Looks& looksOf(const MaterialTable& materials) {
  static const Looks ofBuiltIn(builtInMaterials());
  if (scree::isBuiltIn(materials)) return ofBuiltIn;
  static std::mutex mutex;
  static std::map<std::weak_ptr<const MaterialTable>, Looks, std::owner_less<>> others;
  const std::scoped_lock lock(mutex);
  std::erase_if(others, [](const auto& entry) { return entry.first.expired(); });
  return others.try_emplace(materials.shared(), materials).first->second;
}

}  // namespace scree
