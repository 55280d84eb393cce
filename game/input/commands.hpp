// The one table of what a player can ask for. Keys, buttons, tooltips and the help all read it.
#pragma once

#include <SDL.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace scree {

struct Tool;
class Workspace;

enum class Action : std::uint8_t {
  Skip,
  SkipASecond,
  SkipAMinute,
  SkipAnHour,
  Pause,
  Step,
  Faster,
  Slower,
  Restart,
  Undo,
  Redo,
  MoveBack,
  MoveOn,
  ChooseTool,
  NextForm,
  NextColour,
  Behind,
  OverWalls,
  NextStick,
  NextMaterial,
  LastMaterial,
  Smaller,
  Larger,
  SlowerPour,
  FasterPour,
  Edit,
  Clear,
  TurnOver,
  SelectAll,
  Cut,
  Erase,
  Mirror,
  Turn,
  KeepStamp,
  Stamps,
  MakeMaterial,
  Left,
  Right,
  Up,
  Down,
  Use,
  UseOther,
  ThrowLeft,
  ThrowRight,
  Pick,
  Panels,
  ZoomIn,
  ZoomOut,
  Fit,
  Follow,
  Preview,
  LiveEnding,
  Trace,
  FullScreen,
  Mute,
  Debug,
  DropOneRock,
  Levels,
  Puzzles,
  Daily,
  CopyResult,
  Hint,
  NextPuzzle,
  NewWorld,
  WorldSettings,
  PaintEnding,
  SandPicture,
  Save,
  SaveAs,
  ExportLevel,
  Copy,
  CopyReplay,
  Paste,
  Picture,
  Replay,
  Book,
  Help,
  Settings,
  Back,
  Quit,
};

/// A key by what it types, or by where it lies if `key` is 0.
struct Chord {
  SDL_Keycode key = 0;
  SDL_Scancode place = SDL_SCANCODE_UNKNOWN;
  bool control = false;
  bool shift = false;
  /// The help lists it only if the keyboard's layout has none of the command's earlier keys.
  bool spare = false;
};

struct Command {
  enum Trait : std::uint8_t {
    Repeats = 1,
    WorksInDialogs = 2,
    IsHeld = 4,
    /// It repeats in longer and longer strides.
    Accelerates = 8,
    /// Also while a side panel, or a field in it, has the keys.
    WorksInPanels = 16
  };

  Action action;
  /// Its name in settings.toml, so it must never change.
  std::string id;
  const char* group;
  const char* name;
  std::vector<Chord> chords;
  /// Null for Action::ChooseTool.
  void (*perform)(Workspace&);
  unsigned traits = 0;
  /// Which one Action::ChooseTool chooses.
  const Tool* tool = nullptr;

  /// A failure is told to the player.
  void run(Workspace& workspace) const;
};

std::span<const Command> commands();
const Command& commandFor(Action action);
/// Null for a tool that has none, such as the brush of a material that is not built in.
const Command* commandFor(const Tool& tool);

}  // namespace scree
