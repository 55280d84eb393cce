// Rocks on their paths: part of a pour, or one whole avalanche.
//
// The rules move rocks one by one, and here they all move at once. A rock that would arrive before
// its turn is *held*: it creeps down its first run, which is how a draining mass is seen to sink.
#pragma once

#include <span>

#include "engine/world/effort.hpp"
#include "game/playback/gravity.hpp"
#include "game/playback/stage.hpp"

namespace scree {

/// When each cell is, or was, last landed on; in milliseconds of playback.
using Arrivals = ZeroedBuffer<std::uint32_t>;

class Flow : public Animation {
 public:
  enum class Kind : bool { Pour, Avalanche };

  /// How many cells a dense stream is drawn to each side: as it starts, and once its columns have
  /// run together.
  struct Spread {
    float atSource = 0;
    float merged = 0;
  };

  Flow(Kind kind, double start, Gravity gravity, Spread spread)
      : kind_(kind), start_(start), end_(start), gravity_(gravity), spread_(spread) {}

  void add(const Grid& grid, std::span<const Index> path, CellContents grain, double leaves);
  /// Fixes each rock's timing, once all have been added.
  void schedule(const Grid& grid, Arrivals& arrivals, Effort& effort);

  Kind kind() const { return kind_; }
  double start() const { return start_; }
  double end() const { return end_; }
  /// Whether the rocks queue at a narrow place.
  bool drains() const { return drainSeconds_ > 0.3F; }

  bool perform(double now, Stage& stage) override;
  std::size_t bytes() const override {
    return flights_.size() * sizeof(Flight) + turns_.size() * sizeof(Turn);
  }

 private:
  struct Turn {
    std::uint16_t column;
    std::uint16_t height;
  };

  struct Flight {
    float leaves = 0;
    /// The rest are counted from when it leaves.
    float lands = 0;
    float held = 0;
    float creepBegins = 0;
    float creepEnds = 0;
    float creepSpeed = 0;
    /// The turn that it passed last.
    std::uint32_t turn = 0;
    Index rest = 0;
    std::uint16_t top = 0;
    std::uint16_t length = 0;
    /// The rows that it falls freely, before it creeps.
    std::uint16_t gap = 0;
    CellContents grain;
    std::int8_t sway = 0;
  };

  /// The lowest rock to leave a column: its height, and the rows that it falls freely.
  struct Foot {
    int height = 0;
    int gap = 0;
  };

  int firstRunOf(const Flight& flight) const;
  std::vector<Foot> feetOfColumns(int width) const;
  float congestion() const;
  void queueByRows();
  void hold(Flight& flight, float seconds, Foot foot) const;
  glm::vec2 placeOf(Flight& flight, float age, const Grid& resting) const;

  Kind kind_;
  double start_;
  double end_;
  Gravity gravity_;
  Spread spread_;
  float drainSeconds_ = 0;
  bool begun_ = false;
  std::vector<Flight> flights_;
  std::vector<Turn> turns_;
};

}  // namespace scree
