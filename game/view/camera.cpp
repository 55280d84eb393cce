#include "game/view/camera.hpp"

namespace scree {

void Camera::setCanvas(glm::ivec2 size, Box clear) {
  if (size == canvas_ && clear == clear_) return;
  const glm::dvec2 centre = toPlace(middle());
  canvas_ = size;
  clear_ = clear;
  if (framed_) {
    frame(world_);
  } else {
    centreOn(centre);
  }
}

void Camera::frame(Size world) {
  world_ = world;
  fit();
  constexpr double legiblePixels = 60;
  if (zoom_ < 2 && zoom_ * std::min(world.width, world.height) < legiblePixels) {
    zoom_ = std::min(8.0, std::max(fittingZooms().x, fittingZooms().y));
    const glm::dvec2 half = glm::dvec2(clear_.size()) / (2 * zoom_);
    centreOn(glm::min(half, extent() / 2.0));
  }
  framed_ = true;
}

void Camera::fit() {
  zoom_ = std::min({fittingZooms().x, fittingZooms().y, closestZoom / 2});
  // A whole number of pixels to a cell is crisper, if it costs little room.
  if (std::floor(zoom_) > 0.94 * zoom_) zoom_ = std::floor(zoom_);
  centreOn(extent() / 2.0);
}

void Camera::zoomAt(glm::dvec2 pixel, double factor) {
  const double furthest = std::min({fittingZooms().x, fittingZooms().y, closestZoom / 2}) / 2;
  const double zoom = std::clamp(zoom_ * factor, furthest, closestZoom);
  origin_ = pixel + (origin_ - pixel) * (zoom / zoom_);
  zoom_ = zoom;
  keepInSight();
}

void Camera::pan(glm::dvec2 pixels) {
  origin_ += pixels;
  keepInSight();
}

void Camera::centreOn(glm::dvec2 place) {
  origin_ = middle() - place * glm::dvec2(zoom_, -zoom_);
  keepInSight();
}

void Camera::follow(glm::dvec2 place, double part) {
  const glm::dvec2 offCentre = toPixel(place) - middle();
  const glm::dvec2 slack = glm::dvec2(clear_.size()) * glm::dvec2(0.35, 0.15);
  const glm::dvec2 excess = offCentre - glm::clamp(offCentre, -slack, slack);
  // An axis that fits on the canvas has nothing to follow.
  const glm::dvec2 needed = glm::lessThan(fittingZooms(), glm::dvec2(zoom_ * 0.999));
  // A pile rises steadily, while rocks land now left and now right.
  pan(-excess * needed * glm::dvec2(part * part, part));
}

void Camera::reveal(glm::dvec2 place) {
  const glm::ivec2 pixel = toPixel(place);
  if (clear_.clipped({pixel, pixel + 1}).empty()) centreOn(place);
}

void Camera::keepInSight() {
  framed_ = false;
  const glm::dvec2 pixels = extent() * zoom_;
  origin_ =
      glm::clamp(origin_, middle() - glm::dvec2(pixels.x, 0), middle() + glm::dvec2(0, pixels.y));
}

bool Camera::seesAll() const {
  return boxOf(world_.bounds()).clipped({{}, canvas_}) == boxOf(world_.bounds());
}

Point Camera::cellAt(glm::dvec2 pixel) const {
  const glm::ivec2 cell = glm::clamp(glm::floor(toPlace(pixel)) + 1.0, -1e6, 1e6);
  return pointAt(cell.x, cell.y);
}

Box Camera::boxOf(const Rect& cells) const {
  const glm::ivec2 corner = origin();
  const glm::ivec2 low(corner.x + pixelsFor(cells.low.column.value - 1),
                       corner.y - pixelsFor(cells.high.height.value));
  const glm::ivec2 high(corner.x + pixelsFor(cells.high.column.value),
                        corner.y - pixelsFor(cells.low.height.value - 1));
  return {low, glm::max(high, low + 1)};
}

Rect Camera::cellsIn(const Box& box) const {
  return Rect::between(cellAt(box.low - 1), cellAt(box.high + 1)).clipped(world_.bounds());
}

bool Camera::sameViewAs(const Camera& other) const {
  return zoom_ == other.zoom_ && origin() == other.origin() && canvas_ == other.canvas_ &&
         world_ == other.world_;
}

}  // namespace scree
