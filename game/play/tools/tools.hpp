// The table of tools. A level has a brush for each of its materials.
#pragma once

#include <span>
#include <vector>

#include "game/view/looks.hpp"

namespace scree {

enum class ToolKind : std::uint8_t {
  Stick,
  Blast,
  Pour,
  Brush,
  Tap,
  Select,
  Goal,
  Spout,
  Region,
  Pen
};

struct Tool {
  enum Trait : std::uint8_t {
    /// It makes a move when pressed, and more while held. It leaves edit mode.
    Plays = 1,
    /// It is for making a puzzle, so it is in the edit panel and not on the toolbar.
    Authors = 2,
    /// It is a brush that lights, and paints nothing.
    Lights = 4
  };

  ToolKind kind;
  /// On its button, and in the help.
  const char* label;
  const char* command;
  /// The digit or letter that chooses it, or 0.
  char key;
  const char* glyph;
  Colour colour;
  unsigned traits = 0;
  /// For a brush.
  Cell material = Cell::Empty;
  const char* line = "";
  std::string_view materialName{};

  /// Whether it does the same job, though it may be of another level's table.
  bool isLike(const Tool& other) const {
    return kind == other.kind && materialName == other.materialName;
  }
  bool plays() const { return (traits & Plays) != 0; }
  bool lights() const { return (traits & Lights) != 0; }
  /// The other brushes are in the palette alone, and the bomb at the cursor is among the sticks.
  bool onTheBar() const {
    return kind == ToolKind::Brush ? key >= '1' && key <= '8'
                                   : hasAKey() && kind != ToolKind::Blast;
  }
  bool hasAKey() const { return !authors() && kind != ToolKind::Pen; }
  /// It makes a puzzle's actions.
  bool takesTurns() const { return kind == ToolKind::Stick || kind == ToolKind::Pour; }
  /// A finger aims it, and lets it go by lifting.
  bool isAimed() const { return kind == ToolKind::Stick || kind == ToolKind::Blast; }
  /// It puts down marks, which the right button takes away.
  bool marks() const { return kind == ToolKind::Tap || authors(); }
  bool authors() const { return (traits & Authors) != 0; }
};

/// They last as long as `materials`.
std::vector<Tool> toolsFor(const MaterialTable& materials);

/// Those of the built-in materials. Keys are bound to these, and Toolbox::choose() finds their
/// like.
std::span<const Tool> builtInTools();
/// The first of its kind.
const Tool& toolOf(ToolKind kind, std::span<const Tool> tools = builtInTools());
const Tool& brushOf(Cell material, std::span<const Tool> tools = builtInTools());

}  // namespace scree
