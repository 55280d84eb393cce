#include "game/play/worker/timeline_map.hpp"

#include <cmath>

#include "engine/world/match.hpp"

namespace scree {
namespace {

/// Taps that run with no end have come half of their way after this many rounds.
constexpr double roundsToHalfway = 30 * roundsASecond;

/// Whether `move` is of taps that have anything to give.
bool runsTaps(const Move* move) {
  return tapsOf(move) != nullptr &&
         std::ranges::any_of(*tapsOf(move), [](const Tap& tap) { return tap.due() > 0; });
}

bool endless(const Move& move) { return tapsOf(&move) != nullptr && partsOf(move) == maxCount; }

/// A move's share of the timeline. It grows slowly with a pour's size, so that sticks stay visible
/// beside a million rocks.
double lengthOf(const Move& move, const Move* next) {
  const auto parts = static_cast<double>(partsOf(move));
  if (const auto* const rules = std::get_if<NewRules>(&move)) return rules->pieces ? 0.3 : 0.01;
  if (TimelineMap::kindOf(move) != TimelineMap::Kind::Pour) return runsTaps(next) ? 0.1 : 1;
  if (tapsOf(&move) == nullptr) return 0.1 * std::pow(parts, 0.45);
  if (!runsTaps(&move)) return 0.01;
  if (endless(move)) return next == nullptr ? 2.5 : 1;
  return std::min(parts / 100, 0.1 * std::sqrt(parts));
}

}  // namespace

TimelineMap::Kind TimelineMap::kindOf(const Move& move) {
  return detail::match(
      move, [](const Stick&) { return Kind::Stick; }, [](const Pour&) { return Kind::Pour; },
      [](const TapRun&) { return Kind::Pour; }, [](const Paint&) { return Kind::Paint; },
      [](const NewRules&) { return Kind::Rules; },
      [](const Catch& caught) {
        return std::holds_alternative<Stick>(caught.handiwork->act) ? Kind::Stick : Kind::Paint;
      });
}

TimelineMap::TimelineMap(detail::SharedMoves moves, const Pulse& pulse)
    : moves_(std::move(moves)), starts_{0.5} {
  Effort effort(pulse);
  for (const Move& move : *moves_) {
    starts_.push_back(starts_.back() + lengthOf(move, moveAt({std::ssize(starts_), 0})));
    effort.spend(2);
  }
  constexpr float finest = 1.0F / 4096;
  std::array<float, 4> markedTo{-1, -1, -1, -1};
  for (std::size_t number = 0; number < moves_->size(); ++number) {
    const Mark mark{static_cast<float>(starts_[number] / starts_.back()),
                    static_cast<float>(starts_[number + 1] / starts_.back()),
                    kindOf((*moves_)[number])};
    float& last = markedTo.at(static_cast<std::size_t>(mark.kind));
    effort.spend(1);
    if (mark.to < last + finest || mark.kind == Kind::Rules) continue;
    last = mark.to;
    marks_.push_back(mark);
  }
}

const Move* TimelineMap::moveAt(Position position) const {
  return position.move >= 0 && position.move < std::ssize(*moves_)
             ? &(*moves_)[static_cast<std::size_t>(position.move)]
             : nullptr;
}

/// How much of a move's settling is shown before the next move begins. That is less than all if the
/// player acted in mid-fall, and almost none if taps start at once.
double TimelineMap::settlingShownOf(Count move) const {
  if (runsTaps(moveAt({move + 1, 0}))) return 0.001;
  const auto* const next = std::get_if<Catch>(moveAt({move + 1, 0}));
  const bool cutShort = next != nullptr && next->handiwork->moment < 999;
  return cutShort ? std::max(1, next->handiwork->moment) / 1000.0 : 1;
}

double TimelineMap::placeOf(Moment moment) const {
  const auto [number, part] = moment.position;
  const double settled = std::min(1.0, moment.into / settlingShownOf(number));
  const Move* const move = moveAt(moment.position);
  if (move == nullptr) return number < 0 ? settled * starts_.front() / starts_.back() : 1;
  const auto parts = static_cast<double>(part);
  const double done = moment.into > 0  ? settled
                      : endless(*move) ? parts / (parts + roundsToHalfway)
                                       : parts / static_cast<double>(partsOf(*move));
  const auto index = static_cast<std::size_t>(number);
  return std::lerp(starts_[index], starts_[index + 1], std::min(done, 1.0)) / starts_.back();
}

Moment TimelineMap::momentAt(double place) const {
  place *= starts_.back();
  const Count number = std::ranges::upper_bound(starts_, place) - starts_.begin() - 1;
  if (number >= std::ssize(*moves_)) return {{number, 0}};
  const double from = number < 0 ? 0 : starts_[static_cast<std::size_t>(number)];
  const double done = (place - from) / (starts_[static_cast<std::size_t>(number + 1)] - from);
  const Move* const move = moveAt({number, 0});
  // Near either end of a move is that end, so that it can be found with a mouse.
  constexpr double near = 0.02;
  if (move == nullptr || kindOf(*move) != Kind::Pour) {
    const double shown = settlingShownOf(number);
    if (done > 1 - near && shown == 1) return {{number + 1, 0}};
    return {{number, 0}, done < near ? 0 : done * shown};
  }
  const Count parts = partsOf(*move);
  const Count least = tapsOf(move) != nullptr ? 1 : 0;
  const Count part = !endless(*move)   ? std::llround(done * static_cast<double>(parts))
                     : done > 1 - near ? parts
                                       : std::llround(roundsToHalfway * done / (1 - done));
  return {part == parts ? Position{number + 1, 0}
                        : Position{number, std::min(parts - 1, std::max(least, part))}};
}

}  // namespace scree
