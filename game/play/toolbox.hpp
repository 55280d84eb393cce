// The chosen tool and its settings. It turns presses and drags over the world into moves.
#pragma once

#include "game/play/game.hpp"
#include "game/play/tools.hpp"

namespace scree {

enum class BrushForm : std::uint8_t { Free, Rectangle, Flood };

/// The right button, or Shift, does the other thing: the far side, erasing, or a straight line.
struct Modifiers {
  bool secondary = false;
  bool shift = false;
};

class Toolbox {
 public:
  static constexpr int fastestRate = 200'000;

  Toolbox(Game& game, Notices& notices) : game_(game), notices_(notices) {}

  BrushForm form = BrushForm::Free;
  int brushSize = 5;
  int pourWidth = 1;
  /// Rocks a second.
  int pourRate = 300;
  /// The goal that the goal tool adds cells to.
  std::size_t goal = 0;
  /// The cursor is over the world, and not over a panel.
  bool aiming = false;
  /// The arrows have taken the cursor over, until the mouse moves.
  bool keyboardCursor = false;

  const Tool& tool() const { return *tool_; }
  bool holds(ToolKind kind) const { return tool_->kind == kind; }
  /// Whether it has any use in the puzzle or the mode that is open.
  bool offers(const Tool& tool) const;
  void choose(const Tool& tool);
  /// Takes up the brush of the material pointed at.
  void pick();
  /// Fits the tool and its settings to the game's new state.
  void adapt(const WorldState& before);
  void changeSize(int steps);
  void changeRate(int steps);

  /// `cell` may be outside the world.
  void pointTo(Point cell);
  void nudgeCursor(int right, int up);
  void press(Modifiers modifiers);
  void release();
  /// Drops a stroke that has yet to be applied.
  void letGo() { held_.reset(); }
  void setShift(bool shift) { shift_ = shift; }
  /// Keeps a volley or a pour going.
  void tick(double seconds);

  bool pressed() const { return held_.has_value(); }
  /// The nearest cell of the world to where the cursor points.
  Point cell() const;
  Stick aimedStick() const;
  /// One rock for each column of the pour, or a puzzle's whole pour.
  Pour aimedPour() const;
  /// What is being drawn, or what a click would paint.
  Shape pendingShape() const;
  /// Its cells; but of a flood, only the first.
  std::vector<Span> pendingCells() const;

 private:
  struct Hold {
    Modifiers modifiers;
    std::vector<Point> points;
    double due = 0;
    Count done = 0;
    /// The cells of a free stroke, up to one of its points. Each frame adds only what is new.
    mutable std::vector<Span> covered{};
    mutable std::size_t coveredPoints = 0;
    mutable int coveredSize = 0;
  };

  Size world() const { return game_.state().size(); }
  const AttemptState* attempt() const { return game_.state().attempt.get(); }
  void act(const Move& move, Gesture gesture, double seconds = 0);
  void pour(Hold& hold, Count rocks, double seconds);
  void markGoal(const Rect& rect, bool remove);
  void markSpout(Point spout, bool remove);

  Game& game_;
  Notices& notices_;
  const Tool* tool_ = &toolOf(ToolKind::Stick);
  /// What a pour gives: the grain whose brush was last chosen.
  Cell grain_ = Cell::Rock;
  Point pointed_;
  bool shift_ = false;
  std::optional<Hold> held_;
};

}  // namespace scree
