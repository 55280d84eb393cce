// How the picture's liquids move: as shallow water between segments, and as drops through the air.
// Each segment's target is the volume that the engine has there.
#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <utility>

#include "game/playback/liquids/liquid_state.hpp"
#include "game/playback/motion/picture_state.hpp"
#include "game/playback/stage/column_bits.hpp"

namespace scree {

class Liquids {
 public:
  /// What one tick did, and how far it left the liquids from their targets.
  struct Activity {
    bool flowed = false;
    bool inTheAir = false;
    bool reachedDryGround = false;
    /// The largest difference in any one segment.
    float worstError = 0;
    /// How much slower than water is the slowest liquid that has far to go.
    float pace = 1;
  };
  struct Damping {
    float drag = 0;
    /// The share of its full speed at which the flow runs.
    float rate = 1;
  };

  explicit Liquids(PictureState& picture) : picture_(picture) {}

  const LiquidState& state() const { return state_; }
  bool outOfGrid() const { return state_.outOfGrid(); }
  bool moving() const { return state_.moving; }
  /// Turns the liquid cells of the grid into volumes, if it has any or `evenIfDry`. A world of too
  /// many segments keeps its cells, and they jump.
  void takeFromGrid(bool evenIfDry = false);
  /// Unless `state` is empty, the grid must hold no liquid.
  void replace(LiquidState state = {});
  /// Takes new targets, when the engine has played on. `anew` if that begins a settling.
  void expect(bool anew);

  void add(Point source, Cell liquid, float volume);
  /// Takes out of `spans` all liquid but what is `spared`.
  void wipe(std::span<const Span> spans, Cell spared);
  /// Tops up each cell of `span`, in one row, with `liquid`.
  void fill(Span span, Cell liquid);
  /// Takes up to one cell's worth from beside `cell`, and `within` that many rows of it.
  bool take(Point cell, Cell liquid, int within = 1);
  bool touches(Point cell, Cell liquid, int within = 1) const;
  bool touchesAny(Point cell, std::span<const Cell> liquids) const {
    return std::ranges::any_of(liquids, [&](Cell liquid) { return touches(cell, liquid); });
  }
  /// Whether any segment has some. Drops in flight do not count.
  bool holds(Cell liquid) const;
  /// How much more of it there is than the engine has.
  float surplusOf(Cell liquid) const;
  /// The liquid that covers the middle of a cell, or the empty cell.
  Cell covering(Point cell) const;
  bool covers(Point cell) const { return covering(cell) != Cell::Empty; }
  /// The top of the liquid that touches(), or else the cell's own height.
  Height surfaceAt(Point cell, Cell liquid, int within) const;
  /// Calls `use(Point)` with a random cell of `liquid` in each segment: its foot, its top, or any
  /// between.
  template <class Use>
  void sample(Cell liquid, Use use);

  /// Liquids at rest stay so, unless solids have `disturbed` them.
  Activity tick(float seconds, bool disturbed, Damping damping);
  /// Moves a `share` of each difference from the targets, and returns the volume moved. Dry ground
  /// gets none, and the total stays as it is, until the `lastResort`.
  double ease(float share, bool lastResort);
  /// Leaves them where they are, until something disturbs them.
  void stop() { state_.moving = false; }
  /// How many whole cells of liquid are not where the engine has them.
  Count misplaced() const;

 private:
  /// A cache of what the two grids hold.
  struct GridBits {
    ColumnBits solids;
    ColumnBits holes;
    TileWatch picture;
    std::vector<ColumnBits> targets;
    TileWatch result;
  };

  std::size_t numberOf(Cell liquid) const {
    return picture_.materials.liquids().size() -
           static_cast<std::size_t>(picture_.materials.rankOf(liquid));
  }
  const Material& rowOf(std::size_t liquid) const {
    return picture_.materials[state_.kinds[liquid]];
  }

  // segments.cpp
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
  /// Adds a drop at rest, in the middle of a column.
  void release(int column, float height, float volume, std::size_t liquid, bool slug);

  // drops.cpp
  bool fly(Drop& drop, float seconds);
  bool sink(Drop& drop, float seconds);
  void landBroadly(LiquidSegment& middle, const Drop& drop);
  void land(LiquidSegment& segment, const Drop& drop, float volume);

  // liquids.cpp
  void wipeRow(const Rect& row, Cell spared);
  void drain(float seconds);
  void measure(float seconds, Activity& activity);

  PictureState& picture_;
  LiquidState state_;
  /// Null until it is first needed.
  std::unique_ptr<GridBits> bits_;
  bool tooManySegments_ = false;
};

template <class Use>
void Liquids::sample(Cell liquid, Use use) {
  const std::size_t number = numberOf(liquid);
  for (std::size_t column = 1; column < state_.columns.size(); ++column) {
    for (const LiquidSegment& segment : state_.columns[column].segments) {
      if (segment.volume[number] < 0.5F) continue;
      const int low = std::min(static_cast<int>(segment.floorOf(number)) + 1, segment.high);
      const int high = std::max(low, static_cast<int>(std::lround(segment.topOf(number))));
      const int choice = picture_.randomBelow(4);
      use(pointAt(static_cast<int>(column), choice == 0 ? low
                                            : choice == 1
                                                ? high
                                                : low + picture_.randomBelow(high - low + 1)));
    }
  }
}

}  // namespace scree
