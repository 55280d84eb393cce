// Many drops at once: those that fill a whole row of a basin may come in any order.
#include "engine/flow/fluids.hpp"

namespace scree::detail {

/// How many drops the runs take; 0 if they hold a lighter liquid, which would be pushed aside.
Count Fluids::roomIn(const Liquid& liquid, std::span<const Span> runs) {
  Count room = 0;
  for (const Span run : runs) {
    const Count empty = countIn(grid_.cells(), run, Cell::Empty);
    effort_.spend(1 + run.length() / 64);
    if (empty + countIn(grid_.cells(), run, liquid.cell) < run.length()) return 0;
    room += empty;
  }
  return room;
}

/// Fills a span with the liquid, or empties it. To a heavier liquid that is no change.
void Fluids::writeRow(Liquid& liquid, Span span, Cell cell) {
  grid_.fill(span, cell);
  shafts_.noteChange(span);
  record(span, cell == Cell::Empty ? liquid.cell : Cell::Empty, cell, liquid.cell);
  liquid.streams.noteDrop(grid_.heightOf(span.begin));
  const Height felt = liquid.hollows.update(span);
  if (cell == Cell::Empty) {
    roomSearch_.noteChange(span);
    noteVacated(liquid, span, felt);
  }
  tell(span, Cause::Flowed);
}

/// The run in which every drop from `mouth` lands, however they part on the way; or none.
Span Fluids::commonLanding(Liquid& liquid, Span mouth) {
  const DropEnd first = liquid.streams.endOf(mouth.begin, Side::Left);
  if (first.kind != DropEnd::Kind::Rest || !liquid.pools.canGetLower(mouth.begin)) return {};
  const Span run = liquid.pools.spanOfRun(first.at);
  effort_.spend(mouth.length());
  for (Index source = mouth.begin; source < mouth.end; ++source) {
    for (const Side lean : {Side::Left, Side::Right}) {
      if (!holds(run, liquid.streams.landingOf(source, lean))) return {};
    }
  }
  return run;
}

Count Fluids::fillBasin(const Pour& pour, Count most) {
  if (reactive_ || floaters_.mindEachDrop()) return 0;
  leaveLakes();
  Liquid& liquid = liquidOf(pour.material);
  liquid.catchUp();
  const Span mouth =
      grid_.rowOf({{pour.first, pour.height}, {pour.last, pour.height}}, pour.height);
  if (skipRight(grid_.cells(), mouth, Cell::Empty) < mouth.end) return 0;
  // A drop that lands in a run stays there while that has a free cell.
  const Index basin = liquid.funnel.basinUnder(mouth);
  const Span landing = basin == nowhere ? commonLanding(liquid, mouth) : Span{};
  const std::span<const Span> runs =
      basin == nowhere ? std::span(&landing, 1) : liquid.pools.levelOf(basin);
  const Count room = roomIn(liquid, runs);
  if (room == 0 || room > most) return 0;
  for (const Span run : runs) writeRow(liquid, run, liquid.cell);
  return room;
}

/// Moves the first drops of `loose`, and takes them off it, if they would fill a row of one basin.
/// Returns how many.
Count Fluids::drainIntoBasin(Liquid& liquid, std::span<Span> loose) {
  // Ask about the whole run first, since that answer can be reused for the rows under this one.
  Funnel& funnel = liquid.funnel;
  Index basin = funnel.basinUnder(
      funnel.takes(loose.front()) ? loose.front() : liquid.pools.spanOfRun(loose.front().begin));
  if (basin == nowhere) {
    funnel.forget();
    basin = funnel.basinUnder(loose.front());
  }
  if (basin == nowhere) return 0;

  const std::vector<Span>& runs = liquid.pools.levelOf(basin);
  const Count room = roomIn(liquid, runs);
  Count offered = 0;
  for (auto span = loose.begin(); offered < room; offered += span++->length()) {
    effort_.spend(1);
    if (span == loose.end() || !funnel.takes(*span)) return 0;
  }
  for (auto [span, due] = std::pair(loose.begin(), room); due > 0; ++span) {
    const Span gone{span->begin,
                    span->begin + static_cast<Index>(std::min<Count>(due, span->length()))};
    writeRow(liquid, gone, Cell::Empty);
    span->begin = gone.end;
    due -= gone.length();
  }
  for (const Span run : room > 0 ? std::span(runs) : std::span<const Span>())
    writeRow(liquid, run, liquid.cell);
  return room;
}

}  // namespace scree::detail
