// The player's preferences.
#pragma once

#include <string>

namespace scree {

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
  bool operator==(const Settings&) const = default;
};

/// Throws InputError.
Settings parseSettings(std::string_view text, std::string_view file);
std::string formatSettings(const Settings& settings);

}  // namespace scree
