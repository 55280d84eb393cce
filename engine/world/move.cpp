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

void check(const Stick& stick, Size size) {
  checkWithin("height", stick.height.value, size.height);
}

void check(const Pour& pour, Size size) {
  check(Rect{{pour.first, pour.height}, {pour.last, pour.height}}, size);
  if (pour.start < pour.first || pour.start > pour.last) {
    throw InputError("the column after 'from' must lie between the first and the last");
  }
  if (!isMaterial(pour.material) || !isGrain(pour.material))
    throw InputError("only grains, such as rock, can be poured");
  if (pour.count < 1) throw InputError("a count must be at least 1");
  if (pour.count > maxCount) throw InputError("the count is past the limit of 1,000,000,000");
}

void check(const Paint& paint, Size size) {
  if (paint.shapes.empty()) throw InputError("an edit needs at least one shape");
  for (const Shape& shape : paint.shapes) {
    if (!isMaterial(shape.material)) throw InputError("the outside is no material");
    std::visit([&](const auto& area) { check(area, size); }, shape.area);
  }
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
