// What each move does, and settling.
#include <limits>

#include "engine/rules/rules.hpp"
#include "engine/rules/turns.hpp"
#include "engine/world/material.hpp"

namespace scree::rules {
namespace {

using detail::Fate;

void settleLeaning(Grid& grid, std::optional<Side> lean, const Pulse& pulse) {
  const auto flows = [&](Cell liquid) {
    return grid.count(liquid) > 0 && detail::flow(grid, liquid, lean, pulse);
  };
  for (bool moved = true; moved;) {
    const bool collapsed = collapse(grid, pulse);
    moved = avalanche(grid, pulse) || collapsed || detail::reactAll(grid, pulse) ||
            std::ranges::any_of(scree::detail::liquidsHeaviestFirst, flows);
  }
}

void perform(Grid& grid, const Stick& stick, Tally& tally, const Pulse& pulse) {
  const int onward = -stepTo(stick.side);
  Point at{Column(onward > 0 ? 1 : grid.width()), stick.height};
  while (stick.burning ? grid[at] == Cell::Empty : isOpen(grid[at])) at = at.moved(onward, 0);
  ++tally.sticks;
  if (grid[at] == Cell::Outside) return;
  if (stick.blast > 0) {
    if (isFixed(grid[at])) at = at.moved(-onward, 0);
    if (grid[at] != Cell::Outside) detail::blast(grid, at, stick.blast, pulse);
  } else if (detail::lights(grid, stick, at)) {
    detail::light(grid, {at}, pulse);
  } else if (isRigid(grid[at])) {
    ++tally.mineralsBroken;
    grid.set(at, Cell::Empty);
  } else {
    return;
  }
  settle(grid, pulse);
}

Fate give(Grid& grid, Point source, CellContents given, Side lean, const Pulse& pulse) {
  using Why = detail::Stop::Why;
  const Cell material = given.material;
  if (!isOpen(grid[source])) return Fate::Blocked;
  if (pulse) pulse();
  detail::Stop stop{source};
  if (isGrain(material)) {
    stop.at = detail::restOfGrain(grid, source);
    if (swallows(grid[stop.at.moved(0, -1)])) stop.why = Why::Drain;
  } else if (isOpenTo(material, grid[source])) {
    stop = detail::stopOfDrop(grid, source, material, lean);
  }
  if (stop.why == Why::Drain) return Fate::Gone;

  // A settled world stays so if what comes to rest neither takes a liquid's place nor touches one.
  const auto wet = [&](Point at) { return isLiquid(grid[at]); };
  if (stop.why == Why::Rest && !wet(stop.at) &&
      (isLiquid(material) || std::ranges::none_of(detail::cellsBeside(stop.at), wet))) {
    grid.put(grid.indexOf(stop.at), given);
    return Fate::Kept;
  }
  const Grid before = grid;
  if (!detail::arrive(grid, stop, given, source)) return Fate::Blocked;
  settleLeaning(grid, isLiquid(material) ? std::optional(lean) : std::nullopt, pulse);
  return grid == before ? Fate::Gone : Fate::Kept;
}

void perform(Grid& grid, const Pour& pour, Tally& tally, const Pulse& pulse) {
  const auto giveOne = [&](Point source, CellContents given, Side lean) {
    return give(grid, source, given, lean, pulse);
  };
  constexpr Count all = std::numeric_limits<Count>::max();
  if (pour.taps) {
    Taps taps = *pour.taps;
    detail::runInRounds(taps, pour.count, all, tally, giveOne);
  } else {
    detail::pourInTurn(grid, pour, all, tally, giveOne);
  }
}

void putDown(Grid& grid, const Block& block, const Pulse& pulse) {
  for (const Block::Run& run : block.runs) {
    for (int cell = 0; cell < run.length; ++cell)
      grid.put(grid.indexOf(run.first) + cell, run.contents);
  }
  finishFlights(grid, block, pulse);
}

void paint(Grid& grid, const Shape& shape, const Pulse& pulse) {
  if (shape.block) return putDown(grid, *shape.block, pulse);
  if (shape.blast > 0)
    return detail::blast(grid, std::get<Rect>(shape.area).low, shape.blast, pulse);
  Effort effort(pulse);
  if (shape.flip) return scree::detail::turnOver(grid, std::get<Rect>(shape.area), effort);
  for (const Span span : scree::detail::spansOf(shape, grid, effort)) {
    if (!shape.fire) grid.fill(span, shape.material);
    grid.dyeSpan(span, shape.dye);
    for (Index at = span.begin; shape.fire && at < span.end; ++at)
      detail::light(grid, {grid.pointOf(at)}, pulse);
  }
}

void perform(Grid& grid, const Paint& edit, Tally& /*tally*/, const Pulse& pulse) {
  for (const Shape& shape : edit.shapes) paint(grid, shape, pulse);
  settle(grid, pulse);
}

}  // namespace

void settle(Grid& grid, const Pulse& pulse) { settleLeaning(grid, std::nullopt, pulse); }

void apply(Grid& grid, const Move& move, Tally& tally, const Pulse& pulse) {
  std::visit([&](const auto& kind) { perform(grid, kind, tally, pulse); }, move);
}

Grid play(Grid grid, std::span<const Move> moves, const Pulse& pulse) {
  Tally tally;
  settle(grid, pulse);
  for (const Move& move : moves) apply(grid, move, tally, pulse);
  return grid;
}

}  // namespace scree::rules
