// Where the drawing of a puzzle with ink goes among the level's own moves.
#pragma once

#include <span>
#include <vector>

#include "engine/world/move.hpp"

namespace scree {

/// After the moves that build the world, and before the first that sets it going.
inline std::size_t placeOfDrawing(std::span<const Move> opening) {
  const auto builds = [](const Move& move) {
    return std::holds_alternative<Paint>(move) || std::holds_alternative<NewRules>(move);
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(opening, builds) - opening.begin());
}

/// A drawing with no strokes is left out.
inline std::vector<Move> withDrawing(std::vector<Move> opening, const Paint& drawing) {
  const auto place = static_cast<std::ptrdiff_t>(placeOfDrawing(opening));
  if (!drawing.shapes.empty()) opening.emplace(opening.begin() + place, drawing);
  return opening;
}

/// The drawing that withDrawing() made `moves` with, if it did.
inline std::optional<Paint> drawingIn(std::span<const Move> moves, std::span<const Move> opening) {
  if (std::ranges::equal(moves, opening)) return Paint{};
  const std::size_t place = placeOfDrawing(opening);
  if (moves.size() != opening.size() + 1 || !std::holds_alternative<Paint>(moves[place]) ||
      !std::ranges::equal(moves.first(place), opening.first(place)) ||
      !std::ranges::equal(moves.subspan(place + 1), opening.subspan(place)))
    return std::nullopt;
  return std::get<Paint>(moves[place]);
}

/// A stroke of a pen. Walls and glass go behind what is there. A dug line has no diagonal steps,
/// so that things can pass along it.
inline Shape strokeOf(Cell pen, std::vector<Point> points) {
  const bool builds = pen != Cell::Empty;
  return {pen, Stroke{1, std::move(points), builds}, Dye::None, builds};
}

}  // namespace scree
