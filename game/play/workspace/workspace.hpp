// The parts of the running game, apart from its window. Input changes them, and panels show them.
#pragma once

#include "game/play/frames/par_search.hpp"
#include "game/play/frames/tutorial.hpp"
#include "game/play/tools/toolbox.hpp"
#include "game/play/workspace/catalogue.hpp"
#include "game/play/workspace/dailies.hpp"
#include "game/play/workspace/discoveries.hpp"
#include "game/play/workspace/documents.hpp"
#include "game/play/workspace/material_shop.hpp"
#include "game/store/drawings.hpp"
#include "game/store/folders.hpp"
#include "game/store/records.hpp"
#include "game/store/settings.hpp"
#include "game/store/stamps.hpp"

namespace scree {

/// What commands ask of the window.
class Host {
 public:
  virtual ~Host() = default;
  virtual void quit() = 0;
  virtual std::string clipboard() = 0;
  /// For a worker to call, before that is tried: it can fetch a picture, or a very long text.
  virtual std::function<std::string()> bulkyClipboard() = 0;
  virtual bool setClipboard(const std::string& text) = 0;
  /// The world as it is drawn now, without the marks of aiming.
  virtual const Canvas& picture() = 0;
};

class Workspace {
 public:
  /// Begins to open `argument`; or, if that is empty, the latest autosave or the first level. In a
  /// browser, `tab` is what autosave.keptIn() last said there.
  Workspace(Host& window, Folders where, const std::string& argument, bool scripted = false,
            const std::optional<std::string>& tab = {});

  void tick(double seconds);
  /// Saves. If some work is then in no file, it says no, and asks the player instead.
  bool mayQuit();
  /// Cancels long work, and saves all that is saved without being asked.
  void close();
  /// The part of close() that needs neither the engine nor a new thread, for when all else fails.
  void rescue();
  /// Saves the same, for a game that may be ended without warning, or may go on.
  void keepWork();

  const WorldState& state() const { return game.state(); }
  Camera& camera() { return game.world().camera; }
  const Camera& camera() const { return game.world().camera; }
  bool previews() const;
  /// The open puzzle is to be played with no preview.
  bool hidesTheFuture() const { return state().attempt && !state().attempt->budget.preview; }
  bool showsTheEnding() const;
  /// A finger or a button is down on the world, which must then neither move nor change its size.
  bool holdsTheView() const { return toolbox.pressed() || (panels.touched && toolbox.aiming); }
  /// Whether the win on show is one that the player has matched, and not a better one from a link.
  bool showsOwnWin() const;
  /// The cell under the cursor; or, with that on a panel, where the last single rock came from.
  Point studiedCell() const {
    return state().lesson && !toolbox.aiming ? state().lesson->source : toolbox.cell();
  }
  /// Whether frames are needed even with no input.
  bool busy() const;

  Host& host;
  const Folders folders;
  Notices notices;
  PanelState panels;
  WriteQueue writes{notices};
  Settings settings;
  Records records{folders.data, notices, writes};
  Drawings drawings{folders.data, notices, writes};
  Autosave autosave;
  Stamps stamps{folders.stamps(), notices, writes};
  Catalogue catalogue{folders.levels};
  Game game{notices};
  Toolbox toolbox{game, notices};
  Documents documents{game, notices, autosave, panels};
  MaterialShop materials{game, toolbox, notices, {folders.data, notices, writes}};
  ParSearch parSearch{game, notices};
  Dailies dailies{game, records, {folders.data, notices, writes}};
  Discoveries discoveries{{folders.data, notices, writes}, notices};
  Tutorial tutorial;

 private:
  void follow(const WorldState& before);
  std::optional<Move> moveToPreview() const;
  void followDrawing(const WorldState& before);
  void foretell();
  void followHint();
  void storeSettings();
  void rememberWhatIsOpen();

  bool scripted_;
  /// As they were last sent to their file, and as they last reached it.
  Settings storedSettings_;
  std::shared_ptr<Settings> writtenSettings_;
  std::string remembered_;
  double untilSettingsStored_ = 0;
  platform::Lock onlyCopy_{folders.data / ".running.lock"};
};

}  // namespace scree
