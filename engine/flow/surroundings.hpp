// How high a change to one cell can matter to a liquid, by a short search around it.
#pragma once

#include <optional>
#include <vector>

#include "engine/flow/liquid_view.hpp"

namespace scree::detail {

/// Each search returns nullopt once it has reached more than `most` cells.
class Surroundings {
 public:
  Surroundings(const Grid& grid, Cell liquid, Effort& effort)
      : grid_(grid), view_(grid, liquid), effort_(effort) {}

  /// Whether the caller's cache knows of all other free cells. If not, they do not count as room.
  enum class OtherRoom : std::uint8_t { Known, MayBeNew };

  /// The highest row in which liquid that touches `at` may depend on it for room; at least its own.
  std::optional<Height> topOfLiquidBeside(Index at, std::size_t most, OtherRoom room);
  /// For a cell that has closed: the highest row that a detour between its open neighbours needs.
  /// For a neighbour that is now in a sealed pocket, the pocket's top counts instead.
  std::optional<Height> topOfWaysRound(Index at, std::size_t most);

  std::size_t bytes() const { return roomFor(reached_) + sides_.size(); }

 private:
  void startAt(Index at);
  void reach(Index at, std::uint8_t side) {
    sides_[at] = side;
    reached_.push_back(at);
  }
  Height top() const { return grid_.heightOf(std::ranges::max(reached_)); }

  const Grid& grid_;
  LiquidView view_;
  Effort& effort_;
  std::vector<Index> reached_;
  /// From which neighbour each cell was reached, counted from one.
  ZeroedBuffer<std::uint8_t> sides_;
};

}  // namespace scree::detail
