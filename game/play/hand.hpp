// The tool in the player's hand: it turns presses and drags over the world into moves.
#pragma once

#include "game/play/game.hpp"

namespace scree {

enum class Tool : std::uint8_t { Stick, Pour, Wall, Mineral, Rock, Erase, Goal, Spout };
enum class BrushForm : std::uint8_t { Free, Rectangle, Flood };

/// The right button, or Shift, does the other thing: the far side, erasing, or a straight line.
struct Grip {
  bool secondary = false;
  bool shift = false;
};

class Hand {
 public:
  static constexpr int fastestRate = 200'000;

  explicit Hand(Game& game) : game_(game) {}

  Tool tool = Tool::Stick;
  BrushForm form = BrushForm::Free;
  int brushSize = 5;
  int pourWidth = 1;
  /// Rocks a second.
  int pourRate = 300;
  /// The goal that Tool::Goal adds cells to.
  std::size_t goal = 0;

  /// Sets the sizes and the rate to suit a world.
  void suit(Size world);
  void changeSize(int steps);
  void changeRate(int steps);
  /// Takes up the brush of the material pointed at.
  void pick();

  /// `cell` may be outside the world.
  void pointTo(Point cell);
  void press(Grip grip);
  void release();
  /// Drops a stroke that has yet to be applied.
  void letGo() { held_.reset(); }
  void setShift(bool shift) { shift_ = shift; }
  /// Keeps a volley or a pour going.
  void tick(double seconds);

  bool holding() const { return held_.has_value(); }
  bool builds() const { return tool >= Tool::Wall && tool <= Tool::Erase; }
  /// The nearest cell of the world to where the hand points.
  Point cell() const;
  Stick aimedStick() const;
  /// One rock for each column of the pour, or a puzzle's whole pour.
  Pour aimedPour() const;
  /// What is being drawn, or what a click would paint.
  Shape pendingShape() const;

 private:
  struct Hold {
    Grip grip;
    std::vector<Point> points;
    Count worldNumber = 0;
    double due = 0;
    Count done = 0;
  };

  Size world() const { return game_.session().grid().size(); }
  void pour(Hold& hold, Count rocks, double seconds);
  void mark(const Rect& rect, bool remove);

  Game& game_;
  Point pointed_;
  bool shift_ = false;
  std::optional<Hold> held_;
};

}  // namespace scree
