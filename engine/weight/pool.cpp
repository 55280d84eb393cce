#include "engine/weight/pool.hpp"

namespace scree::weight {

/// Adds the open runs that have a cell in `row`.
void Pool::add(Span row) {
  const Height height = grid_.heightOf(row.begin);
  if (height < window_.low.height || height > window_.high.height) return;
  const Span limits = grid_.rowOf(height >= surface_ ? grid_.bounds() : window_, height);
  const Span columns = grid_.rowOf(window_, height);
  row = {std::max(row.begin, columns.begin), std::min(row.end, columns.end)};
  while ((row.begin = findRight(grid_.cells(), row, MaterialClass::Open)) < row.end) {
    Span run{row.begin, skipRight(grid_.cells(), {row.begin, limits.end}, MaterialClass::Open)};
    while (run.begin - wordCells >= limits.begin &&
           differences(grid_.cells() + run.begin - wordCells, MaterialClass::Open) == 0)
      run.begin -= wordCells;
    while (run.begin > limits.begin && isOpen(grid_[run.begin - 1])) --run.begin;
    if (known_.add(run.begin).second) {
      waiting_.push_back(run);
      seen_ = seen_.joined(grid_.rectOf(run));
    }
    row.begin = run.end;
  }
}

void Pool::enter(SpanView cells) {
  for (const Span span : cells) {
    forEachMaterial(grid_, span, [&](Span part, Cell material) {
      if (isLiquid(material)) add(part);
    });
  }
}

void Pool::fillTo(Height level) {
  Spans higher;
  while (!waiting_.empty()) {
    const Span run = waiting_.back();
    waiting_.pop_back();
    if (grid_.heightOf(run.begin) > level) {
      higher.push_back(run);
      continue;
    }
    runs_.push_back(run);
    add(run.shifted(-grid_.pitch()));
    add(run.shifted(grid_.pitch()));
  }
  waiting_ = std::move(higher);
}

/// Adds the cells of a span that could be among the `count` nearest.
void Pool::choose(Span cells, Height height, std::size_t count, std::vector<Place>& places) const {
  const Index middle =
      std::clamp(grid_.indexOf({middle_, grid_.heightOf(cells.begin)}), cells.begin, cells.end - 1);
  for (const int way : {-1, 1}) {
    const std::size_t end = places.size() + count;
    for (Index at = way < 0 ? middle : middle + 1;
         at >= cells.begin && at < cells.end && places.size() < end; at += way) {
      if (!contains(skipped_, at)) places.push_back({at, height});
    }
  }
}

/// Of the places from `first` on, keeps the lowest and nearest, up to `count` in all.
void Pool::keepTheNearest(std::size_t first, std::size_t count, std::vector<Place>& places) const {
  std::ranges::sort(std::span(places).subspan(first), {}, [&](const Place& place) {
    const Point cell = grid_.pointOf(place.at);
    return std::tuple(cell.height, std::abs(cell.column - middle_), cell.column);
  });
  places.resize(std::min(places.size(), count));
}

std::vector<Pool::Place> Pool::highestDrops(std::size_t count) {
  sortSpans(runs_);
  std::vector<Place> drops;
  for (auto run = runs_.rbegin(); run != runs_.rend() && drops.size() < count;) {
    const Height row = grid_.heightOf(run->begin);
    const std::size_t first = drops.size();
    for (; run != runs_.rend() && grid_.heightOf(run->begin) == row; ++run) {
      forEachMaterial(grid_, *run, [&](Span part, Cell material) {
        if (material != Cell::Empty) choose(part, row, count - first, drops);
      });
    }
    keepTheNearest(first, count, drops);
  }
  return drops;
}

std::vector<Pool::Place> Pool::lowestRoom(std::size_t count, Height level) {
  std::vector<Place> room;
  for (std::size_t firstRun = 0;
       room.size() < count && (firstRun < runs_.size() || !waiting_.empty());
       firstRun = runs_.size(), ++level) {
    const std::size_t first = room.size();
    fillTo(level);
    for (const Span run : std::span(runs_).subspan(firstRun)) {
      forEachRun(grid_.cells(), run, Cell::Empty,
                 [&](Span empty) { choose(empty, level, count - first, room); });
    }
    keepTheNearest(first, count, room);
  }
  return room;
}

}  // namespace scree::weight
