#include "game/play/timeline_map.hpp"

#include <cmath>

#include "engine/world/match.hpp"

namespace scree {
namespace {

using Kind = TimelineMap::Kind;

Kind kindOf(const Move& move) {
  return detail::match(
      move, [](const Stick&) { return Kind::Stick; }, [](const Pour&) { return Kind::Pour; },
      [](const Paint&) { return Kind::Paint; });
}

/// A million rocks must not squeeze the sticks out of sight.
double lengthOf(const Move& move) {
  return kindOf(move) == Kind::Pour ? 0.1 * std::pow(static_cast<double>(partsOf(move)), 0.45) : 1;
}

}  // namespace

TimelineMap::TimelineMap(detail::SharedMoves moves, const Pulse& pulse)
    : moves_(std::move(moves)), starts_{0.5} {
  Effort effort(pulse);
  for (const Move& move : *moves_) {
    starts_.push_back(starts_.back() + lengthOf(move));
    effort.spend(2);
  }
  constexpr float finest = 1.0F / 4096;
  std::array<float, 3> markedTo{-1, -1, -1};
  for (std::size_t number = 0; number < moves_->size(); ++number) {
    const Mark mark{static_cast<float>(starts_[number] / starts_.back()),
                    static_cast<float>(starts_[number + 1] / starts_.back()),
                    kindOf((*moves_)[number])};
    float& last = markedTo.at(static_cast<std::size_t>(mark.kind));
    effort.spend(1);
    if (mark.to < last + finest) continue;
    last = mark.to;
    marks_.push_back(mark);
  }
}

const Move* TimelineMap::moveAt(Position position) const {
  return position.move >= 0 && position.move < std::ssize(*moves_)
             ? &(*moves_)[static_cast<std::size_t>(position.move)]
             : nullptr;
}

double TimelineMap::placeOf(Position position) const {
  const Move* const move = moveAt(position);
  if (move == nullptr) return position.move < 0 ? 0 : 1;
  const auto number = static_cast<std::size_t>(position.move);
  const double done = static_cast<double>(position.part) / static_cast<double>(partsOf(*move));
  return std::lerp(starts_[number], starts_[number + 1], std::min(done, 1.0)) / starts_.back();
}

Position TimelineMap::positionAt(double place) const {
  place *= starts_.back();
  const Count number = std::ranges::upper_bound(starts_, place) - starts_.begin() - 1;
  const Move* const move = moveAt({number, 0});
  if (move == nullptr) return {number < 0 && place > starts_.front() / 2 ? 0 : number, 0};
  const auto index = static_cast<std::size_t>(number);
  const Count parts = kindOf(*move) == Kind::Pour ? partsOf(*move) : 1;
  const Count done = std::llround((place - starts_[index]) / (starts_[index + 1] - starts_[index]) *
                                  static_cast<double>(parts));
  return done == parts ? Position{number + 1, 0} : Position{number, done};
}

}  // namespace scree
