// Finding the reaches and their gaps, and keeping them up with the solids.
#include <cmath>

#include "engine/session/tiles.hpp"
#include "game/playback/liquids/tide.hpp"

namespace scree {
namespace {

/// Past this a tick would take too long to watch.
constexpr std::size_t mostReaches = 200'000;

float overlap(float low, float high, const Reach& reach) {
  return std::min(high, static_cast<float>(reach.high)) -
         std::max(low, static_cast<float>(reach.low));
}

}  // namespace

const Reach* Tide::reachAt(int column, float height) const {
  if (column < 1 || column >= std::ssize(waters_.columns)) return nullptr;
  const std::vector<Reach>& reaches = waters_.columns[static_cast<std::size_t>(column)].reaches;
  const auto found = std::ranges::upper_bound(
      reaches, height, {}, [](const Reach& reach) { return static_cast<float>(reach.high); });
  return found != reaches.end() && static_cast<float>(found->low) <= height ? &*found : nullptr;
}

const Reach* Tide::wetNear(Point cell, std::size_t liquid, int reach) const {
  if (!lifted()) return nullptr;
  const int last = std::min(cell.column.value + 1, field_.grid.width());
  for (int column = std::max(cell.column.value - 1, 1); column <= last; ++column) {
    const float range = static_cast<float>(reach) - (column == cell.column.value ? 0.4F : 0.7F);
    const float middle = centreOf(cell).y;
    const std::vector<Reach>& reaches = waters_.columns[static_cast<std::size_t>(column)].reaches;
    for (auto near = std::ranges::upper_bound(
             reaches, middle - range, {},
             [](const Reach& one) { return static_cast<float>(one.high); });
         near != reaches.end() && static_cast<float>(near->low) < middle + range; ++near) {
      if (near->volume[liquid] > 0.08F && near->floorOf(liquid) < middle + range &&
          near->floorOf(liquid + 1) > middle - range)
        return &*near;
    }
  }
  return nullptr;
}

/// A hole is a short run of open cells, with a way out sideways under one of its walls.
void Tide::findHoles(const Rect& tile, std::vector<int>& changed) {
  const Grid& grid = field_.grid;
  const int widest = std::clamp(static_cast<int>(field_.gravity.scale()) / 14, 2, 48);
  const Rect zone =
      Rect{tile.low.moved(-widest, 0), tile.high.moved(widest, 0)}.clipped(grid.bounds());
  const Rect read =
      Rect{zone.low.moved(-widest, 0), zone.high.moved(widest, 0)}.clipped(grid.bounds());
  std::vector<std::uint64_t> words(static_cast<std::size_t>(read.width()));
  for (int row = 0; row < tile.height(); ++row) {
    const Span span = grid.rowOf(read, tile.low.height + row);
    forEachRun(grid.cells(), span, MaterialClass::Open, [&](Span run) {
      const Span under = run.shifted(-grid.pitch());
      if (run.length() > widest || isOpen(grid[run.begin - 1]) || isOpen(grid[run.end])) return;
      if (!(isOpen(grid[under.begin - 1]) && isOpen(grid[under.begin])) &&
          !(isOpen(grid[under.end]) && isOpen(grid[under.end - 1])))
        return;
      for (Index at = run.begin; at < run.end; ++at)
        words[static_cast<std::size_t>(at - span.begin)] |= std::uint64_t{1} << row;
    });
  }
  for (Column column = zone.low.column; column <= zone.high.column; ++column) {
    if (survey_->holes.set(column.value, tile.low.height.value - 1,
                           words[static_cast<std::size_t>(column - read.low.column)]))
      changed.push_back(column.value);
  }
}

/// Returns the columns that have changed, in order.
std::vector<int> Tide::surveyPicture() {
  const Grid& grid = field_.grid;
  std::vector<int> changed;
  survey_->picture.forEachChanged(grid, [&](const Rect& tile) {
    const std::size_t before = changed.size();
    survey_->solids.read(grid, tile, isSolid, [&](int column) { changed.push_back(column); });
    field_.effort.spend(Tile::area / 8);
    if (changed.size() == before) return;
    findHoles(tile, changed);
    if (tile.high.height < grid.top())
      findHoles(Rect{tile.low.moved(0, Grid::tileSide), tile.high.moved(0, Grid::tileSide)}.clipped(
                    grid.bounds()),
                changed);
  });
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  return changed;
}

void Tide::surveyEngine() {
  std::vector<bool> changed(waters_.columns.size());
  survey_->engine.forEachChanged(engine_, [&](const Rect& tile) {
    const bool wet = holdsLiquid(engine_, tile);
    for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
      const auto note = [&](int column) { changed[static_cast<std::size_t>(column)] = true; };
      survey_->goals[liquid].readLiquid(engine_, tile, wet ? liquids[liquid] : Cell::Empty, note);
    }
    field_.effort.spend(wet ? Tile::area / 4 : Tile::area / 32);
  });
  for (std::size_t column = 1; column < changed.size(); ++column) {
    if (changed[column]) setGoals(static_cast<int>(column));
  }
}

