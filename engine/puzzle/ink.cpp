#include "engine/puzzle/ink.hpp"

#include <fmt/format.h>

namespace scree {
namespace {

std::optional<std::string> objectionToStroke(const AnyShape& any, const Grid& board,
                                             const Budget& budget) {
  const auto* const shape = std::get_if<Shape>(&any);
  if (shape == nullptr || std::holds_alternative<Flood>(shape->area))
    return "a drawing holds only lines, strokes and fills";
  if (budget.allowsPen(shape->material)) return std::nullopt;
  if (shape->material == Cell::Empty) return "this puzzle allows no digging";
  return "this puzzle has no pen for " + board.materials()[shape->material].name;
}

}  // namespace

Inking inkingOf(const Paint& drawing, const Grid& board, const Budget& budget) {
  Inking inking;
  if (std::ssize(drawing.shapes) > budget.actions)
    inking.objection = fmt::format("a drawing here has at most {} strokes", budget.actions);
  Grid drawn = board;
  std::vector<Span> covered;
  for (const AnyShape& shape : drawing.shapes) {
    if (!inking.objection) inking.objection = objectionToStroke(shape, board, budget);
    if (inking.objection) return inking;
    for (const Span span : spansOf(shape, drawn)) {
      drawn.fill(span, std::get<Shape>(shape).material);
      covered.push_back(span);
    }
  }
  mergeSpans(covered);
  for (const Span span : covered) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (drawn[at] == board[at]) continue;
      if (inking.cells.empty() || inking.cells.back().end != at) inking.cells.push_back({at, at});
      ++inking.cells.back().end;
      // What is over the budget anyway need not be looked up among the regions.
      if (++inking.ink > budget.ink || budget.regions.empty()) continue;
      const auto holdsIt = [&](const Rect& region) { return region.contains(board.pointOf(at)); };
      if (std::ranges::none_of(budget.regions, holdsIt))
        inking.objection = "the drawing must keep within the marked regions";
    }
  }
  if (inking.ink > budget.ink)
    inking.objection =
        fmt::format("the drawing takes {} ink, and there is {}", inking.ink, budget.ink);
  return inking;
}

}  // namespace scree
