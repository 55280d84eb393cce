// Finding the segments and their gaps, and keeping them up with the solids.
#include "engine/session/tiles.hpp"
#include "engine/world/scan.hpp"
#include "game/playback/liquids/liquids.hpp"

namespace scree {
namespace {

/// Past this a tick would take too long to watch.
constexpr std::size_t mostSegments = 200'000;

float overlap(float low, float high, const LiquidSegment& segment) {
  return std::min(high, static_cast<float>(segment.high)) -
         std::max(low, static_cast<float>(segment.low));
}

}  // namespace

const LiquidSegment* Liquids::segmentAt(int column, float height) const {
  if (column < 1 || column >= std::ssize(state_.columns)) return nullptr;
  const std::vector<LiquidSegment>& segments =
      state_.columns[static_cast<std::size_t>(column)].segments;
  const auto found = std::ranges::upper_bound(
      segments, height, {},
      [](const LiquidSegment& segment) { return static_cast<float>(segment.high); });
  return found != segments.end() && static_cast<float>(found->low) <= height ? &*found : nullptr;
}

const LiquidSegment* Liquids::wetNear(Point cell, std::size_t liquid, int within) const {
  if (!outOfGrid()) return nullptr;
  const int last = std::min(cell.column.value + 1, picture_.grid.width());
  for (int column = std::max(cell.column.value - 1, 1); column <= last; ++column) {
    const float range = static_cast<float>(within) - (column == cell.column.value ? 0.4F : 0.7F);
    const float middle = centreOf(cell).y;
    const std::vector<LiquidSegment>& segments =
        state_.columns[static_cast<std::size_t>(column)].segments;
    for (auto near = std::ranges::upper_bound(
             segments, middle - range, {},
             [](const LiquidSegment& one) { return static_cast<float>(one.high); });
         near != segments.end() && static_cast<float>(near->low) < middle + range; ++near) {
      if (near->volume[liquid] > 0.08F && near->floorOf(liquid) < middle + range &&
          near->topOf(liquid) > middle - range)
        return &*near;
    }
  }
  return nullptr;
}

/// A hole is a short run of open cells, with a way out sideways under one of its walls.
void Liquids::findHoles(const Rect& tile, std::vector<int>& changed) {
  const Grid& grid = picture_.grid;
  const int widest = std::clamp(static_cast<int>(picture_.gravity.scale()) / 14, 2, 48);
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
    if (bits_->holes.set(column.value, tile.low.height.value - 1,
                         words[static_cast<std::size_t>(column - read.low.column)]))
      changed.push_back(column.value);
  }
}

/// Returns the columns that have changed, some of them more than once.
std::vector<int> Liquids::readPicture() {
  const Grid& grid = picture_.grid;
  std::vector<int> changed;
  bits_->picture.forEachChanged(grid, [&](const Rect& tile) {
    const std::size_t before = changed.size();
    bits_->solids.read(grid, tile, isSolid, [&](int column) { changed.push_back(column); });
    picture_.effort.spend(Tile::area / 8);
    if (changed.size() == before) return;
    findHoles(tile, changed);
    const Rect above = tile.moved(0, Grid::tileSide).clipped(grid.bounds());
    if (!above.empty()) findHoles(above, changed);
  });
  return changed;
}

std::vector<LiquidSegment> Liquids::findSegments(int column) const {
  const int top = picture_.grid.height();
  std::vector<LiquidSegment> segments;
  for (int low = 0; (low = bits_->solids.next(column, low, top, false)) < top;) {
    const int roof = bits_->solids.next(column, low, top, true);
    for (const int floor = low; low < roof; low = segments.back().high) {
      LiquidSegment& segment = segments.emplace_back();
      segment.column = column;
      segment.low = low;
      segment.high = bits_->holes.next(column, low + 1, roof, true);
      segment.overAHole = low > floor;
      segment.drains = picture_.materials[picture_.grid[pointAt(column, low)]].swallows;
      segment.free = picture_.freeAt(segment.floorCell());
    }
  }
  return segments;
}

/// Liquid that stands on a piece, or is shut inside it, goes down with it.
void Liquids::ridePieces() {
  std::vector<std::pair<LiquidSegment*, int>> riding;
  for (const auto& [span, rows] : std::exchange(picture_.lowered, {})) {
    const Rect row = picture_.grid.rectOf(span);
    for (int column = row.low.column.value; column <= row.high.column.value; ++column) {
      LiquidSegment* const above = segmentAt(column, static_cast<float>(row.low.height.value));
      if (above != nullptr && above->low == row.low.height.value) riding.emplace_back(above, rows);
    }
  }
  for (const auto& [segment, rows] : riding) {
    segment->low -= rows;
    segment->high -= rows;
  }
}

