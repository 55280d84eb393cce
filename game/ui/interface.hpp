// All the panels, in their order.
#pragma once

#include "game/ui/author_panel.hpp"
#include "game/ui/browser.hpp"
#include "game/ui/debug_panel.hpp"
#include "game/ui/forms.hpp"
#include "game/ui/minimap.hpp"
#include "game/ui/transport.hpp"

namespace scree {

class Interface {
 public:
  Interface(Desk& desk, SDL_Renderer* renderer) : ui_(desk, renderer) {}

  /// Before ImGui's frame begins: fits the fonts and the style to a window of this many pixels.
  void prepare(glm::ivec2 screen, float canvasScale);
  void draw();
  /// The bars alone, with progress, while the game is in the middle of long work. Returns whether
  /// the player cancels it.
  bool drawWaiting();
  /// Does what the player asked for in the last frame.
  void runDeferred();

  void dropTextures();
  void record(const FrameTimes& times) { debug_.record(times); }

  /// Whether the mouse at `pixel` belongs to a panel, and whether the keys do.
  bool covers(glm::ivec2 pixel) const;
  bool hasKeys() const;
  bool wantsFrame() const { return ui_.fonts.outdated() || ui_.desk.debugging; }
  /// The part of the window that is left for the world.
  Box clear() const { return ui_.clear; }

 private:
  void drawBars();
  void drawDialog();

  Ui ui_;
  Transport transport_;
  Minimap minimap_;
  AuthorPanel author_;
  DebugPanel debug_;
  Browser browser_;
  FilePicker files_;
  NewWorldForm newWorld_;
  BigPourForm bigPour_;
  bool popupOpen_ = false;
  Dialog lastDialog_ = Dialog::None;
};

}  // namespace scree
