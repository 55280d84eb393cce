#include "game/playback/reactions/reactions.hpp"

#include "engine/flow/liquid_view.hpp"
#include "engine/rules/parts.hpp"

namespace scree {

using rules::detail::cellsBeside;

void cueReaction(PictureState& picture, const Reaction& row, glm::vec2 place, int oneIn) {
  const MaterialTable& table = picture.materials;
  picture.happenings.noteReaction(static_cast<std::size_t>(&row - table.reactions().data()));
  if (picture.randomBelow(oneIn) != 0) return;
  const Cell* const second = std::get_if<Cell>(&row.second);
  const Cell made =
      isSolid(row.secondBecomes.loose) ? row.secondBecomes.loose : row.firstBecomes.loose;
  if (table[row.first].lights || (second != nullptr && table[*second].lights)) {
    picture.happenings.cue(Cue::Kind::Steam, place, 1, row.first);
  } else if (isSolid(made)) {
    picture.happenings.cue(Cue::Kind::Grow, place, 1, made);
  } else {
    picture.happenings.cue(Cue::Kind::Fizz, place, 1, row.first);
  }
}

FreeReactions::FreeReactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids,
                             Fires& fires)
    : picture_(picture),
      table_(picture.materials),
      sand_(sand),
      bodies_(bodies),
      liquids_(liquids),
      fires_(fires) {
  for (const Material& row : table_.rows()) {
    if (isSolid(row.cell) && table_.stock().leaders().has(row.cell)) solidLeaders_.add(row.cell);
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

/// Uses up the two liquids.
void FreeReactions::mix(Cell liquid, Cell other, Point cell) {
  const Reaction& row = *table_.reactionOf(liquid, other);
  liquids_.takeBeside(cell, liquid);
  liquids_.takeBeside(cell, other);
  cueReaction(picture_, row, centreOf(cell), 3);
  for (const Product& product : {row.firstBecomes, row.secondBecomes})
    made_.emplace_back(cell, madeAt(cell, product));
}

/// A solid whose cell is taken is left on top of any grains there, or else beside that cell.
void FreeReactions::leave(Point cell, CellContents made) {
  if (made.material == Cell::Empty) return;
  const Grid& grid = picture_.grid;
  Index at = grid.indexOf(cell);
  while (picture_.holdsGrain(at)) at += grid.pitch();
  for (const Index side : {0, grid.pitch(), -1, 1, -grid.pitch()}) {
    if (!picture_.open(at + side) || !picture_.freeAt(at + side)) continue;
    if (isLiquid(made.material)) return liquids_.add(grid.pointOf(at + side), made.material, 1);
    return set(at + side, made);
  }
}

CellContents FreeReactions::madeAt(Point cell, const Product& product) {
  const Cell material =
      rules::detail::isSupported(picture_.grid, cell) ? product.supported : product.loose;
  return {material,
          isSolid(material) ? static_cast<Tint>(picture_.randomBelow(tintGrains)) : Tint{},
          picture_.result.materials().dyesProducts() ? product.dye : Dye::None};
}

/// For a solid in the grid.
void FreeReactions::turn(Point solid, const Product& product) {
  const CellContents made = madeAt(solid, product);
  if (made.material == picture_.grid[solid]) return;
  set(picture_.grid.indexOf(solid), isSolid(made.material) ? made : CellContents{});
  if (isLiquid(made.material)) made_.emplace_back(solid, made);
}

void FreeReactions::eatByContact(Cell liquid, float seconds) {
  const Grid& grid = picture_.grid;
  sample(liquid, [&](Point cell) {
    for (const Point side : cellsBeside(cell)) {
      const Cell solid = grid[side];
      if (!eats(liquid, solid) || !picture_.freeAt(side) || !isDue(seconds)) continue;
      turn(side, table_.reactionOf(liquid, solid)->productsFor(liquid).second);
      return consume(liquid, solid, cell, side);
    }
  });
}

/// The liquid's part of a reaction with the solid that is, or was, at `partner`.
void FreeReactions::consume(Cell liquid, Cell solid, Point drop, Point partner) {
  const Reaction& row = *table_.reactionOf(liquid, solid);
  liquids_.takeBeside(partner, liquid, 2);
  cueReaction(picture_, row, centreOf(partner), 4);
  made_.emplace_back(drop, madeAt(drop, row.productsFor(liquid).first));
}

void FreeReactions::mixAndLight(float seconds) {
  const std::vector<Cell> present = liquids_.present();
  for (const Cell liquid : present) {
    for (const Cell other : present) {
      if (!table_.leads(liquid, other) || table_.reactionOf(liquid, other) == nullptr) continue;
      sample(liquid, [&](Point cell) {
        if (liquids_.touches(cell, other) && isDue(seconds)) mix(liquid, other, cell);
      });
    }
  }
  std::vector<Index> lit;
  for (const Cell liquid : fires_.lighters()) {
    sample(liquid, [&](Point cell) {
      for (const Point side : cellsBeside(cell)) {
        const Index at = picture_.grid.indexOf(side);
        if (!picture_.pinned(at) && picture_.freeAt(side) && fires_.canCatch(at) &&
            !eats(liquid, picture_.grid[at]))
          lit.push_back(at);
      }
    });
  }
  if (!lit.empty()) fires_.light(lit);
}

/// A grain that would leave a solid must land first, or that would hang in the liquid.
void FreeReactions::takeFallingGrains() {
  const std::vector<Cell> present = liquids_.present();
  const auto takes = [&](Cell liquid, Cell grain) {
    return eats(liquid, grain) &&
           std::ranges::none_of(table_.reactionOf(liquid, grain)->products(), isSolid);
  };
  for (Height height(1); !present.empty() && height <= picture_.grid.top(); ++height) {
    picture_.effort.spend(std::ssize(picture_.row(height)) / 4);
    picture_.removeGrains(height, [&](const MovingGrain& grain) {
      const Point cell{Column(grain.column), height};
      const Cell solid = grain.contents.material;
      const auto eater = std::ranges::find_if(present, [&](Cell liquid) {
        return takes(liquid, solid) && liquids_.touches(cell, liquid);
      });
      if (eater == present.end() || !picture_.freeAt(cell)) return false;
      consume(*eater, solid, cell, cell);
      made_.emplace_back(cell,
                         madeAt(cell, table_.reactionOf(*eater, solid)->productsFor(solid).first));
      const Index at = picture_.grid.indexOf(cell);
      changed_.push_back({at, at + 1});
      return true;
    });
  }
}

/// A large world is looked through a band of rows at a time.
void FreeReactions::reactSolids(float seconds) {
  constexpr int cellsInATick = 1 << 19;
  const Grid& grid = picture_.grid;
  std::vector<Point> leaders;
  for (int rows = std::min(grid.height(), cellsInATick / grid.width()); rows > 0; --rows) {
    Span row = grid.rowOf(grid.bounds(), nextRow_);
    nextRow_ = nextRow_ == grid.top() ? Height(1) : nextRow_ + 1;
    for (; (row.begin = detail::firstTowards(grid.cells(), row, Side::Right, solidLeaders_)) !=
           detail::nowhere;
         ++row.begin) {
      if (picture_.freeAt(row.begin)) leaders.push_back(grid.pointOf(row.begin));
    }
  }
  picture_.effort.spend(std::ssize(leaders));
  std::erase_if(leaders, [&](Point cell) { return !rules::detail::isReady(grid, cell); });
  for (const Point cell : leaders) {
    const std::optional<Point> partner =
        isSolid(grid[cell]) ? rules::detail::partnerOf(grid, cell, grid[cell]) : std::nullopt;
    if (!partner || !picture_.freeAt(*partner) || !isDue(seconds)) continue;
    const Reaction& row = *table_.reactionOf(grid[cell], grid[*partner]);
    const auto [own, ofPartner] = row.productsFor(grid[cell]);
    turn(*partner, ofPartner);
    turn(cell, own);
    cueReaction(picture_, row, centreOf(cell), 4);
  }
}

bool FreeReactions::tick(float seconds) {
  if (!picture_.underAGesture) return false;
  if (liquids_.outOfGrid()) {
    mixAndLight(seconds);
    takeFallingGrains();
    for (const Cell liquid : liquids_.present()) eatByContact(liquid, seconds);
  }
  reactSolids(seconds);
  for (const auto& [cell, made] : std::exchange(made_, {})) leave(cell, made);
  if (changed_.empty()) return false;
  detail::mergeSpans(changed_, picture_.effort);
  bodies_.cut(changed_);
  for (const Span span : changed_) sand_.loosenAround(span);
  bodies_.findLooseAround(changed_);
  changed_.clear();
  return true;
}

}  // namespace scree