/// The one above the grains and pieces that begin at `height`. Null if something fixed comes first.
LiquidSegment* Liquids::segmentOver(int column, int height) {
  const Grid& grid = picture_.grid;
  while (isGrain(grid[pointAt(column, height + 1)]) || isRigid(grid[pointAt(column, height + 1)]))
    ++height;
  return segmentAt(column, static_cast<float>(height));
}

/// Liquid that has lost all its room comes out above what took it, as it does in the engine. Under
/// something fixed it goes to the nearest segment.
void Liquids::squeezeOut(int column, int height, std::size_t liquid, float volume) {
  if (LiquidSegment* const segment = segmentOver(column, height)) {
    segment->volume[liquid] += volume;
    return;
  }
  state_.drops.push_back(
      {column, static_cast<float>(height), 0, volume, static_cast<std::uint8_t>(liquid)});
}

/// Puts the liquids of a column's old segments in its new ones. Liquid whose place a solid has
/// taken stays in the segment, and so is pressed out to those beside it.
void Liquids::carryOver(const std::vector<LiquidSegment>& before, int column) {
  std::vector<LiquidSegment>& segments = columnAt(column).segments;
  for (LiquidSegment& segment : segments) segment.awake = true;
  for (const LiquidSegment& old : before) {
    const auto low = static_cast<float>(old.low);
    const auto high = static_cast<float>(old.high);
    const auto closest = std::ranges::max_element(
        segments, {}, [&](const LiquidSegment& segment) { return overlap(low, high, segment); });
    if (closest != segments.end() && closest->low == old.low && closest->high == old.high) {
      closest->awake = old.awake;
      closest->foam = old.foam;
    }
    for (const std::size_t liquid : state_.inUse) {
      float left = old.volume[liquid];
      if (left <= 0) continue;
      LiquidSegment* highest = nullptr;
      for (LiquidSegment& segment : segments) {
        const float floor = old.floorOf(liquid);
        const float share =
            std::min(left, overlap(floor, old.topOf(liquid) + old.hardened, segment));
        if (share <= 0) continue;
        highest = &segment;
        left -= share;
        if (segment.low < old.low - 1 && old.floorOf(liquid) - low < 0.5F && share > 0.5F &&
            segment.surface() < low - 2) {
          // Its floor has gone.
          state_.drops.push_back(
              {column, floor, 0, share, static_cast<std::uint8_t>(liquid), true});
        } else {
          segment.volume[liquid] += share;
        }
      }
      if (highest == nullptr && closest != segments.end() && overlap(low, high, *closest) > 0)
        highest = &*closest;
      if (highest != nullptr) {
        highest->volume[liquid] += left;
      } else if (left > 0) {
        squeezeOut(column, std::max(old.low, 0), liquid, left);
      }
    }
  }
}

void Liquids::findGaps(int column) {
  if (column < 1) return;
  LiquidColumn& own = columnAt(column);
  foldCrossings(own);
  const std::vector<Gap> before = std::exchange(own.gaps, {});
  const auto add = [&](std::size_t from, std::size_t to, bool upright, int low, int high) {
    Gap gap{static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to), upright, low, high};
    const auto old = std::ranges::find_if(before, [&](const Gap& other) {
      return other.upright == upright && other.low < high && low < other.high;
    });
    if (old != before.end()) gap.speed = old->speed;
    own.gaps.push_back(std::move(gap));
  };
  for (std::size_t from = 1; from < own.segments.size(); ++from) {
    if (own.segments[from].overAHole)
      add(from - 1, from, true, own.segments[from].low, own.segments[from].low + 1);
  }
  if (column == picture_.grid.width()) return;
  const std::vector<LiquidSegment>& next = columnAt(column + 1).segments;
  for (std::size_t from = 0, to = 0; from < own.segments.size() && to < next.size();) {
    const int low = std::max(own.segments[from].low, next[to].low);
    const int high = std::min(own.segments[from].high, next[to].high);
    if (low < high) add(from, to, false, low, high);
    ++(own.segments[from].high == high ? from : to);
  }
  placeCrossings(column);
}

bool Liquids::followSolids() {
  if (!outOfGrid()) return false;
  std::vector<int> changed = readPicture();
  // A piece may have moved and left a column's shape as it was.
  for (const FallingSpan& span : picture_.lowered) {
    const Rect row = picture_.grid.rectOf(span.from);
    for (Column column = row.low.column; column <= row.high.column; ++column)
      changed.push_back(column.value);
  }
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  ridePieces();
  for (const int column : changed) {
    carryOver(std::exchange(columnAt(column).segments, findSegments(column)), column);
    countTargets(column);
    picture_.effort.spend(4 + std::ssize(columnAt(column).segments));
  }
  for (const int column : changed) {
    if (!std::ranges::binary_search(changed, column - 1)) findGaps(column - 1);
    findGaps(column);
  }
  return !changed.empty();
}

