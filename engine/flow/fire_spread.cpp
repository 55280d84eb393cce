#include "engine/flow/fire_spread.hpp"

#include "engine/flow/liquid_view.hpp"
#include "engine/flow/small_blast.hpp"
#include "engine/rules/parts.hpp"
#include "engine/world/shadows.hpp"

namespace scree::detail {
namespace {

/// Tells whether cells are in some sorted spans, when it is asked about them in their order.
class Cover {
 public:
  explicit Cover(std::span<const Span> spans) : spans_(spans) {}
  bool has(Index at) {
    while (!spans_.empty() && spans_.front().end <= at) spans_ = spans_.subspan(1);
    return !spans_.empty() && spans_.front().begin <= at;
  }

 private:
  std::span<const Span> spans_;
};

}  // namespace

Index FireSpread::firstFuel(Span span) const {
  return firstTowards(grid_.cells(), span, Side::Right, stock_.fuels());
}

void FireSpread::light(Span span) {
  lit_.push_back(span);
  run();
}

void FireSpread::blast(Point middle, int radius) {
  listener_.blasting(middle, radius, true);
  shatter(middle, radius);
  reportRubble();
  run();
}

void FireSpread::run() {
  while (!lit_.empty()) {
    Span span = lit_.back();
    lit_.pop_back();
    effort_.spend(1 + span.length() / 128);
    for (Index at = nowhere; (at = firstFuel(span)) != nowhere; span.begin = at + 1) {
      effort_.spend(1);
      if (rules::detail::canCatch(grid_, grid_.pointOf(at))) burnFrom(at);
    }
  }
}

/// The cells like `at` on both sides of it, up to any that are wet.
Span FireSpread::dryRunAround(Index at) const {
  const Cell* const cells = grid_.cells();
  Span run = runAround(cells, at);
  if (isLiquid(cells[at])) return run;
  const CellSet& wetting = stock_.wetting();
  if (wetting.has(cells[run.begin - 1])) ++run.begin;
  if (wetting.has(cells[run.end])) --run.end;
  for (const Index row : {-grid_.pitch(), grid_.pitch()}) {
    const Index left = firstTowards(cells, Span{run.begin, at}.shifted(row), Side::Left, wetting);
    const Index right = firstTowards(cells, Span{at, run.end}.shifted(row), Side::Right, wetting);
    if (left != nowhere) run.begin = left - row + 1;
    if (right != nowhere) run.end = right - row;
  }
  return run;
}

void FireSpread::lightLater(Span span) {
  span.begin = firstFuel(span);
  if (span.begin != nowhere) lit_.push_back(span);
}

/// Lights what is beside the empty cells over `under`, and so on for `rows` in all.
void FireSpread::raiseFlame(Span under, int rows) {
  const Index pitch = grid_.pitch();
  forEachRun(grid_.cells(), under.shifted(pitch), Cell::Empty, [&](Span flame) {
    lightLater(spanAt(flame.begin - 1));
    lightLater(spanAt(flame.end));
    lightLater(flame.shifted(pitch));
    if (rows > 1) raiseFlame(flame, rows - 1);
  });
  effort_.spend(under.length() / 128);
}

/// A cell that has yet to burn stops a flame, but its own will reach as far.
void FireSpread::raiseFlames(Span burnt) {
  raiseFlame(burnt, rules::detail::heightOfAFlame);
  for (const Index flame : {burnt.begin - 1, burnt.end}) {
    if (grid_[flame] != Cell::Empty) continue;
    for (const Index side : sidesOf(flame, grid_.pitch())) {
      if (stock_.fuels().has(grid_[side])) lit_.push_back(spanAt(side));
    }
  }
}

/// Burns all that is like `first` and joined to it, and lights the rest of what that touches.
void FireSpread::burnFrom(Index first) {
  const Cell fuel = grid_[first];
  const bool explodes = grid_.materials()[fuel].explodes;
  charge_.clear();
  for (spreading_.assign(1, spanAt(first)); !spreading_.empty();) {
    Span span = spreading_.back();
    spreading_.pop_back();
    effort_.spend(1 + span.length() / 128);
    for (Index at = nowhere; (at = firstFuel(span)) != nowhere;) {
      effort_.spend(1);
      span.begin = at + 1;
      if (grid_[at] != fuel) {
        span.begin = skipRight(grid_.cells(), {at, span.end}, grid_[at]);
        lit_.push_back({at, span.begin});
      } else if (rules::detail::canCatch(grid_, grid_.pointOf(at))) {
        const Span run = dryRunAround(at);
        listener_.burn(run, fuel);
        if (explodes) charge_.push_back(run);
        if (grid_.materials().flamesLeap()) raiseFlames(run);
        spreading_.insert(spreading_.end(),
                          {run.shifted(grid_.pitch()), run.shifted(-grid_.pitch()),
                           spanAt(run.begin - 1), spanAt(run.end)});
      }
    }
  }
  if (explodes) setOff();
}

/// `charge_` must be sorted, and have that many `cells`.
Point FireSpread::middleOfCharge(Count cells) {
  Rect bounds = grid_.rectOf(charge_.front());
  for (const Span span : charge_) bounds = bounds.joined(grid_.rectOf(span));
  Point median = bounds.low;
  // How many more spans cover each column than the one before it.
  std::vector<int> steps(static_cast<std::size_t>(bounds.width()) + 1);
  Count passed = 0;
  for (const Span span : charge_) {
    const Point first = grid_.pointOf(span.begin);
    if (passed <= cells / 2) median.height = first.height;
    passed += span.length();
    const auto step = steps.begin() + (first.column - bounds.low.column);
    ++step[0];
    --step[span.length()];
  }
  passed = 0;
  for (std::size_t column = 0, covering = 0; passed <= cells / 2; ++column) {
    covering += static_cast<std::size_t>(steps[column]);
    passed += static_cast<Count>(covering);
    median.column = bounds.low.column + static_cast<int>(column);
  }
  const auto nearestIn = [&](Span span) {
    const Rect row = grid_.rectOf(span);
    return Point{std::clamp(median.column, row.low.column, row.high.column), row.low.height};
  };
  effort_.spend(std::ssize(charge_));
  return nearestIn(std::ranges::min(charge_, {}, [&](Span span) {
    return rules::detail::squaredDistance(median, nearestIn(span));
  }));
}

void FireSpread::setOff() {
  sortBy(charge_, effort_, [](Span span) { return span.begin; });
  Count cells = 0;
  for (const Span span : charge_) cells += span.length();
  const Point middle = middleOfCharge(cells);
  const int radius = rules::detail::reachOfCharge(cells);
  listener_.blasting(middle, radius, cells >= Disturbance::leastCharge);
  shatter(middle, radius);
  // A single cell is its own middle.
  if (cells == 1) charge_.clear();
  Cover below(charge_);
  Cover above(charge_);
  for (const Span span : charge_) {
    effort_.spend(1 + span.length() / 8);
    for (Index at = span.begin; at < span.end; ++at) {
      if (at == span.begin || at + 1 == span.end || !below.has(at - grid_.pitch()) ||
          !above.has(at + grid_.pitch()))
        shatter(grid_.pointOf(at), rules::detail::reachOfOneCell);
    }
  }
  reportRubble();
}

inline void FireSpread::reach(Point cell) {
  const Index at = grid_.indexOf(cell);
  const Material& material = grid_.materials()[grid_[at]];
  if (material.burns) {
    lit_.push_back(spanAt(at));
  } else if (material.rubble != Cell::Empty) {
    // Rubble lies in strata, whatever the order in which it is reached.
    const int stratum = cell.height.value * tintPhases / grid_.height() % tintPhases;
    const int grain = static_cast<int>(listener_.newTint()) % tintGrains;
    grid_.put(at,
              {material.rubble, static_cast<Tint>(stratum * tintGrains + grain), grid_.dye(at)});
    Span& row = rubble_[static_cast<std::size_t>(cell.height.value)];
    if (row.length() == 0) {
      row = spanAt(at);
      rubbleRows_.push_back(cell.height);
    }
    row = {std::min(row.begin, at), std::max(row.end, at + 1)};
  }
}

void FireSpread::shatter(Point middle, int radius) {
  rubble_.resize(static_cast<std::size_t>(grid_.height()) + 1);
  const auto visit = [this](Point cell) { reach(cell); };
  if (radius != small_blast::radius) return Shadows(grid_, middle, radius).cast(effort_, visit);
  small_blast::cast(grid_, stock_.fuels(), middle, visit);
  effort_.spend(4);
}

void FireSpread::reportRubble() {
  for (const Height height : rubbleRows_)
    listener_.shattered(std::exchange(rubble_[static_cast<std::size_t>(height.value)], {}));
  rubbleRows_.clear();
}

}  // namespace scree::detail
