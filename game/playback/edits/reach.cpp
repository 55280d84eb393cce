#include "game/playback/edits/reach.hpp"

#include <algorithm>
#include <cmath>

namespace scree {

Reach::Reach(LiveWorld& world, Region& reached)
    : world_(world),
      picture_(world.picture),
      reached_(reached),
      shafts_(static_cast<std::size_t>(picture_.grid.width()) + 1),
      stride_(2 + static_cast<int>(picture_.gravity.scale()) / 64) {
  if (!world.moving()) return;
  const Grid& grid = picture_.grid;
  const auto markCell = [&](Index at) {
    const Point cell = grid.pointOf(at);
    markBusy(cell.column, {cell.height, cell.height});
  };
  for (Height height = grid.top(); height.value >= 1; height = height - 1) {
    for (const MovingGrain& grain : picture_.row(height))
      markDownFrom({Column(grain.column), height}, !grain.scripted);
    picture_.effort.spend(std::ssize(picture_.row(height)) / 4);
  }
  for (const Body& body : world.bodies.all()) {
    for (const Span span : body.spans) {
      for (Index at = span.begin; at < span.end; ++at) markDownFrom(grid.pointOf(at), true);
    }
  }
  world.reconciler.forEachWrongSolid(markCell);
  for (const BurningCell& cell : world.fires.state().planned) markCell(cell.at);
  for (const UnburntFuel& fuel : world.fires.state().unburnt) markCell(fuel.at);
  markSolids();
  markLiquids();
}

const std::vector<Stretch>& Reach::shaftsOf(Column column) {
  std::vector<Stretch>& shafts = shafts_[static_cast<std::size_t>(column.value)];
  if (!shafts.empty()) return shafts;
  for (Point cell{column, Height(1)}; cell.height <= picture_.grid.top(); ++cell.height) {
    if (isFixed(picture_.grid[cell])) continue;
    if (shafts.empty() || shafts.back().high != cell.height - 1)
      shafts.push_back({cell.height, cell.height});
    shafts.back().high = cell.height;
  }
  picture_.effort.spend(picture_.grid.height() / 4);
  return shafts;
}

void Reach::forgetShafts(std::span<const Span> spans) {
  for (const Span span : spans) {
    const Rect row = picture_.grid.rectOf(span);
    for (Column column = row.low.column; column <= row.high.column; ++column)
      shafts_[static_cast<std::size_t>(column.value)].clear();
  }
}

std::optional<Stretch> Reach::shaftAt(Point cell) {
  if (!picture_.grid.bounds().contains(cell)) return std::nullopt;
  const std::vector<Stretch>& shafts = shaftsOf(cell.column);
  const auto found = std::ranges::lower_bound(shafts, cell.height, {}, &Stretch::high);
  return found != shafts.end() && found->has(cell.height) ? std::optional(*found) : std::nullopt;
}

bool Reach::isWet(Column column, Stretch shaft) const {
  if (!world_.liquids.outOfGrid()) return false;
  const LiquidColumn& own = world_.liquids.state().columns[static_cast<std::size_t>(column.value)];
  return std::ranges::any_of(own.segments, [&](const LiquidSegment& segment) {
    return shaft.has(segment.floorCell().height) && segment.wet();
  });
}

void Reach::markBusy(Column column, Stretch stretch) {
  if (!busy_.covers(column, stretch)) busy_.add(column, stretch);
}

/// Marks the way down from a cell, and the pile or pool that the result has there. The flux knows a
/// segment by the solids under it, so for its grains those are busy too.
void Reach::markDownFrom(Point cell, bool toTheFixedFloor) {
  const std::optional<Stretch> shaft = shaftAt(cell);
  if (!shaft) return;
  const auto isLoose = [&](Height height) {
    return canBePoured(picture_.result[Point{cell.column, height}]);
  };
  Stretch way{toTheFixedFloor ? shaft->low : cell.height, cell.height};
  for (const Stretch known : busy_.in(cell.column)) {
    if (known.has(cell.height))
      way = {std::max(shaft->low, std::min(way.low, known.low)), std::min(shaft->high, known.high)};
  }
  while (way.low > shaft->low && !isSolid(picture_.grid[Point{cell.column, way.low - 1}]))
    way.low = way.low - 1;
  while (way.high < shaft->high && isLoose(way.high + 1)) ++way.high;
  markBusy(cell.column, way);
}

void Reach::markSolids() {
  for (const auto& [opening, net] : picture_.flux.due()) {
    const Segment left = picture_.openings.segmentNumbered(opening.left, opening.leftSegment);
    const Segment right = picture_.openings.segmentNumbered(opening.left + 1, opening.rightSegment);
    const auto floorOf = [](const Segment& segment, std::uint32_t number) {
      return segment.low <= segment.high ? segment.low : Height(static_cast<int>(number >> 16) + 1);
    };
    const Height sill =
        std::max(floorOf(left, opening.leftSegment), floorOf(right, opening.rightSegment));
    for (const Column column : {opening.left, opening.left + 1}) markDownFrom({column, sill}, true);
  }
  for (const QueuedGrain& grain : world_.waiting) {
    if (!picture_.freeAt(grain.source)) markDownFrom(grain.source, true);
  }
  const ScriptState& script = world_.script.state();
  for (nextStep_ = std::max(nextStep_, script.first); nextStep_ < world_.script.end();
       ++nextStep_) {
    const CuedStep& cued = script.steps[nextStep_ - script.first];
    if (cued.stage == CuedStep::Stage::Done) continue;
    std::vector<std::pair<Column, Stretch>> cells;
    forEachStretch(cued.step->kind, picture_.grid, [&](Column column, Stretch stretch) {
      markBusy(column, stretch);
      cells.emplace_back(column, stretch);
    });
    const auto* const reaction = std::get_if<ReactionStep>(&cued.step->kind);
    if (reaction != nullptr ? reaction->burns : movesPieces(cued.step->kind))
      steps_.push_back(std::move(cells));
    picture_.effort.spend(8);
  }
}

void Reach::markLiquids() {
  const LiquidState& liquids = world_.liquids.state();
  const auto markSurface = [&](const LiquidSegment& segment, int sill) {
    markDownFrom(pointAt(segment.column, std::clamp(static_cast<int>(std::ceil(segment.surface())),
                                                    sill + 1, segment.high)),
                 false);
  };
  for (const Drop& drop : liquids.drops) {
    const int top = static_cast<int>(drop.height + (drop.slug ? drop.volume - 0.01F : 0)) + 1;
    if (!picture_.freeAt(drop.cell()))
      markDownFrom(pointAt(drop.column, std::min(top, picture_.grid.height())), false);
  }
  for (std::size_t column = 1; column < liquids.columns.size(); ++column) {
    const LiquidColumn& own = liquids.columns[column];
    for (const LiquidSegment& segment : own.segments) {
      for (const std::size_t liquid : segment.free ? LiquidSet() : liquids.inUse) {
        if (std::abs(segment.excessOf(liquid)) > 0.02F) markSurface(segment, segment.low);
      }
    }
    for (const Crossing& crossing : own.crossings) {
      if (crossing.gap < 0) continue;
      const Gap& gap = own.gaps[static_cast<std::size_t>(crossing.gap)];
      if (gap.pooled[crossing.liquid] || std::abs(gap.due[crossing.liquid]) < 0.1F) continue;
      markSurface(own.segments[gap.from], gap.low);
      markSurface(liquids.columns[column + 1].segments[gap.to], gap.low);
    }
  }
}

bool Reach::complete() {
  const bool grown = grown_;
  while (std::exchange(grown_, false)) {
    for (const CuedStep& cued : world_.script.state().steps) {
      if (cued.stage != CuedStep::Stage::Begun || cued.shown == 0) continue;
      const std::array cells{picture_.grid.pointOf(cued.at), picture_.grid.pointOf(cued.shown)};
      if (reached_.has(cells[0]) || reached_.has(cells[1]))
        std::ranges::for_each(cells, [&](Point cell) { takeShaftAt(cell); });
    }
    std::erase_if(steps_, [&](const std::vector<std::pair<Column, Stretch>>& cells) {
      picture_.effort.spend(1 + std::ssize(cells) / 4);
      if (std::ranges::none_of(
              cells, [&](const auto& part) { return reached_.overlaps(part.first, part.second); }))
        return false;
      for (const auto& [column, stretch] : cells) {
        for (const Stretch shaft : shaftsOf(column)) {
          if (shaft.overlaps(stretch)) takeShaft(column, shaft);
        }
      }
      return true;
    });
  }
  return grown;
}

/// Takes a shaft, and all the motion and the pools that it is part of.
void Reach::takeShaft(Column column, Stretch shaft) {
  if (reached_.covers(column, shaft)) return;
  grown_ = true;
  reached_.add(column, shaft);
  for (std::vector<std::pair<Column, Stretch>> pending{{column, shaft}}; !pending.empty();) {
    const auto [from, own] = pending.back();
    pending.pop_back();
    const bool busy = busy_.overlaps(from, own);
    const bool wet = isWet(from, own);
    stirred_ = stirred_ || busy;
    for (const Column to : {from - 1, from + 1}) {
      if (to.value < 1 || to.value > picture_.grid.width() || !(busy || wet)) continue;
      for (const Stretch other : shaftsOf(to)) {
        const bool joined = (busy && busy_.overlaps(to, other)) || (wet && isWet(to, other));
        if (!joined || !other.overlaps(own) || reached_.covers(to, other)) continue;
        reached_.add(to, other);
        pending.emplace_back(to, other);
      }
    }
  }
}

/// For a cell in which something moves.
void Reach::takeShaftAt(Point cell) {
  stirred_ = true;
  if (const std::optional<Stretch> shaft = shaftAt(cell)) takeShaft(cell.column, *shaft);
}

/// Takes the shafts that have a cell in `band`, up to some `columns` away, but none past a wall.
void Reach::takeAround(Column column, Stretch band, int columns) {
  const Grid& grid = picture_.grid;
  band = {std::max(band.low, Height(1)), std::min(band.high, grid.top())};
  for (const int side : {-1, 1}) {
    for (Column to = column;
         std::abs(to - column) <= columns && to.value >= 1 && to.value <= grid.width();
         to = to + side) {
      bool passes = false;
      for (const Stretch shaft : shaftsOf(to)) {
        if (!shaft.overlaps(band)) continue;
        takeShaft(to, shaft);
        for (Height height = std::max(shaft.low, band.low);
             !passes && height <= std::min(shaft.high, band.high); ++height)
          passes = !isRigid(grid[Point{to, height}]);
      }
      if (!passes) break;
    }
  }
}

bool Reach::take(std::span<const Span> spans, bool loose) {
  const Grid& grid = picture_.grid;
  for (const Span span : spans) {
    const Rect own = grid.rectOf(span);
    const Rect around = own.grown(1).clipped(grid.bounds());
    const Stretch rows{around.low.height, around.high.height};
    for (Column column = around.low.column; column <= around.high.column; ++column) {
      for (Point cell{column, rows.low}; cell.height <= rows.high; ++cell.height) {
        const bool moves = busy_.has(cell) || picture_.holdsGrain(grid.indexOf(cell)) ||
                           (loose && own.contains(cell)) || world_.liquids.wets(cell);
        if (const std::optional<Stretch> shaft = moves ? shaftAt(cell) : std::nullopt)
          takeShaft(column, *shaft);
      }
      grown_ = grown_ || !reached_.covers(column, rows);
      reached_.add(column, rows);
    }
    picture_.effort.spend(4 * around.width());
  }
  return complete();
}

bool Reach::take(const Stick& stick, const detail::Impact& impact) {
  if (impact.effect == detail::Impact::Effect::Breaks)
    return take(detail::biteOf(stick, impact.at, picture_.grid));
  return take(Blast{impact.at, impact.radius});
}

bool Reach::take(const Blast& blast) {
  const Rect square =
      Rect{blast.middle, blast.middle}.grown(blast.radius).clipped(picture_.grid.bounds());
  std::vector<Span> rows;
  for (Height height = square.low.height; height <= square.high.height && !square.empty(); ++height)
    rows.push_back(picture_.grid.rowOf(square, height));
  return take(rows);
}

bool Reach::takeSource(Point source, int spread) {
  stirred_ = true;
  takeAround(source.column, {source.height, source.height}, spread);
  return complete();
}

bool Reach::takeEverything() {
  reached_ = Region::all(picture_.grid.size());
  stirred_ = stirred_ || world_.moving();
  return true;
}

bool Reach::spread() {
  const Grid& grid = picture_.grid;
  const auto takeBeside = [&](Point cell, int columns) {
    // Most of a mass has nothing but what is taken on both sides.
    const Stretch band{cell.height - columns, cell.height};
    if (!reached_.covers(cell.column - columns, band) ||
        !reached_.covers(cell.column + columns, band) || !reached_.covers(cell.column + 1, band) ||
        !reached_.covers(cell.column - 1, band))
      takeAround(cell.column, band, columns);
  };
  const auto takeUnder = [&](Point cell, int columns) {
    takeShaftAt(cell);
    takeBeside(cell, columns);
  };
  std::vector<Stretch> done(shafts_.size(), {Height(1), Height(0)});
  for (Height height(1); height <= grid.top(); ++height) {
    for (const MovingGrain& grain : picture_.row(height)) {
      const Point cell{Column(grain.column), height};
      const bool slides = picture_.motion[grid.indexOf(cell)] == GrainMotion::Sliding;
      if ((!slides && done[grain.column].has(height)) || !reached_.has(cell)) continue;
      if (!done[grain.column].has(height)) takeShaftAt(cell);
      done[grain.column] = shaftAt(cell).value_or(done[grain.column]);
      if (slides) takeBeside(cell, stride_);
    }
  }
  for (const Index at : world_.sand.held) {
    const Index under = at - grid.pitch();
    if (isGrain(grid[at]) &&
        (picture_.freeAt(at) || picture_.freeAt(under - 1) || picture_.freeAt(under + 1)))
      takeUnder(grid.pointOf(at), stride_);
  }
  for (const Body& body : world_.bodies.all()) {
    for (const Span foot : body.free() ? std::span(body.feet) : std::span<const Span>()) {
      for (Index at = foot.begin; at < foot.end; ++at) takeUnder(grid.pointOf(at), 1);
    }
  }
  const LiquidState& liquids = world_.liquids.state();
  for (const Drop& drop : liquids.drops) {
    if (reached_.has(drop.cell())) takeShaftAt(drop.cell());
  }
  for (const LiquidColumn& column : liquids.columns) {
    for (const LiquidSegment& segment : column.segments) {
      if (!segment.free || !segment.wet()) continue;
      stirred_ = stirred_ || segment.awake;
      takeAround(Column(segment.column),
                 {Height(segment.low + 1), Height(static_cast<int>(std::ceil(segment.surface())))},
                 stride_);
    }
  }
  std::vector<Span> burning;
  for (const BurningCell& cell : world_.fires.state().planned) {
    if (cell.steering == Steering::Free && cell.goes < world_.fires.state().clock + 0.2F)
      burning.push_back({cell.at, cell.at + 1});
  }
  return take(burning);
}

bool Reach::followEngine() {
  markSolids();
  markLiquids();
  for (Column column(1); column.value <= picture_.grid.width(); ++column) {
    for (const Stretch busy : std::vector(busy_.in(column).begin(), busy_.in(column).end())) {
      if (!reached_.overlaps(column, busy)) continue;
      for (const Stretch shaft : shaftsOf(column)) {
        if (!shaft.overlaps(busy)) continue;
        // One that is taken already may have become part of a wider motion.
        takeShaft(column, shaft);
        for (const Column to : {column - 1, column + 1}) {
          for (const Stretch other :
               busy_.in(to).empty() ? std::span<const Stretch>() : std::span(shaftsOf(to))) {
            if (other.overlaps(shaft) && busy_.overlaps(to, other)) takeShaft(to, other);
          }
        }
      }
    }
  }
  return complete();
}

}  // namespace scree