void Tide::setGoals(int column) {
  for (Reach& reach : columnAt(column).reaches) {
    for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid)
      reach.goal[liquid] =
          static_cast<float>(survey_->goals[liquid].count(column, reach.low, reach.high));
  }
}

std::vector<Reach> Tide::findReaches(int column) const {
  const int top = field_.grid.height();
  std::vector<Reach> reaches;
  for (int low = 0; (low = survey_->solids.next(column, low, top, false)) < top;) {
    const int roof = survey_->solids.next(column, low, top, true);
    for (const int floor = low; low < roof; low = reaches.back().high) {
      reaches.push_back({.low = low,
                         .high = survey_->holes.next(column, low + 1, roof, true),
                         .overAHole = low > floor,
                         .drains = swallows(field_.grid[pointAt(column, low)])});
    }
  }
  return reaches;
}

/// Puts the liquids of a column's old reaches in its new ones. What a solid has taken the place of
/// stays, and so presses on the reaches beside it.
void Tide::carryOver(const std::vector<Reach>& before, int column) {
  std::vector<Reach>& reaches = columnAt(column).reaches;
  for (Reach& reach : reaches) reach.awake = true;
  for (const Reach& old : before) {
    const auto low = static_cast<float>(old.low);
    const auto high = static_cast<float>(old.high);
    const auto likest = std::ranges::max_element(
        reaches, {}, [&](const Reach& reach) { return overlap(low, high, reach); });
    if (likest != reaches.end() && likest->low == old.low && likest->high == old.high) {
      likest->awake = old.awake;
      likest->reached = old.reached;
      likest->foam = old.foam;
    }
    for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
      float left = old.volume[liquid];
      if (left <= 0) continue;
      Reach* highest = nullptr;
      for (Reach& reach : reaches) {
        const float floor = old.floorOf(liquid);
        const float share = std::min(left, overlap(floor, old.floorOf(liquid + 1), reach));
        if (share <= 0) continue;
        highest = &reach;
        left -= share;
        if (reach.low < old.low - 1 && old.floorOf(liquid) - low < 0.5F && share > 0.5F &&
            reach.surface() < low - 2) {
          // Its floor has gone.
          waters_.drops.push_back({{static_cast<float>(column) - 0.5F, floor},
                                   {},
                                   share,
                                   static_cast<std::uint8_t>(liquid),
                                   true});
        } else {
          reach.volume[liquid] += share;
        }
      }
      if (highest == nullptr && likest != reaches.end() && overlap(low, high, *likest) > 0)
        highest = &*likest;
      if (highest != nullptr) {
        highest->volume[liquid] += left;
      } else if (left > 0) {
        waters_.drops.push_back({{static_cast<float>(column) - 0.5F, high},
                                 {},
                                 left,
                                 static_cast<std::uint8_t>(liquid)});
      }
    }
  }
}

