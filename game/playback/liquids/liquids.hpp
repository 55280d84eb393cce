// How the picture's liquids move: as shallow water between reaches, and as drops through the air.
// They run by their own laws, and are then eased into the places that the engine gave them.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "game/playback/liquids/liquid_state.hpp"
#include "game/playback/motion/picture_state.hpp"
#include "game/playback/stage/column_bits.hpp"

namespace scree {

class Liquids {
 public:
  /// `engine` must outlive it.
  Liquids(PictureState& picture, const Grid& engine) : picture_(picture), engine_(engine) {}

  const LiquidState& state() const { return state_; }
  bool outOfGrid() const { return state_.outOfGrid(); }
  bool moving() const { return state_.moving; }
  /// From the start of this settling, 0, to 1.
  float progress() const { return state_.progress; }

  /// Takes the liquids out of the grid, if it has any or `evenIfDry`. A world of too many reaches
  /// keeps them there, and they jump.
  void takeFromGrid(bool evenIfDry = false);
  /// The grid must have no liquid, if `waters` are lifted.
  void replace(LiquidState state = {});
  /// For when the engine has played on, or the picture runs free.
  void expect(bool anew);

  void add(Point source, Cell liquid, float volume);
  /// Takes out of `spans` all liquid but what is `spared`.
  void wipe(std::span<const Span> spans, Cell spared);
  /// Tops up each cell of `span`, in one row, with `liquid`.
  void fill(Span span, Cell liquid);
  /// Takes up to one cell's worth from within `reach` of `cell`.
  bool take(Point cell, Cell liquid, int within = 1);
  bool touches(Point cell, Cell liquid, int within = 1) const;
  /// Whether any reach has some. Drops in flight do not count.
  bool holds(Cell liquid) const;
  /// How much more of it there is than the engine has.
  float surplusOf(Cell liquid) const;
  bool covers(Point cell) const;
  /// The top of the liquid that touches(), or else the cell's own height.
  Height surfaceAt(Point cell, Cell liquid, int within) const;
  /// Calls `use(Point)` with a cell of each stretch of `liquid`: its foot, its top, or any between.
  template <class Use>
  void sample(Cell liquid, Use use);

  /// While `patient`, the solids have yet to decide where liquid goes.
  void tick(float seconds, bool patient);
  /// Whether they have run for long enough to have met all that they will.
  bool spent() const;

 private:
  /// What is known of the two grids. It is not part of the state.
  struct GridBits {
    ColumnBits solids;
    ColumnBits holes;
    TileWatch picture;
    PerLiquid<ColumnBits> targets;
    TileWatch engine;
  };

  // tide_reaches.cpp
  LiquidColumn& columnAt(int column) { return state_.columns[static_cast<std::size_t>(column)]; }
  const LiquidSegment* segmentAt(int column, float height) const;
  LiquidSegment* segmentAt(int column, float height) {
    return const_cast<LiquidSegment*>(std::as_const(*this).segmentAt(column, height));
  }
  const LiquidSegment* wetNear(Point cell, std::size_t liquid, int within) const;
  std::vector<int> readPicture();
  void findHoles(const Rect& tile, std::vector<int>& changed);
  void readResult();
  void setTargets(int column);
  std::vector<LiquidSegment> findSegments(int column) const;
  void carryOver(const std::vector<LiquidSegment>& before, int column);
  void findGaps(int column);
  void followSolids();
  void takeColumn(int column);

  // tide_drops.cpp
  bool fly(Drop& drop, float seconds);
  bool sink(Drop& drop, float seconds);
  void landBroadly(LiquidSegment& middle, const Drop& drop);
  void land(LiquidSegment& segment, const Drop& drop, float volume);

  // tide.cpp
  void wipeRow(const Rect& row, Cell spared);
  void drain(float seconds);
  void ease(std::size_t liquid, float seconds);
  void judge(float seconds, bool patient, bool stirred);

  PictureState& picture_;
  const Grid& engine_;
  LiquidState state_;
  /// Null until it is first needed.
  std::unique_ptr<GridBits> bits_;
  bool fed_ = false;
  bool tooManySegments_ = false;
};

template <class Use>
void Liquids::sample(Cell liquid, Use use) {
  const std::size_t number = numberOf(liquid);
  for (std::size_t column = 1; column < state_.columns.size(); ++column) {
    for (const LiquidSegment& segment : state_.columns[column].segments) {
      if (segment.volume[number] < 0.5F) continue;
      const int low = std::min(static_cast<int>(segment.floorOf(number)) + 1, segment.high);
      const int high = std::max(low, static_cast<int>(std::lround(segment.floorOf(number + 1))));
      const int choice = picture_.randomBelow(4);
      use(pointAt(static_cast<int>(column), choice == 0 ? low
                                            : choice == 1
                                                ? high
                                                : low + picture_.randomBelow(high - low + 1)));
    }
  }
}

}  // namespace scree
