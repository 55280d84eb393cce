#include "engine/flow/surroundings.hpp"

namespace scree::detail {

void Surroundings::startAt(Index at) {
  if (sides_.empty())
    sides_ = ZeroedBuffer<std::uint8_t>(static_cast<std::size_t>(grid_.indexCount()), Use::Sparse);
  for (const Index cell : reached_) sides_[cell] = 0;
  reached_.clear();
  reach(at, 1);
}

/// Searches from each neighbour in turn, until it finds room or meets an earlier search.
std::optional<Height> Surroundings::topOfLiquidBeside(Index at, std::size_t most, OtherRoom room) {
  startAt(at);
  for (std::uint8_t own = 1; const Index first : sidesOf(at, grid_.pitch())) {
    ++own;
    if (!view_.wet(first) || sides_[first] != 0) continue;
    std::size_t next = reached_.size();
    reach(first, own);
    for (bool hasRoom = false; !hasRoom && next < reached_.size(); ++next) {
      if (reached_.size() > most) return std::nullopt;
      effort_.spend(1);
      for (const Index side : sidesOf(reached_[next], grid_.pitch())) {
        if (side == at || sides_[side] == own || !view_.open(side)) continue;
        if (view_.free(side) && room == OtherRoom::MayBeNew) continue;
        hasRoom = hasRoom || view_.free(side) || sides_[side] != 0;
        if (sides_[side] == 0) reach(side, own);
      }
    }
  }
  return top();
}

/// One search spreads from each neighbour, and those that meet go on as one.
std::optional<Height> Surroundings::topOfWaysRound(Index at, std::size_t most) {
  startAt(at);
  std::array<std::uint8_t, 5> leaderOf{0, 1, 2, 3, 4};
  std::array<int, 5> pending{};
  std::uint8_t spreading = 0;
  for (const Index side : sidesOf(at, grid_.pitch())) {
    if (!view_.open(side)) continue;
    reach(side, ++spreading);
    pending[spreading] = 1;
  }
  for (std::size_t next = 1; spreading > 1; ++next) {
    if (reached_.size() > most) return std::nullopt;
    effort_.spend(1);
    const std::uint8_t own = leaderOf[sides_[reached_[next]]];
    for (const Index side : sidesOf(reached_[next], grid_.pitch())) {
      if (!view_.open(side)) continue;
      const std::uint8_t other = leaderOf[sides_[side]];
      if (other == 0) {
        reach(side, own);
        ++pending[own];
      } else if (other != own) {
        std::ranges::replace(leaderOf, other, own);
        pending[own] += pending[other];
        --spreading;
      }
    }
    if (--pending[own] == 0) --spreading;
  }
  return top();
}

}  // namespace scree::detail
