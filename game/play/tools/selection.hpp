// The select tool: a rectangle of the world, and cells that are held above it.
#pragma once

#include "game/play/frames/game.hpp"
#include "game/play/worker/clipping.hpp"

namespace scree {

class Selection {
 public:
  using Clipping = std::shared_ptr<const Grid>;

  Selection(Game& game, Notices& notices) : game_(game), notices_(notices) {}

  /// A press puts down what is held, or takes up what is selected, or begins a new rectangle.
  void press(Point at, bool secondary);
  void dragTo(Point at);
  void release(Point at);
  /// Lets go of what is held or selected. What floats is put down where it is.
  void drop();
  void selectAll();
  /// Moves the box to where the game has put its cells.
  void follow(const SelectionState& placed);

  /// Each click puts down a copy, until it is dropped. They may be of another level.
  void hold(Clipping cells);
  /// Hands over what is held or selected, once it has been read; or tells why it cannot.
  void read(const std::function<void(Clipping)>& use);
  void turn(Turn turn);
  void erase();

  bool any() const { return area_ || held_; }
  /// It reaches past the edge of the world only while it floats.
  const std::optional<Rect>& area() const { return area_; }
  /// The cells that go with the cursor, if any.
  const Grid* held() const;
  /// Where they would go, with the cursor at `at`.
  Rect placeOfHeld(Point at) const;

 private:
  /// The area, if there is one that can be lifted. Otherwise it tells why not.
  std::optional<Rect> liftable();

  Game& game_;
  Notices& notices_;
  std::optional<Rect> area_;
  Clipping held_;
  /// Where the button went down, while it is.
  std::optional<Point> pressed_;
  bool dragging_ = false;
};

}  // namespace scree
