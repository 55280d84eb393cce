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

/// Returns false, early, if no budget could hold the drawing.
bool addStroke(const Shape& stroke, const Grid& board, std::map<Index, Cell>& inked) {
  for (const Span span : spansOf({stroke.material, stroke.area}, board)) {
    for (Index at = span.begin; at < span.end; ++at) {
      const auto earlier = inked.find(at);
      if (stroke.behind && (earlier == inked.end() ? board[at] : earlier->second) != Cell::Empty)
        continue;
      if (stroke.material != board[at]) {
        inked[at] = stroke.material;
      } else if (earlier != inked.end()) {
        inked.erase(earlier);
      }
    }
    if (std::ssize(inked) > Count{2} * maxInk) return false;
  }
  return true;
}

}  // namespace

Inking inkingOf(const Paint& drawing, const Grid& board, const Budget& budget) {
  Inking inking;
  if (std::ssize(drawing.shapes) > budget.actions)
    inking.objection = fmt::format("a drawing here has at most {} strokes", budget.actions);
  for (const AnyShape& any : drawing.shapes) {
    if (!inking.objection) inking.objection = objectionToStroke(any, board, budget);
    if (!inking.objection && !addStroke(std::get<Shape>(any), board, inking.cells))
      inking.objection = fmt::format("the drawing takes far more than {} ink", budget.ink);
    if (inking.objection) return inking;
  }
  const auto isInARegion = [&](const auto& inked) {
    const Point cell = board.pointOf(inked.first);
    return std::ranges::any_of(budget.regions,
                               [&](const Rect& rect) { return rect.contains(cell); });
  };
  if (inking.ink() > budget.ink) {
    inking.objection =
        fmt::format("the drawing takes {} ink, and there is {}", inking.ink(), budget.ink);
  } else if (!budget.regions.empty() && !std::ranges::all_of(inking.cells, isInARegion)) {
    inking.objection = "the drawing must keep within the marked regions";
  }
  return inking;
}

}  // namespace scree
