#include "engine/session/timeline.hpp"

#include <algorithm>

#include "engine/world/match.hpp"

namespace scree {
namespace {

/// How many parts two moves have in common, from their start.
Count sharedParts(const Move& a, const Move& b) {
  if (a.index() != b.index()) return 0;
  return detail::match(
      a, [](const Stick&) { return Count{0}; },
      [&](const Pour& pour) {
        const auto& other = std::get<Pour>(b);
        return pour.slice(0, 1) == other.slice(0, 1) ? std::min(pour.count, other.count) : 0;
      },
      [&](const Paint& paint) -> Count {
        return std::ranges::mismatch(paint.shapes, std::get<Paint>(b).shapes).in1 -
               paint.shapes.begin();
      });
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

Timeline::Timeline(Grid start, std::vector<Move> moves, std::size_t memoryCap, const Pulse& pulse)
    : simulation_(Grid::withTracking(std::move(start)), pulse),
      moves_(std::move(moves)),
      snapshots_(memoryCap) {
  takeSnapshot(pulse);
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
    run(std::min(target, end()), pulse);
  } catch (...) {
    attend(nullptr, {});
    recover();
    throw;
  }
  attend(nullptr, {});
}

void Timeline::recover() {
  if (betweenSteps_) {
    // It was a snapshot that was cut short, and the next recovery will need it.
    takeSnapshot({});
    return;
  }
  const Position completed = position_;
  restore(recent_);
  run(completed, {});
}

void Timeline::run(Position target, const Pulse& pulse) {
  constexpr Count longestRecovery = 8 * Effort::betweenPulses;
  Count dueAt = effort();
  while (position_ < target) {
    betweenSteps_ = false;
    step(target, std::max<Count>(dueAt - effort(), 1));
    betweenSteps_ = true;
    if (effort() < dueAt) continue;
    if (snapshots_.effortUntilDue(position_, effort()) <= 0) {
      takeSnapshot(pulse);
    } else if (effort() - recent_.effort > longestRecovery) {
      recent_ = {position_, effort(),          simulation_.ledger(), tilesWithPulse(pulse),
                 0,         simulation_.taps()};
    }
    dueAt = effort() + snapshots_.effortUntilDue(position_, effort());
  }
}

/// Plays one move, or about `enough` rocks of it, or one of its shapes.
void Timeline::step(Position target, Count enough) {
  const auto settle = [&] {
    simulation_.settle();
    return true;
  };
  const auto throwStick = [&](const Stick& stick) {
    simulation_.throwStick(stick);
    return true;
  };
  const auto pourSome = [&](const Pour& pour) {
    const Count last =
        target.move == position_.move ? std::min(target.part, pour.count) : pour.count;
    position_.part += pour.taps && position_.part > 0
                          ? simulation_.runTaps(last - position_.part, enough)
                          : simulation_.pour(pour.slice(position_.part, last), enough);
    return position_.part >= pour.count;
  };
  const auto paintOne = [&](const Paint& paint) {
    if (position_.part >= std::ssize(paint.shapes)) return settle();
    simulation_.paint(paint.shapes[static_cast<std::size_t>(position_.part)]);
    ++position_.part;
    return false;
  };
  const Move* const move = moveAt(position_);
  const bool done =
      move == nullptr ? settle() : detail::match(*move, throwStick, pourSome, paintOne);
  if (done) position_ = {position_.move + 1, 0};
}

std::vector<Move> Timeline::splice(Count first, Count count, std::span<const Move> inserted) {
  const auto begin = moves_.begin() + static_cast<std::ptrdiff_t>(first);
  const auto after = begin + static_cast<std::ptrdiff_t>(count);
  std::vector<Move> removed(begin, after);
  if (std::ranges::equal(removed, inserted)) return removed;
  if (count == std::ssize(inserted)) {
    std::ranges::copy(inserted, begin);
  } else {
    moves_.insert(moves_.erase(begin, after), inserted.begin(), inserted.end());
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
    // It lies on the way to the position, so it has a new name too.
    recent_.position = rename(recent_.position).value_or(Position{});
  } else {
    restore(snapshots_.latestUpTo(end()));
  }
  return removed;
}

void Timeline::takeSnapshot(const Pulse& pulse) {
  recent_ = {position_, effort(),          simulation_.ledger(), tilesWithPulse(pulse),
             0,         simulation_.taps()};
  if (snapshots_.count() == 0 || snapshots_.latestUpTo(position_).position != position_)
    snapshots_.add(recent_);
}

void Timeline::restore(const Snapshot& snapshot) {
  const Position at = snapshot.position;
  const bool midEdit = at.part > 0 && std::holds_alternative<Paint>(*moveAt(at));
  simulation_.restore(snapshot.ledger, at.move >= 0 && !midEdit,
                      [&](Grid& grid) { mirror_.restore(grid, snapshot.tiles); });
  simulation_.setTaps(snapshot.taps);
  position_ = at;
  betweenSteps_ = true;
  effortOffset_ = simulation_.effort() - snapshot.effort;
  if (&snapshot != &recent_) recent_ = snapshot;
}

}  // namespace scree
