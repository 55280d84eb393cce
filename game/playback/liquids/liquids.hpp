// How the picture's liquids move: as shallow water between segments, and as drops through the air.
// They cross from column to column where the engine's drops did, and in the same amounts.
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
    /// Whether some is in the air or going down a drain; and whether it is, or else some went where
    /// it was due.
    bool falls = false;
    bool underWay = false;
    /// The largest difference in any one segment, and the sum of them all.
    float worstError = 0;
    float totalError = 0;
    /// How much slower than water is the slowest liquid that has far to go.
    float pace = 1;
  };
  struct Damping {
    float drag = 0;
    /// The share of its full speed at which the flow runs.
    float rate = 1;
    /// Whether a tap or a pour adds to it.
    bool fed = false;
    /// Whether it is to keep pools level rather than to surge, as under a stream.
    bool level = false;
    /// How many times faster a thick liquid is to run, up to the speed of water.
    float haste = 1;
  };
  /// How far from a cell liquid may be, and count as being there.
  enum class Reach : std::uint8_t { Within, Touching, Near, Anywhere };

  struct Taken {
    float volume = 0;
    Point from;
  };

  explicit Liquids(PictureState& picture) : picture_(picture) {}

  const LiquidState& state() const { return state_; }
  bool outOfGrid() const { return state_.outOfGrid(); }
  bool moving() const { return state_.moving; }
  /// The liquids that it may hold.
  std::vector<Cell> present() const;
  /// Turns the liquid cells of the grid into volumes, if it has any or `evenIfDry`. A world of too
  /// many segments keeps its cells, and they jump.
  void takeFromGrid(bool evenIfDry = false);
  /// Unless `state` is empty, the grid must hold no liquid.
  void replace(LiquidState state = {});
  /// Takes new targets, when the engine has played on. `anew` if that begins a settling.
  void expect(bool anew);
  /// Fits the segments to the solids of the picture. Returns whether those had changed.
  bool followSolids();
  /// Adds what the engine has sent from a column to the next.
  void addCrossings(int column, std::span<const Crossing> crossings);
  /// Lets every gap pass what it will, for a flow that was too large to follow.
  void followNoFlux() { unmetered_ = true; }

  /// Drops the flux where a gesture has reached.
  void release();
  /// Gives those segments, and the air over them, the liquid cells that `cells` has there.
  void takeOn(const Grid& cells);

  void add(Point source, Cell liquid, float volume);
  /// Takes out of `spans` all liquid but what is `spared`.
  void wipe(std::span<const Span> spans, Cell spared);
  /// Tops up each cell of `span`, in one row, with `liquid`.
  void fill(Span span, Cell liquid);
  /// Takes up to `wanted` from a cell, and returns how much that was. It takes none if `wanted` is
  /// 0, and returns whether there is any. Liquid that falls past the cell counts.
  float take(Point cell, Cell liquid, float wanted, Reach reach = Reach::Touching);
  /// The same, from the body of liquids that the cell is in or beside. Liquid comes through that as
  /// a film, and so from further away the more seconds the cell has `waited`.
  Taken takeFromItsPool(Point cell, Cell liquid, float wanted, float waited);
  /// Takes a cell's worth from the segment of `cell`, whatever its level; or else from near it.
  void draw(Point cell, Cell liquid);
  /// Says whether `liquid` has yet to harden where it lies in `cell`, as a lake does when it
  /// freezes. Until then it is wanted there, though the result has none.
  void expectToHarden(Point cell, Cell liquid, bool expected);
  void expectNoneToHarden();
  /// Whether the segment of `cell` lacks some of the liquid that is to harden in it.
  bool isStillFilling(Point cell) const;
  /// It has hardened, so it pushes no liquid aside, and none is missing above it.
  void noteHardened(Point cell, Cell liquid);
  /// Adds a cell's worth to the segment that each drop has been displaced to.
  void deliver(std::span<const TumbleRecord::Displaced> drops);
  /// The height of the liquid in the segment of `cell`; 0 if there is none.
  float surfaceAt(Point cell) const;
  /// Takes a cell's worth from beside `cell`, and `within` that many rows of it.
  void takeBeside(Point cell, Cell liquid, int within = 1);
  /// Calls `use(Point top, Cell liquid, float spare)` for each tower: liquid that stands far above
  /// its target, with a steep face. That returns how much to take away.
  void trimTowers(const std::function<float(Point, Cell, float)>& use);
  /// Brings a cell's worth up from under the grains that `cell` is on, as their sinking would.
  void pressUpTo(Point cell, Cell liquid);
  /// How far the nearest of a liquid is that is not where the engine has it.
  float distanceTo(Point cell, Cell liquid);
  bool touches(Point cell, Cell liquid, int within = 1) const;
  bool touchesAny(Point cell, std::span<const Cell> liquids) const {
    return std::ranges::any_of(liquids, [&](Cell liquid) { return touches(cell, liquid); });
  }
  /// The liquid that covers the middle of a cell, or the empty cell.
  Cell covering(Point cell) const;
  bool covers(Point cell) const { return covering(cell) != Cell::Empty; }
  /// Whether any liquid stands in the cell, however little.
  bool wets(Point cell) const {
    const LiquidSegment* const segment = segmentAt(cell.column.value, centreOf(cell).y);
    return segment != nullptr && segment->surface() > centreOf(cell).y - 0.49F;
  }
  /// The highest cell of `liquid` in the segment of `cell`, if it has any.
  std::optional<Point> topOf(Point cell, Cell liquid) const;
  /// Whether liquid has yet to pass through a cell, on its way out of the place where it is.
  bool isDueAt(Point cell) const;
  /// Whether liquid stands as a cliff at a crossing from `column` to the next, for want of it.
  bool pressesOn(int column, const Crossing& crossing) const;
  /// Calls `use(const LiquidSegment&, Point)` with a random cell of `liquid` in each segment: its
  /// foot, its top, or any between.
  template <class Use>
  void sample(Cell liquid, Use use);

  /// Liquids at rest stay so, unless solids have `disturbed` them.
  Activity tick(float seconds, bool disturbed, Damping damping);
  /// Takes a `share` off the waves of each pool, as far as they are higher than `slack`. No liquid
  /// leaves its pool. Returns the volume.
  double calm(float share, float slack = 0);
  /// Drops the engine's flux, for ways downhill from where there is too much to where it is wanted.
  void reroute();
  /// Moves a `share` of each difference from the targets, wherever it is. Returns the volume that
  /// has left or entered a pool.
  double ease(float share);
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

  std::size_t numberOf(Cell liquid) const { return placeOf(liquid, picture_.materials); }
  /// As numberOf(), for a liquid that is coming into the picture.
  std::uint8_t admit(Cell liquid) {
    state_.inUse.add(numberOf(liquid));
    return static_cast<std::uint8_t>(numberOf(liquid));
  }
  const Material& rowOf(std::size_t liquid) const {
    return picture_.materials[state_.kinds[liquid]];
  }
  template <class Use>
  void forEachSegment(Use use) {
    for (LiquidColumn& column : state_.columns) {
      for (LiquidSegment& segment : column.segments) use(segment);
    }
  }

  /// Calls `use(Gap&, LiquidSegment&)` for each segment that is beside this one.
  template <class Use>
  void forEachNeighbour(const LiquidSegment& segment, Use use) {
    const auto own = &segment - columnAt(segment.column).segments.data();
    for (Gap& gap : columnAt(segment.column - 1).gaps) {
      if (!gap.upright && gap.to == own) use(gap, columnAt(segment.column - 1).segments[gap.from]);
    }
    for (Gap& gap : columnAt(segment.column).gaps) {
      if (!gap.upright && gap.from == own) use(gap, columnAt(segment.column + 1).segments[gap.to]);
    }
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
  std::vector<LiquidSegment> findSegments(int column) const;
  void ridePieces();
  void carryOver(const std::vector<LiquidSegment>& before, int column);
  LiquidSegment* segmentOver(int column, int height);
  void squeezeOut(int column, int height, std::size_t liquid, float volume);
  void findGaps(int column);
  void takeSegment(LiquidSegment& segment, const Grid& cells);

  // flux.cpp
  void foldCrossings(LiquidColumn& column);
  void placeCrossings(int column);
  bool meetsDues();
  void readResult();
  void countTargets(int column);
  void levelTargets();
  void levelTopRows(const Grid& cells, const std::function<bool(const LiquidSegment&)>& taken);

  // calming.cpp
  double calmPools(float share, float slack, bool (*chosen)(const PoolMember&));
  void calmWhatHardens();
  void freeTrapped();
  bool isWantedIn(const LiquidSegment& segment);
  void emptyPockets();

  // draining.cpp
  float drain(float seconds);
  float ebb(std::span<const PoolMember> pool, std::size_t liquid, float share);

  // drops.cpp
  void joinSlugsToTanks();
  bool fall(Drop& drop, float seconds);
  void landBroadly(LiquidSegment& middle, const Drop& drop);
  void land(LiquidSegment& segment, const Drop& drop, float volume);
  float takeFromTheAir(Point cell, std::size_t liquid, float wanted);

  // taking.cpp
  bool isATower(const LiquidSegment& segment);
  void noteShortCut(Column from, Point to, std::size_t liquid, float volume);
  float takeFromColumn(Point cell, std::size_t liquid, float wanted, Reach reach);

  // liquids.cpp
  void wipeRow(const Rect& row, Cell spared);
  void measure(float seconds, Activity& activity);

  PictureState& picture_;
  LiquidState state_;
  /// Null until it is first needed.
  std::unique_ptr<GridBits> bits_;
  /// By liquid: the cells that are expected to harden. Empty until there is one.
  std::vector<ColumnBits> hardening_;
  bool tooManySegments_ = false;
  bool unmetered_ = false;
  /// The targets have changed since they were made level.
  bool targetsStale_ = false;
  /// How many of the drops are in order of their columns, for takeFromTheAir().
  std::size_t sortedDrops_ = 0;
  float lastTick_ = 0;
};

template <class Use>
void Liquids::sample(Cell liquid, Use use) {
  const std::size_t number = numberOf(liquid);
  forEachSegment([&](const LiquidSegment& segment) {
    if (segment.volume[number] < 0.5F) return;
    const int low = std::min(static_cast<int>(segment.floorOf(number)) + 1, segment.high);
    const int high = std::max(low, static_cast<int>(std::lround(segment.topOf(number))));
    const int choice = picture_.randomBelow(4);
    use(segment,
        pointAt(segment.column, choice == 0   ? low
                                : choice == 1 ? high
                                              : low + picture_.randomBelow(high - low + 1)));
  });
}

}  // namespace scree
