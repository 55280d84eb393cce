#include "game/playback/flow.hpp"

#include <map>
#include <utility>

#include "engine/world/random.hpp"

namespace scree {

void Flow::add(const Grid& grid, std::span<const Index> path, Tint tint, double leaves) {
  Flight& flight = flights_.emplace_back();
  flight.leaves = static_cast<float>(leaves - start_);
  flight.turn = static_cast<std::uint32_t>(turns_.size());
  flight.rest = path.back();
  flight.tint = tint;
  // The sum of two draws, so that a stream is densest in its middle.
  const std::uint64_t draws = scramble(static_cast<std::uint64_t>(path.back()));
  flight.sway =
      static_cast<std::int8_t>(static_cast<int>(draws & 127) - static_cast<int>(draws >> 57));
  for (const Index index : path) {
    const Point turn = grid.pointOf(index);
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

void Flow::schedule(const Grid& grid, Arrivals& arrivals) {
  std::vector<int> gaps;
  if (kind_ == Kind::Avalanche) {
    constexpr float longestDrain = 9;
    drainSeconds_ = std::min(longestDrain, congestion() / (2 * gravity_.scale()));
    spread_ = {0, std::min(1.0F, drainSeconds_) * (1 + gravity_.scale() / 300)};
    gaps.assign(static_cast<std::size_t>(grid.width()) + 1, -1);
  }
  if (drainSeconds_ > 0) queueByRows();
  for (Flight& flight : flights_) {
    const float unheld = gravity_.secondsFor(gravity_.shortened(flight.length, flight.length));
    const double supported = arrivals[flight.rest - grid.pitch()] / 1000.0 - start_ - flight.leaves;
    flight.lands = std::max(unheld + flight.held, static_cast<float>(supported));

    int gap = 0;
    if (!gaps.empty()) {
      // A column falls freely as far as its lowest rock does.
      int& lowest = gaps[turns_[flight.turn].column];
      const Turn next = turns_[flight.turn + 1];
      if (lowest < 0)
        lowest = next.column == turns_[flight.turn].column ? flight.top - next.height : 0;
      gap = lowest;
    }
    hold(flight, flight.lands - unheld, gap);
    const double lands = start_ + flight.leaves + flight.lands;
    arrivals[flight.rest] =
        static_cast<std::uint32_t>(std::max(0.0, std::ceil(lands * 1000 - 0.01)));
    end_ = std::max(end_, lands);
  }
}

void Flow::hold(Flight& flight, float seconds, int gap) const {
  flight.held = seconds;
  if (seconds <= 0 || flight.length == 0) return;
  const Turn next = turns_[flight.turn + 1];
  const bool upright = next.column == turns_[flight.turn].column;
  const float run =
      gravity_.shortened(upright ? static_cast<float>(flight.top - next.height) : 0, flight.length);
  flight.gap = static_cast<std::uint16_t>(std::min(static_cast<float>(gap), run));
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
  const Point cell = pointAt(static_cast<int>(swayed.x + (sway < 0 ? 0.1F : 0.9F)),
                             static_cast<int>(swayed.y + 0.5F));
  return (resting.bounds().contains(cell) && resting[cell] == Cell::Empty ? swayed : place) - 0.5F;
}

bool Flow::perform(double now, Stage& stage) {
  if (now < start_) return false;
  if (!std::exchange(begun_, true) && kind_ == Kind::Avalanche) {
    for (const Flight& flight : flights_)
      stage.resting.set(pointAt(turns_[flight.turn].column, flight.top), Cell::Empty);
  }
  const bool over = now >= end_;
  const auto time = static_cast<float>(now - start_);
  std::size_t flying = 0;
  Index lastRest = 0;
  for (Flight& flight : flights_) {
    const float age = time - flight.leaves;
    if (over || age >= flight.lands) {
      stage.resting.set(flight.rest, Cell::Rock, flight.tint);
      lastRest = flight.rest;
      continue;
    }
    if (age >= 0) stage.grains.push_back({placeOf(flight, age, stage.resting), flight.tint});
    flights_[flying++] = flight;
  }
  stage.rocksLanded += static_cast<Count>(flights_.size() - flying);
  if (lastRest != 0) stage.action = centreOf(stage.resting.pointOf(lastRest));
  flights_.resize(flying);
  return flying == 0;
}

}  // namespace scree
