// Making a material: choosing one to copy or to change, its form, and its test tube.
#pragma once

#include "game/play/frames/test_tube.hpp"
#include "game/play/workspace/material_shop.hpp"
#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class MaterialDialog {
 public:
  void draw(Ui& ui, MaterialShop& shop);
  void dropTextures() { texture_ = {}; }

 private:
  void drawChoice(Ui& ui, MaterialShop& shop);
  void begin(MaterialShop& shop, MaterialDraft draft);
  void drawTube(Ui& ui, const MaterialDraft& draft, glm::vec2 size);
  void drawButtons(Ui& ui, MaterialShop& shop, const MaterialDraft& draft);

  std::string typedName_;
  /// The reaction that the tube shows.
  std::size_t shown_ = 0;
  std::optional<TestTube> tube_;
  /// What the tube was made of.
  std::pair<std::shared_ptr<const MaterialTable>, Cell> inTheTube_;
  Texture texture_;
  /// Its bin has been pressed once.
  bool removing_ = false;
  /// Why the last material chosen could not be copied.
  std::string refusal_;
};

// material_form.cpp
void drawNameColourAndWeight(Ui& ui, MaterialDraft& draft, std::string& typedName);
void drawTraits(Ui& ui, MaterialDraft& draft);
/// `shown` follows the reaction that was last touched.
void drawReactions(Ui& ui, MaterialDraft& draft, std::size_t& shown);

// loop_drawing.cpp
/// The materials of a loop in a ring, with a numbered arrow for each step.
void drawLoop(Ui& ui, std::span<const Conversion> loop, const MaterialTable& materials,
              glm::vec2 size);

}  // namespace scree
