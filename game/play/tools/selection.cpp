#include "game/play/tools/selection.hpp"

#include "engine/formats/text.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {

void Selection::drop() {
  if (area_) game_.post([](Playthrough& play) { play.selection().putDown(); });
  area_.reset();
  held_.reset();
  pressed_.reset();
  dragging_ = false;
}

void Selection::selectAll() {
  drop();
  area_ = game_.state().size().bounds();
}

void Selection::follow(const SelectionState& placed) {
  const bool floats = placed.cells != nullptr;
  if (held_ || (pressed_ && !dragging_) || (floats && !area_)) return;
  area_ = floats ? placed.place : placed.place.clipped(game_.state().size().bounds());
  if (area_->empty()) area_.reset();
}

void Selection::hold(Clipping cells) {
  drop();
  held_ = std::move(cells);
}

std::optional<Rect> Selection::liftable() {
  if (area_ && Count{area_->width()} * area_->height() <= mostClippedCells) return area_;
  notices_.tell(area_ ? "A selection can hold " + counted(mostClippedCells, "cell") + " at most"
                      : "Select something first");
  return std::nullopt;
}

void Selection::read(const std::function<void(Clipping)>& use) {
  if (held_) return use(held_);
  const std::optional<Rect> area = liftable();
  if (!area) return;
  const auto work = [use, area = *area, world = game_.state().level.world](
                        Playthrough& play, const Pulse&) -> FollowUp {
    if (play.session().parts().world != world) return {};
    return [use, cells = std::make_shared<Grid>(withLastingDyes(play.selection().cells(area)))] {
      use(cells);
    };
  };
  game_.post(FileWork{"Copying", work});
}

const Grid* Selection::held() const {
  const std::shared_ptr<const SelectionState>& lifted = game_.state().selection;
  return dragging_ && lifted ? lifted->cells.get() : held_.get();
}

Rect Selection::placeOfHeld(Point at) const {
  if (pressed_ && area_)
    return area_->moved(at.column - pressed_->column, at.height - pressed_->height);
  const Size size = held_->size();
  return size.bounds().moved(at.column.value - (size.width + 1) / 2,
                             at.height.value - (size.height + 1) / 2);
}

void Selection::press(Point at, bool secondary) {
  if (secondary) return drop();
  if (held_) {
    return game_.postAimed([cells = held_, corner = placeOfHeld(at).low](Playthrough& play) {
      play.stamp(*cells, corner);
    });
  }
  const std::optional<Rect> taken = area_ && area_->contains(at) ? liftable() : std::nullopt;
  if (taken) game_.postAimed([area = *taken](Playthrough& play) { play.selection().lift(area); });
  if (!taken) drop();
  dragging_ = taken.has_value();
  pressed_ = at;
}

void Selection::dragTo(Point at) {
  if (pressed_ && !dragging_ && (area_ || at != *pressed_)) area_ = Rect::between(*pressed_, at);
}

void Selection::release(Point at) {
  const std::optional<Point> from = std::exchange(pressed_, {});
  if (!std::exchange(dragging_, false) || !from || !area_) return;
  game_.postAimed([area = *area_, right = at.column - from->column, up = at.height - from->height](
                      Playthrough& play) { play.selection().move(area, right, up); });
}

void Selection::turn(Turn turn) {
  if (pressed_) return;
  if (held_) return hold(std::make_shared<const Grid>(turned(*held_, turn)));
  if (const std::optional<Rect> area = liftable())
    game_.postAimed([area = *area, turn](Playthrough& play) { play.selection().turn(area, turn); });
}

void Selection::erase() {
  if (!area_ || pressed_) return;
  game_.postAimed([area = *area_](Playthrough& play) { play.selection().erase(area); });
}

}  // namespace scree
