#include "game/playback/flow.hpp"

#include <map>
#include <utility>

#include "engine/world/random.hpp"

namespace scree {

void Flow::add(const Grid& grid, std::span<const Index> path, CellContents grain, double leaves) {
  Flight& flight = flights_.emplace_back();
  flight.leaves = static_cast<float>(leaves - start_);
  flight.turn = static_cast<std::uint32_t>(turns_.size());
  flight.rest = path.back();
  flight.grain = grain;
  // The sum of two draws, so that a stream is densest in its middle.
  const std::uint64_t draws = scramble(static_cast<std::uint64_t>(path.back()));
  flight.sway =
      static_cast<std::int8_t>(static_cast<int>(draws & 127) - static_cast<int>(draws >> 57));
  std::optional<int> heading;
  for (const Index index : path) {
    const Point turn = grid.pointOf(index);
    if (index != path.front()) {
      // The engine may report a point in the middle of a run, which must not end the creeping.
      const int next = std::clamp(turn.column.value - turns_.back().column, -1, 1);
      if (std::exchange(heading, next) == next) turns_.pop_back();
    }
    turns_.push_back({static_cast<std::uint16_t>(turn.column.value),
                      static_cast<std::uint16_t>(turn.height.value)});
  }
  flight.top = turns_[flight.turn].height;
  flight.length = static_cast<std::uint16_t>(flight.top - turns_.back().height);
}

/// About how many rocks pass the busiest turning point, from a sample of them.
float Flow::congestion() const {
  constexpr std::size_t samples = 200;
  constexpr int byChance = 5;
  const std::size_t step = flights_.size() / samples + 1;
  std::map<std::pair<int, int>, int> passes;
  int most = 0;
  for (std::size_t number = 0; number + 1 < flights_.size(); number += step) {
    for (std::uint32_t turn = flights_[number].turn + 1; turn + 1 < flights_[number + 1].turn;
         ++turn) {
      most = std::max(most, ++passes[{turns_[turn].column, turns_[turn].height}]);
    }
  }
  return most > byChance ? static_cast<float>(most) * static_cast<float>(step) : 0;
}

/// Gives each row an equal share of the drain's time, so that the mass sinks with no gaps in it.
void Flow::queueByRows() {
  float rows = 0;
  for (auto row = flights_.begin(); row != flights_.end(); ++rows) {
    const auto next = std::find_if(row, flights_.end(),
                                   [&](const Flight& other) { return other.top != row->top; });
    for (auto flight = row; flight != next; ++flight) {
      flight->held = rows + static_cast<float>(flight - row) / static_cast<float>(next - row);
    }
    row = next;
  }
  for (Flight& flight : flights_) flight.held *= drainSeconds_ / rows;
}

int Flow::firstRunOf(const Flight& flight) const {
  const Turn from = turns_[flight.turn];
  return flight.length > 0 && turns_[flight.turn + 1].column == from.column
             ? from.height - turns_[flight.turn + 1].height
             : 0;
}

/// A column falls freely as far as its lowest rock does, but no further than those near it: or the
/// few over a hole would drop out of the mass, and leave a slit.
std::vector<Flow::Foot> Flow::feetOfColumns(int width) const {
  constexpr int near = 4;
  std::vector<Foot> alone(static_cast<std::size_t>(width) + 1);
  for (const Flight& flight : flights_) {
    Foot& foot = alone[turns_[flight.turn].column];
    if (foot.height == 0) foot = {flight.top, firstRunOf(flight)};
  }
  std::vector<Foot> feet = alone;
  for (int column = 1; column <= width && drains(); ++column) {
    int& gap = feet[static_cast<std::size_t>(column)].gap;
    for (const Foot& other : std::span(alone.begin() + std::max(1, column - near),
                                       alone.begin() + std::min(width, column + near) + 1)) {
      if (other.height != 0) gap = std::min(gap, other.gap);
    }
  }
  return feet;
}

void Flow::schedule(const Grid& grid, Arrivals& arrivals, Effort& effort) {
  std::vector<Foot> feet;
  if (kind_ == Kind::Avalanche) {
    constexpr float longestDrain = 9;
    drainSeconds_ = std::min(longestDrain, congestion() / (2 * gravity_.scale()));
    spread_ = {0, std::min(1.0F, drainSeconds_) * (1 + gravity_.scale() / 300)};
    feet = feetOfColumns(grid.width());
  }
  if (drainSeconds_ > 0) queueByRows();
  for (Flight& flight : flights_) {
    const float unheld = gravity_.secondsFor(gravity_.shortened(flight.length, flight.length));
    const double supported = arrivals[flight.rest - grid.pitch()] / 1000.0 - start_ - flight.leaves;
    flight.lands = std::max(unheld + flight.held, static_cast<float>(supported));
    hold(flight, flight.lands - unheld, feet.empty() ? Foot{} : feet[turns_[flight.turn].column]);
    const double lands = start_ + flight.leaves + flight.lands;
    arrivals[flight.rest] =
        static_cast<std::uint32_t>(std::max(0.0, std::ceil(lands * 1000 - 0.01)));
    end_ = std::max(end_, lands + 1e-4);
    effort.spend(2);
  }
}

void Flow::hold(Flight& flight, float seconds, Foot foot) const {
  flight.held = seconds;
  if (seconds <= 0) return;
  const int rows = std::min(firstRunOf(flight), flight.top - foot.height + foot.gap);
  const float run = gravity_.shortened(static_cast<float>(rows), flight.length);
  flight.gap = static_cast<std::uint16_t>(std::min(static_cast<float>(foot.gap), run));
  flight.creepBegins = gravity_.secondsFor(flight.gap);
  flight.creepEnds = gravity_.secondsFor(run) + seconds;
  flight.creepSpeed = (run - static_cast<float>(flight.gap)) /
                      std::max(1e-4F, flight.creepEnds - flight.creepBegins);
}

glm::vec2 Flow::placeOf(Flight& flight, float age, const Grid& resting) const {
  const bool creeping = age < flight.creepEnds;
  const float timed =
      creeping ? std::min(gravity_.rowsAfter(age),
                          static_cast<float>(flight.gap) +
                              std::max(0.0F, age - flight.creepBegins) * flight.creepSpeed)
               : gravity_.rowsAfter(age - flight.held);
  const float length = flight.length;
  const float rows = std::min(length, gravity_.lengthened(timed, length));
  const float height = static_cast<float>(flight.top) - rows;
  if (flight.length == 0) return glm::vec2(turns_[flight.turn].column, height) - 0.5F;

  while (static_cast<float>(turns_[flight.turn + 1].height) > height) ++flight.turn;
  const Turn from = turns_[flight.turn];
  const Turn to = turns_[flight.turn + 1];
  const float along = static_cast<float>(from.height) - height;
  const auto heading =
      static_cast<float>((to.column > from.column ? 1 : 0) - (to.column < from.column ? 1 : 0));
  const glm::vec2 place(static_cast<float>(from.column) + heading * along, height);
  const float spread = from.height == flight.top ? spread_.atSource : spread_.merged;
  if (spread == 0) return place - 0.5F;

  // A stream widens as it falls, and skips along a slope; but only into open space.
  const float sway =
      static_cast<float>(flight.sway) / 127 * spread * std::min(1.0F, along / (6 * spread + 4));
  const glm::vec2 swayed =
      heading == 0 ? place + glm::vec2(sway, 0)
                   : place + glm::vec2(0, std::min(std::abs(sway) * 0.6F, length - rows));

  const auto open = [&](float across, float up) {
    const Point cell =
        pointAt(static_cast<int>(swayed.x + across), static_cast<int>(swayed.y + up));
    return resting.bounds().contains(cell) && resting[cell] == Cell::Empty;
  };
  return (open(0.1F, 0.5F) && open(0.9F, 0.5F) ? swayed : place) - 0.5F;
}

bool Flow::perform(double now, Stage& stage) {
  if (now < start_) return false;
  if (!std::exchange(begun_, true) && kind_ == Kind::Avalanche) {
    stage.grains.reserve(stage.grains.size() + flights_.size());
    for (const Flight& flight : flights_)
      stage.resting.set(pointAt(turns_[flight.turn].column, flight.top), Cell::Empty);
  }
  const bool over = now >= end_;
  const auto time = static_cast<float>(now - start_);
  std::size_t flying = 0;
  Index lastRest = 0;
  for (Flight& flight : flights_) {
    const float age = time - flight.leaves;
    // Arrivals are rounded, so a rock can be due a moment before the one under it.
    if (over || (age >= flight.lands &&
                 stage.resting[flight.rest - stage.resting.pitch()] != Cell::Empty)) {
      stage.resting.put(flight.rest, flight.grain);
      lastRest = flight.rest;
      continue;
    }
    if (age >= 0) stage.grains.push_back({placeOf(flight, age, stage.resting), flight.grain});
    flights_[flying++] = flight;
  }
  stage.rocksLanded += static_cast<Count>(flights_.size() - flying);
  if (lastRest != 0) stage.action = centreOf(stage.resting.pointOf(lastRest));
  flights_.resize(flying);
  return flying == 0;
}

}  // namespace scree
