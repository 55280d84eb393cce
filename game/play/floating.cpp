// A selection between being lifted and being put down. Each placing takes back the one before, so
// that it cuts nothing off for good and carries nothing away.
#include "engine/formats/text.hpp"
#include "game/play/playthrough.hpp"
#include "game/playback/edits/catching.hpp"

namespace scree {
namespace {

Point twiceTheMiddleOf(const Rect& rect) {
  return rect.low.moved(rect.high.column.value, rect.high.height.value);
}

/// It is kept within the world where it fits.
Rect placeAbout(Point twiceTheMiddle, Size size, Size world) {
  const auto low = [](int twice, int length, int most) {
    return std::max(1, std::min((twice - length + 1) / 2, most - length + 1));
  };
  return size.bounds().moved(low(twiceTheMiddle.column.value, size.width, world.width) - 1,
                             low(twiceTheMiddle.height.value, size.height, world.height) - 1);
}

Count cellsOutside(const SelectionState& selection, const Rect& world) {
  const Grid& cells = *selection.cells;
  const Point corner = selection.place.low;
  const Rect seen = world.moved(1 - corner.column.value, 1 - corner.height.value);
  Count outside = 0;
  for (Index at = cells.everything().begin; at < cells.everything().end; ++at) {
    if (cells[at] != Cell::Empty && isMaterial(cells[at]) && !seen.contains(cells.pointOf(at)))
      ++outside;
  }
  return outside;
}

}  // namespace

void Playthrough::lift(const Rect& area) {
  if (floating_ || !mayBuild()) return;
  undoneFloating_.reset();
  finishHandiwork();
  pacer_->finishReenacting();
  readyToPaint();
  const Milestone before = milestone();
  const std::shared_ptr<const Keyframe> picture = before.instant.keyframe.lock();
  state_.selection = std::make_shared<SelectionState>(
      SelectionState{area, std::make_shared<Grid>(cellsIn(*picture, area))});
  floating_ = {area, twiceTheMiddleOf(area), before, picture, session_.revision(), pacer_->shown()};
  paused_ = pausedByChoice_ = true;
}

void Playthrough::placeSelection(Floating floating, std::shared_ptr<const Grid> cells,
                                 const Rect& place) {
  if (session_.gestures() > floating.before.gestures) goBackTo(floating.before);
  Block block = blockOf(*cells, place.low, floating.origin, session_.grid().size());
  paint(Shape::of(std::move(block)));
  payWhatIsOwed();
  checkSolution();
  if (session_.gestures() > floating.before.gestures) {
    detail::SessionNotes notes = session_.notes();
    notes.moved = {floating.origin, place};
    session_.annotate(notes);
  }
  paused_ = pausedByChoice_ = true;
  floating.revision = session_.revision();
  floating.shown = pacer_->shown();
  state_.selection = floating.placed =
      std::make_shared<SelectionState>(SelectionState{place, std::move(cells)});
  floating_ = std::move(floating);
}

void Playthrough::moveSelection(const Rect& area, int right, int up) {
  lift(area);
  if (!floating_ || (right == 0 && up == 0)) return;
  const Rect place = state_.selection->place.moved(right, up);
  floating_->twiceTheMiddle = twiceTheMiddleOf(place);
  placeSelection(*floating_, state_.selection->cells, place);
}

void Playthrough::turnSelection(const Rect& area, Turn turn) {
  lift(area);
  if (!floating_) return;
  const auto cells = std::make_shared<const Grid>(turned(*state_.selection->cells, turn));
  placeSelection(*floating_, cells,
                 turn == Turn::Mirror ? state_.selection->place
                                      : placeAbout(floating_->twiceTheMiddle, cells->size(),
                                                   session_.grid().size()));
}

void Playthrough::eraseSelection(const Rect& area) {
  if (!floating_) return paint({Cell::Empty, area});
  placeSelection(*floating_, std::make_shared<Grid>(state_.selection->cells->size()),
                 state_.selection->place);
  const Rect place = state_.selection->place;
  putDown();
  state_.selection = std::make_shared<SelectionState>(SelectionState{place, {}});
}

Grid Playthrough::selectedCells(const Rect& area) {
  return floating_ ? *state_.selection->cells : cellsIn(*pacer_->world().keyframe(), area);
}

void Playthrough::putDown() {
  if (!floating_) return;
  paused_ = floating_->before.paused;
  pausedByChoice_ = floating_->before.pausedByChoice;
  stopFloating();
  state_.selection.reset();
}

void Playthrough::followSelection() {
  if (floating_ && (floating_->revision != session_.revision() || (!paused_ && !editing()) ||
                    floating_->shown != pacer_->shown() || pacer_->hand() != nullptr))
    stopFloating();
}

void Playthrough::floatAgain() {
  if (!undoneFloating_) return;
  Floating floating = *undoneFloating_;
  if (session_.gestures() != floating.before.gestures + 1 ||
      session_.notes().moved != std::pair(floating.origin, floating.placed->place))
    return;
  floating.revision = session_.revision();
  floating.shown = pacer_->shown();
  state_.selection = floating.placed;
  floating_ = std::move(floating);
  paused_ = pausedByChoice_ = true;
}

void Playthrough::stopFloating() {
  if (!std::exchange(floating_, {})) return;
  if (const Count lost = cellsOutside(*state_.selection, session_.grid().bounds()); lost > 0)
    notices_.tell("The edge of the world cut off " + counted(lost, "cell") + ". Undo goes back.");
  state_.selection = std::make_shared<SelectionState>(SelectionState{state_.selection->place, {}});
}

}  // namespace scree
