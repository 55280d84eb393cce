#include "game/play/tools/pen.hpp"

#include <glm/geometric.hpp>

#include "engine/puzzle/ink.hpp"
#include "engine/world/drawing.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {
namespace {

double cellsBetween(Point a, Point b) { return glm::distance(centreOf(a), centreOf(b)); }

double cellsFromLine(Point cell, Point from, Point to) {
  const glm::vec2 along = centreOf(to) - centreOf(from);
  const glm::vec2 out = centreOf(cell) - centreOf(from);
  const float part = glm::dot(out, along) / std::max(1.0F, glm::dot(along, along));
  return glm::length(out - std::clamp(part, 0.0F, 1.0F) * along);
}

Point nearestIn(const Rect& rect, Point cell) {
  return {std::clamp(cell.column, rect.low.column, rect.high.column),
          std::clamp(cell.height, rect.low.height, rect.high.height)};
}

/// Adds the corners of `path` after its first point, without the tremor of the hand, which would
/// cost ink. This is the method of Ramer, Douglas and Peucker.
void addCorners(std::span<const Point> path, std::vector<Point>& corners) {
  constexpr double tremor = 1.1;
  const auto offTheLine = [&](Point cell) {
    return cellsFromLine(cell, path.front(), path.back());
  };
  const auto furthest = std::ranges::max_element(path, {}, offTheLine);
  if (offTheLine(*furthest) <= tremor) {
    if (corners.back() != path.back()) corners.push_back(path.back());
    return;
  }
  addCorners({path.begin(), furthest + 1}, corners);
  addCorners({furthest, path.end()}, corners);
}

/// Null for a fill, which only a file can hold.
template <class MaybeConstShape>
auto* cornersOf(MaybeConstShape& shape) {
  auto* const stroke = std::get_if<Stroke>(areaOf(shape));
  return stroke != nullptr ? &stroke->points : nullptr;
}

double cellsFromStroke(Point cell, const AnyShape& shape) {
  const std::vector<Point>* const corners = cornersOf(shape);
  if (corners == nullptr)
    return cellsBetween(cell, nearestIn(std::get<Rect>(*areaOf(shape)), cell));
  double least = cellsBetween(cell, corners->front());
  for (std::size_t end = 1; end < corners->size(); ++end)
    least = std::min(least, cellsFromLine(cell, (*corners)[end - 1], (*corners)[end]));
  return least;
}

/// A corner is taken only from close by, so that a short stroke still has a middle.
std::optional<std::size_t> cornerAt(Point cell, const std::vector<Point>& corners, double slack) {
  const auto away = [&](Point corner) { return cellsBetween(cell, corner); };
  const auto nearest = std::ranges::min_element(corners, {}, away);
  if (corners.size() == 1) return std::nullopt;
  const Point neighbour = nearest == corners.begin() ? nearest[1] : nearest[-1];
  const double length = cellsBetween(*nearest, neighbour);
  const bool isClose = away(*nearest) <= slack && away(neighbour) >= 0.75 * length;
  return isClose ? std::optional<std::size_t>(nearest - corners.begin()) : std::nullopt;
}

}  // namespace

bool Pen::offers(Nib nib) const {
  return nib >= Nib::Mover || attempt().budget.hasPen.at(static_cast<std::size_t>(nib));
}

void Pen::choose(Nib nib) {
  if (!offers(nib)) return notices_.tell("This puzzle does not have that pen");
  letGo();
  nib_ = nib;
}

void Pen::nextNib(int steps) {
  letGo();
  do {
    nib_ = static_cast<Nib>((static_cast<int>(nib_) + steps + nibs) % nibs);
  } while (!offers(nib_));
}

void Pen::reset() {
  nib_ = Nib::Rubber;
  nextNib(1);
}

Paint Pen::drawing() const {
  if (drag_) return drag_->now;
  const std::shared_ptr<const Paint> sent = sent_.lock();
  return sent ? *sent : attempt().drawing();
}

double Pen::slack() const {
  const Camera& camera = game_.world().camera;
  const int side = std::min(camera.canvas().x, camera.canvas().y);
  return std::max(1.5, side / 28.0 / camera.zoom());
}

bool Pen::allows(const Paint& drawing) const {
  const auto isInTheWorld = [&](const AnyShape& shape) {
    const std::vector<Point>* const corners = cornersOf(shape);
    return corners == nullptr || std::ranges::all_of(*corners, [&](Point corner) {
             return attempt().board->bounds().contains(corner);
           });
  };
  return std::ranges::all_of(drawing.shapes, isInTheWorld) &&
         !inkingOf(drawing, *attempt().board, attempt().budget).objection;
}

Point Pen::withinRegions(Point cell) const {
  const std::vector<Rect>& regions = attempt().budget.regions;
  const auto away = [&](const Rect& region) { return cellsBetween(cell, nearestIn(region, cell)); };
  return regions.empty() ? cell : nearestIn(std::ranges::min(regions, {}, away), cell);
}

