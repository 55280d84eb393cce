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

bool makes(const Reaction& row, Cell material) {
  return std::ranges::any_of(std::array{row.firstBecomes, row.secondBecomes}, [&](Product product) {
    return product.loose == material || product.supported == material;
  });
}

}  // namespace

Reactions::Reactions(PictureState& picture, Sand& sand, Bodies& bodies, Liquids& liquids,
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

/// Draws whether one cell reacts in this tick. At this rate, a face is eaten back or grows by about
/// a tenth of the world in a second.
bool Reactions::isDue(float seconds) {
  return static_cast<float>(picture_.randomBelow(1000)) <
         seconds * (14 + picture_.gravity.scale() / 10) * 1000;
}

bool Reactions::eats(Cell liquid, Cell solid) const {
  return isSolid(solid) && table_.reactionOf(liquid, solid) != nullptr;
}

/// A liquid that touches `cell` and eats `solid`; or that eats anything, if the solid is not there.
Cell Reactions::eaterAt(Point cell, Cell solid, int within) const {
  const auto found = std::ranges::find_if(eaters_, [&](Cell liquid) {
    return (!isSolid(solid) || eats(liquid, solid)) && liquids_.touches(cell, liquid, within);
  });
  return found != eaters_.end() ? *found : Cell::Empty;
}

void Reactions::fizz(Point cell, Cell liquid) {
  liquids_.take(cell, liquid, 2);
  if (picture_.randomBelow(4) == 0)
    picture_.happenings.cue(Cue::Kind::Fizz, centreOf(cell), 1, liquid);
}

void Reactions::set(Index at, CellContents contents) {
  picture_.grid.put(at, contents);
  changed_.push_back({at, at + 1});
}

void Reactions::eat(Index at) {
  const Point cell = picture_.grid.pointOf(at);
  const Cell solid = picture_.grid[at];
  const Cell near = eaterAt(cell, solid, 2);
  const auto any = std::ranges::find_if(eaters_, [&](Cell liquid) { return eats(liquid, solid); });
  if (any != eaters_.end()) {
    fizz(cell, near != Cell::Empty ? near : *any);
    set(at, {});
  } else if (picture_.movingGrains > 0 || bodies_.any()) {
    ++surplus.toEat;
  } else if (near != Cell::Empty) {
    liquids_.take(cell, near, 2);
  }
}

/// Uses up the liquids of `row`, from within `range` of `cell`, and leaves `made`. A grain that two
/// liquids make is left on top of the first, and of any grains there.
void Reactions::harden(const Reaction& row, Point cell, CellContents made, int range) {
  const Cell second = secondLiquidOf(row);
  const bool floats = isGrain(made.material) && second != Cell::Empty;
  if (floats) cell.height = liquids_.surfaceAt(cell, row.first, range);
  liquids_.take(cell, row.first, range);
  if (second != Cell::Empty) liquids_.take(cell, second, range);
  if (picture_.randomBelow(3) == 0)
    picture_.happenings.cue(Cue::Kind::Steam, centreOf(cell), 1, row.first);
  Index at = picture_.grid.indexOf(cell);
  while (floats && picture_.holdsGrain(at)) at += picture_.grid.pitch();
  if (picture_.open(at) || eats(row.first, picture_.grid[at]))
    leave(picture_.grid.pointOf(at), made);
}

void Reactions::leave(Point cell, CellContents made) {
  if (isLiquid(made.material)) liquids_.add(cell, made.material, 1);
  if (isSolid(made.material)) set(picture_.grid.indexOf(cell), made);
}

CellContents Reactions::madeAt(Point cell, const Product& product) {
  const Cell material =
      rules::detail::isSupported(picture_.grid, cell) ? product.supported : product.loose;
  return {material,
          isSolid(material) ? static_cast<Tint>(picture_.randomBelow(tintGrains)) : Tint{}};
}

/// How far from its place the liquids may be that make a solid.
int Reactions::rangeOf(Cell made) const {
  return 3 + static_cast<int>(picture_.gravity.scale()) / (isGrain(made) ? 8 : 40);
}

/// The engine does not say which row it used, so any will do that makes the solid, and whose
/// liquids are there if that is `required`.
const Reaction* Reactions::rowFor(const PendingReaction& reaction, bool required) const {
  const Point cell = picture_.grid.pointOf(reaction.at);
  const auto isThere = [&](Cell liquid) {
    return !required || liquid == Cell::Empty ||
           liquids_.touches(cell, liquid, rangeOf(reaction.made.material));
  };
  const auto found = std::ranges::find_if(table_.reactions(), [&](const Reaction& row) {
    return makes(row, reaction.made.material) && isThere(row.first) && isThere(secondLiquidOf(row));
  });
  return found != table_.reactions().end() ? &*found : nullptr;
}

bool Reactions::liquidIsAt(const PendingReaction& reaction) const {
  if (isSolid(reaction.made.material)) return rowFor(reaction, true) != nullptr;
  return eaterAt(picture_.grid.pointOf(reaction.at), picture_.grid[reaction.at]) != Cell::Empty &&
         !bodies_.flies(reaction.at);
}

void Reactions::show(const PendingReaction& reaction, bool liquidIsThere) {
  picture_.fallen += picture_.rowsForACell();
  if (!isSolid(reaction.made.material)) return eat(reaction.at);
  if (const Reaction* const row = rowFor(reaction, liquidIsThere))
    harden(*row, picture_.grid.pointOf(reaction.at), reaction.made,
           rangeOf(reaction.made.material));
}

/// Running free, a liquid eats all that it can. Otherwise it eats only the surplus, where that has
/// come to rest in cells that the result leaves open.
void Reactions::eatByContact(Cell liquid, float seconds) {
  const Grid& grid = picture_.grid;
  liquids_.sample(liquid, [&](Point cell) {
    for (const Point side : cellsBeside(cell)) {
      const Index at = grid.indexOf(side);
      if (!mayEat() || !eats(liquid, grid[at])) continue;
      if (!picture_.free() && (isSolid(picture_.result[at]) || bodies_.flies(at))) continue;
      if (!isDue(seconds)) continue;
      const Reaction& row = *table_.reactionOf(liquid, grid[at]);
      set(at, {});
      return consume(row, cell, side);
    }
  });
}

/// For a solid at `partner` that has just been taken away. Its products are the engine's business,
/// unless the picture runs free.
void Reactions::consume(const Reaction& row, Point drop, Point partner) {
  fizz(partner, row.first);
  surplus.toEat = std::max<Count>(0, surplus.toEat - 1);
  if (!picture_.free()) return;
  made_.emplace_back(partner, madeAt(partner, row.secondBecomes));
  made_.emplace_back(drop, madeAt(drop, row.firstBecomes));
}

/// For a picture that runs free.
void Reactions::mixAndLight(float seconds) {
  for (const Reaction& row : table_.reactions()) {
    const Cell second = secondLiquidOf(row);
    if (second == Cell::Empty) continue;
    liquids_.sample(row.first, [&](Point cell) {
      if (!liquids_.touches(cell, second) || !isDue(seconds)) return;
      harden(row, cell,
             madeAt(cell, row.firstBecomes != Product{} ? row.firstBecomes : row.secondBecomes), 1);
    });
  }
  std::vector<Index> lit;
  for (const Cell liquid : fires_.lighters()) {
    liquids_.sample(liquid, [&](Point cell) {
      for (const Point side : cellsBeside(cell)) {
        const Index at = picture_.grid.indexOf(side);
        if (picture_.fireMarkAt(at) == FireMark::None && fires_.canCatch(at)) lit.push_back(at);
      }
    });
  }
  if (!lit.empty()) fires_.light(lit);
}

/// The engine's drops of fuel burn one by one in the same few cells. So a liquid fuel burns
/// wherever it meets what lights it, for as long as the picture has more of it than the engine.
void Reactions::burnSurplus(Cell fuel, Cell lighter, float seconds) {
  std::optional<float> excess;
  liquids_.sample(lighter, [&](Point cell) {
    constexpr int range = 2;
    if (!liquids_.touches(cell, fuel, range) || !isDue(seconds)) return;
    if (!excess) excess = liquids_.surplusOf(fuel);
    if (*excess < 0.5F || !liquids_.take(cell, fuel, range)) return;
    *excess -= 1;
    if (cell.height < picture_.grid.top()) fires_.flare(cell.moved(0, 1));
  });
}

/// Cells that went before their liquid got there have left that liquid over. It is used up where it
/// touches what it could eat.
void Reactions::useUpSurplus(Cell liquid, float seconds) {
  std::optional<float> excess;
  const auto edible = [&](Point cell) { return eats(liquid, picture_.grid[cell]); };
  liquids_.sample(liquid, [&](Point cell) {
    if (std::ranges::none_of(cellsBeside(cell), edible) || !isDue(seconds)) return;
    const Count spokenFor = std::ssize(pending) + surplus.toEat;
    if (!excess) excess = liquids_.surplusOf(liquid) - static_cast<float>(spokenFor);
    if (*excess >= 1 && liquids_.take(cell, liquid)) *excess -= 1;
  });
}

bool Reactions::takes(Point cell, Cell grain) {
  if (const Cell liquid = mayEat() ? eaterAt(cell, grain) : Cell::Empty; liquid != Cell::Empty) {
    consume(*table_.reactionOf(liquid, grain), cell, cell);
    return true;
  }
  if (surplus.toBurn == 0 || !table_.fuels().has(grain) ||
      !liquids_.touchesAny(cell, fires_.lighters()))
    return false;
  --surplus.toBurn;
  fires_.flare(cell);
  return true;
}

void Reactions::takeFallingGrains() {
  if (picture_.steered() || picture_.movingGrains == 0) return;
  const auto isHeld = [&](Cell liquid) { return liquids_.holds(liquid); };
  if (surplus.toBurn == 0 && !(mayEat() && std::ranges::any_of(eaters_, isHeld))) return;
  for (Height height(1); height <= picture_.grid.top(); ++height) {
    picture_.effort.spend(std::ssize(picture_.row(height)));
    picture_.removeGrains(height, [&](const MovingGrain& grain) {
      const Point cell{Column(grain.column), height};
      if (!takes(cell, grain.contents.material)) return false;
      const Index at = picture_.grid.indexOf(cell);
      changed_.push_back({at, at + 1});
      return true;
    });
  }
}

Count Reactions::force(double cutoff, std::size_t most) {
  Count forced = 0;
  auto next = pending.begin();
  for (; next != pending.end() && next->since <= cutoff && most > 0; ++next, --most) {
    const bool caused = liquidIsAt(*next);
    const std::size_t before = changed_.size();
    show(*next, caused);
    forced += !caused && changed_.size() > before ? 1 : 0;
  }
  pending.erase(pending.begin(), next);
  loosenWhatChanged();
  return forced;
}

bool Reactions::tick(float seconds) {
  constexpr std::size_t mostLooks = 30'000;
  if (picture_.free()) {
    mixAndLight(seconds);
  } else if (liquids_.moving()) {
    for (const Cell lighter : fires_.lighters()) {
      for (const Cell fuel : fires_.liquidFuels()) burnSurplus(fuel, lighter, seconds);
    }
    for (const Cell liquid : eaters_) useUpSurplus(liquid, seconds);
  }
  std::size_t looks = 0;
  std::erase_if(pending, [&](const PendingReaction& reaction) {
    const bool happens = ++looks < mostLooks && isDue(seconds) && liquidIsAt(reaction);
    if (happens) show(reaction, true);
    return happens;
  });
  picture_.effort.spend(std::ssize(pending) / 4);
  takeFallingGrains();
  for (const Cell liquid : eaters_) {
    if (mayEat()) eatByContact(liquid, seconds);
  }
  for (const auto& [cell, made] : std::exchange(made_, {})) {
    if (picture_.open(picture_.grid.indexOf(cell))) leave(cell, made);
  }
  return loosenWhatChanged();
}

bool Reactions::loosenWhatChanged() {
  if (changed_.empty()) return false;
  detail::mergeSpans(changed_, picture_.effort);
  bodies_.cut(changed_);
  for (const Span span : changed_) sand_.loosenAround(span);
  bodies_.findLooseAround(changed_);
  changed_.clear();
  return true;
}

}  // namespace scree