/// Liquid that lies on the floor of a segment becomes its volume, and the rest becomes drops.
void Liquids::takeSegment(LiquidSegment& segment, const Grid& cells) {
  bool grounded = true;
  for (int row = segment.low, end = row; row < segment.high; row = end) {
    const Cell cell = cells[pointAt(segment.column, row + 1)];
    while (end < segment.high && cells[pointAt(segment.column, end + 1)] == cell) ++end;
    grounded = grounded && cell != Cell::Empty;
    if (!isLiquid(cell)) continue;
    const auto volume = static_cast<float>(end - row);
    const std::uint8_t liquid = admit(cell);
    if (grounded) {
      segment.volume[liquid] += volume;
    } else {
      state_.drops.push_back({segment.column, static_cast<float>(row), 0, volume, liquid, true});
    }
  }
}

void Liquids::takeOn(const Grid& cells) {
  if (!outOfGrid()) return;
  release();
  // What falls keeps the speed of the drop that was nearest under it.
  const auto isFree = [&](const Drop& drop) {
    const LiquidSegment* const segment = segmentAt(drop.column, drop.height);
    return segment != nullptr ? segment->free : picture_.freeAt(drop.cell());
  };
  const auto placeOf = [](const Drop& drop) { return std::pair(drop.column, drop.height); };
  std::vector<Drop> before;
  std::ranges::copy_if(state_.drops, std::back_inserter(before), isFree);
  std::ranges::sort(before, {}, placeOf);
  std::erase_if(state_.drops, isFree);
  const std::size_t kept = state_.drops.size();
  forEachSegment([&](LiquidSegment& segment) {
    if (!segment.free) return;
    segment.volume = {};
    takeSegment(segment, cells);
    picture_.effort.spend(1 + (segment.high - segment.low) / 8);
  });
  for (Drop& drop : std::span(state_.drops).subspan(kept)) {
    const auto after =
        std::ranges::upper_bound(before, std::pair(drop.column, drop.height + 1), {}, placeOf);
    if (after == before.begin() || drop.column - (after - 1)->column > 2) continue;
    drop.speed = (after - 1)->speed;
    drop.slug = (after - 1)->slug;
  }
  // What was spray stays so, cell by cell.
  for (std::size_t number = kept; number < state_.drops.size(); ++number) {
    if (state_.drops[number].slug || state_.drops[number].volume <= 1) continue;
    Drop rest = state_.drops[number];
    rest.height += 1;
    rest.volume -= 1;
    state_.drops[number].volume = 1;
    state_.drops.push_back(rest);
  }
  levelTopRows(cells, [](const LiquidSegment& segment) { return segment.free; });
}

void Liquids::replace(LiquidState state) {
  state_ = std::move(state);
  tooManySegments_ = unmetered_ = false;
  picture_.lowered.clear();
  if (!outOfGrid()) return;
  if (!bits_) {
    const ColumnBits none(picture_.grid.size());
    bits_ = std::make_unique<GridBits>(GridBits{none, none, {}, {state_.kinds.size(), none}, {}});
  }
  readPicture();
  readResult();
}

void Liquids::takeFromGrid(bool evenIfDry) {
  Grid& grid = picture_.grid;
  if (outOfGrid() || tooManySegments_) return;
  std::vector<Rect> wet;
  std::vector<bool> wetColumns(static_cast<std::size_t>(grid.width()) + 1);
  for (std::size_t tile = 0; tile < grid.tileCount(); ++tile) {
    const Rect rect = grid.tileRect(tile);
    picture_.effort.spend(Tile::area / 64);
    if (!holdsLiquid(grid, rect)) continue;
    wet.push_back(rect);
    std::fill_n(wetColumns.begin() + rect.low.column.value, rect.width(), true);
  }
  if (wet.empty() && !evenIfDry) return;
  const std::span<const Cell> kinds = picture_.materials.liquids();
  replace({std::vector<LiquidColumn>(wetColumns.size()), {}, {kinds.begin(), kinds.end()}});
  std::size_t segments = 0;
  for (int column = 1; column <= grid.width(); ++column) {
    columnAt(column).segments = findSegments(column);
    segments += columnAt(column).segments.size();
    if (segments > mostSegments) {
      replace();
      tooManySegments_ = true;
      return;
    }
    countTargets(column);
    for (LiquidSegment& segment : columnAt(column).segments) {
      if (wetColumns[static_cast<std::size_t>(column)]) takeSegment(segment, grid);
    }
    picture_.effort.spend(grid.height() / 8);
  }
  for (int column = 1; column <= grid.width(); ++column) findGaps(column);
  levelTopRows(grid, [](const LiquidSegment&) { return true; });
  levelTargets();
  for (const Rect& rect : wet) {
    for (Height height = rect.low.height; height <= rect.high.height; ++height)
      forEachRun(grid.cells(), grid.rowOf(rect, height), MaterialClass::Open,
                 [&](Span open) { grid.fill(open, Cell::Empty); });
    picture_.effort.spend(Tile::area / 16);
  }
}

}  // namespace scree
