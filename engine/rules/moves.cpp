// What each move does, and settling.
#include <limits>

#include "engine/rules/rules.hpp"
#include "engine/rules/turns.hpp"
#include "engine/weight/floating.hpp"
#include "engine/world/match.hpp"

namespace scree::rules {
namespace {

using detail::Allowance;
using detail::Disturbance;
using detail::Fate;
using detail::Flowed;
using scree::detail::Impact;

void settleAfter(Grid& grid, Disturbance events, Allowance allowance, std::optional<Side> lean,
                 const Pulse& pulse) {
  bool floatersFirst = false;
  weight::Rises rises;
  const auto floats = [&] { return floatersFirst = detail::floatOne(grid, rises, pulse); };
  const auto flows = [&](Cell liquid) {
    const Flowed flowed =
        grid.count(liquid) > 0 ? detail::flow(grid, liquid, lean, events, pulse) : Flowed::Nothing;
    floatersFirst = flowed == Flowed::UpToAFloater;
    return flowed != Flowed::Nothing;
  };
  for (bool moved = true; moved;) {
    const bool collapsed = grid.materials().pieces() == Pieces::Fall
                               ? collapse(grid, pulse)
                               : detail::collapseOrTumble(grid, events, allowance, pulse);
    moved = avalanche(grid, pulse) || collapsed || detail::reactAll(grid, events, pulse) ||
            (floatersFirst && floats()) || std::ranges::any_of(grid.materials().liquids(), flows) ||
            floats();
  }
}

void settleAfterAMove(Grid& grid, Disturbance events, const Pulse& pulse) {
  settleAfter(grid, std::move(events), Allowance::ofAMove(), std::nullopt, pulse);
}

void perform(Grid& grid, const Stick& stick, Tally& tally, const Pulse& pulse) {
  const int onward = -stepTo(stick.side);
  Point at{Column(onward > 0 ? 1 : grid.width()), stick.height};
  while (!stick.stopsAt(grid[at])) at = at.moved(onward, 0);
  ++tally.sticks;
  const Impact impact = detail::impactIn(grid, stick, at);
  Disturbance events;
  switch (impact.effect) {
    case Impact::Effect::None:
      return;
    case Impact::Effect::Breaks:
      events.noteBite(stick, at, scree::detail::biteOf(stick, at, grid));
      for (const Span span : events.broken) {
        tally.mineralsBroken += span.length();
        grid.fill(span, Cell::Empty);
      }
      break;
    case Impact::Effect::Lights:
      detail::light(grid, {impact.at}, events, pulse);
      break;
    case Impact::Effect::Blasts:
      detail::blast(grid, impact.at, impact.radius, events, pulse);
      break;
  }
  settleAfterAMove(grid, std::move(events), pulse);
}

/// A settled world stays so if what comes to rest neither takes a liquid's place nor touches
/// anything that could stir, and nothing floats.
bool disturbsNothing(const Grid& grid, Point rest, Cell material, const Pulse& pulse) {
  const MaterialTable& materials = grid.materials();
  const auto stirs = [&](Point side) {
    return isLiquid(material) ? weight::isLifted(materials, grid[side], material)
                              : isLiquid(grid[side]) || materials.mayReact(material, grid[side]);
  };
  return grid[rest] == Cell::Empty && std::ranges::none_of(detail::cellsBeside(rest), stirs) &&
         detail::floatersOf(grid, pulse).empty();
}

Fate give(Grid& grid, Point source, CellContents given, Side lean, const Pulse& pulse) {
  using Why = detail::Stop::Why;
  const Cell material = given.material;
  if (!isOpen(grid[source])) return Fate::Blocked;
  if (pulse) pulse();
  detail::Stop stop{source};
  if (isGrain(material)) {
    stop.at = detail::restOfGrain(grid, source);
    if (detail::isOnADrain(grid, stop.at)) stop.why = Why::Drain;
  } else if (grid.materials().isOpenTo(material, grid[source])) {
    stop = detail::stopOfDrop(grid, source, material, lean);
  }
  const std::optional<Point> solvent =
      isGrain(material) ? detail::solventOnTheWay(grid, source, material) : std::nullopt;
  if (stop.why == Why::Drain && !solvent) return Fate::Gone;
  if (stop.why == Why::Rest && !solvent && disturbsNothing(grid, stop.at, material, pulse)) {
    grid.put(grid.indexOf(stop.at), given);
    return Fate::Kept;
  }
  const Grid before = grid;
  Disturbance events;
  if (!detail::arrive(grid, stop, given, source, events)) return Fate::Blocked;
  if (solvent) {
    // It was not blocked, but it never comes so far.
    grid = before;
    detail::dissolve(grid, *solvent, material, source, events);
  }
  settleAfter(grid, std::move(events), {}, isLiquid(material) ? std::optional(lean) : std::nullopt,
              pulse);
  return grid == before ? Fate::Gone : Fate::Kept;
}

constexpr Count noLimit = std::numeric_limits<Count>::max();

auto giverTo(Grid& grid, const Pulse& pulse) {
  return [&](Point source, CellContents given, Side lean) {
    return give(grid, source, given, lean, pulse);
  };
}

void perform(Grid& grid, const Pour& pour, Tally& tally, const Pulse& pulse) {
  detail::pourInTurn(grid, pour, noLimit, tally, giverTo(grid, pulse));
}

void perform(Grid& grid, const TapRun& run, Tally& tally, const Pulse& pulse) {
  Taps taps = *run.taps;
  detail::runInRounds(taps, run.rounds, noLimit, tally, giverTo(grid, pulse));
}

void perform(Grid& grid, const NewRules& rules, Tally& /*tally*/, const Pulse& pulse) {
  grid.setMaterials(rules.after(grid.materials()));
  settle(grid, pulse);
}

void putDown(Grid& grid, const Block& block, Disturbance& events, const Pulse& pulse) {
  for (const Block::Run& run : block.runs) {
    for (int cell = 0; cell < run.length; ++cell)
      grid.put(grid.indexOf(run.first) + cell, run.contents);
  }
  events.noteCatch(grid, block);
  for (const Span landed : finishFlights(grid, block, pulse)) events.broken.push_back(landed);
}

void paint(Grid& grid, const AnyShape& any, Disturbance& events, const Pulse& pulse) {
  Effort effort(pulse);
  scree::detail::match(
      any,
      [&](const Shape& shape) {
        const std::vector<Span> spans = scree::detail::spansOf(any, grid, effort);
        events.notePaint(grid, shape, spans);
        for (Count covered = 0; const Span span : spans) {
          scree::detail::fillSpan(grid, shape, span, covered);
          covered += span.length();
        }
      },
      [&](const Fire&) {
        for (const Span span : scree::detail::spansOf(any, grid, effort)) {
          for (Index at = span.begin; at < span.end; ++at)
            detail::light(grid, {grid.pointOf(at)}, events, pulse);
        }
      },
      [&](const Blast& blast) { detail::blast(grid, blast.middle, blast.radius, events, pulse); },
      [&](const Flip& flip) { scree::detail::turnOver(grid, flip.rect, effort); },
      [&](const Cells& cells) { putDown(grid, *cells.block, events, pulse); });
}

void perform(Grid& grid, const Paint& edit, Tally& /*tally*/, const Pulse& pulse) {
  Disturbance events;
  for (const AnyShape& shape : edit.shapes) paint(grid, shape, events, pulse);
  settleAfterAMove(grid, std::move(events), pulse);
}

}  // namespace

Impact detail::impactIn(const Grid& grid, const Stick& stick, Point stop) {
  return scree::detail::impactOf(stick, stop, grid[stop], !canCatch(grid, stop), grid);
}

void settle(Grid& grid, const Pulse& pulse) { settleAfterAMove(grid, {}, pulse); }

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