void Tide::findGaps(int column) {
  if (column < 1) return;
  WaterColumn& own = columnAt(column);
  const std::vector<Gap> before = std::exchange(own.gaps, {});
  const auto add = [&](std::size_t from, std::size_t to, bool upright, int low, int high) {
    Gap gap{static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to), upright, low, high};
    const auto old = std::ranges::find_if(before, [&](const Gap& other) {
      return other.upright == upright && other.low < high && low < other.high;
    });
    if (old != before.end()) gap.speed = old->speed;
    own.gaps.push_back(gap);
  };
  for (std::size_t from = 1; from < own.reaches.size(); ++from) {
    if (own.reaches[from].overAHole)
      add(from - 1, from, true, own.reaches[from].low, own.reaches[from].low + 1);
  }
  if (column == field_.grid.width()) return;
  const std::vector<Reach>& next = columnAt(column + 1).reaches;
  for (std::size_t from = 0, to = 0; from < own.reaches.size() && to < next.size();) {
    const int low = std::max(own.reaches[from].low, next[to].low);
    const int high = std::min(own.reaches[from].high, next[to].high);
    if (low < high) add(from, to, false, low, high);
    ++(own.reaches[from].high == high ? from : to);
  }
}

void Tide::followSolids() {
  const std::vector<int> changed = surveyPicture();
  for (const int column : changed) {
    carryOver(std::exchange(columnAt(column).reaches, findReaches(column)), column);
    setGoals(column);
    field_.effort.spend(4 + std::ssize(columnAt(column).reaches));
  }
  for (const int column : changed) {
    if (!std::ranges::binary_search(changed, column - 1)) findGaps(column - 1);
    findGaps(column);
  }
}

/// What lies on the floor of a reach is in it, and the rest is in the air.
void Tide::liftColumn(int column) {
  const Grid& grid = field_.grid;
  for (Reach& reach : columnAt(column).reaches) {
    bool grounded = true;
    for (int row = reach.low, end = row; row < reach.high; row = end) {
      const Cell cell = grid[pointAt(column, row + 1)];
      while (end < reach.high && grid[pointAt(column, end + 1)] == cell) ++end;
      grounded = grounded && cell != Cell::Empty;
      if (cell == Cell::Empty) continue;
      const auto volume = static_cast<float>(end - row);
      if (grounded) reach.volume[numberOf(cell)] += volume;
      if (!grounded)
        waters_.drops.push_back({{static_cast<float>(column) - 0.5F, row},
                                 {},
                                 volume,
                                 static_cast<std::uint8_t>(numberOf(cell)),
                                 true});
    }
    reach.reached = reach.surface() > static_cast<float>(reach.low);
  }
}

void Tide::replace(Waters waters) {
  waters_ = std::move(waters);
  tooManyReaches_ = false;
  if (!lifted()) return;
  if (!survey_) {
    const ColumnBits none(field_.grid.size());
    survey_ = std::make_unique<Survey>(Survey{none, none, {}, {}, {}});
    survey_->goals.fill(none);
  }
  surveyPicture();
  surveyEngine();
}

void Tide::lift(bool evenIfDry) {
  Grid& grid = field_.grid;
  if (lifted() || tooManyReaches_) return;
  std::vector<Rect> wet;
  std::vector<bool> wetColumns(static_cast<std::size_t>(grid.width()) + 1);
  for (std::size_t tile = 0; tile < grid.tileCount(); ++tile) {
    const Rect rect = grid.tileRect(tile);
    field_.effort.spend(Tile::area / 64);
    if (!holdsLiquid(grid, rect)) continue;
    wet.push_back(rect);
    std::fill_n(wetColumns.begin() + rect.low.column.value, rect.width(), true);
  }
  if (wet.empty() && !evenIfDry) return;
  replace({.columns = std::vector<WaterColumn>(wetColumns.size()), .drops{}});
  std::size_t reaches = 0;
  for (int column = 1; column <= grid.width(); ++column) {
    columnAt(column).reaches = findReaches(column);
    reaches += columnAt(column).reaches.size();
    if (reaches > mostReaches) {
      replace();
      tooManyReaches_ = true;
      return;
    }
    setGoals(column);
    if (wetColumns[static_cast<std::size_t>(column)]) liftColumn(column);
    field_.effort.spend(grid.height() / 8);
  }
  for (int column = 1; column <= grid.width(); ++column) findGaps(column);
  for (const Rect& rect : wet) {
    for (Height height = rect.low.height; height <= rect.high.height; ++height)
      forEachRun(grid.cells(), grid.rowOf(rect, height), MaterialClass::Open,
                 [&](Span open) { grid.fill(open, Cell::Empty); });
    field_.effort.spend(Tile::area / 16);
  }
}

}  // namespace scree
