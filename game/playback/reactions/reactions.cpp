#include "game/playback/reactions/reactions.hpp"

#include "engine/rules/parts.hpp"

namespace scree {
namespace {

using rules::detail::cellsBeside;

/// The empty cell, if the reaction is with a solid.
Cell secondLiquidOf(const Reaction& row) {
  const Cell* const second = std::get_if<Cell>(&row.second);
  return second != nullptr && isLiquid(*second) ? *second : Cell::Empty;
}

}  // namespace

FreeReactions::FreeReactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids,
                             Fires& fires)
    : picture_(picture),
      table_(picture.materials),
      sand_(sand),
      bodies_(bodies),
      liquids_(liquids),
      fires_(fires) {
  for (const Reaction& row : table_.reactions()) {
    if (secondLiquidOf(row) == Cell::Empty && std::ranges::count(eaters_, row.first) == 0)
      eaters_.push_back(row.first);
  }
}

/// Draws whether one cell reacts in this tick.
bool FreeReactions::isDue(float seconds) {
  return static_cast<float>(picture_.randomBelow(1000)) <
         seconds * picture_.gravity.reactionsASecond() * 1000;
}

bool FreeReactions::eats(Cell liquid, Cell solid) const {
  return isSolid(solid) && table_.reactionOf(liquid, solid) != nullptr;
}

template <class Use>
void FreeReactions::sample(Cell liquid, Use use) {
  liquids_.sample(liquid, [&](const LiquidSegment& segment, Point cell) {
    if (segment.free) use(cell);
  });
}

void FreeReactions::set(Index at, CellContents contents) {
  picture_.grid.put(at, contents);
  changed_.push_back({at, at + 1});
}

/// Uses up the two liquids of `row`. A grain that they make is left on top of any grains there.
void FreeReactions::harden(const Reaction& row, Point cell) {
  const CellContents made =
      madeAt(cell, row.firstBecomes != Product{} ? row.firstBecomes : row.secondBecomes);
  liquids_.takeBeside(cell, row.first);
  liquids_.takeBeside(cell, secondLiquidOf(row));
  if (picture_.randomBelow(3) == 0)
    picture_.happenings.cue(Cue::Kind::Steam, centreOf(cell), 1, row.first);
  Index at = picture_.grid.indexOf(cell);
  while (isGrain(made.material) && picture_.holdsGrain(at)) at += picture_.grid.pitch();
  if (picture_.open(at)) leave(picture_.grid.pointOf(at), made);
}

void FreeReactions::leave(Point cell, CellContents made) {
  if (isLiquid(made.material)) liquids_.add(cell, made.material, 1);
  if (isSolid(made.material)) set(picture_.grid.indexOf(cell), made);
}

CellContents FreeReactions::madeAt(Point cell, const Product& product) {
  const Cell material =
      rules::detail::isSupported(picture_.grid, cell) ? product.supported : product.loose;
  return {material,
          isSolid(material) ? static_cast<Tint>(picture_.randomBelow(tintGrains)) : Tint{}};
}

void FreeReactions::eatByContact(Cell liquid, float seconds) {
  const Grid& grid = picture_.grid;
  sample(liquid, [&](Point cell) {
    for (const Point side : cellsBeside(cell)) {
      const Index at = grid.indexOf(side);
      if (!eats(liquid, grid[at]) || !picture_.freeAt(side) || !isDue(seconds)) continue;
      const Reaction& row = *table_.reactionOf(liquid, grid[at]);
      set(at, {});
      return consume(row, cell, side);
    }
  });
}

/// For a solid at `partner` that has just been taken away.
void FreeReactions::consume(const Reaction& row, Point drop, Point partner) {
  liquids_.takeBeside(partner, row.first, 2);
  if (picture_.randomBelow(4) == 0)
    picture_.happenings.cue(Cue::Kind::Fizz, centreOf(partner), 1, row.first);
  made_.emplace_back(partner, madeAt(partner, row.secondBecomes));
  made_.emplace_back(drop, madeAt(drop, row.firstBecomes));
}

void FreeReactions::mixAndLight(float seconds) {
  for (const Reaction& row : table_.reactions()) {
    const Cell second = secondLiquidOf(row);
    if (second == Cell::Empty) continue;
    sample(row.first, [&](Point cell) {
      if (liquids_.touches(cell, second) && isDue(seconds)) harden(row, cell);
    });
  }
  std::vector<Index> lit;
  for (const Cell liquid : fires_.lighters()) {
    sample(liquid, [&](Point cell) {
      for (const Point side : cellsBeside(cell)) {
        const Index at = picture_.grid.indexOf(side);
        if (!picture_.pinned(at) && picture_.freeAt(side) && fires_.canCatch(at)) lit.push_back(at);
      }
    });
  }
  if (!lit.empty()) fires_.light(lit);
}

void FreeReactions::takeFallingGrains() {
  std::vector<Cell> present;
  for (const Cell liquid : eaters_) {
    bool any = false;
    sample(liquid, [&](Point) { any = true; });
    if (any) present.push_back(liquid);
  }
  for (Height height(1); !present.empty() && height <= picture_.grid.top(); ++height) {
    picture_.effort.spend(std::ssize(picture_.row(height)));
    picture_.removeGrains(height, [&](const MovingGrain& grain) {
      const Point cell{Column(grain.column), height};
      const auto eater = std::ranges::find_if(present, [&](Cell liquid) {
        return eats(liquid, grain.contents.material) && liquids_.touches(cell, liquid);
      });
      if (eater == present.end() || !picture_.freeAt(cell)) return false;
      consume(*table_.reactionOf(*eater, grain.contents.material), cell, cell);
      const Index at = picture_.grid.indexOf(cell);
      changed_.push_back({at, at + 1});
      return true;
    });
  }
}

bool FreeReactions::tick(float seconds) {
  if (!picture_.underAGesture || !liquids_.outOfGrid()) return false;
  mixAndLight(seconds);
  takeFallingGrains();
  for (const Cell liquid : eaters_) eatByContact(liquid, seconds);
  for (const auto& [cell, made] : std::exchange(made_, {})) {
    if (picture_.open(picture_.grid.indexOf(cell))) leave(cell, made);
  }
  if (changed_.empty()) return false;
  detail::mergeSpans(changed_, picture_.effort);
  bodies_.cut(changed_);
  for (const Span span : changed_) sand_.loosenAround(span);
  bodies_.findLooseAround(changed_);
  changed_.clear();
  return true;
}

}  // namespace scree
