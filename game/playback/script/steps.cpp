#include "game/playback/script/steps.hpp"

#include <map>

#include "engine/world/match.hpp"

namespace scree {
namespace {

using UseStretch = std::function<void(Column, Stretch)>;

void alongThePath(const GrainStep& step, const Grid& grid, const UseStretch& use) {
  Point from = grid.pointOf(step.path.front());
  use(from.column, {from.height, from.height});
  for (const Index corner : step.path) {
    const Point to = grid.pointOf(corner);
    if (to.column == from.column) use(to.column, {to.height, from.height});
    while (from.column != to.column) {
      from = from.moved(to.column > from.column ? 1 : -1, -1);
      use(from.column, {from.height, from.height + 1});
    }
    from = to;
  }
}

void overTheSweep(const PieceStep& step, const Grid& grid, const UseStretch& use) {
  std::map<Column, Stretch> swept;
  for (const auto& [span, drop] : step.spans) {
    const Rect row = grid.rectOf(span);
    for (Column column = row.low.column; column <= row.high.column; ++column) {
      Stretch& own =
          swept.try_emplace(column, Stretch{row.low.height, row.low.height}).first->second;
      own = {std::min(own.low, row.low.height - drop), row.low.height};
    }
  }
  for (const auto& [column, stretch] : swept) use(column, stretch);
}

}  // namespace

void forEachStretch(const StepKind& step, const Grid& grid, const UseStretch& use) {
  const auto useCell = [&](Index at) {
    const Point cell = grid.pointOf(at);
    use(cell.column, {cell.height, cell.height});
  };
  detail::match(
      step, [&](const GrainStep& grain) { alongThePath(grain, grid, use); },
      [&](const PieceStep& pieces) { overTheSweep(pieces, grid, use); },
      [&](const ReactionStep& reaction) {
        for (const Need& need : reaction.needs) useCell(need.at);
        for (const CellChange& change : reaction.changes) useCell(change.at);
      });
}

bool fallsFar(const StepKind& step) {
  const auto* const pieces = std::get_if<PieceStep>(&step);
  return pieces != nullptr &&
         std::ranges::any_of(pieces->spans, [](const FallingSpan& span) { return span.drop > 2; });
}

Index placeOf(const StepKind& step) {
  return detail::match(
      step, [](const GrainStep& grain) { return grain.path.front(); },
      [](const PieceStep& pieces) { return pieces.spans.front().from.begin; },
      [](const ReactionStep& reaction) {
        return !reaction.needs.empty()     ? reaction.needs.front().at
               : !reaction.changes.empty() ? reaction.changes.front().at
                                           : reaction.lit.front();
      });
}

}  // namespace scree
