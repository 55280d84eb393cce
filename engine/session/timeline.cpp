#include "engine/session/timeline.hpp"

#include <algorithm>

namespace scree {
namespace {

/// How many parts two moves have in common, from their start.
Count sharedParts(const Move& a, const Move& b) {
  if (a.index() != b.index()) return 0;
  if (const auto* pour = std::get_if<Pour>(&a)) {
    const auto& other = std::get<Pour>(b);
    return pour->slice(0, 1) == other.slice(0, 1) ? std::min(pour->count, other.count) : 0;
  }
  if (const auto* paint = std::get_if<Paint>(&a)) {
    return std::ranges::mismatch(paint->shapes, std::get<Paint>(b).shapes).in1 -
           paint->shapes.begin();
  }
  return 0;
}

/// The name of `position` once move number `changed` is `now` and no longer `was`.
std::optional<Position> renamed(Position position, Count changed, const Move* was,
                                const Move* now) {
  if (position <= Position{changed, 0}) return position;
  if (was == nullptr || now == nullptr) return std::nullopt;
  const bool pour = std::holds_alternative<Pour>(*was);
  if (pour && position == Position{changed + 1, 0}) position = {changed, partsOf(*was)};
  if (position > Position{changed, sharedParts(*was, *now)}) return std::nullopt;
  return pour && position.part == partsOf(*now) ? Position{changed + 1, 0} : position;
}

}  // namespace

Timeline::Timeline(Grid start, std::vector<Move> moves, std::size_t memoryCap)
    : simulation_(Grid::withTracking(std::move(start))),
      moves_(std::move(moves)),
      snapshots_(memoryCap) {
  takeSnapshot();
}

const Move* Timeline::moveAt(Position position) const {
  return position.move >= 0 && position < end() ? &moves_[static_cast<std::size_t>(position.move)]
                                                : nullptr;
}

void Timeline::seek(Position target, const Pulse& pulse) {
  target = std::max(target, Position{});
  const Snapshot& nearest = snapshots_.latestUpTo(target);
  if (target < position_ || nearest.position > position_) restore(nearest);
  play(target, nullptr, pulse);
}

void Timeline::play(Position target, Watcher* watcher, const Pulse& pulse) {
  const auto attend = [&](Watcher* newWatcher, const Pulse& newPulse) {
    simulation_.setWatcher(newWatcher);
    simulation_.setPulse(newPulse);
  };
  attend(watcher, pulse);
  try {
    run(std::min(target, end()));
  } catch (...) {
    attend(nullptr, {});
    const Position completed = position_;
    restore(snapshots_.latestUpTo(completed));
    run(completed);
    throw;
  }
  attend(nullptr, {});
}

void Timeline::run(Position target) {
  Count dueAt = effort();
  while (position_ < target) {
    step(target, std::max<Count>(dueAt - effort(), 1));
    if (effort() < dueAt || !simulation_.settled()) continue;
    if (snapshots_.effortUntilDue(position_, effort()) <= 0) takeSnapshot();
    dueAt = effort() + snapshots_.effortUntilDue(position_, effort());
  }
}

/// Plays one move, or about `enough` rocks of it, or one of its shapes.
void Timeline::step(Position target, Count enough) {
  const Move* const move = moveAt(position_);
  const auto* const paint = std::get_if<Paint>(move);
  if (const auto* const pour = std::get_if<Pour>(move)) {
    const Count last =
        target.move == position_.move ? std::min(target.part, pour->count) : pour->count;
    position_.part += simulation_.pour(pour->slice(position_.part, last), enough);
    if (position_.part < pour->count) return;
  } else if (const auto* const stick = std::get_if<Stick>(move)) {
    simulation_.throwStick(*stick);
  } else if (paint != nullptr && position_.part < std::ssize(paint->shapes)) {
    simulation_.paint(paint->shapes[static_cast<std::size_t>(position_.part)]);
    ++position_.part;
    return;
  } else {
    simulation_.settle();
  }
  position_ = {position_.move + 1, 0};
}

std::vector<Move> Timeline::splice(Count first, Count count, std::span<const Move> inserted) {
  const auto begin = moves_.begin() + first;
  std::vector<Move> removed(begin, begin + count);
  if (std::ranges::equal(removed, inserted)) return removed;
  if (count == std::ssize(inserted)) {
    std::ranges::copy(inserted, begin);
  } else {
    moves_.insert(moves_.erase(begin, begin + count), inserted.begin(), inserted.end());
  }

  const auto [was, now] = std::ranges::mismatch(removed, inserted);
  const Count changed = first + (was - removed.begin());
  const Move* const oldMove = was == removed.end() ? nullptr : &*was;
  const Move* const newMove = now == inserted.end() ? nullptr : &*now;
  const auto rename = [&](Position position) {
    return renamed(position, changed, oldMove, newMove);
  };
  snapshots_.carry({changed, 0}, rename);
  if (const std::optional<Position> kept = rename(position_)) {
    position_ = *kept;
  } else {
    restore(snapshots_.latestUpTo(end()));
  }
  return removed;
}

void Timeline::takeSnapshot() {
  snapshots_.add({position_, effort(), simulation_.ledger(), tiles()});
}

void Timeline::restore(const Snapshot& snapshot) {
  simulation_.restore(snapshot.ledger, snapshot.position.move >= 0,
                      [&](Grid& grid) { mirror_.restore(grid, snapshot.tiles); });
  position_ = snapshot.position;
  effortOffset_ = simulation_.effort() - snapshot.effort;
}

}  // namespace scree
