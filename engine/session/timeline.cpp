#include "engine/session/timeline.hpp"

#include <algorithm>

#include "engine/world/match.hpp"

namespace scree {
namespace {

/// How many parts two moves have in common, from their start.
Count sharedParts(const Move& a, const Move& b) {
  const std::vector<AnyShape>* const shapes = detail::shapesOf(&a);
  const std::vector<AnyShape>* const others = detail::shapesOf(&b);
  if (shapes != nullptr && others != nullptr)
    return std::ranges::mismatch(*shapes, *others).in1 - shapes->begin();
  if (!std::holds_alternative<Pour>(a) && !std::holds_alternative<TapRun>(a)) return 0;
  return detail::headOf(a, 1) == detail::headOf(b, 1) ? std::min(partsOf(a), partsOf(b)) : 0;
}

/// Move number `changed` was `was`, and is `now`. Returns the position in the new list at which the
/// world is as it was at `position` in the old one, if there is any.
std::optional<Position> carriedOver(Position position, Count changed, const Move* was,
                                    const Move* now) {
  if (position <= Position{changed, 0}) return position;
  if (was == nullptr || now == nullptr) return std::nullopt;
  const bool pour = std::holds_alternative<Pour>(*was) || std::holds_alternative<TapRun>(*was);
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
  } catch (const NoEndInSight& stop) {
    attend(nullptr, {});
    position_.part += stop.played;
    betweenSteps_ = true;
    takeSnapshot({});
    throw NoEndInSight(stop.ofTaps, position_.part);
  } catch (...) {
    attend(nullptr, {});
    recover();
    throw;
  }
  attend(nullptr, {});
}

void Timeline::recover() {
  if (betweenSteps_) {
    // The pulse threw during a snapshot. Finish that, since the next recovery starts from it.
    takeSnapshot({});
    return;
  }
  const Position completed = position_;
  restore(recent_);
  // A repeat that was found before may take long to find again.
  try {
    run(completed, {});
  } catch (const NoEndInSight&) {
    restore(recent_);
  }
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
      recent_ = {position_, effort(), simulation_.ledger(), tiles(pulse), 0, simulation_.taps()};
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
  const auto adopt = [&](const NewRules& rules) {
    simulation_.adopt(rules);
    return true;
  };
  const auto lastOf = [&](Count parts) {
    return target.move == position_.move ? std::min(target.part, parts) : parts;
  };
  const auto pourSome = [&](const Pour& pour) {
    position_.part += simulation_.pour(pour.slice(position_.part, lastOf(pour.count)), enough);
    return position_.part >= pour.count;
  };
  const auto runSome = [&](const TapRun& run) {
    if (position_.part == 0) simulation_.setTaps(*run.taps);
    position_.part += simulation_.runTaps(lastOf(run.rounds) - position_.part, enough);
    return position_.part >= run.rounds;
  };
  const auto paintOne = [&](const Paint& paint) {
    if (position_.part >= std::ssize(paint.shapes)) return settle();
    simulation_.paint(paint.shapes[static_cast<std::size_t>(position_.part)]);
    ++position_.part;
    return false;
  };
  const Move* const move = moveAt(position_);
  const bool done = move == nullptr
                        ? settle()
                        : detail::match(*move, throwStick, pourSome, runSome, paintOne, adopt);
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
  const auto carry = [&](Position position) {
    return carriedOver(position, changed, oldMove, newMove);
  };
  snapshots_.carry({changed, 0}, carry);
  if (const std::optional<Position> kept = carry(position_)) {
    position_ = *kept;
    // `recent_` is no later than the position, so it is still true as well.
    recent_.position = carry(recent_.position).value_or(Position{});
  } else {
    restore(snapshots_.latestUpTo(end()));
  }
  return removed;
}

void Timeline::takeSnapshot(const Pulse& pulse) {
  recent_ = {position_, effort(), simulation_.ledger(), tiles(pulse), 0, simulation_.taps()};
  if (snapshots_.count() == 0 || snapshots_.latestUpTo(position_).position != position_)
    snapshots_.add(recent_);
}

void Timeline::restore(const Snapshot& snapshot) {
  const Position at = snapshot.position;
  const bool midEdit = at.part > 0 && detail::shapesOf(moveAt(at)) != nullptr;
  simulation_.restore(snapshot.ledger, at.move >= 0 && !midEdit,
                      [&](Grid& grid) { mirror_.restore(grid, snapshot.tiles); });
  simulation_.setTaps(snapshot.taps);
  position_ = at;
  betweenSteps_ = true;
  effortOffset_ = simulation_.effort() - snapshot.effort;
  if (&snapshot != &recent_) recent_ = snapshot;
}

}  // namespace scree
