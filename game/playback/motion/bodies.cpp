#include "game/playback/motion/bodies.hpp"

#include <algorithm>
#include <cmath>

#include "engine/world/motion.hpp"
#include "engine/world/scan.hpp"
#include "game/playback/motion/spans.hpp"

namespace scree {

Bodies::Bodies(PictureState& picture, Sand& sand)
    : picture_(picture),
      sand_(sand),
      clusters_(picture.grid, picture.effort),
      owners_(static_cast<std::size_t>(picture.grid.indexCount()), Use::Sparse) {}

void Bodies::label(const Body& body, std::uint32_t owner) {
  for (const Span span : body.spans) std::fill_n(owners_.data() + span.begin, span.length(), owner);
}

void Bodies::add(Body body) {
  const auto owner = static_cast<std::uint32_t>(bodies_.size() + 1);
  label(body, owner);
  const Index pitch = picture_.grid.pitch();
  body.feet = cellsWhere(body.spans, [&](Index at) { return owners_[at - pitch] != owner; });
  body.heads = cellsWhere(body.spans, [&](Index at) { return owners_[at + pitch] != owner; });
  bodies_.push_back(std::move(body));
  ++standing_;
}

void Bodies::retire(Body& body) {
  if (body.spans.empty()) return;
  label(body, 0);
  body = {};
  --standing_;
}

void Bodies::replace(std::vector<Body> bodies) {
  for (Body& body : bodies_) retire(body);
  bodies_.clear();
  for (Body& body : bodies) {
    if (!body.spans.empty()) add(std::move(body));
  }
}

void Bodies::release() {
  for (Body& body : bodies_) {
    if (body.spans.empty() || !picture_.freeAt(body.spans.front().begin)) continue;
    body.drop = Body::untilItLands;
    body.step = 0;
    body.carries = true;
  }
}

void Bodies::removeIf(const std::function<bool(const Body&)>& goes) {
  for (Body& body : bodies_) {
    if (!body.spans.empty() && goes(body)) retire(body);
  }
}

/// Finds how far a body could fall if all others stood still, and which of them are in its way.
void Bodies::probe(std::size_t number, Fall& fall, std::vector<Rest>& rests) const {
  const Grid& grid = picture_.grid;
  for (const Span foot : bodies_[number].feet) {
    for (Index at = foot.begin; at < foot.end && (fall.rows > 0 || !fall.grounded); ++at) {
      Index under = at - grid.pitch();
      int gap = 0;
      for (; gap < fall.wanted.steps && picture_.open(under); under -= grid.pitch()) ++gap;
      if (gap == fall.wanted.steps) continue;
      const bool onGrains = isGrain(grid[under]);
      while (isGrain(grid[under])) under -= grid.pitch();
      if (const std::uint32_t owner = owners_[under];
          owner != 0 && (!onGrains || bodies_[owner - 1].carries)) {
        if (owner != number + 1) rests.push_back({number, owner - 1, gap});
      } else if (gap <= fall.rows) {
        fall.grounded = (gap == fall.rows && fall.grounded) || grid[under] != Cell::Empty;
        fall.rows = gap;
      }
    }
  }
}

void Bodies::addRiders(const Body& body, std::vector<Span>& spans) const {
  if (!body.carries) return;
  const Grid& grid = picture_.grid;
  const auto addAbove = [&](Span span) {
    forEachRun(grid.cells(), span.shifted(grid.pitch()), MaterialClass::Grain,
               [&](Span riders) { spans.push_back(riders); });
  };
  std::size_t next = spans.size();
  for (const Span head : body.heads) addAbove(head);
  for (; next < spans.size(); ++next) addAbove(spans[next]);
}

void Bodies::lower(const std::vector<Fall>& falls) {
  Grid& grid = picture_.grid;
  std::vector<FallingSpan> falling;
  // The script says for itself which grains its pieces set free.
  std::vector<FallingSpan> loosening;
  std::vector<Span> spans;
  for (std::size_t number = 0; number < falls.size(); ++number) {
    if (falls[number].rows == 0) continue;
    spans = bodies_[number].spans;
    addRiders(bodies_[number], spans);
    for (const Span span : spans) {
      falling.push_back({span, falls[number].rows});
      if (bodies_[number].step == 0) loosening.push_back(falling.back());
    }
    label(bodies_[number], 0);
  }
  if (falling.empty()) return;
  std::ranges::sort(falling, {}, [](const FallingSpan& span) { return span.from.begin; });
  Rect changed = grid.rectOf(falling.front().from);
  for (const auto& [from, rows] : falling) {
    if (isRigid(grid[from.begin])) {
      for (Tint& tint : std::span(grid.tints() + from.begin, grid.tints() + from.end))
        tint = static_cast<Tint>(static_cast<int>(tint) + rows);
    }
    grid.lower(from, rows);
    changed = changed.joined(grid.rectOf(from));
    picture_.fallen += Count{rows} * from.length();
  }
  for (std::size_t number = 0; number < falls.size(); ++number) {
    if (falls[number].rows == 0) continue;
    Body& body = bodies_[number];
    for (std::vector<Span>* const part : {&body.spans, &body.feet, &body.heads}) {
      for (Span& span : *part) span = span.shifted(-falls[number].rows * grid.pitch());
    }
    label(body, static_cast<std::uint32_t>(number + 1));
  }
  picture_.openings.forget(changed.low.column, changed.high.column);
  if (picture_.liquidAt)
    picture_.lowered.insert(picture_.lowered.end(), falling.begin(), falling.end());
  std::ranges::sort(loosening, {}, [](const FallingSpan& span) { return span.from.begin; });
  for (const auto& [from, rows] : loosening) {
    for (const Index end : {from.begin, from.end - 1}) {
      sand_.loosenAround({end, end + 1});
      sand_.loosen(end - rows * grid.pitch());
    }
  }
  sand_.retryHeld();
  moved_ = true;
}

void Bodies::thud(const Body& body) {
  const Grid& grid = picture_.grid;
  // A piece that is set down, or drops a cell or two, lands more softly.
  const float hardness =
      std::min(1.0F, body.speed * body.speed / picture_.gravity.acceleration() / 24);
  if (hardness < 0.06F) return;
  Count mass = 0;
  for (const Span span : body.spans) mass += span.length();
  std::vector<Index> contacts;
  for (const Span foot : body.feet) {
    for (Index at = foot.begin; at < foot.end; ++at) {
      if (!picture_.open(at - grid.pitch())) contacts.push_back(at);
    }
  }
  if (contacts.empty()) return;
  const float force = static_cast<float>(mass) * hardness;
  const auto sole = [&](Index cell) { return centreOf(grid.pointOf(cell)) - glm::vec2(0, 0.5F); };
  Happenings& told = picture_.happenings;
  told.action = sole(contacts[contacts.size() / 2]);
  told.cue(Cue::Kind::Thud, *told.action, force);
  constexpr std::size_t mostPuffs = 12;
  const float each = force / std::sqrt(static_cast<float>(std::min(contacts.size(), mostPuffs)));
  for (std::size_t next = 0; next < contacts.size(); next += contacts.size() / mostPuffs + 1)
    told.cue(Cue::Kind::Impact, sole(contacts[next]), each, grid[contacts[next]],
             grid.dye(contacts[next]));
}

bool Bodies::hangsByFuel(const Body& body) const {
  if (picture_.fireMarks.empty()) return false;
  const auto burnsYet = [&](Span span) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (picture_.pinned(at) && isRigid(picture_.grid[at])) return true;
    }
    return false;
  };
  const Index pitch = picture_.grid.pitch();
  return std::ranges::any_of(body.heads,
                             [&](Span head) { return burnsYet(head.shifted(pitch)); }) ||
         std::ranges::any_of(body.feet,
                             [&](Span foot) { return burnsYet(foot.shifted(-pitch)); }) ||
         std::ranges::any_of(body.spans, [&](Span span) {
           return burnsYet({span.begin - 1, span.begin}) || burnsYet({span.end, span.end + 1});
         });
}

