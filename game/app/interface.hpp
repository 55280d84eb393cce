// All the panels, in their order. It hands each the parts of the workspace that it uses.
#pragma once

#include "game/play/workspace/workspace.hpp"
#include "game/ui/dialogs/browser.hpp"
#include "game/ui/dialogs/ending_dialog.hpp"
#include "game/ui/dialogs/material_dialog.hpp"
#include "game/ui/dialogs/picture_dialog.hpp"
#include "game/ui/overlays/debug_panel.hpp"

namespace scree {

class Interface {
 public:
  Interface(Workspace& workspace, SDL_Renderer* renderer)
      : workspace_(workspace),
        ui_(workspace, workspace.panels, workspace.settings.keys, renderer),
        browser_(workspace.catalogue, workspace.records, workspace.autosave, workspace.documents,
                 workspace.dailies) {}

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
    return ui_.fonts.outdated() || workspace_.panels.debugging || (picture_ && picture_->busy()) ||
           workspace_.documents.makingReplay() || ending_.busy() ||
           (workspace_.panels.dialog == Dialog::Material && workspace_.materials.draft);
  }
  /// The part of the window that is left for the world.
  Box clear() const { return ui_.clear; }

 private:
  void drawDialog(bool appearing);
  void drawContentsOf(Dialog dialog);

  Workspace& workspace_;
  Ui ui_;
  Texture minimap_;
  DebugPanel debug_;
  Browser browser_;
  FilePicker files_;
  NewWorldDialog newWorld_;
  std::optional<PictureDialog> picture_;
  EndingDialog ending_{workspace_};
  StampsDialog stamps_;
  MaterialDialog material_;
  float dialogHeight_ = 0;
  Dialog lastDialog_ = Dialog::None;
};

}  // namespace scree
