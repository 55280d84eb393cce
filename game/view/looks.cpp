#include "game/view/looks.hpp"

#include <map>
#include <mutex>

#include "engine/world/own_materials.hpp"
#include "game/view/built_in_looks.hpp"
#include "game/view/material_words.hpp"

namespace scree {
namespace {

Colour along(std::span<const Colour> stops, std::size_t step, std::size_t steps) {
  const std::size_t place = step * (stops.size() - 1) * 256 / steps;
  return mixed(stops[place / 256], stops[std::min(stops.size() - 1, place / 256 + 1)],
               static_cast<unsigned>(place % 256));
}

/// Null if no built-in material has that name.
const MaterialLook* builtInLookNamed(std::string_view name) {
  const auto found = std::ranges::find(builtInLooks(), name, &MaterialLook::model);
  return found == builtInLooks().end() ? nullptr : &*found;
}

/// Shadows and lights keep the hue, and grains lie in strata a little darker and lighter.
void recolour(MaterialLook& look, Colour colour) {
  constexpr Colour white = 0xFFFFFF;
  look.colour = colour;
  look.hues = {colour};
  if (isGrain(look.cell))
    look.hues = {colour, mixed(colour, white, 30), colour, mixed(colour, 0x101014, 36), colour};
  look.shading.darkest = mixed(colour, 0x040408, 220);
  look.shading.shadow = mixed(colour, 0x080814, 190);
  look.shading.light = mixed(colour, white, 200);
  look.shading.lightest = mixed(colour, white, 236);
  // The glow has the colour of mineral.
  if (look.aura == Aura::Glow) look.aura = Aura::None;
}

}  // namespace

Ramp::Ramp(const std::array<Colour, 5>& stops) {
  for (std::size_t step = 0; step < colours_.size(); ++step)
    colours_[step] = opaque | along(stops, step, colours_.size());
}

MaterialLook Looks::borrowed(const Material& row, const MaterialTable& materials) {
  const MaterialLook* const model = builtInLookNamed(builtInMaterials()[lookOf(row)].name);
  if (model == nullptr) throw std::logic_error("a built-in material has no look");
  MaterialLook look = *model;
  look.cell = row.cell;
  if (row.colour != 0) recolour(look, row.colour);
  if (look.aura == Aura::Heat && !row.lights) look.aura = Aura::None;
  if (!isOwn(row.cell, materials)) return look;

  const auto kept = [&](const std::string& words) { return words_.emplace_front(words).c_str(); };
  const std::string name = plainNameOf(row);
  look.label = kept(capitalised(name));
  look.command = kept("Paint " + name);
  look.goal = isFixed(row.cell) ? "" : kept((isRigid(row.cell) ? "Land " : "Fill with ") + name);
  look.line = kept(descriptionOf(row, materials));
  const MaterialLook* const replaced = builtInLookNamed(row.name);
  look.key = replaced != nullptr ? replaced->key : '\0';
  look.takesDye = replaced != nullptr && replaced->takesDye;
  look.swatches = {};
  return look;
}

Looks::Looks(const MaterialTable& materials) {
  for (const MaterialLook& look : builtInLooks()) {
    if (const Material* const row = materials.named(look.model))
      all_.push_back(borrowed(*row, materials));
  }
  for (const Material& row : materials.rows()) {
    if (builtInLookNamed(row.name) == nullptr) all_.push_back(borrowed(row, materials));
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
  if (isBuiltIn(materials)) return ofBuiltIn;
  static std::mutex mutex;
  static std::map<std::weak_ptr<const MaterialTable>, Looks, std::owner_less<>> others;
  const std::scoped_lock lock(mutex);
  std::erase_if(others, [](const auto& entry) { return entry.first.expired(); });
  return others.try_emplace(materials.shared(), materials).first->second;
}

}  // namespace scree