float Bodies::speedInLiquid(const Body& body) {
  const Span foot = body.feet.front();
  const Point under = picture_.grid.pointOf((foot.begin + foot.end) / 2).moved(0, -1);
  const float sinking = 0.22F * picture_.gravity.topSpeed();
  const Cell liquid = picture_.liquidAt(under);
  if (body.speed <= sinking || liquid == Cell::Empty) return body.speed;
  for (int splashes = body.speed > 1.6F * sinking ? 4 : 0; splashes > 0; --splashes) {
    const int chosen = picture_.randomBelow(static_cast<int>(body.feet.size()));
    const Rect row = picture_.grid.rectOf(body.feet[static_cast<std::size_t>(chosen)]);
    picture_.happenings.cue(
        Cue::Kind::Splash,
        centreOf({(splashes % 2 == 0 ? row.low : row.high).column, under.height}),
        std::sqrt(static_cast<float>(body.spans.size())), liquid);
  }
  return std::max(sinking, body.speed * 0.8F);
}

void Bodies::tick(float seconds) {
  moved_ = false;
  if (!any()) return bodies_.clear();
  const Gravity& gravity = picture_.gravity;
  std::vector<Fall> falls(bodies_.size());
  std::vector<Rest> rests;
  for (std::size_t number = 0; number < falls.size(); ++number) {
    Body& body = bodies_[number];
    if (body.spans.empty()) continue;
    if (!body.flying() && body.step == 0 && hangsByFuel(body)) continue;
    body.speed = std::min(2 * gravity.topSpeed(), body.speed + gravity.acceleration() * seconds);
    if (picture_.liquidAt) body.speed = speedInLiquid(body);
    Fall& fall = falls[number];
    fall.wanted = Stride::after(body.lag, body.speed * seconds);
    fall.rows = std::min(fall.wanted.steps, body.drop);
    if (fall.rows > 0) probe(number, fall, rests);
    moved_ = moved_ || body.lag > 0;
    picture_.effort.spend(4 + std::ssize(body.spans));
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Rest& rest : rests) {
      const int most = rest.gap + falls[rest.lower].rows;
      changed = changed || most < falls[rest.upper].rows;
      falls[rest.upper].rows = std::min(falls[rest.upper].rows, most);
    }
  }
  lower(falls);
  for (std::size_t number = 0; number < falls.size(); ++number) {
    Body& body = bodies_[number];
    const Fall& fall = falls[number];
    const bool free = body.drop == Body::untilItLands;
    if (!free) body.drop -= fall.rows;
    body.lag = fall.rows == fall.wanted.steps ? fall.wanted.lag : 0;
    if (fall.rows == fall.wanted.steps) continue;
    if (fall.grounded || body.drop == 0) thud(body);
    body.speed =
        fall.grounded ? 0 : std::min(body.speed, static_cast<float>(fall.rows + 1) / seconds / 2);
    if (body.drop == 0 || (free && fall.grounded)) retire(body);
  }
}

void Bodies::show(Air& air) const {
  for (const Body& body : bodies_) {
    if (!body.flying()) continue;
    air.pieces.push_back({body.spans, body.lag});
    if (liftsPieces(picture_.grid.size())) addRiders(body, air.pieces.back().spans);
  }
}

}  // namespace scree
