#include "game/playback/reactions/reactions.hpp"

#include "engine/rules/parts.hpp"

namespace scree {
namespace {

bool isEdible(Cell cell) { return rules::detail::mayReact(matter::acid, cell); }

}  // namespace

/// Draws whether one cell reacts in this tick. At this rate, a face is eaten back or grows by about
/// a tenth of the world in a second.
bool Reactions::isDue(float seconds) {
  return static_cast<float>(picture_.randomBelow(1000)) <
         seconds * (14 + picture_.gravity.scale() / 10) * 1000;
}

void Reactions::fizz(Point cell) {
  liquids_.take(cell, matter::acid, 2);
  if (picture_.randomBelow(4) == 0)
    picture_.happenings.cue(Cue::Kind::Fizz, centreOf(cell), 1, matter::acid);
}

void Reactions::eat(Index at) {
  const Point cell = picture_.grid.pointOf(at);
  if (isEdible(picture_.grid[at])) {
    fizz(cell);
    picture_.grid.set(at, Cell::Empty);
    changed_.push_back({at, at + 1});
  } else if (picture_.movingGrains > 0 || bodies_.any()) {
    ++surplus.forAcid;
  } else {
    liquids_.take(cell, matter::acid, 2);
  }
}

void Reactions::harden(Point cell, CellContents crust, int range) {
  if (isGrain(crust.material)) cell.height = liquids_.surfaceAt(cell, matter::lava, range);
  liquids_.take(cell, matter::lava, range);
  liquids_.take(cell, matter::water, range);
  if (picture_.randomBelow(3) == 0)
    picture_.happenings.cue(Cue::Kind::Steam, centreOf(cell), 1, matter::lava);
  const Index pitch = picture_.grid.pitch();
  Index at = picture_.grid.indexOf(cell);
  while (isGrain(crust.material) && picture_.holdsGrain(at)) at += pitch;
  if (!picture_.open(at)) return;
  picture_.grid.put(at, crust);
  changed_.push_back({at, at + 1});
}

/// How far from its place the two liquids may be that make a crust.
int Reactions::rangeOf(CellContents crust) const {
  return 3 + static_cast<int>(picture_.gravity.scale()) / (isGrain(crust.material) ? 8 : 40);
}

bool Reactions::liquidIsAt(const Reaction& reaction) const {
  const Point cell = picture_.grid.pointOf(reaction.at);
  if (reaction.crust.material == Cell::Empty)
    return liquids_.touches(cell, matter::acid) && !bodies_.flies(reaction.at);
  const int range = rangeOf(reaction.crust);
  return liquids_.touches(cell, matter::lava, range) &&
         liquids_.touches(cell, matter::water, range);
}

void Reactions::show(const Reaction& reaction) {
  picture_.fallen += picture_.rowsForACell();
  if (reaction.crust.material == Cell::Empty) return eat(reaction.at);
  harden(picture_.grid.pointOf(reaction.at), reaction.crust, rangeOf(reaction.crust));
}

/// Running free, acid eats all that it touches. Otherwise it eats only the surplus, where that has
/// come to rest in cells that the result leaves open.
void Reactions::eatByContact(float seconds) {
  const Grid& grid = picture_.grid;
  liquids_.sample(matter::acid, [&](Point cell) {
    for (const Point side : rules::detail::cellsBeside(cell)) {
      const Index at = grid.indexOf(side);
      if (!acidMayEat() || !isEdible(grid[at])) continue;
      if (!picture_.free() && (isSolid(picture_.result[at]) || bodies_.flies(at))) continue;
      if (!isDue(seconds)) continue;
      surplus.forAcid = std::max<Count>(0, surplus.forAcid - 1);
      return eat(at);
    }
  });
}

void Reactions::heatByContact(float seconds) {
  const Grid& grid = picture_.grid;
  std::vector<Index> lit;
  liquids_.sample(matter::lava, [&](Point cell) {
    if (liquids_.touches(cell, matter::water) && isDue(seconds)) {
      const auto tint = static_cast<Tint>(picture_.randomBelow(tintGrains));
      return harden(cell, {rules::detail::crustAt(grid, cell), tint}, 1);
    }
    for (const Point side : rules::detail::cellsBeside(cell)) {
      const Index at = grid.indexOf(side);
      if (grid[at] != Cell::Outside && picture_.fireMarkAt(at) == FireMark::None &&
          fires_.canCatch(at))
        lit.push_back(at);
    }
  });
  if (!lit.empty()) fires_.light(lit);
}

/// The engine's drops of oil burn one by one in the same few cells. So oil burns wherever it meets
/// lava, for as long as the picture has more of it than the engine.
void Reactions::burnOil(float seconds) {
  std::optional<float> excess;
  liquids_.sample(matter::lava, [&](Point cell) {
    constexpr int range = 2;
    if (!liquids_.touches(cell, matter::oil, range) || !isDue(seconds)) return;
    if (!excess) excess = liquids_.surplusOf(matter::oil);
    if (*excess < 0.5F || !liquids_.take(cell, matter::oil, range)) return;
    *excess -= 1;
    if (cell.height < picture_.grid.top()) fires_.flare(cell.moved(0, 1));
  });
}

/// Cells that went before their acid got there have left that acid over. It is used up where it
/// touches what it could eat.
void Reactions::useUpAcid(float seconds) {
  std::optional<float> excess;
  const auto edible = [&](Point cell) { return isEdible(picture_.grid[cell]); };
  liquids_.sample(matter::acid, [&](Point cell) {
    if (std::ranges::none_of(rules::detail::cellsBeside(cell), edible) || !isDue(seconds)) return;
    const Count spokenFor = std::ssize(pending) + surplus.forAcid;
    if (!excess) excess = liquids_.surplusOf(matter::acid) - static_cast<float>(spokenFor);
    if (*excess >= 1 && liquids_.take(cell, matter::acid)) *excess -= 1;
  });
}

bool Reactions::takes(Point cell, Cell grain) {
  if (acidMayEat() && liquids_.touches(cell, matter::acid)) {
    surplus.forAcid = std::max<Count>(0, surplus.forAcid - 1);
    fizz(cell);
    return true;
  }
  if (surplus.forLava == 0 || !burns(grain) || !liquids_.touches(cell, matter::lava)) return false;
  --surplus.forLava;
  fires_.flare(cell);
  return true;
}

void Reactions::takeFallingGrains() {
  if (picture_.steered() || picture_.movingGrains == 0) return;
  if (surplus.forLava == 0 && !(acidMayEat() && liquids_.holds(matter::acid))) return;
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
    const bool uncaused = !liquidIsAt(*next);
    const std::size_t before = changed_.size();
    show(*next);
    forced += uncaused && changed_.size() > before ? 1 : 0;
  }
  pending.erase(pending.begin(), next);
  loosenWhatChanged();
  return forced;
}

bool Reactions::tick(float seconds) {
  constexpr std::size_t mostLooks = 30'000;
  if (picture_.free()) {
    heatByContact(seconds);
  } else if (liquids_.moving()) {
    burnOil(seconds);
    useUpAcid(seconds);
  }
  std::size_t looks = 0;
  std::erase_if(pending, [&](const Reaction& reaction) {
    const bool happens = ++looks < mostLooks && isDue(seconds) && liquidIsAt(reaction);
    if (happens) show(reaction);
    return happens;
  });
  picture_.effort.spend(std::ssize(pending) / 4);
  takeFallingGrains();
  if (acidMayEat()) eatByContact(seconds);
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
