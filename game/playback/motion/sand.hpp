// How the picture's grains move. They fall and slide as the rules have it, but all at once; and a
// mass that stands higher on one side spreads under its weight.
#pragma once

#include <vector>

#include "game/playback/motion/picture_state.hpp"

namespace scree {

class Sand {
 public:
  explicit Sand(PictureState& picture);

  /// Moves every moving grain, lowest first. A pulse comes only between rows.
  void tick(float seconds);

  /// Wakes the grain at `at`, if there is one that can move.
  void loosen(Index at, float speed = 0, bool poured = false);
  /// Wakes the grains that a change to `span` has freed.
  void loosenAround(Span span);
  /// Tries again the grains in `held`.
  void retryHeld();
  /// Wakes a spare grain beside each opening at which any is still due. From then until
  /// stopRolling(), grains also roll along the level and climb, to get through.
  void rollToOpenings();
  void stopRolling() { rolling_ = false; }
  bool rolling() const { return rolling_; }

  /// Whether the last tick moved any grain, and any that was not poured.
  bool moved() const { return moved_; }
  bool settling() const { return settling_; }
  /// How many grains it stopped in cells that the result leaves open: the size of a jam.
  Count crowded() const { return crowded_; }

  /// Grains at rest that would slide, if the flux allowed it.
  std::vector<Index> held;
  /// Rigid cells that a grain has left from under, where the picture is free.
  std::vector<Span> undermined;

 private:
  /// What the lower grains of a column have done in this tick, so that those above can follow. The
  /// last one left the height `left`, and the cells from `floor` up to there are open.
  struct Trail {
    std::uint32_t tick = 0;
    int left = 0;
    int floor = 0;
    /// Of the grain that last left it.
    float lag = 0;
    float speed = 0;
    bool grounded = false;
    /// Of the grain that last came to it.
    float topSpeed = 0;
    float topLag = 0;
  };

  /// One grain on its way, in one tick.
  struct Walk {
    MovingGrain grain;
    Index at = 0;
    int height = 0;
    int steps = 0;
    bool grounded = false;
    bool turned = false;

    Point cell() const { return pointAt(grain.column, height); }
  };

  void move(MovingGrain grain, int height);
  void walk(Walk& walk, int drift);
  void fall(Walk& walk);
  bool slide(Walk& walk, int across, bool squeezing);
  bool roll(Walk& walk, int across);
  void step(Walk& walk, int across, int down);
  void closeUp(Walk& walk);
  void stop(Walk& walk);
  void rest(const Walk& walk);
  void leave(Index from, int column, int height, const Walk& walk);

  bool maySlide(Index at, int column, int height, int across);
  int gapUnder(int column, int height) const;
  bool pressed(int column, int height, int across);
  int driftOf(const Walk& walk);
  void hold(Index at);

  PictureState& picture_;
  const detail::CellSet& drains_;
  Index pitch_;
  std::vector<Trail> trails_;
  std::vector<MovingGrain> working_;
  std::uint32_t tick_ = 0;
  float seconds_ = 0;
  int slidingSteps_ = 1;
  Count crowded_ = 0;
  bool rolling_ = false;
  bool moved_ = false;
  bool settling_ = false;
};

}  // namespace scree
