#include "engine/session/snapshots.hpp"

#include <algorithm>

namespace scree {
namespace {

/// A millisecond or two of replay.
constexpr Count leastSpacing = 1 << 16;
/// Larger snapshots are taken further apart, so that copying stays a fraction of a skip's time.
constexpr Count bytesPerEffort = 16;
constexpr Count mostSpacing = 4 * leastSpacing;

}  // namespace

std::vector<Snapshot>::const_iterator Snapshots::firstAfter(Position position) const {
  return std::ranges::upper_bound(list_, position, {}, &Snapshot::position);
}

Count Snapshots::effortUntilDue(Position position, Count effort) const {
  const auto next = firstAfter(position);
  const Snapshot& last = *(next - 1);
  const Count spacing =
      std::clamp(static_cast<Count>(last.bytes) / bytesPerEffort, leastSpacing, mostSpacing);
  const bool crowded =
      last.position == position || (next != list_.end() && next->effort - effort < spacing / 2);
  return crowded ? spacing : last.effort + spacing - effort;
}

void Snapshots::add(Snapshot snapshot) {
  const auto place = firstAfter(snapshot.position);
  const auto number = static_cast<std::size_t>(place - list_.begin());
  list_.insert(place, std::move(snapshot));
  weigh(number);
  weigh(number + 1);
  while (bytes_ > cap_ && list_.size() > 1) dropLeastUseful();
}

void Snapshots::dropLeastUseful() {
  // The newest goes last of all: undo needs it most.
  std::size_t least = list_.size() - 1;
  const auto gapWithout = [&](std::size_t number) {
    return list_[number + 1].effort - list_[number - 1].effort;
  };
  for (std::size_t number = 1; number + 1 < list_.size(); ++number) {
    if (number == 1 || gapWithout(number) < gapWithout(least)) least = number;
  }
  bytes_ -= list_[least].bytes;
  list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(least));
  weigh(least);
}

void Snapshots::weigh(std::size_t number) {
  if (number >= list_.size()) return;
  Snapshot& snapshot = list_[number];
  bytes_ -= snapshot.bytes;
  snapshot.bytes = sizeof(Snapshot) + snapshot.tiles.size() * sizeof(Tiles::value_type);
  for (std::size_t tile = 0; tile < snapshot.tiles.size(); ++tile) {
    const bool shared = number > 0 && list_[number - 1].tiles[tile] == snapshot.tiles[tile];
    if (snapshot.tiles[tile] && !shared) snapshot.bytes += snapshot.tiles[tile]->bytes();
  }
  bytes_ += snapshot.bytes;
}

void Snapshots::carry(Position from,
                      const std::function<std::optional<Position>(Position)>& rename) {
  auto kept = static_cast<std::size_t>(firstAfter(from) - list_.begin());
  for (; kept < list_.size(); ++kept) {
    const std::optional<Position> renamed = rename(list_[kept].position);
    if (!renamed) break;
    list_[kept].position = *renamed;
  }
  for (; list_.size() > kept; list_.pop_back()) bytes_ -= list_.back().bytes;
}

}  // namespace scree
