// When each cell of a fire catches, and when it goes.
#include <cmath>
#include <glm/geometric.hpp>
#include <queue>

#include "engine/rules/parts.hpp"
#include "game/playback/reactions/fires.hpp"

namespace scree {

class Fires::Planner {
 public:
  /// `fuels` are the liquids that the engine has burnt, sorted by their cells.
  Planner(Fires& fires, Steering steering, std::span<const CellChange> fuels = {})
      : fires_(fires),
        steering_(steering),
        fuels_(fuels),
        picture_(fires.picture_),
        grid_(picture_.grid),
        state_(fires.state_),
        places_(static_cast<std::size_t>(grid_.indexCount()), Use::Sparse) {}

  void plan(std::span<const Index> lit, float seconds = longestFire) {
    for (const Index at : lit) arrive(at, 0);
    for (TimedBlast& blast : state_.blasts) {
      if (blast.atOnce && !blast.time) setOff(blast, 0);
    }
    spread();
    std::vector<std::pair<BurningCell*, float>> blown;
    for (const auto& [time, at] : blown_) {
      if (places_[at] != 0) blown.emplace_back(&cells_[places_[at] - 1], time);
    }
    holdUpWhatBurns();
    for (const auto& [cell, time] : blown) cell->goes = std::min(cell->goes, time + secondsOfShock);
    finish(seconds);
  }

 private:
  static constexpr float secondsOfShock = 0.1F;

  bool free() const { return steering_ == Steering::Free; }
  Cell fuelAt(Index at) const {
    const auto told = std::ranges::lower_bound(fuels_, at, {}, &CellChange::at);
    if (told != fuels_.end() && told->at == at) return told->was;
    return grid_[at] != Cell::Empty ? grid_[at] : fires_.liquids_.covering(grid_.pointOf(at));
  }
  bool mayBurn(Index at) const {
    const FireMark mark = picture_.fireMarkAt(at);
    return mark == FireMark::Burns || (mark == FireMark::None && free() && fires_.canCatch(at));
  }
  bool explodesAt(Index at) const { return picture_.materials[grid_[at]].explodes; }
  float random() { return static_cast<float>(picture_.randomBelow(1000)) / 1000; }
  void arrive(Index at, float time) {
    if (mayBurn(at) || picture_.fireMarkAt(at) == FireMark::Shatters) front_.emplace(time, at);
  }

  void setOff(TimedBlast& blast, float time) {
    blast.time = state_.clock + time;
    const Rect square =
        Rect{blast.middle, blast.middle}.grown(blast.radius).clipped(grid_.bounds());
    for (Height height = square.low.height; height <= square.high.height; ++height) {
      for (Point cell{square.low.column, height}; cell.column <= square.high.column;
           ++cell.column) {
        const float part = glm::distance(centreOf(cell), centreOf(blast.middle)) /
                           static_cast<float>(blast.radius);
        if (part > 1.001F || picture_.fireMarkAt(grid_.indexOf(cell)) == FireMark::None) continue;
        arrive(grid_.indexOf(cell), time + part * secondsOfShock);
        if (isSolid(grid_[cell]))
          blown_.emplace_back(time + part * secondsOfShock, grid_.indexOf(cell));
      }
      picture_.effort.spend(square.width() / 2);
    }
  }

  void spreadFrom(Index at, float time) {
    const Point cell = grid_.pointOf(at);
    const bool explodes = explodesAt(at);
    for (TimedBlast& blast : explodes ? std::span(state_.blasts) : std::span<TimedBlast>()) {
      if (!blast.time && blast.middle == cell) setOff(blast, time);
    }
    // Fire climbs faster than it creeps, and ragged times make a ragged front.
    const float each = (0.4F + 1.2F * random()) /
                       (0.17F * std::max(70.0F, picture_.gravity.scale()) * burnSpeed(grid_[at]));
    const int range = explodes && !free() ? 3 : 1;
    for (int up = -range; up <= range; ++up) {
      for (int across = -range; across <= range; ++across) {
        const Point near = cell.moved(across, up);
        if (!grid_.bounds().contains(near) || (free() && across * up != 0)) continue;
        const Index next = grid_.indexOf(near);
        const float distance = std::hypot(static_cast<float>(across), static_cast<float>(up));
        if (explodes || picture_.fireMarkAt(next) != FireMark::Shatters)
          arrive(next, time + each * distance * (up > 0 && !explodes ? 0.7F : 1));
      }
    }
    if (!picture_.result.materials().flamesLeap()) return;
    const auto isAir = [&](Point near) {
      return grid_[near] == Cell::Empty &&
             picture_.fireMarkAt(grid_.indexOf(near)) == FireMark::None &&
             !(free() && fires_.liquids_.covers(near));
    };
    // A flame must be seen to lick at what it lights.
    const float leap = explodes ? each : 3 * each + 0.25F;
    rules::detail::forEachOfAFlame(cell, isAir, [&](Point flame) {
      for (const Point side : rules::detail::cellsBeside(flame)) {
        if (grid_.bounds().contains(side) &&
            picture_.fireMarkAt(grid_.indexOf(side)) != FireMark::Shatters)
          arrive(grid_.indexOf(side), time + leap);
      }
    });
  }