std::optional<Point> Pen::startFor(Point cell) const {
  const Point start = withinRegions(cell);
  return cellsBetween(start, cell) <= 2 * slack() ? std::optional(start) : std::nullopt;
}

std::optional<std::size_t> Pen::strokeAt(Point cell) const {
  if (drag_ && drag_->nib == Nib::Mover) return drag_->stroke;
  const Paint all = drawing();
  const auto away = [&](const AnyShape& shape) { return cellsFromStroke(cell, shape); };
  const auto nearest = std::ranges::min_element(all.shapes, {}, away);
  if (nearest == all.shapes.end() || away(*nearest) > slack()) return std::nullopt;
  return nearest - all.shapes.begin();
}

Paint Pen::drawingWith(const Drag& drag, Point hand) const {
  Paint changed = drag.before;
  const Point pressed = drag.path.front();
  if (drag.nib == Nib::Mover) {
    for (std::size_t number = 0; Point & corner : *cornersOf(changed.shapes[drag.stroke])) {
      if (drag.corner.value_or(number) == number)
        corner = corner.moved(hand.column - pressed.column, hand.height - pressed.height);
      ++number;
    }
    return changed;
  }
  std::vector<Point> path = drag.freehand ? drag.path : std::vector{pressed};
  path.push_back(hand);
  std::vector<Point> corners{pressed};
  addCorners(path, corners);
  changed.shapes.emplace_back(strokeOf(pens.at(static_cast<std::size_t>(drag.nib)), corners));
  return changed;
}

/// Takes the hand as far along that line as the budget allows. At `from`, it does allow it.
void Pen::approach(Drag& drag, Point from, Point to) const {
  const int steps = std::max(std::abs(to.column - from.column), std::abs(to.height - from.height));
  const auto after = [&](int step) {
    const auto part = [&](int cells) {
      return static_cast<int>(std::lround(1.0 * cells * step / std::max(steps, 1)));
    };
    return from.moved(part(to.column - from.column), part(to.height - from.height));
  };
  int allowed = allows(drawingWith(drag, to)) ? steps : 0;
  for (int refused = steps; refused - allowed > 1;) {
    const int middle = (allowed + refused) / 2;
    (allows(drawingWith(drag, after(middle))) ? allowed : refused) = middle;
  }
  drag.now = drawingWith(drag, after(allowed));
  if (drag.path.back() != after(allowed)) drag.path.push_back(after(allowed));
}

void Pen::press(Point cell, bool rubs, bool otherForm) {
  Drag drag{rubs ? Nib::Rubber : nib_, freehand != otherForm, drawing(), drawing(), {cell}};
  if (drag.nib == Nib::Mover) {
    const std::optional<std::size_t> stroke = strokeAt(cell);
    const auto* const corners = stroke ? cornersOf(drag.before.shapes[*stroke]) : nullptr;
    if (!stroke || corners == nullptr)
      return notices_.tell("Drag one of your strokes, or an end of it");
    drag.stroke = *stroke;
    drag.corner = cornerAt(cell, *corners, slack());
  } else if (drag.nib != Nib::Rubber) {
    const std::optional<Point> start = startFor(cell);
    if (!start) return notices_.tell("Draw within the dashed lines");
    drag.path = {*start};
    if (!allows(drawingWith(drag, *start)))
      return notices_.tell("There is no ink left for that. Move a stroke, or rub one out.");
  }
  game_.postAimed([](Playthrough& play) { play.history().restart(); });
  drag_ = std::move(drag);
  dragTo(cell);
}

void Pen::dragTo(Point cell) {
  if (!drag_) return;
  Drag& drag = *drag_;
  if (drag.nib == Nib::Rubber) {
    // Only a hand that has moved rubs out another.
    if (drag.now != drag.before && drag.path.back() == cell) return;
    drag.path = {cell};
    if (const std::optional<std::size_t> stroke = strokeAt(cell))
      drag.now.shapes.erase(drag.now.shapes.begin() + static_cast<std::ptrdiff_t>(*stroke));
  } else if (drag.nib != Nib::Mover) {
    approach(drag, drag.freehand ? drag.path.back() : drag.path.front(), withinRegions(cell));
  } else {
    // What is stopped by the edge of a region slides along it.
    approach(drag, drag.path.back(), cell);
    approach(drag, drag.path.back(), {cell.column, drag.path.back().height});
    approach(drag, drag.path.back(), {drag.path.back().column, cell.height});
  }
}

void Pen::release() {
  const std::optional<Drag> drag = std::exchange(drag_, {});
  if (!drag) return;
  const auto cellsOf = [&](const Paint& strokes) {
    return inkingOf(strokes, *attempt().board, attempt().budget).cells;
  };
  if (drag->nib < Nib::Mover && cellsOf(drag->now) == cellsOf(drag->before)) {
    return notices_.tell(drag->nib == Nib::Dig ? "There is nothing to dig there"
                                               : "Something is in the way there");
  }
  const auto sent = std::make_shared<const Paint>(drag->now);
  sent_ = sent;
  game_.postAimed([sent](Playthrough& play) { play.turns().redraw(*sent); });
}

}  // namespace scree
