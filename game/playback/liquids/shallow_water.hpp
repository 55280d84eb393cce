// One tick of one liquid, as shallow water. A segment's head is the height of its surface. Each gap
// has a speed, driven by the difference in head, and passes the depth that stands upstream of it.
// Heavier liquids count as floor.
//
// Full segments have no surface. Those that touch are treated as one vessel, such as a pipe, whose
// head is that at which as much leaves by its mouths as enters.
#pragma once

#include "game/playback/liquids/liquid_state.hpp"
#include "game/playback/motion/picture_state.hpp"

namespace scree {

class ShallowWaterStep {
 public:
  ShallowWaterStep(LiquidState& state, PictureState& picture, std::size_t liquid, float extraDrag);

  /// Returns whether anything is still in motion.
  bool run(float seconds);

 private:
  struct Channel {
    LiquidSegment* from;
    LiquidSegment* to;
    Gap* gap;
    int column;
    /// The height that liquid must pass over.
    float sill = 0;
    /// In the step under way: the depth of the flow, the share of its speed that drag leaves, and
    /// the volume that went rightwards or upwards.
    float depth = 0;
    float keeps = 1;
    float passed = 0;
    /// What has gone over its ledge in this tick.
    float spilt = 0;
  };
  struct Vessel {
    float segments = 0;
    float room = 0;
    float head = 0;
    /// What it holds beyond its room.
    float surplus = 0;
    /// The length of liquid that must speed up with a mouth.
    float inertia = 0;
    /// Its outflow in the step under way is `perHead` times the head, less `offset`.
    float perHead = 0;
    float offset = 0;
  };

  void gather(int range);
  void findVessels();
  void emptyVessels();
  float levelOf(const LiquidSegment& segment) const {
    return segment.floor + segment.volume[liquid_];
  }
  bool sleeps(const Channel& channel) const;
  void weighMouth(Channel& mouth);
  void passMouth(Channel& mouth);
  void pass(Channel& channel);
  void deliver(Channel& channel, bool onward, float volume);
  void step();
  void spill(const Channel& channel, float seconds);

  LiquidState& state_;
  PictureState& picture_;
  std::size_t liquid_;
  float gravity_;
  /// No flow is faster than a fall from this far above its surface would make it.
  float rush_;
  float drag_;
  float step_ = 0;
  std::vector<LiquidSegment*> segments_;
  /// The gaps between segments that are not full, and between such a segment and a vessel.
  std::vector<Channel> channels_;
  std::vector<Channel> mouths_;
  std::vector<Vessel> vessels_;
};

}  // namespace scree
