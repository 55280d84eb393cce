// Which of the picture's rigid cells fall together.
#include <algorithm>
#include <numeric>

#include "engine/world/shape.hpp"
#include "game/playback/motion/bodies.hpp"
#include "game/playback/motion/spans.hpp"
#include "game/playback/stage/disjoint_sets.hpp"

namespace scree {
namespace {

/// Past these, a tick would take too long to watch.
constexpr Count largestWindow = 24'000'000;
constexpr std::size_t mostSpans = 300'000;

/// How far each cell of `window` has to fall, by rows. Rigid cells keep their order in a column, so
/// the picture's n-th is bound for the result's n-th.
std::vector<int> dropsIn(const Rect& window, PictureState& picture) {
  const Grid& grid = picture.grid;
  const Grid& result = picture.result;
  const auto width = static_cast<std::size_t>(window.width());
  std::vector<int> drops(width * static_cast<std::size_t>(window.height()));
  // In each column, the lowest cell of the result that has yet to be matched.
  std::vector<Index> unmatched(width);
  std::iota(unmatched.begin(), unmatched.end(), grid.indexOf(window.low));
  auto drop = drops.begin();
  for (Height height = window.low.height; height <= window.high.height; ++height) {
    Index at = grid.indexOf({window.low.column, height});
    for (Index& place : unmatched) {
      if (isRigid(grid[at]) && picture.fireMarkAt(at) == FireMark::None) {
        while (place < at && !isRigid(result[place])) place += grid.pitch();
        *drop = std::max(0, height - grid.heightOf(place));
        place += grid.pitch();
      }
      ++at;
      ++drop;
    }
    picture.effort.spend(window.width() / 4);
  }
  return drops;
}

}  // namespace

std::vector<std::vector<Span>> connectedParts(const std::vector<Span>& spans, Index pitch,
                                              const std::vector<int>& keys) {
  DisjointSets sets(spans.size());
  std::size_t firstBelow = 0;
  for (std::size_t span = 0; span < spans.size(); ++span) {
    const Span under = spans[span].shifted(-pitch);
    while (spans[firstBelow].end <= under.begin) ++firstBelow;
    for (std::size_t below = firstBelow; spans[below].begin < under.end; ++below) {
      if (keys.empty() || keys[below] == keys[span]) sets.join(below, span);
    }
  }
  std::vector<std::vector<Span>> parts;
  for (const std::vector<std::size_t>& group : sets.groups()) {
    std::vector<Span>& part = parts.emplace_back();
    for (const std::size_t span : group) part.push_back(spans[span]);
  }
  return parts;
}

bool Bodies::matchToResult(Rect window) {
  const Grid& grid = picture_.grid;
  for (const Body& body : bodies_) {
    for (const Span span : body.spans) window = window.joined(grid.rectOf(span));
  }
  if (Count{window.width()} * window.height() > largestWindow) return false;
  const std::vector<int> drops = dropsIn(window, picture_);
  std::vector<Span> spans;
  std::vector<int> keys;
  auto drop = drops.begin();
  for (Height height = window.low.height; height <= window.high.height; ++height) {
    const Span row = grid.rowOf(window, height);
    for (Index at = row.begin; at < row.end; ++at, ++drop) {
      if (*drop == 0) continue;
      if (spans.empty() || spans.back().end != at || keys.back() != *drop) {
        spans.push_back({at, at});
        keys.push_back(*drop);
      }
      ++spans.back().end;
    }
    if (spans.size() > mostSpans) return false;
    picture_.effort.spend(window.width() / 8);
  }
  std::vector<Body> found;
  for (std::vector<Span>& part : connectedParts(spans, grid.pitch(), keys)) {
    const Index first = part.front().begin;
    const auto number = std::ranges::lower_bound(spans, first, {}, &Span::begin) - spans.begin();
    Body& body = found.emplace_back(Body{std::move(part), keys[static_cast<std::size_t>(number)]});
    if (!holds(first)) continue;
    body.speed = bodies_[owners_[first] - 1].speed;
    body.lag = bodies_[owners_[first] - 1].lag;
  }
  replace(std::move(found));
  return true;
}

void Bodies::findLoose(const std::vector<Span>& spans) {
  // The engine goes on with a tumble that a gesture has stopped.
  if (!picture_.suspended.empty()) return;
  const Grid& grid = picture_.grid;
  clusters_.reset();
  for (const Span span : spans) {
    if (span.length() > 1 || !holds(span.begin)) clusters_.examine(span);
  }
  for (Clusters::Body found = 0; found < clusters_.bodyCount(); ++found) {
    std::vector<Span> rigid;
    std::ranges::copy_if(clusters_.spansOf(found), std::back_inserter(rigid),
                         [&](Span span) { return isRigid(grid[span.begin]); });
    const auto fallsOrBurns = [&](Index at) {
      return holds(at) || picture_.fireMarkAt(at) == FireMark::Planned;
    };
    if ((any() || !picture_.fireMarks.empty()) && !cellsWhere(rigid, fallsOrBurns).empty())
      continue;
    mergeSpans(rigid);
    add({std::move(rigid)});
  }
}

void Bodies::findLooseAround(const std::vector<Span>& spans) {
  const Index pitch = picture_.grid.pitch();
  std::vector<Span> around;
  for (const Span span : spans)
    around.insert(around.end(), {span.shifted(-pitch), span.widened(), span.shifted(pitch)});
  findLoose(around);
}

void Bodies::cut(const std::vector<Span>& spans) {
  if (!any()) return;
  std::vector<std::uint32_t> struck;
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      const std::uint32_t owner = std::exchange(owners_[at], 0);
      if (owner != 0 && std::ranges::count(struck, owner) == 0) struck.push_back(owner);
    }
  }
  for (const std::uint32_t owner : struck) {
    const Body whole = bodies_[owner - 1];
    const auto left = cellsWhere(whole.spans, [&](Index at) { return owners_[at] != 0; });
    retire(bodies_[owner - 1]);
    for (std::vector<Span>& part : connectedParts(left, picture_.grid.pitch()))
      add({std::move(part),
           whole.drop,
           whole.speed,
           whole.lag,
           {},
           {},
           whole.step,
           whole.carries,
           whole.tumblingRate});
  }
}

}  // namespace scree
