// The player's preferences.
#pragma once

#include <map>
#include <string>

namespace scree {

/// By a command's identifier, the key that replaces its usual ones: "Ctrl+Shift+K", or "" for none.
using KeyChoices = std::map<std::string, std::string, std::less<>>;

struct Settings {
  static constexpr int smallestScale = 70;
  static constexpr int largestScale = 200;

  /// Percentages.
  int volume = 70;
  int uiScale = 100;
  bool muted = false;
  bool reducedMotion = false;
  bool preview = true;
  bool fullScreen = false;
  bool liveEnding = false;
  KeyChoices keys{};
  bool operator==(const Settings&) const = default;
};

/// Throws InputError.
Settings parseSettings(std::string_view text, std::string_view file);
std::string formatSettings(const Settings& settings);

/// `stored`, with each setting and each key that differs from `before` to `after` as in `after`.
Settings withChanges(Settings stored, const Settings& before, const Settings& after);

}  // namespace scree
