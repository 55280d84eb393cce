#include "game/store/settings.hpp"

#include <fmt/core.h>

#include "engine/formats/toml_table.hpp"

namespace scree {
namespace {

/// Format 2 adds `[keys]`, and format 3 `live_ending`.
constexpr int settingsFormat = 3;

}  // namespace

Settings parseSettings(std::string_view text, std::string_view file) {
  const toml::table root = parseToml(text, file, settingsFormat);
  const TomlTable table(root, file);
  table.allowOnly({"format", "volume", "ui_scale", "muted", "reduced_motion", "preview",
                   "full_screen", "live_ending", "keys"});
  Settings settings;
  settings.volume = static_cast<int>(table.integer("volume", 0, 100).value_or(settings.volume));
  settings.uiScale =
      static_cast<int>(table.integer("ui_scale", Settings::smallestScale, Settings::largestScale)
                           .value_or(settings.uiScale));
  settings.muted = table.flag("muted").value_or(settings.muted);
  settings.reducedMotion = table.flag("reduced_motion").value_or(settings.reducedMotion);
  settings.preview = table.flag("preview").value_or(settings.preview);
  settings.fullScreen = table.flag("full_screen").value_or(settings.fullScreen);
  settings.liveEnding = table.flag("live_ending").value_or(settings.liveEnding);
  if (const std::optional<TomlTable> keys = table.table("keys")) {
    for (const std::string_view command : keys->keys())
      settings.keys.emplace(command, keys->text(command).value_or(Passage{}).text);
  }
  return settings;
}

std::string formatSettings(const Settings& settings) {
  // The lowest that holds them, so that an older copy of the game can read them too.
  const int format = settings.liveEnding ? settingsFormat : settings.keys.empty() ? 1 : 2;
  std::string text = fmt::format(
      "format = {}\nvolume = {}\nui_scale = {}\nmuted = {}\nreduced_motion = {}\npreview = "
      "{}\nfull_screen = {}\n",
      format, settings.volume, settings.uiScale, settings.muted, settings.reducedMotion,
      settings.preview, settings.fullScreen);
  if (settings.liveEnding) text += "live_ending = true\n";
  if (!settings.keys.empty()) text += "\n[keys]\n";
  for (const auto& [command, key] : settings.keys)
    text += fmt::format("{} = {}\n", tomlString(command), tomlString(key));
  return text;
}

Settings withChanges(Settings stored, const Settings& before, const Settings& after) {
  const auto carry = [&](auto... setting) {
    ((stored.*setting = before.*setting == after.*setting ? stored.*setting : after.*setting), ...);
  };
  carry(&Settings::volume, &Settings::uiScale, &Settings::muted, &Settings::reducedMotion,
        &Settings::preview, &Settings::fullScreen, &Settings::liveEnding);
  for (const auto& [command, key] : before.keys) {
    if (!after.keys.contains(command)) stored.keys.erase(command);
  }
  for (const auto& [command, key] : after.keys) {
    const auto old = before.keys.find(command);
    if (old == before.keys.end() || old->second != key) stored.keys[command] = key;
  }
  return stored;
}

}  // namespace scree
