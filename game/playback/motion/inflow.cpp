#include "game/playback/motion/inflow.hpp"

#include <algorithm>
#include <cmath>

#include "game/playback/stage/moment.hpp"

namespace scree {
namespace {

/// The share of a stream's cells that hold a grain, at its top speed.
constexpr double density = 0.45;

int widestSpread(const Gravity& gravity) { return 1 + static_cast<int>(gravity.scale()) / 32; }

/// Whether a new grain can start one column further over. A strong stream makes a heap that will
/// spread, so the grain may cross before the flux calls for it, if it would land on that heap and
/// not on a ledge.
bool maySpray(const QueuedGrain& grain, PictureState& picture, Point from, int across) {
  const Point to = from.moved(across, 0);
  if (picture.grid[to] != Cell::Empty) return false;
  if (picture.freeAt(from) || picture.freeAt(to)) return picture.freeAt(from) == picture.freeAt(to);
  const int due = picture.dueAcross(from, across);
  const int credit = 4 * (grain.jet.spread + 1 - std::abs(to.column - grain.source.column));
  return due > 0 || (due > -credit && picture.openings.segmentAt(to).low <= grain.landing);
}

bool place(const QueuedGrain& grain, PictureState& picture, bool insisting) {
  const Grid& grid = picture.grid;
  const Point source = grain.source;
  if (isFixed(grid[source]) || isRigid(grid[source])) return false;
  if (!picture.freeAt(source) && picture.openings.segmentAt(source).number != grain.segment)
    return false;
  // The sum of two draws, so that a stream is densest in its middle.
  const int aside =
      picture.randomBelow(grain.jet.spread + 1) - picture.randomBelow(grain.jet.spread + 1);
  const int across = (aside < 0) == maySpray(grain, picture, source, aside < 0 ? -1 : 1) ? -1 : 1;
  Point cell = source;
  while (std::abs(cell.column - source.column) < std::abs(aside) &&
         maySpray(grain, picture, cell, across))
    cell = cell.moved(across, 0);
  // Each has been falling for a part of a round already, which leaves room for the others.
  for (int depth = picture.randomBelow(1 + static_cast<int>(grain.jet.speed / 30));
       depth > 0 && grid[cell.moved(0, -1)] == Cell::Empty; --depth)
    cell = cell.moved(0, -1);
  while ((insisting || cell.height < source.height) && picture.holdsGrain(grid.indexOf(cell)))
    cell = cell.moved(0, 1);
  if (!picture.open(grid.indexOf(cell))) return false;
  for (Point from = source; from.column != cell.column; from = from.moved(across, 0))
    picture.cross(from, across);
  const float speed = grain.jet.speed + picture.gravity.acceleration() / roundsASecond *
                                            static_cast<float>(picture.randomBelow(64)) / 64;
  const float lag =
      cell.height < source.height ? static_cast<float>(picture.randomBelow(16)) / 16 : 0;
  picture.add(cell, {.contents = grain.contents, .speed = speed, .lag = lag, .poured = true});
  return true;
}

}  // namespace

Jet Jet::of(double rate, int width, const Gravity& gravity) {
  const double columns = rate / (density * gravity.topSpeed());
  const int spread =
      static_cast<int>(std::clamp(std::ceil(columns - width), 0.0, 1.0 * widestSpread(gravity)));
  const double speed = std::min(1.5 * gravity.topSpeed(), rate / (width + spread) / density);
  return {static_cast<float>(speed), spread,
          static_cast<float>(std::min(0.12, (width - 1) / rate))};
}

Jet Jet::of(const Tap& tap, const Gravity& gravity) {
  return of(1.0 * tap.rate * roundsASecond, tap.width(), gravity);
}

double Jet::capacity(int width, const Gravity& gravity) {
  return 1.1 * density * gravity.topSpeed() * (width + widestSpread(gravity));
}

bool admit(std::deque<QueuedGrain>& waiting, PictureState& picture, float seconds, bool insisting) {
  constexpr Count mostTries = 100'000;
  bool admitted = false;
  for (Count tries = std::min<Count>(std::ssize(waiting), mostTries); tries > 0; --tries) {
    QueuedGrain grain = waiting.front();
    waiting.pop_front();
    constexpr int fine = 1024;
    const bool late =
        static_cast<float>(picture.randomBelow(fine)) * grain.jet.scatter > fine * seconds;
    grain.jet.scatter = late ? grain.jet.scatter - seconds : 0;
    bool placed = false;
    for (int draws = late ? 0 : 2; draws > 0 && !placed; --draws)
      placed = place(grain, picture, insisting);
    admitted = admitted || late || placed;
    if (!placed) waiting.push_back(grain);
    picture.effort.spend(2 + picture.openings.takeEffort());
  }
  return admitted;
}

void admitAllFree(std::deque<QueuedGrain>& waiting, PictureState& picture) {
  std::erase_if(waiting, [&](const QueuedGrain& grain) {
    if (!picture.freeAt(grain.source)) return false;
    place(grain, picture, true);
    return true;
  });
}

double rateOf(const Taps& taps) {
  double rate = 0;
  for (const Tap& tap : taps) rate += static_cast<double>(tap.due() * roundsASecond);
  return rate;
}

}  // namespace scree
