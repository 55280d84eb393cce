#include "game/playback/reactions/reactions.hpp"

#include "engine/rules/parts.hpp"

namespace scree {
namespace {

bool isEdible(Cell cell) { return rules::detail::mayReact(matter::acid, cell); }

}  // namespace

/// A face is eaten back, or grows, by about a tenth of the world in a second.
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
    ++owed.toAcid;
  } else {
    liquids_.take(cell, matter::acid, 2);
  }
}

void Reactions::harden(Point cell, CellContents crust, int reach) {
  if (isGrain(crust.material)) cell.height = liquids_.surfaceAt(cell, matter::lava, reach);
  liquids_.take(cell, matter::lava, reach);
  liquids_.take(cell, matter::water, reach);
  if (picture_.randomBelow(3) == 0)
    picture_.happenings.cue(Cue::Kind::Steam, centreOf(cell), 1, matter::lava);
  const Index pitch = picture_.grid.pitch();
  Index at = picture_.grid.indexOf(cell);
  while (isGrain(crust.material) && picture_.holdsGrain(at)) at += pitch;
  if (!picture_.open(at)) return;
  picture_.grid.put(at, crust);
  changed_.push_back({at, at + 1});
}

bool Reactions::tryOut(const Reaction& reaction, bool forced) {
  const Point cell = picture_.grid.pointOf(reaction.at);
  if (reaction.crust.material == Cell::Empty) {
    if (!forced && (!liquids_.touches(cell, matter::acid) || bodies_.flies(reaction.at)))
      return false;
    eat(reaction.at);
    return true;
  }
  const int reach =
      3 + static_cast<int>(picture_.gravity.scale()) / (isGrain(reaction.crust.material) ? 8 : 40);
  if (!forced && !(liquids_.touches(cell, matter::lava, reach) &&
                   liquids_.touches(cell, matter::water, reach)))
    return false;
  harden(cell, reaction.crust, reach);
  return true;
}

void Reactions::runFree(float seconds) {
  const Grid& grid = picture_.grid;
  liquids_.sample(matter::acid, [&](Point cell) {
    for (const Point side : rules::detail::cellsBeside(cell)) {
      if (isEdible(grid[side]) && isDue(seconds)) return eat(grid.indexOf(side));
    }
  });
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

/// The engine's drops of oil burn one by one in the same few cells, so this goes by volume.
void Reactions::burnOil(float seconds) {
  std::optional<float> surplus;
  liquids_.sample(matter::lava, [&](Point cell) {
    constexpr int reach = 2;
    if (!liquids_.touches(cell, matter::oil, reach) || !isDue(seconds)) return;
    if (!surplus) surplus = liquids_.surplusOf(matter::oil);
    if (*surplus < 0.5F || !liquids_.take(cell, matter::oil, reach)) return;
    *surplus -= 1;
    if (cell.height < picture_.grid.top()) fires_.flare(cell.moved(0, 1));
  });
}

/// What was eaten before its acid got there has left that acid over.
void Reactions::useUpAcid(float seconds) {
  std::optional<float> surplus;
  const auto edible = [&](Point cell) { return isEdible(picture_.grid[cell]); };
  liquids_.sample(matter::acid, [&](Point cell) {
    if (std::ranges::none_of(rules::detail::cellsBeside(cell), edible) || !isDue(seconds)) return;
    const Count spokenFor = std::ssize(pending) + owed.toAcid;
    if (!surplus) surplus = liquids_.surplusOf(matter::acid) - static_cast<float>(spokenFor);
    if (*surplus >= 1 && liquids_.take(cell, matter::acid)) *surplus -= 1;
  });
}

bool Reactions::takes(Point cell, Cell grain) {
  if (acidMayEat() && liquids_.touches(cell, matter::acid)) {
    owed.toAcid = std::max<Count>(0, owed.toAcid - 1);
    fizz(cell);
    return true;
  }
  if (owed.toLava == 0 || !burns(grain) || !liquids_.touches(cell, matter::lava)) return false;
  --owed.toLava;
  fires_.flare(cell);
  return true;
}

/// The engine's grains go one by one in the same few cells, so the picture's go by count.
void Reactions::takeFallingGrains() {
  if (picture_.steered || picture_.movingGrains == 0) return;
  if (owed.toLava == 0 && !(acidMayEat() && liquids_.holds(matter::acid))) return;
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

/// What came to rest after its turn to be eaten.
void Reactions::eatLatecomers(float seconds) {
  const Grid& grid = picture_.grid;
  liquids_.sample(matter::acid, [&](Point cell) {
    for (const Point side : rules::detail::cellsBeside(cell)) {
      const Index at = grid.indexOf(side);
      if (owed.toAcid == 0 || !isEdible(grid[at]) || isSolid((*picture_.goal)[at])) continue;
      if (!isDue(seconds) || bodies_.flies(at)) continue;
      --owed.toAcid;
      return eat(at);
    }
  });
}

void Reactions::catchUp() {
  changed_.clear();
  std::erase_if(pending, [&](const Reaction& reaction) {
    return reaction.crust.material == Cell::Empty && tryOut(reaction, true);
  });
  loosenWhatChanged();
}

void Reactions::tick(float seconds) {
  constexpr float longestWait = 7;
  constexpr std::size_t mostLooks = 30'000;
  changed_.clear();
  if (picture_.goal == nullptr && liquids_.outOfGrid()) runFree(seconds);
  if (picture_.goal != nullptr && liquids_.moving()) {
    burnOil(seconds);
    useUpAcid(seconds);
  }
  // Those that the liquid has missed follow in the engine's order, within a second or two.
  auto overdue =
      static_cast<std::size_t>(seconds * (40 + 3 * static_cast<float>(pending.size()))) + 1;
  const bool spent = liquids_.spent() && !fires_.burning() && !bodies_.moved();
  std::size_t looks = 0;
  std::size_t kept = 0;
  std::size_t overtaken = 0;
  std::erase_if(pending, [&](Reaction& reaction) {
    reaction.waited += fires_.burning() ? 0 : seconds;
    const bool forced = overdue > 0 && (spent || reaction.waited > longestWait);
    overdue -= forced ? 1 : 0;
    const bool done =
        (forced || (++looks < mostLooks && isDue(seconds))) && tryOut(reaction, forced);
    picture_.fallen += done ? picture_.rowsForACell() : 0;
    kept += done ? 0 : 1;
    if (done && !forced && reaction.crust.material == Cell::Empty) overtaken = kept;
    return done;
  });
  // What acid has passed by may be all that holds a piece up.
  for (Reaction& reaction : std::span(pending).first(overtaken)) reaction.waited += 5 * seconds;
  picture_.effort.spend(std::ssize(pending) / 4);
  takeFallingGrains();
  if (owed.toAcid > 0 && picture_.goal != nullptr) eatLatecomers(seconds);
  loosenWhatChanged();
}

void Reactions::loosenWhatChanged() {
  if (changed_.empty()) return;
  detail::mergeSpans(changed_, picture_.effort);
  bodies_.cut(changed_);
  for (const Span span : changed_) sand_.loosenAround(span);
  bodies_.findLooseAround(changed_);
}

}  // namespace scree
