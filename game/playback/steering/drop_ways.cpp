#include "game/playback/steering/drop_ways.hpp"

#include <unordered_set>

#include "engine/flow/liquid_view.hpp"

namespace scree {

void DropWays::add(std::span<const Index> way, Cell liquid) {
  const detail::LiquidView view(engine_, liquid);
  for (std::size_t corner = 1; corner < way.size(); ++corner) {
    const Index from = way[corner - 1];
    const Index to = way[corner];
    if (from == to || engine_.heightOf(from) != engine_.heightOf(to)) continue;
    if (view.allOpen({std::min(from, to), std::max(from, to)})) {
      use_(from, to, liquid);
    } else {
      addThroughLiquid(from, to, liquid, liquid);
    }
  }
}

void DropWays::addDisplaced(Index from, Index to, Cell liquid) {
  Index above = from;
  while (above < to && isLiquid(engine_[above])) above += engine_.pitch();
  effort_.spend((above - from) / engine_.pitch() / 8);
  if (above != to) addThroughLiquid(from, to, liquid, engine_.materials().liquids().front());
}

/// By a way that is open to the liquid `passing`.
void DropWays::addThroughLiquid(Index from, Index to, Cell liquid, Cell passing) {
  const detail::LiquidView view(engine_, passing);
  const std::pair runs(view.runAround(from).begin, view.runAround(to).begin);
  auto known = pipes_.find(runs);
  if (known == pipes_.end()) known = pipes_.emplace(runs, findPipe(from, to, passing)).first;
  Pipe& pipe = known->second;
  if (pipe.empty()) return;
  pipe.front().from = from;
  pipe.back().to = to;
  for (const Leg leg : pipe) use_(leg.from, leg.to, liquid);
  effort_.spend(std::ssize(pipe));
}

/// Breadth first, by whole runs. Empty if there is no way, as there may not be in format 2.
DropWays::Pipe DropWays::findPipe(Index from, Index to, Cell passing) {
  const detail::LiquidView view(engine_, passing);
  const Index pitch = engine_.pitch();
  struct Visit {
    Span run;
    Index entry;
    std::size_t from;
  };
  std::vector<Visit> visits{{view.runAround(from), from, 0}};
  std::unordered_set<Index> seen{visits.front().run.begin};
  const Height highest = std::max(engine_.heightOf(from), engine_.heightOf(to));
  std::size_t next = 0;
  for (; next < visits.size() && !detail::holds(visits[next].run, to); ++next) {
    const Visit visit = visits[next];
    effort_.spend(4 + visit.run.length() / 16);
    for (const Index rise : {-pitch, pitch}) {
      if (engine_.heightOf(visit.entry + rise) > highest) continue;
      Span row = visit.run.shifted(rise);
      for (Index at = 0; (at = view.firstOpen(row, Side::Right)) != detail::nowhere;) {
        const Span run = view.runAround(at);
        const Span shared = detail::commonPart(run, row);
        row.begin = run.end;
        const Index entry = std::clamp(visit.entry + rise, shared.begin, shared.end - 1);
        // Only liquid leads from one row to the next.
        if (detail::holdsLiquid(engine_.cells(), shared.shifted(std::min(0, -rise))) &&
            seen.insert(run.begin).second)
          visits.push_back({run, entry, next});
      }
    }
  }
  Pipe pipe;
  for (Index end = to; next < visits.size(); next = visits[next].from) {
    if (visits[next].entry != end || pipe.empty() || next == 0)
      pipe.push_back({visits[next].entry, end});
    if (next == 0) break;
    end = visits[next].entry +
          (visits[visits[next].from].entry < visits[next].run.begin ? -pitch : pitch);
  }
  std::ranges::reverse(pipe);
  return pipe;
}

}  // namespace scree
