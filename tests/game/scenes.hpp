// Random scenes such as a player builds: cups, ledges, blocks and heaps, with taps over them and
// tanks that are opened.
#pragma once

#include "tests/support/worlds.hpp"

namespace scree {

class SceneBuilder {
 public:
  explicit SceneBuilder(Random& random)
      : random_(random), size_{random.between(60, 140), random.between(40, 80)} {
    level_.grid = Grid(size_);
  }

  /// With `liquids` and `grains` to pour and to fill things with.
  Level build(const std::vector<Cell>& liquids, const std::vector<Cell>& grains,
              const std::vector<Cell>& pieces = {Cell::Mineral, Cell::Wood},
              const MaterialTable& materials = builtInMaterials()) {
    using enum Cell;
    level_.grid.setMaterials(materials);
    for (int things = random_.between(3, 9); things > 0; --things) {
      const Rect box = anyBox();
      const Cell solid = anyOf({Wall, Wall, Wall, Glass, pieces.front(), pieces.back()});
      const int kind = random_.between(0, 9);
      if (kind < 4) addCup(box, solid, random_.chance(1, 2) ? anyOf(liquids) : Empty);
      if (kind == 4 || kind == 5) addLedge(box, solid);
      if (kind == 6) addRamp(box, solid);
      if (kind == 7) level_.grid.fill(box, anyOf(pieces));
      if (kind == 8) level_.grid.fill(box, anyOf(grains));
      if (kind == 9) addLedge(box, random_.chance(1, 3) ? Drain : solid);
    }
    if (random_.chance(1, 2)) level_.grid = skip(level_.grid, {});
    for (int moves = random_.between(1, 3); moves > 0; --moves) {
      const int kind = random_.between(0, 5);
      if (kind < 3) level_.moves.push_back(anyTaps(liquids, grains));
      if (kind == 3)
        level_.moves.emplace_back(Paint{{Shape{anyOf(liquids), anyBox(), Dye::None, true}}});
      if (kind == 4)
        level_.moves.emplace_back(Paint{{{Empty, Stroke{3, {anyBox().low, anyBox().low}}}}});
      if (kind == 5)
        level_.moves.emplace_back(Stick{Side::Left, anyBox().low.height, Stick::Torch{}});
    }
    return level_;
  }

 private:
  Cell anyOf(const std::vector<Cell>& cells) {
    return cells[static_cast<std::size_t>(random_.between(0, static_cast<int>(cells.size()) - 1))];
  }
  Rect anyBox() {
    const Point low =
        pointAt(random_.between(1, size_.width - 8), random_.between(1, size_.height * 2 / 3));
    return Rect{low, low.moved(random_.between(6, 30), random_.between(4, 12))}.clipped(
        size_.bounds());
  }
  void addLedge(const Rect& box, Cell solid) {
    level_.grid.fill(Rect{box.low, {box.high.column, box.low.height + random_.between(0, 1)}},
                     solid);
  }
  void addCup(const Rect& box, Cell solid, Cell liquid) {
    level_.grid.fill(box, solid);
    const Rect inside{box.low.moved(1, 1), box.high.moved(-1, 0)};
    level_.grid.fill(inside, Cell::Empty);
    level_.grid.fill(Rect{inside.low, inside.high.moved(0, -random_.between(0, 2))}, liquid);
  }
  void addRamp(const Rect& box, Cell solid) {
    const bool rises = random_.chance(1, 2);
    for (int across = 0; across < box.width(); ++across) {
      const int up = (rises ? across : box.width() - 1 - across) * (box.height() - 2) / box.width();
      level_.grid.fill(Rect{box.low.moved(across, up), box.low.moved(across, up + 1)}, solid);
    }
  }
  Move anyTaps(const std::vector<Cell>& liquids, const std::vector<Cell>& grains) {
    Taps taps(static_cast<std::size_t>(random_.between(1, 3)));
    for (Tap& tap : taps) {
      tap.first = tap.start = Column(random_.between(1, size_.width - 3));
      tap.last = tap.first + random_.between(0, 1) * 2;
      tap.height = Height(size_.height - 1);
      tap.rate = random_.between(1, 6);
      tap.material = anyOf(random_.chance(1, 4) ? grains : liquids);
    }
    return TapRun::of(std::move(taps), random_.between(20, 120));
  }

  Random& random_;
  Size size_;
  Level level_;
};

/// Of water and oil, which do not react.
inline Level calmScene(Random& random) {
  return SceneBuilder(random).build({Cell::Water, Cell::Water, Cell::Oil}, {Cell::Rock});
}

/// Of a few rows of `materials`, most of which react with one of the others.
inline Level sceneOfRowsIn(const MaterialTable& materials, Random& random) {
  std::vector<Cell> liquids{Cell::Water};
  std::vector<Cell> grains{Cell::Rock};
  std::vector<Cell> pieces{Cell::Mineral};
  const auto add = [&](Cell cell) {
    if (cell != Cell::Empty && !isFixed(cell))
      (isLiquid(cell) ? liquids : isGrain(cell) ? grains : pieces).push_back(cell);
  };
  const auto last = static_cast<int>(materials.reactions().size()) - 1;
  const int own = static_cast<int>(materials.own().value_or(OwnMaterials{}).reactions.size());
  for (int reactions = random.between(1, 3); reactions > 0; --reactions) {
    const Reaction& reaction =
        materials
            .reactions()[static_cast<std::size_t>(random.between(0, own > 0 ? own - 1 : last))];
    add(reaction.first);
    if (const Cell* const second = std::get_if<Cell>(&reaction.second)) add(*second);
  }
  add(materials
          .rows()[static_cast<std::size_t>(
              random.between(0, static_cast<int>(materials.rows().size()) - 1))]
          .cell);
  return SceneBuilder(random).build(liquids, grains, pieces, materials);
}

inline Level sceneOfEveryMaterial(Random& random) {
  using enum Cell;
  return SceneBuilder(random).build({Water, Water, Oil, Acid, Lava}, {Rock, Rock, Powder});
}

}  // namespace scree
