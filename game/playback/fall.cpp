#include "game/playback/fall.hpp"

#include "engine/world/scan.hpp"

namespace scree {

Fall::Fall(const Grid& before, std::span<const FallingSpan> spans, double start, Gravity gravity,
           Effort& effort)
    : spanCount_(spans.size()), start_(start) {
  Rect bounds = before.rectOf(spans.front().from);
  for (const FallingSpan& span : spans) bounds = bounds.joined(before.rectOf(span.from));
  cutout_ = Grid::withTracking(Grid({bounds.width(), bounds.height()}));
  offset_ = {bounds.low.column.value - 1, bounds.low.height.value - 1};
  for (const FallingSpan& span : spans) {
    const Index begin =
        cutout_.indexOf(before.pointOf(span.from.begin).moved(-offset_.x, -offset_.y));
    cutout_.copy(before, span.from, begin);
    effort.spend(4 + span.from.length() / 32);
    spansByDrop_[span.drop].push_back({begin, begin + span.from.length()});
  }
  constexpr double longestFall = 2.5;
  acceleration_ = std::max<double>(gravity.acceleration(),
                                   2 * spansByDrop_.rbegin()->first / (longestFall * longestFall));
}

void Fall::sinkWith(double start, double end, bool steadily) {
  start_ = start;
  sinksUntil_ = std::max(end, this->end());
  steady_ = steadily;
}

double Fall::landingTime(int drop) const {
  return sinksUntil_.value_or(start_ + std::sqrt(2 * drop / acceleration_));
}

Span Fall::inWorld(Span span, const Grid& world) const {
  return span.shifted(world.indexOf(cutout_.pointOf(span.begin).moved(offset_.x, offset_.y)) -
                      span.begin);
}

void Fall::lift(Stage& stage) {
  lifted_ = true;
  for (const auto& [drop, spans] : spansByDrop_) {
    for (const Span span : spans) {
      const Span from = inWorld(span, stage.resting);
      if (isRigid(cutout_[span.begin]))
        std::copy_n(stage.sunk.data() + from.begin, span.length(), cutout_.tints() + span.begin);
      stage.resting.fill(from, Cell::Empty);
    }
  }
}

void Fall::land(const std::vector<Span>& spans, int drop, Stage& stage) const {
  Grid& world = stage.resting;
  Count mass = 0;
  std::vector<Index> contacts;
  for (const Span span : spans) {
    const Span to = inWorld(span, world).shifted(-drop * world.pitch());
    world.copy(cutout_, span, to.begin);
    mass += span.length();
    if (!isRigid(cutout_[span.begin])) continue;
    std::transform(cutout_.tints() + span.begin, cutout_.tints() + span.end,
                   stage.sunk.data() + to.begin,
                   [drop](Tint sunk) { return static_cast<Tint>(static_cast<int>(sunk) + drop); });
    const Span below = span.shifted(-cutout_.pitch());
    for (Index under = below.begin;
         (under = skipRight(cutout_.cells(), {under, below.end}, MaterialClass::Rigid)) < below.end;
         ++under) {
      const Index cell = to.begin + (under - below.begin);
      if (world[cell - world.pitch()] != Cell::Empty) contacts.push_back(cell);
    }
  }
  if (contacts.empty()) return;
  // A piece that is set down, or drops a cell or two, lands more softly.
  const float force =
      static_cast<float>(mass) * (steady_ ? 0.02F : std::min(1.0F, static_cast<float>(drop) / 12));
  const auto foot = [&](Index cell) { return centreOf(world.pointOf(cell)) - glm::vec2(0, 0.5F); };
  stage.action = foot(contacts[contacts.size() / 2]);
  stage.cue(Cue::Kind::Thud, *stage.action, force);
  for (std::size_t contact = 0; contact < contacts.size(); contact += contacts.size() / 12 + 1) {
    stage.cue(Cue::Kind::Impact, foot(contacts[contact]),
              force / std::sqrt(static_cast<float>(std::min<std::size_t>(contacts.size(), 12))),
              world[contacts[contact]]);
  }
}

bool Fall::perform(double now, Stage& stage) {
  if (now < start_) return false;
  if (!lifted_) lift(stage);
  while (!spansByDrop_.empty() && now >= landingTime(spansByDrop_.begin()->first)) {
    land(spansByDrop_.begin()->second, spansByDrop_.begin()->first, stage);
    spansByDrop_.erase(spansByDrop_.begin());
  }
  for (const auto& [drop, spans] : spansByDrop_) {
    const double part = (now - start_) / (landingTime(drop) - start_);
    stage.pieces.push_back(
        {&cutout_, offset_, &spans, static_cast<float>(drop * (steady_ ? part : part * part))});
  }
  return spansByDrop_.empty();
}

}  // namespace scree
