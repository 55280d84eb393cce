#include "game/play/selection.hpp"

#include "engine/formats/text.hpp"

namespace scree {
namespace {

Rect placeAround(Point middle, Size size) {
  const Point low = middle.moved(-(size.width - 1) / 2, -(size.height - 1) / 2);
  return {low, low.moved(size.width - 1, size.height - 1)};
}

}  // namespace

void Selection::drop() {
  area_.reset();
  held_.reset();
  pressed_.reset();
}

void Selection::callOff() {
  if (!held_) area_.reset();
  held_.reset();
  pressed_.reset();
}

void Selection::hold(std::shared_ptr<const Grid> cells) {
  drop();
  held_ = std::move(cells);
}

std::shared_ptr<const Grid> Selection::cells() {
  if (held_) return held_;
  if (area_ && Count{area_->width()} * area_->height() <= mostClippedCells)
    return std::make_shared<Grid>(clippingOf(game_.stage(), *area_));
  notices_.tell(area_ ? "A selection can hold " + counted(mostClippedCells, "cell") + " at most"
                      : "Select something first");
  return nullptr;
}

Rect Selection::placeOfHeld(Point at) const {
  if (!pressed_ || !area_) return placeAround(at, held_->size());
  const int right = at.column - pressed_->column;
  const int up = at.height - pressed_->height;
  return {area_->low.moved(right, up), area_->high.moved(right, up)};
}

/// In place of the area, if there is one, which goes with them.
void Selection::putDown(const Grid& cells, const Rect& place) {
  const Size world = game_.state().size();
  Block block = blockOf(cells, place.low, area_, world);
  if (area_) area_ = place.clipped(world.bounds());
  if (area_ && area_->empty()) area_.reset();
  if (block.runs.empty()) return;
  game_.postAimed([shape = Shape::of(std::move(block))](Playthrough& play) { play.paint(shape); });
}

void Selection::press(Point at, bool secondary) {
  if (secondary) return callOff();
  if (held_) return putDown(*held_, placeOfHeld(at));
  if (area_ && area_->contains(at)) held_ = cells();
  if (!held_) area_.reset();
  pressed_ = at;
}

void Selection::dragTo(Point at) {
  if (pressed_ && !held_ && (area_ || at != *pressed_)) area_ = Rect::between(*pressed_, at);
}

void Selection::release(Point at) {
  if (pressed_ && held_) {
    const Rect place = placeOfHeld(at);
    held_.reset();
    // The world may have moved on since they were taken up.
    if (const std::shared_ptr<const Grid> now = at == *pressed_ ? nullptr : cells())
      putDown(*now, place);
  }
  pressed_.reset();
}

void Selection::turn(Turn turn) {
  const std::shared_ptr<const Grid> before = pressed_ ? nullptr : cells();
  if (!before) return;
  auto after = std::make_shared<const Grid>(turned(*before, turn));
  if (!area_) return hold(std::move(after));
  // Kept within the world where it fits, so that four turns lose nothing.
  const Size world = game_.state().size();
  const auto within = [](int low, int was, int length, int most) {
    return std::max(1, std::min(low + (was - length) / 2, most - length + 1));
  };
  const Point low =
      pointAt(within(area_->low.column.value, area_->width(), after->width(), world.width),
              within(area_->low.height.value, area_->height(), after->height(), world.height));
  putDown(*after, {low, low.moved(after->width() - 1, after->height() - 1)});
}

void Selection::erase() {
  if (!area_ || held_) return;
  game_.postAimed([area = *area_](Playthrough& play) { play.paint({Cell::Empty, area}); });
}

}  // namespace scree
