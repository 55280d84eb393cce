// What a gesture has reached. Only that runs free, and only that goes into its catch.
//
// A *shaft* is a column's cells between two fixed ones. A cell is *busy* if motion that the engine
// has already worked out has yet to pass through it or change it. A gesture that touches a busy
// cell takes in that whole motion: all the busy shafts that adjoin each other.
#pragma once

#include "game/playback/steering/live_world.hpp"

namespace scree {

class Reach {
 public:
  /// It adds to `reached`. Each method returns whether that has grown.
  Reach(LiveWorld& world, Region& reached);

  /// Takes cells that are to be changed, with those beside them. If the change is to something
  /// `loose`, it takes all that may fall through too.
  bool take(std::span<const Span> spans, bool loose = false);
  /// Takes what a stick would change.
  bool take(const Stick& stick, const detail::Impact& impact);
  bool take(const Blast& blast);
  /// Takes the way of what is about to be poured from `source`, `spread` columns to each side.
  bool takeSource(Point source, int spread);
  bool takeEverything();
  /// Takes what the free things may get to in the next tick.
  bool spread();
  /// Must follow when the engine has played on.
  bool followEngine();
  /// Must follow any change to fixed cells in `spans`.
  void forgetShafts(std::span<const Span> spans);

  /// Whether anything that it has taken is in motion.
  bool stirred() const { return stirred_; }

 private:
  const std::vector<Stretch>& shaftsOf(Column column);
  std::optional<Stretch> shaftAt(Point cell);
  bool isWet(Column column, Stretch shaft) const;

  void markBusy(Column column, Stretch stretch);
  void markDownFrom(Point cell, bool toTheFixedFloor);
  void markSolids();
  void markLiquids();

  /// Takes the rest of each step that is partly taken. Returns whether anything has been added.
  bool complete();
  void takeShaft(Column column, Stretch shaft);
  void takeShaftAt(Point cell);
  void takeAround(Column column, Stretch band, int columns);

  LiveWorld& world_;
  PictureState& picture_;
  Region& reached_;
  Region busy_;
  /// The cells of each step that may be in several places at once, and is not taken.
  std::vector<std::vector<std::pair<Column, Stretch>>> steps_;
  /// By column; empty until asked for.
  std::vector<std::vector<Stretch>> shafts_;
  /// The first step of the script that has yet to be marked.
  std::uint32_t nextStep_ = 0;
  /// How many columns something that slides or flows can go in a tick.
  int stride_;
  bool grown_ = false;
  bool stirred_ = false;
};

}  // namespace scree
