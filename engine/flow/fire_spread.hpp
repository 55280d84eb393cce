// Fire by spans, and blasts by casting shadows. What burns and shatters does not depend on the
// order, since neither water nor anything fixed changes while a fire runs.
#pragma once

#include <vector>

#include "engine/world/motion.hpp"

namespace scree::detail {

class FireSpread {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// Every cell of `span` holds `fuel`, and must become what that leaves.
    virtual void burn(Span span, Cell fuel) = 0;
    /// A blast `throws` things unless it is a squib's.
    virtual void blasting(Point middle, int radius, bool throws) = 0;
    /// Some cells of `span` have turned to rock.
    virtual void shattered(Span span) = 0;
    virtual Tint newTint() = 0;
  };

  FireSpread(Grid& grid, const Stock& stock, Effort& effort, Listener& listener)
      : grid_(grid), stock_(stock), effort_(effort), listener_(listener) {}

  /// Lights what can catch in a span of one row, and lets the fire run its course.
  void light(Span span);
  void blast(Point middle, int radius);

  std::size_t bytes() const { return roomFor(lit_, spreading_, charge_, rubble_); }

 private:
  void run();
  Index firstFuel(Span span) const;
  void burnFrom(Index first);
  void raiseFlames(Span burnt);
  void raiseFlame(Span under, int rows);
  void lightLater(Span span);
  Span dryRunAround(Index at) const;
  Point middleOfCharge(Count cells);
  void setOff();
  void shatter(Point middle, int radius);
  void reach(Point cell);
  void reportRubble();

  Grid& grid_;
  const Stock& stock_;
  Effort& effort_;
  Listener& listener_;
  /// Spans in which anything that can catch will.
  std::vector<Span> lit_;
  std::vector<Span> spreading_;
  std::vector<Span> charge_;
  /// For each row, a span around all the shattered cells that the listener has yet to be told of.
  std::vector<Span> rubble_;
  std::vector<Height> rubbleRows_;
};

}  // namespace scree::detail
