// Takes the player's materials into the open level, and keeps those that are made or changed.
#pragma once

#include "game/play/tools/toolbox.hpp"
#include "game/play/worker/editor.hpp"
#include "game/play/workspace/material_draft.hpp"
#include "game/play/workspace/material_history.hpp"
#include "game/store/my_materials.hpp"

namespace scree {

class MaterialShop {
 public:
  MaterialShop(Game& game, Toolbox& toolbox, Notices& notices, MyMaterials mine)
      : game_(game), toolbox_(toolbox), notices_(notices), mine_(std::move(mine)) {}

  const Workbench& bench();
  /// Adds a material of the bench to the level, and takes up its brush.
  void takeUp(Cell material);

  /// Whether keeping `made` could change what has been played.
  bool bearsOnThePast(const MaterialDraft& made) const;
  /// Among the player's own, and in the level. A draft with a fault is not kept.
  void keep(const MaterialDraft& made, Past past);
  /// Takes a material of the bench from among the player's own, and from the level if that has no
  /// use for it.
  void remove(Cell material);
  /// The names of the others of the bench that would then lose a reaction, or what they leave.
  std::vector<std::string> othersThatNeed(Cell material);

  /// The one that is being made. It outlasts its dialog, so that closing that loses nothing.
  std::optional<MaterialDraft> draft;
  /// Whether the draft is of the level and the materials as they now are.
  bool isUpToDate(const MaterialDraft& made) const;
  /// Ends the draft. If it has been worked on, it joins the player's own as a new material.
  void putAway();
  /// Follows an undo of a change. Stores the draft as putAway() would, in case the game ends with
  /// no warning.
  void tick();

 private:
  void setLevels(const Import& taken, Cell material, Past past);

  Game& game_;
  Toolbox& toolbox_;
  Notices& notices_;
  MyMaterials mine_;
  MaterialHistory history_;
  std::optional<Workbench> bench_;
};

}  // namespace scree
