#include "game/play/worker/floating_selection.hpp"

#include "engine/formats/text.hpp"
#include "game/playback/edits/rehearsal.hpp"
#include "game/playback/seeking/pacer.hpp"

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
    if (cells[at] != Cell::Empty && cells[at] != Cell::Outside && !seen.contains(cells.pointOf(at)))
      ++outside;
  }
  return outside;
}

}  // namespace

void FloatingSelection::floatAs(std::shared_ptr<const SelectionState> placed) {
  watched_.state.selection = lifted_.placed = std::move(placed);
  lifted_.revision = session_.revision();
  lifted_.shown = pacer_.shown();
  play_.on(PlayEvent::LiftSelection);
}

void FloatingSelection::lift(const Rect& area) {
  if (floats() || !watched_.mayBuild()) return;
  undone_.reset();
  pacer_.finishReenacting();
  watched_.readyToPaint();
  lifted_ = {area, twiceTheMiddleOf(area), watched_.restorePoint()};
  lifted_.picture = lifted_.before.instant.keyframe.lock();
  floatAs(std::make_shared<SelectionState>(
      SelectionState{area, std::make_shared<Grid>(cellsForAnAct(*lifted_.picture, session_.tiles(),
                                                                area, watched_.pulse))}));
}

void FloatingSelection::place(std::shared_ptr<const Grid> cells, Rect where) {
  if (hasBeenPlaced()) watched_.goBackTo(lifted_.before);
  acts_.paint(Cells::of(blockOf(*cells, where.low, lifted_.origin, session_.grid().size())));
  watched_.playDeferred();
  editor_.checkSolution();
  if (hasBeenPlaced()) watched_.note(&Notes::moved, std::pair(lifted_.origin, where));
  floatAs(std::make_shared<SelectionState>(SelectionState{where, std::move(cells)}));
}

void FloatingSelection::move(const Rect& area, int right, int up) {
  lift(area);
  if (!floats() || (right == 0 && up == 0)) return;
  const Rect where = lifted_.placed->place.moved(right, up);
  lifted_.twiceTheMiddle = twiceTheMiddleOf(where);
  place(lifted_.placed->cells, where);
}

void FloatingSelection::turn(const Rect& area, Turn turn) {
  lift(area);
  if (!floats()) return;
  const auto cells = std::make_shared<Grid>(turned(*lifted_.placed->cells, turn));
  place(cells, turn == Turn::Mirror
                   ? lifted_.placed->place
                   : placeAbout(lifted_.twiceTheMiddle, cells->size(), session_.grid().size()));
}

void FloatingSelection::erase(const Rect& area) {
  if (!floats()) return acts_.paint({Cell::Empty, area});
  const Rect where = lifted_.placed->place;
  place(std::make_shared<Grid>(lifted_.placed->cells->size(), session_.grid().materials()), where);
  putDown();
  showBoxAt(where);
}

Grid FloatingSelection::cells(const Rect& area) {
  return floats()
             ? *lifted_.placed->cells
             : cellsForAnAct(*pacer_.world().keyframe(), session_.tiles(), area, watched_.pulse);
}

void FloatingSelection::putDown() {
  if (!floats()) return;
  play_.on(eventThatRestores(lifted_.before.clock));
  drop();
  watched_.state.selection.reset();
}

void FloatingSelection::drop() {
  if (!floats()) return;
  if (const Count lost = cellsOutside(*lifted_.placed, session_.grid().bounds()); lost > 0)
    notices_.tell("The edge of the world cut off " + counted(lost, "cell") + ". Undo goes back.");
  showBoxAt(lifted_.placed->place);
}

void FloatingSelection::dropIfDisturbed() {
  if (floats() && (lifted_.revision != session_.revision() || watched_.running() ||
                   lifted_.shown != pacer_.shown() || pacer_.hand() != nullptr))
    drop();
}

void FloatingSelection::showBoxAt(const Rect& place) {
  watched_.state.selection = std::make_shared<SelectionState>(SelectionState{place, {}});
  play_.on(PlayEvent::DropSelection);
  lifted_ = {};
}

void FloatingSelection::rememberForRedo() {
  if (floats() && hasBeenPlaced()) undone_ = lifted_;
}

void FloatingSelection::floatAgain() {
  if (!undone_ || session_.gestures() != undone_->before.gestures + 1 ||
      session_.notes().moved != std::pair(undone_->origin, undone_->placed->place))
    return;
  lifted_ = *undone_;
  floatAs(lifted_.placed);
}

}  // namespace scree
