// How the picture's liquids move: as shallow water between reaches, and as drops through the air.
// They run by their own laws, and are then eased into the places that the engine gave them.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "game/playback/liquids/waters.hpp"
#include "game/playback/motion/column_bits.hpp"
#include "game/playback/motion/field.hpp"

namespace scree {

class Tide {
 public:
  /// `engine` must outlive it.
  Tide(Field& field, const Grid& engine) : field_(field), engine_(engine) {}

  const Waters& waters() const { return waters_; }
  bool lifted() const { return waters_.lifted(); }
  bool moving() const { return waters_.moving; }
  /// From the start of this settling, 0, to 1.
  float progress() const { return waters_.progress; }

  /// Takes the liquids out of the grid, if it has any or `evenIfDry`. A world of too many reaches
  /// keeps them there, and they jump.
  void lift(bool evenIfDry = false);
  /// The grid must have no liquid, if `waters` are lifted.
  void replace(Waters waters = {});
  /// For when the engine has played on, or the picture runs free.
  void expect(bool anew);

  void add(Point source, Cell liquid, float volume);
  /// Takes out of `spans` all liquid but what is `spared`.
  void wipe(std::span<const Span> spans, Cell spared);
  /// Tops up each cell of `span`, in one row, with `liquid`.
  void fill(Span span, Cell liquid);
  /// Takes up to one cell's worth from within `reach` of `cell`.
  bool take(Point cell, Cell liquid, int reach = 1);
  bool touches(Point cell, Cell liquid, int reach = 1) const;
  /// Whether any reach has some. Drops in flight do not count.
  bool holds(Cell liquid) const;
  /// How much more of it there is than the engine has.
  float surplusOf(Cell liquid) const;
  bool covers(Point cell) const;
  /// The top of the liquid that touches(), or else the cell's own height.
  Height surfaceAt(Point cell, Cell liquid, int reach) const;
  /// Calls `use(Point)` with a cell of each stretch of `liquid`: its foot, its top, or any between.
  template <class Use>
  void sample(Cell liquid, Use use);

  /// While `patient`, the solids have yet to decide where liquid goes.
  void tick(float seconds, bool patient);
  /// Whether they have run for long enough to have met all that they will.
  bool spent() const;

 private:
  /// What is known of the two grids. It is not part of the state.
  struct Survey {
    ColumnBits solids;
    ColumnBits holes;
    TileWatch picture;
    PerLiquid<ColumnBits> goals;
    TileWatch engine;
  };

  // tide_reaches.cpp
  WaterColumn& columnAt(int column) { return waters_.columns[static_cast<std::size_t>(column)]; }
  const Reach* reachAt(int column, float height) const;
  Reach* reachAt(int column, float height) {
    return const_cast<Reach*>(std::as_const(*this).reachAt(column, height));
  }
  const Reach* wetNear(Point cell, std::size_t liquid, int reach) const;
  std::vector<int> surveyPicture();
  void findHoles(const Rect& tile, std::vector<int>& changed);
  void surveyEngine();
  void setGoals(int column);
  std::vector<Reach> findReaches(int column) const;
  void carryOver(const std::vector<Reach>& before, int column);
  void findGaps(int column);
  void followSolids();
  void liftColumn(int column);

  // tide_drops.cpp
  bool fly(Drop& drop, float seconds);
  bool sink(Drop& drop, float seconds);
  void landBroadly(Reach& middle, const Drop& drop);
  void land(Reach& reach, const Drop& drop, float volume);

  // tide.cpp
  void wipeRow(const Rect& row, Cell spared);
  void drain(float seconds);
  void ease(std::size_t liquid, float seconds);
  void judge(float seconds, bool patient, bool stirred);

  Field& field_;
  const Grid& engine_;
  Waters waters_;
  /// Null until it is first needed.
  std::unique_ptr<Survey> survey_;
  bool fed_ = false;
  bool tooManyReaches_ = false;
};

template <class Use>
void Tide::sample(Cell liquid, Use use) {
  const std::size_t number = numberOf(liquid);
  for (std::size_t column = 1; column < waters_.columns.size(); ++column) {
    for (const Reach& reach : waters_.columns[column].reaches) {
      if (reach.volume[number] < 0.5F) continue;
      const int low = std::min(static_cast<int>(reach.floorOf(number)) + 1, reach.high);
      const int high = std::max(low, static_cast<int>(std::lround(reach.floorOf(number + 1))));
      const int choice = field_.draw(4);
      use(pointAt(static_cast<int>(column), choice == 0   ? low
                                            : choice == 1 ? high
                                                          : low + field_.draw(high - low + 1)));
    }
  }
}

}  // namespace scree
