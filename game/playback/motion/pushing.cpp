#include "game/playback/motion/pushing.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace scree {
namespace {

struct Displaced {
  Index from;
  CellContents contents;
};

/// Sorted.
std::vector<Displaced> grainsIn(PictureState& picture, std::span<const Span> spans) {
  std::vector<Displaced> grains;
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (isGrain(picture.grid[at])) grains.push_back({at, picture.grid.contents(at)});
    }
    const Rect row = picture.grid.rectOf(span);
    for (const MovingGrain& grain : picture.row(row.low.height)) {
      const Point cell{Column(grain.column), row.low.height};
      if (row.contains(cell)) grains.push_back({picture.grid.indexOf(cell), grain.contents});
    }
    picture.effort.spend(span.length());
  }
  std::ranges::sort(grains, {}, &Displaced::from);
  return grains;
}

}  // namespace

std::vector<Span> pushGrainsAside(PictureState& picture, std::span<const Span> spans) {
  const std::vector<Displaced> grains = grainsIn(picture, spans);
  const auto covered = [&](Index at) {
    const auto span = std::ranges::upper_bound(spans, at, {}, &Span::end);
    return span != spans.end() && span->begin <= at;
  };
  std::vector<Span> filled;
  std::vector<bool> taken(grains.size());
  // One search for each space that the walls part from the others, as the brush may lie across one.
  for (std::size_t first = 0; first < grains.size(); ++first) {
    if (taken[first]) continue;
    std::unordered_set<Index> reached{grains[first].from};
    std::deque<Index> frontier{grains[first].from};
    std::deque<Index> outside;
    std::vector<CellContents> homeless;
    while (!frontier.empty() || (!outside.empty() && !homeless.empty())) {
      std::deque<Index>& queue = frontier.empty() ? outside : frontier;
      const Index at = queue.front();
      queue.pop_front();
      picture.effort.spend(8);
      const auto grain = std::ranges::lower_bound(grains, at, {}, &Displaced::from);
      const auto number = static_cast<std::size_t>(grain - grains.begin());
      if (grain != grains.end() && grain->from == at && !taken[number]) {
        taken[number] = true;
        homeless.push_back(grain->contents);
      } else if (!covered(at) && picture.open(at)) {
        picture.grid.put(at, homeless.back());
        homeless.pop_back();
        filled.push_back({at, at + 1});
      }
      for (const Index side :
           {at + picture.grid.pitch(), at - 1, at + 1, at - picture.grid.pitch()}) {
        const Cell cell = picture.grid[side];
        if ((isOpen(cell) || isGrain(cell)) && reached.insert(side).second)
          (covered(side) ? frontier : outside).push_back(side);
      }
    }
  }
  return filled;
}

}  // namespace scree
