// Materials to choose from, each as a chip with its sign and its name.
#pragma once

#include <functional>

#include "game/ui/widgets/widgets.hpp"
#include "game/view/looks.hpp"

namespace scree {

/// Returns whether it has been pressed. `key` is shown at its right end.
bool drawChip(Ui& ui, const char* glyph, Colour colour, std::string_view name, float width,
              Look look, std::string_view key = {});

/// Lays chips out in rows that fill `width`, under small headings.
class ChipGrid {
 public:
  ChipGrid(Ui& ui, float width);
  ChipGrid(const ChipGrid&) = delete;
  ChipGrid& operator=(const ChipGrid&) = delete;
  ~ChipGrid();

  /// As wide as a menu of them should be.
  static float widthOfAMenu(const Ui& ui) {
    return std::min(ui.px(ui.low ? 900.0F : 640.0F), ui.screen.x - ui.px(28));
  }

  /// It is drawn with the next chip, so an empty group has none.
  void beginGroup(const char* heading) {
    heading_ = heading;
    inRow_ = 0;
  }
  bool chip(const char* glyph, Colour colour, std::string_view name, bool chosen = false,
            std::string_view key = {});
  /// A group for each class, with the own rows last. `draw` makes the chip of a material, if it has
  /// one.
  void groups(const MaterialTable& materials, const std::function<void(const MaterialLook&)>& draw);
  /// As groups(), of those that are `offered`. Returns the one that has been pressed.
  std::optional<Cell> choose(const MaterialTable& materials,
                             const std::function<bool(Cell)>& offered, Cell chosen = Cell::Outside);

 private:
  Ui& ui_;
  int columns_;
  float widthOfAChip_;
  const char* heading_ = nullptr;
  int inRow_ = 0;
  int drawn_ = 0;
};

}  // namespace scree
