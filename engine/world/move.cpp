#include "engine/world/move.hpp"

#include <string>

#include "engine/world/error.hpp"
#include "engine/world/match.hpp"
#include "engine/world/material.hpp"

namespace scree {
namespace {

void checkWithin(const char* what, int value, int highest) {
  if (value >= 1 && value <= highest) return;
  throw InputError(std::string(what) + " " + std::to_string(value) +
                   " is outside the world, whose " + what + "s run from 1 to " +
                   std::to_string(highest));
}

void check(Point point, Size size) {
  checkWithin("column", point.column.value, size.width);
  checkWithin("height", point.height.value, size.height);
}

void check(const Rect& rect, Size size) {
  check(rect.low, size);
  check(rect.high, size);
  if (rect.width() < 1) throw InputError("the first column must not be right of the second");
  if (rect.height() < 1) throw InputError("the first height must not be above the second");
}

void check(const Stroke& stroke, Size size) {
  if (stroke.size < 1 || stroke.size > maxBrushSize) {
    throw InputError("a brush's size runs from 1 to the limit of " + std::to_string(maxBrushSize));
  }
  if (stroke.points.empty()) throw InputError("a stroke needs at least one point");
  for (const Point point : stroke.points) check(point, size);
}

void check(const Flood& flood, Size size) { check(flood.seed, size); }

void checkBlast(int radius) {
  if (radius < 0 || radius > maxSide)
    throw InputError("a blast's radius runs from 1 to the limit of 32,768");
}

void check(const Stick& stick, Size size) {
  checkWithin("height", stick.height.value, size.height);
  checkBlast(stick.blast);
  if (stick.burning && stick.blast > 0) throw InputError("a stick is a torch or a bomb, not both");
}

void checkDye(Cell material, Dye dye) {
  if (dye != Dye::None && !isSolid(material)) throw InputError("only a solid can have a colour");
}

template <class Source>
void checkSource(const Source& source, Size size) {
  check(Rect{{source.first, source.height}, {source.last, source.height}}, size);
  if (source.start < source.first || source.start > source.last) {
    throw InputError("the column after 'from' must lie between the first and the last");
  }
  if (!isMaterial(source.material) || !canBePoured(source.material))
    throw InputError("only grains and liquids, such as rock and water, can be poured");
  checkDye(source.material, source.dye);
  if (source.lean != Side::Left && !isLiquid(source.material))
    throw InputError("only a liquid can lean");
  if (source.count > maxCount) throw InputError("the count is past the limit of 1,000,000,000");
}

void check(const Pour& pour, Size size) {
  checkSource(pour, size);
  if (pour.count < 1) throw InputError("a count must be at least 1");
  if (!pour.taps) return;
  for (const Tap& tap : *pour.taps) {
    checkSource(tap, size);
    if (tap.count < 0) throw InputError("a tap's count must not be negative");
    if (tap.rate < 1 || tap.rate > maxTapRate)
      throw InputError("a tap's rate runs from 1 to the limit of 100,000");
  }
}

void check(const Block& block, const Rect& bounds) {
  Point next = bounds.low;
  for (const Block::Run& run : block.runs) {
    const bool inOrder = run.first.height > next.height ||
                         (run.first.height == next.height && run.first.column >= next.column);
    if (!inOrder || !bounds.contains(run.first) || run.length < 1 ||
        run.length > bounds.high.column - run.first.column + 1)
      throw InputError("the cells do not fit their rectangle");
    const Cell material = run.contents.material;
    if (!isMaterial(material) || (isOpen(material) && run.contents.dye != Dye::None) ||
        run.piece < 0 || run.piece > (isRigid(material) ? std::ssize(block.runs) : 0))
      throw InputError("the cells are damaged");
    next = run.first.moved(run.length, 0);
  }
  if (block.newGrains < 0 || block.newGrains > maxCount) throw InputError("the cells are damaged");
}

void check(const Shape& shape, Size size) {
  if (!isMaterial(shape.material)) throw InputError("the outside is no material");
  std::visit([&](const auto& area) { check(area, size); }, shape.area);
  const auto* const bounds = std::get_if<Rect>(&shape.area);
  if (shape.block && bounds == nullptr) throw InputError("a block's area must be a rectangle");
  if (shape.block) check(*shape.block, *bounds);
  checkBlast(shape.blast);
  if (shape.blast > 0 && (bounds == nullptr || bounds->low != bounds->high || shape.fire))
    throw InputError("a blast's area must be its middle cell");
  if (!shape.paints() && (shape.block || shape.material != Cell::Empty))
    throw InputError("a fire or a blast paints nothing");
  checkDye(shape.material, shape.dye);
  if (shape.behind && (shape.block || !shape.paints()))
    throw InputError("only a material can be painted behind");
  if (shape.flip && (bounds == nullptr || shape != Shape::flipOf(*bounds)))
    throw InputError("a flip has a rectangle, and nothing else");
}

void check(const Paint& paint, Size size) {
  if (paint.shapes.empty()) throw InputError("an edit needs at least one shape");
  for (const Shape& shape : paint.shapes) check(shape, size);
  if (!paint.handiwork) return;
  const Handiwork& work = *paint.handiwork;
  if (!paint.shapes.front().block || std::ranges::count_if(paint.shapes, &Shape::paints) > 1)
    throw InputError("a catch has one set of cells, and after that only fires and blasts");
  if (work.moment < 0 || work.moment > 1000)
    throw InputError("the moment of a catch runs from 0 to 1000");
  if (work.milliseconds < 0 || work.pourRate < 0)
    throw InputError("the time and rate of a catch must not be negative");
  std::visit([&](const auto& act) { check(act, size); }, work.act);
  const auto* const shape = std::get_if<Shape>(&work.act);
  if (shape != nullptr && (shape->block || shape->flip))
    throw InputError("the act of a catch cannot be cells or a flip");
  if (work.pourRate > 0 && (shape == nullptr || !std::holds_alternative<Stroke>(shape->area) ||
                            !canBePoured(shape->material)))
    throw InputError("only a stroke of grains or liquid can have a rate");
}

}  // namespace

Count partsOf(const Move& move) {
  return detail::match(
      move, [](const Stick&) { return Count{1}; }, [](const Pour& pour) { return pour.count; },
      [](const Paint& paint) { return Count{std::ssize(paint.shapes)}; });
}

void validate(const Move& move, Size size) {
  std::visit([&](const auto& kind) { check(kind, size); }, move);
}

}  // namespace scree
