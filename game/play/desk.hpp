// All that the player has before them, apart from the window. Input changes it, and panels show it.
#pragma once

#include "game/play/catalogue.hpp"
#include "game/play/documents.hpp"
#include "game/play/hand.hpp"
#include "game/play/previewer.hpp"
#include "game/store/autosave.hpp"
#include "game/store/records.hpp"
#include "game/store/settings.hpp"

namespace scree {

struct Folders {
  std::filesystem::path levels;
  std::filesystem::path data;
};

/// What the desk asks of the window.
class Host {
 public:
  virtual ~Host() = default;
  virtual void quit() = 0;
  virtual std::string clipboard() = 0;
  virtual bool setClipboard(const std::string& text) = 0;
  /// The world as it is drawn now, without the marks of aiming.
  virtual const Canvas& picture() = 0;
  /// Keeps the window alive during long work. May throw Cancelled.
  virtual void keepAlive() = 0;
};

enum class Dialog : std::uint8_t {
  None,
  Levels,
  Puzzles,
  Files,
  Autosaves,
  SaveAs,
  ExportLevel,
  NewWorld,
  BigPour,
  Settings,
  Help
};

class Desk {
 public:
  /// Opens `file`; or, if that is empty, the latest autosave or the first shipped level.
  Desk(Host& window, Folders where, const std::filesystem::path& file);

  void tick(double seconds);
  /// Saves all that is saved without being asked.
  void close();

  void chooseTool(Tool tool);
  void toggleEditing();
  void save();
  void openNextPuzzle();
  /// Moves the keyboard's cursor, which takes over from the mouse until that moves.
  void nudgeCursor(int right, int up);
  void toggle(Dialog wanted) { dialog = dialog == wanted ? Dialog::None : wanted; }

  /// Whether the puzzle is won, and the picture has caught up with that.
  bool showsWin() const { return celebrated_; }
  bool previews() const;
  /// Whether frames are needed even with no input.
  bool busy() const;
  std::filesystem::path picturesFolder() const { return folders.data / "pictures"; }

  Host& host;
  const Folders folders;
  Notices notices;
  Settings settings;
  Records records;
  Autosave autosave;
  Catalogue catalogue;
  Game game;
  Hand hand;
  Documents documents;
  Previewer previewer;
  Camera camera;

  Dialog dialog = Dialog::None;
  /// The hand is over the world, and not over a panel.
  bool aiming = false;
  bool keyboardCursor = false;
  /// Keys go to the side panels, and not to the world.
  bool panelsHaveKeys = false;
  bool following = true;
  bool debugging = false;
  bool showsStack = true;
  bool showsClusters = false;

 private:
  Game firstGame(const std::filesystem::path& file);
  void suitWorld();
  void judge();
  void followAction(double seconds);
  void storeSettings();

  StoredFile settingsFile_;
  Settings storedSettings_;
  double untilSettingsStored_ = 0;
  FileLock onlyCopy_;
  Count worldNumber_ = -1;
  std::string source_;
  bool wasPuzzle_ = false;
  bool celebrated_ = false;
  std::optional<glm::vec2> action_;
  Count skipsFollowed_ = 0;
};

}  // namespace scree