  void spread() {
    while (!front_.empty()) {
      const auto [time, at] = front_.top();
      front_.pop();
      picture_.effort.spend(2);
      const bool shatters = picture_.fireMarkAt(at) == FireMark::Shatters;
      if (!shatters && !mayBurn(at)) continue;
      fires_.setMark(at, FireMark::Planned);
      const Cell fuel = fuelAt(at);
      if (fuel == Cell::Empty) {
        fires_.setMark(at, FireMark::None);
        continue;
      }
      if (free() && explodesAt(at)) {
        state_.smouldering.push_back(at);
        continue;
      }
      const float lasts = shatters ? 0 : isGrain(fuel) ? 0.08F : 0.7F + 0.6F * random();
      cells_.push_back({at, time, time + lasts, fuel, shatters, steering_});
      places_[at] = static_cast<std::uint32_t>(cells_.size());
      if (!shatters) spreadFrom(at, time);
    }
  }

  /// Burning wood stands until all that it holds up has gone, so that nothing hangs in the air.
  void holdUpWhatBurns() {
    const std::array<Index, 4> sides{-grid_.pitch(), -1, 1, grid_.pitch()};
    const auto isWood = [](const BurningCell& cell) {
      return isRigid(cell.fuel) && !cell.shatters;
    };
    const auto stands = [&](Index at) {
      const bool stays =
          picture_.fireMarkAt(at) == FireMark::None && (free() || isSolid(picture_.result[at]));
      return isSolid(grid_[at]) ? stays : at < grid_.pitch();
    };
    // Each with the one that holds it up, nearest to the ground first.
    std::vector<std::pair<BurningCell*, BurningCell*>> held;
    const auto add = [&](Index at, BurningCell* holder) {
      if (places_[at] != 0 && isWood(cells_[places_[at] - 1]))
        held.emplace_back(&cells_[std::exchange(places_[at], 0) - 1], holder);
    };
    for (const BurningCell& cell : cells_) {
      if (std::ranges::any_of(sides, [&](Index side) { return stands(cell.at + side); }))
        add(cell.at, nullptr);
    }
    for (std::size_t next = 0; next < held.size();) {
      BurningCell* const holder = held[next++].first;
      for (const Index side : sides) add(holder->at + side, holder);
      picture_.effort.spend(1);
    }
    const float crumbling = 0.9F / picture_.gravity.scale();
    std::ranges::reverse(held);
    for (const auto& [cell, holder] : held) {
      if (holder != nullptr) holder->goes = std::max(holder->goes, cell->goes + crumbling);
    }
  }

  void finish(float seconds) {
    if (cells_.empty()) return;
    const float haste =
        std::min(1.0F, seconds / std::ranges::max(cells_, {}, &BurningCell::goes).goes);
    for (BurningCell& cell : cells_) {
      cell.catches = state_.clock + cell.catches * haste;
      cell.goes = state_.clock + cell.goes * haste;
    }
    for (TimedBlast& blast : state_.blasts) {
      if (blast.time > state_.clock)
        blast.time = state_.clock + (blast.time.value_or(0) - state_.clock) * haste;
    }
    state_.planned.insert(state_.planned.end(), cells_.begin(), cells_.end());
    detail::sortBy(state_.planned, picture_.effort,
                   [](const BurningCell& cell) { return std::pair(-cell.goes, cell.at); });
  }

  using Arrival = std::pair<float, Index>;

  Fires& fires_;
  Steering steering_;
  std::span<const CellChange> fuels_;
  PictureState& picture_;
  const Grid& grid_;
  FireState& state_;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> front_;
  std::vector<BurningCell> cells_;
  /// The solids in blasts, which go at once whatever they hold up.
  std::vector<Arrival> blown_;
  /// One more than a cell's place in `cells_`, or 0.
  ZeroedBuffer<std::uint32_t> places_;
};

void Fires::light(std::span<const Index> cells) { Planner(*this, Steering::Free).plan(cells); }

Count Fires::burn(std::span<const CellChange> cells, std::span<const TimedBlast> blasts,
                  std::span<const Index> lit, Steering steering, float seconds) {
  std::vector<CellChange> liquid;
  for (const CellChange& cell : cells) {
    const bool shatters = cell.becomes.material != Cell::Empty;
    if (picture_.pinned(cell.at) || (shatters && !isRigid(picture_.grid[cell.at]))) continue;
    setMark(cell.at, shatters ? FireMark::Shatters : FireMark::Burns);
    if (isLiquid(cell.was)) liquid.push_back(cell);
  }
  picture_.openings.forgetAll();
  detail::sortBy(liquid, picture_.effort, [](const CellChange& cell) { return cell.at; });
  state_.blasts.insert(state_.blasts.end(), blasts.begin(), blasts.end());
  Planner(*this, steering, liquid).plan(lit, seconds);
  std::vector<Index> missed;
  for (const CellChange& cell : cells) {
    const FireMark mark = picture_.fireMarkAt(cell.at);
    if (mark == FireMark::Burns || mark == FireMark::Shatters) missed.push_back(cell.at);
  }
  if (!missed.empty()) Planner(*this, steering, liquid).plan(missed, seconds);
  std::erase_if(state_.blasts, [](const TimedBlast& blast) { return !blast.time; });
  return std::ssize(missed);
}

}  // namespace scree
