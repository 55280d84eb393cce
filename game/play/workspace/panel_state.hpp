// Which panels are open. Commands change it, and the interface draws it.
#pragma once

#include <cstdint>
#include <string_view>

namespace scree {

enum class Dialog : std::uint8_t {
  None,
  Levels,
  Puzzles,
  Files,
  Autosaves,
  SaveAs,
  ExportLevel,
  ShareLevel,
  ShareReplay,
  SaveEarlierWork,
  NewWorld,
  World,
  Picture,
  /// Painting the ending of the open world, and of a machine with a photograph.
  Ending,
  SandPicture,
  Stamps,
  Material,
  Book,
  Settings,
  Keys,
  Help,
  Quit
};

/// The kinds of puzzle, which are listed apart.
enum class Shelf : std::uint8_t { Sticks, Drawing, Daily };

struct PanelState {
  Dialog dialog = Dialog::None;
  Shelf shelf = Shelf::Sticks;
  /// Puzzles with ink have their own switch for the live ending.
  bool endingOfDrawings = true;
  /// Keys go to the side panels, and not to the world.
  bool haveKeys = false;
  /// A menu is open over the panels, and Esc is to close only that.
  bool menuOpen = false;
  /// The command that the next key is for.
  std::string_view rebinding;
  /// The player has typed this level's title, so a file's name need not replace it.
  bool titleTyped = false;
  /// The player last used a finger, and may have no keys.
  bool touched = false;
  /// A finger then does what the right button does.
  bool fingerRemoves = false;
  bool debugging = false;
  bool showsStack = true;
  bool showsClusters = false;

  void toggle(Dialog wanted) { dialog = dialog == wanted ? Dialog::None : wanted; }
  /// For a dialog that stays open until its work has succeeded.
  auto closingTheDialog() {
    return [this] { dialog = Dialog::None; };
  }
};

}  // namespace scree
