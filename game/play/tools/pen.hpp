// The tool of a puzzle with ink: it draws strokes, moves them and rubs them out. What is being
// dragged stays within the budget, and becomes the puzzle's drawing when it is let go.
#pragma once

#include "game/play/frames/game.hpp"

namespace scree {

/// The first three are in the order of `pens`.
enum class Nib : std::uint8_t { Wall, Glass, Dig, Mover, Rubber };
inline constexpr int nibs = 5;

class Pen {
 public:
  Pen(Game& game, Notices& notices) : game_(game), notices_(notices) {}

  /// If not, a stroke is one straight line.
  bool freehand = false;

  Nib nib() const { return nib_; }
  bool offers(Nib nib) const;
  void choose(Nib nib);
  void nextNib(int steps);
  /// Takes up the first pen of a puzzle that has just been opened.
  void reset();

  /// With `rubs` it rubs out, whatever the nib. With `otherForm` it draws as if `freehand` were
  /// turned over.
  void press(Point cell, bool rubs, bool otherForm);
  void dragTo(Point cell);
  void release();
  /// Drops what is being dragged.
  void letGo() { drag_.reset(); }

  /// The drawing, with what is being dragged.
  Paint drawing() const;
  /// The stroke that is being moved, or that a press at `cell` would move or rub out.
  std::optional<std::size_t> strokeAt(Point cell) const;
  /// Where a stroke that is begun at `cell` would begin, unless that is too far from any region.
  std::optional<Point> startFor(Point cell) const;

 private:
  struct Drag {
    Nib nib;
    bool freehand = false;
    Paint before;
    Paint now;
    /// The places of the hand that have been taken. The first is where it was pressed.
    std::vector<Point> path;
    /// What is being moved: a whole stroke, or one corner of it.
    std::size_t stroke = 0;
    std::optional<std::size_t> corner{};
  };

  const AttemptState& attempt() const { return *game_.state().attempt; }
  /// In cells: how far off a finger or the mouse may be.
  double slack() const;
  bool allows(const Paint& drawing) const;
  Point withinRegions(Point cell) const;
  Paint drawingWith(const Drag& drag, Point hand) const;
  void approach(Drag& drag, Point from, Point to) const;

  Game& game_;
  Notices& notices_;
  Nib nib_ = Nib::Wall;
  std::optional<Drag> drag_;
  /// What was last let go, for as long as the worker has yet to report it.
  std::weak_ptr<const Paint> sent_;
};

}  // namespace scree
