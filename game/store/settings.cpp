#include "game/store/settings.hpp"

#include <fmt/format.h>

#include "engine/formats/toml_table.hpp"

namespace scree {
namespace {

constexpr int settingsFormat = 1;

}  // namespace

Settings parseSettings(std::string_view text, std::string_view file) {
  const toml::table root = parseToml(text, file, settingsFormat);
  const TomlTable table(root, file);
  table.allowOnly(
      {"format", "volume", "ui_scale", "muted", "reduced_motion", "preview", "full_screen"});
  const Settings usual;
  return {
      static_cast<int>(table.integer("volume", 0, 100).value_or(usual.volume)),
      static_cast<int>(table.integer("ui_scale", Settings::smallestScale, Settings::largestScale)
                           .value_or(usual.uiScale)),
      table.flag("muted").value_or(usual.muted),
      table.flag("reduced_motion").value_or(usual.reducedMotion),
      table.flag("preview").value_or(usual.preview),
      table.flag("full_screen").value_or(usual.fullScreen)};
}

std::string formatSettings(const Settings& settings) {
  return fmt::format(
      "format = {}\nvolume = {}\nui_scale = {}\nmuted = {}\nreduced_motion = {}\npreview = "
      "{}\nfull_screen = {}\n",
      settingsFormat, settings.volume, settings.uiScale, settings.muted, settings.reducedMotion,
      settings.preview, settings.fullScreen);
}

}  // namespace scree
