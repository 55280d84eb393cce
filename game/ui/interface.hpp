// All the panels, in their order.
#pragma once

#include "game/ui/author_panel.hpp"
#include "game/ui/browser.hpp"
#include "game/ui/debug_panel.hpp"
#include "game/ui/forms.hpp"
#include "game/ui/minimap.hpp"
#include "game/ui/picture_dialog.hpp"
#include "game/ui/stamps_dialog.hpp"

namespace scree {

class Interface {
 public:
  Interface(Workspace& workspace, SDL_Renderer* renderer) : ui_(workspace, renderer) {}

  /// Before ImGui's frame begins: fits the fonts and the style to a window of this many pixels.
  void prepare(glm::ivec2 screen, float pixelsInAPoint, float canvasScale);
  void draw();

  const Places& places() const { return ui_.places; }
  Typing& typing() { return ui_.typing; }
  void dropTextures();
  void record(const FrameTimes& times) { debug_.record(times); }

  /// Whether the mouse at `pixel` belongs to a panel, and whether the keys do.
  bool covers(glm::ivec2 pixel) const;
  bool hasKeys() const;
  bool wantsFrame() const {
    return ui_.fonts.outdated() || ui_.workspace.panels.debugging || picture_.busy() ||
           ui_.workspace.documents.filming();
  }
  /// The part of the window that is left for the world.
  Box clear() const { return ui_.clear; }

 private:
  void drawDialog(bool appearing);

  Ui ui_;
  Minimap minimap_;
  AuthorPanel author_;
  DebugPanel debug_;
  Browser browser_;
  FilePicker files_;
  NewWorldForm newWorld_;
  PictureDialog picture_;
  StampsDialog stamps_;
  float dialogHeight_ = 0;
  bool popupOpen_ = false;
  Dialog lastDialog_ = Dialog::None;
};

}  // namespace scree
