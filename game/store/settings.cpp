#include "game/store/settings.hpp"

#include <fmt/core.h>

#include "engine/formats/toml_table.hpp"

namespace scree {
namespace {

/// Format 2 adds `[keys]`.
constexpr int settingsFormat = 2;

KeyChoices readKeys(const std::optional<TomlTable>& table) {
  KeyChoices keys;
  if (!table) return keys;
  for (const std::string_view command : table->keys())
    keys.emplace(command, table->text(command).value_or(Passage{}).text);
  return keys;
}

}  // namespace

Settings parseSettings(std::string_view text, std::string_view file) {
  const toml::table root = parseToml(text, file, settingsFormat);
  const TomlTable table(root, file);
  table.allowOnly({"format", "volume", "ui_scale", "muted", "reduced_motion", "preview",
                   "full_screen", "keys"});
  const Settings usual;
  return {
      static_cast<int>(table.integer("volume", 0, 100).value_or(usual.volume)),
      static_cast<int>(table.integer("ui_scale", Settings::smallestScale, Settings::largestScale)
                           .value_or(usual.uiScale)),
      table.flag("muted").value_or(usual.muted),
      table.flag("reduced_motion").value_or(usual.reducedMotion),
      table.flag("preview").value_or(usual.preview),
      table.flag("full_screen").value_or(usual.fullScreen),
      readKeys(table.table("keys"))};
}

std::string formatSettings(const Settings& settings) {
  std::string text = fmt::format(
      "format = {}\nvolume = {}\nui_scale = {}\nmuted = {}\nreduced_motion = {}\npreview = "
      "{}\nfull_screen = {}\n",
      settings.keys.empty() ? 1 : settingsFormat, settings.volume, settings.uiScale, settings.muted,
      settings.reducedMotion, settings.preview, settings.fullScreen);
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
        &Settings::preview, &Settings::fullScreen);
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
