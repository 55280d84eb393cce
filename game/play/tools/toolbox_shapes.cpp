// What a brush would paint: its form, its colour and its cells.
#include <cmath>
#include <numbers>

#include "game/play/tools/toolbox.hpp"
#include "game/playback/edits/hand.hpp"

namespace scree {
namespace {

/// Points outside the world are pulled in, but no nearer than the brush could paint from.
Stroke ringAround(Point middle, double radius, int size, Size world) {
  const int corners = std::clamp(static_cast<int>(2 * radius), 2, 48) * 4;
  Stroke ring{size, {}};
  for (int corner = 0; corner <= corners; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / corners;
    const auto along = [&](int from, double part, int most) {
      return std::clamp(from + static_cast<int>(std::lround(radius * part)), -size,
                        most + size + 1);
    };
    const Point point = pointAt(along(middle.column.value, std::cos(angle), world.width),
                                along(middle.height.value, std::sin(angle), world.height));
    if (ring.points.empty() || ring.points.back() != point) ring.points.push_back(point);
  }
  return ring;
}

}  // namespace

Dye Toolbox::dyeFor(Cell material) const {
  const auto chosen = dyes_.find((*materials_)[material].name);
  return chosen == dyes_.end() ? Dye::None : chosen->second;
}

std::optional<Cell> Toolbox::dyeable() const {
  const bool pours = attempt() == nullptr && (holds(ToolKind::Pour) || holds(ToolKind::Tap));
  const Cell material = pours ? poured_ : tool_->material;
  return looks()[material].takesDye ? std::optional(material) : std::nullopt;
}

void Toolbox::nextDye() {
  const std::optional<Cell> material = dyeable();
  if (!material) return;
  const auto now = std::ranges::find(palette::dyes, dyeFor(*material), dyeOf);
  const auto next = now == palette::dyes.end() ? palette::dyes.begin() : now + 1;
  setDye(*material, next == palette::dyes.end() ? Dye::None : dyeOf(*next));
}

Brush Toolbox::paintingBrush(bool erasing) const {
  if (erasing || tool_->material == Cell::Empty)
    return {Cell::Empty, brushSize, 0, tool_->lights() && !erasing};
  return {tool_->material, brushSize, 0, false, dyeFor(tool_->material), behind, walls};
}

Area Toolbox::pendingArea() const {
  const Point start = held_ ? held_->points.front() : cell();
  const double radius = std::hypot(cell().column - start.column, cell().height - start.height);
  if (holds(ToolKind::Spout)) return Rect{cell(), cell()};
  if (form == BrushForm::Rectangle || tool_->authors()) return Rect::between(start, cell());
  if (form == BrushForm::Flood) return Flood{cell()};
  if (form == BrushForm::Ring) return ringAround(start, radius, brushSize, world());
  if (form == BrushForm::Disc)
    return Stroke{std::min(2 * static_cast<int>(std::lround(radius)) + 1, maxBrushSize), {start}};
  if (!held_ || held_->points.size() == 1) return Stroke{brushSize, {start}};
  const bool straight = form == BrushForm::Line || held_->modifiers.shift || shift_;
  return Stroke{brushSize, straight ? std::vector{start, cell()} : held_->points};
}

AnyShape Toolbox::shapeOver(Area area) const {
  const Brush brush = paintingBrush(held_ && held_->modifiers.secondary);
  if (brush.fire) return Fire{std::move(area)};
  return Shape{brush.material, std::move(area), brush.dye, brush.behind};
}

Intent Toolbox::intent() const {
  const WorldState& state = game_.state();
  if (holds(ToolKind::Pen)) return {pen.drawing()};
  if (holds(ToolKind::Brush) && held_ && !drawsLive())
    return {Paint{{shapeOver(pendingArea())}}, walls};
  // A stick takes time to arrive, so what it would meet in a world that runs on is not known.
  const bool holdsStill =
      state.attempt ? !state.attempt->won : state.finished || (state.paused && !state.atRest);
  if (!aiming || tracing || held_ || !holdsStill || state.editing()) return {};
  if (holds(ToolKind::Stick)) return {aimedStick()};
  if (holds(ToolKind::Blast)) return {Paint{{aimedBlast()}}};
  return holds(ToolKind::Pour) && state.attempt ? Intent{aimedPour()} : Intent{};
}

std::vector<Span> Toolbox::pendingCells() const {
  const Grid& grid = game_.stage().resting;
  Area area = pendingArea();
  if (std::holds_alternative<Flood>(area)) area = Rect{cell(), cell()};
  auto* const stroke = std::get_if<Stroke>(&area);
  if (stroke == nullptr || !held_ || form != BrushForm::Free || stroke->points.size() <= 2)
    return spansOf(shapeOver(area), grid);

  if (std::exchange(held_->coveredSize, brushSize) != brushSize) {
    held_->covered.clear();
    held_->coveredPoints = 0;
  }
  // After a change of size the cells are found again, for a few points in each frame.
  constexpr std::size_t mostInAFrame = 64;
  const std::size_t from = held_->coveredPoints;
  held_->coveredPoints = std::min(from + mostInAFrame, held_->points.size() - 1);
  const auto part = std::span(held_->points).subspan(from, held_->coveredPoints - from + 1);
  stroke->points.assign(part.begin(), part.end());
  std::ranges::copy(spansOf(shapeOver(area), grid), std::back_inserter(held_->covered));
  mergeSpans(held_->covered);
  return held_->covered;
}

}  // namespace scree
