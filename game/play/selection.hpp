// The select tool: a rectangle of the world, and cells that are held above it.
#pragma once

#include "game/play/clipping.hpp"
#include "game/play/game.hpp"

namespace scree {

class Selection {
 public:
  Selection(Game& game, Notices& notices) : game_(game), notices_(notices) {}

  /// A press puts down what is held, or takes up what is selected, or begins a new rectangle.
  void press(Point at, bool secondary);
  void dragTo(Point at);
  void release(Point at);
  /// Lets go of what is held, or else of the rectangle.
  void callOff();
  void drop();

  /// Each click puts down a copy, until it is called off.
  void hold(std::shared_ptr<const Grid> cells);
  /// What is held or selected; null, with a notice, if that is nothing or too much.
  std::shared_ptr<const Grid> cells();
  void turn(Turn turn);
  void erase();

  bool any() const { return area_ || held_; }
  const std::optional<Rect>& area() const { return area_; }
  const Grid* held() const { return held_.get(); }
  /// Where the held cells would go, with the cursor at `at`.
  Rect placeOfHeld(Point at) const;

 private:
  void putDown(const Grid& cells, const Rect& place);

  Game& game_;
  Notices& notices_;
  std::optional<Rect> area_;
  std::shared_ptr<const Grid> held_;
  /// Where the button went down, while it is. With `held_`, the area is being moved.
  std::optional<Point> pressed_;
};

}  // namespace scree
