#include "game/playback/script/steps.hpp"

#include <map>

#include "engine/weight/spans.hpp"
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

TumbleStep tumbleStepOf(std::shared_ptr<const TumbleRecord> record, const Grid& grid) {
  constexpr int margin = 2;
  std::vector<Stretch> swept(static_cast<std::size_t>(grid.width()) + 1,
                             {grid.top() + 1, Height(0)});
  const auto sweep = [&](const Rect& cells) {
    const Rect wider = cells.grown(margin).clipped(grid.bounds());
    for (Column column = wider.low.column; column <= wider.high.column; ++column) {
      Stretch& own = swept[static_cast<std::size_t>(column.value)];
      own = {std::min(own.low, wider.low.height), std::max(own.high, wider.high.height)};
    }
  };
  for (const TumbleRecord::Write& write : record->writes)
    sweep(grid.rectOf({write.at, write.at + 1}));
  for (const TumbleRecord::Track& track : record->tracks) {
    Rect own{track.cells.front().at, track.cells.front().at};
    for (const PieceCell& cell : track.cells) own = own.joined({cell.at, cell.at});
    for (const auto& [frame, place, turn] : track.keys) {
      const auto moved = [pose = Pose{track.centre, place, turn}](Column column, Height height) {
        return cellAt(pose.toWorld(middleOf({column, height})));
      };
      sweep(Rect::between(moved(own.low.column, own.low.height),
                          moved(own.high.column, own.high.height))
                .joined(Rect::between(moved(own.low.column, own.high.height),
                                      moved(own.high.column, own.low.height))));
    }
  }
  for (const auto& [contents, place, velocity, first, last] : record->flights) {
    const double seconds = static_cast<double>(last - first) / TumbleRecord::framesASecond;
    const auto after = [from = place, speed = velocity](double time) {
      return cellAt(from + (speed - Vec{0, TumbleRecord::gravity * time / 2}) * time);
    };
    const Point top = after(std::clamp(velocity.y / TumbleRecord::gravity, 0.0, seconds));
    sweep(Rect::between(after(0), after(seconds)).joined({top, top}));
  }
  const auto isUnused = [](const Stretch& stretch) { return stretch.high < stretch.low; };
  while (isUnused(swept.back())) swept.pop_back();
  const auto first = std::ranges::find_if_not(swept, isUnused);
  const Index place = record->writes.front().at;
  return {std::move(record),
          Column(static_cast<int>(first - swept.begin())),
          {first, swept.end()},
          place};
}

void forEachStretch(const StepKind& step, const Grid& grid, const UseStretch& use) {
  const auto useCell = [&](Index at) {
    const Point cell = grid.pointOf(at);
    use(cell.column, {cell.height, cell.height});
  };
  const auto useAll = [&](const Rect& rect) {
    for (Column column = rect.low.column; column <= rect.high.column; ++column)
      use(column, {rect.low.height, rect.high.height});
  };
  detail::match(
      step, [&](const FluxStep& flux) { useAll(flux.bounds); },
      [&](const GrainStep& grain) { alongThePath(grain, grid, use); },
      [&](const PieceStep& pieces) { overTheSweep(pieces, grid, use); },
      [&](const ReactionStep& reaction) {
        for (const Need& need : reaction.needs) useCell(need.at);
        for (const CellChange& change : reaction.changes) useCell(change.at);
      },
      [&](const TumbleStep& tumble) {
        for (Column column = tumble.first; const Stretch stretch : tumble.swept) {
          if (stretch.low <= stretch.high) use(column, stretch);
          ++column;
        }
      },
      [&](const FloatStep& floating) {
        const Rect from = weight::boundsOf(grid, floating.hull);
        useAll(from.joined(from.moved(floating.drift.right, floating.drift.up)));
      });
}

bool fallsFar(const StepKind& step) {
  if (std::holds_alternative<TumbleStep>(step)) return true;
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
      },
      [](const TumbleStep& tumble) { return tumble.place; },
      [](const FluxStep& flux) { return flux.loose.front(); },
      [](const FloatStep& floating) { return floating.hull.front().begin; });
}

}  // namespace scree
