// Which panels are open. Commands change it, and the interface draws it.
#pragma once

#include <cstdint>

namespace scree {

enum class Dialog : std::uint8_t {
  None,
  Levels,
  Puzzles,
  Files,
  Autosaves,
  SaveAs,
  ExportLevel,
  NewWorld,
  Settings,
  Help
};

struct PanelState {
  Dialog dialog = Dialog::None;
  /// Keys go to the side panels, and not to the world.
  bool haveKeys = false;
  bool debugging = false;
  bool showsStack = true;
  bool showsClusters = false;

  void toggle(Dialog wanted) { dialog = dialog == wanted ? Dialog::None : wanted; }
};

}  // namespace scree
