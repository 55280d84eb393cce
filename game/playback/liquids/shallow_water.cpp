#include "game/playback/liquids/shallow_water.hpp"

#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

#include "game/playback/liquids/holes.hpp"

namespace scree {
namespace {

/// A wave may cross this much of a cell in a step.
constexpr float courant = 0.5F;
constexpr int mostSteps = 36;
/// In cells a second. It leaves the steps room for a flood's front, which outruns a wave.
constexpr float fastestWave = 600;
constexpr int mostWork = 300'000;
/// A fall of more than this is made through the air.
constexpr float ledge = 2.2F;
constexpr float trace = 1e-4F;
/// Liquid that is due nowhere still slumps onto level ground, until its face is this steep.
constexpr float steepest = 1.0F;
constexpr float tower = 3;

float roofOf(const LiquidSegment& segment) { return static_cast<float>(segment.high); }
float levelOf(const LiquidSegment& segment) { return segment.floor + segment.held; }

struct Channel {
  LiquidSegment* from;
  LiquidSegment* to;
  Gap* gap;
  int column;
  /// The gap's, until the tick ends.
  float speed = 0;
  float due = 0;
  /// Whether it passes only what is due.
  bool metered = false;
  /// The height that liquid must pass over.
  float sill = 0;
  /// In the step under way: the depth of the flow, the share of its speed that drag leaves, and
  /// the volume that went rightwards or upwards.
  float depth = 0;
  float keeps = 1;
  float passed = 0;
  /// What has gone over its ledge in this tick.
  float spilt = 0;
  /// If it is a hole under a tank: what goes down it in a step.
  float quota = 0;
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

class ShallowWaterStep {
 public:
  ShallowWaterStep(LiquidState& state, PictureState& picture, std::size_t liquid,
                   ShallowWaterSettings settings)
      : state_(state),
        picture_(picture),
        liquid_(liquid),
        pace_(flowSpeed(picture.materials[state.kinds[liquid]])),
        gravity_(std::min(0.55F * picture.gravity.acceleration(),
                          fastestWave * fastestWave / picture.gravity.scale())),
        // In a small world slumping rounds off a flood's front; in a large one only speed can.
        rush_(4 + picture.gravity.scale() * std::clamp(picture.gravity.scale() / 700, 0.17F, 2.0F)),
        drag_(dragOf(picture.materials[state.kinds[liquid]]) + settings.extraDrag),
        metered_(settings.metered),
        fed_(settings.fed),
        level_(settings.level) {}

  bool run(float seconds) {
    const float time = seconds * pace_;
    const float wave = std::sqrt(gravity_ * picture_.gravity.scale());
    // A small world's waves are slow, but its taps may be strong.
    const int fewest = fed_ ? 4 : 2;
    int steps = std::clamp(static_cast<int>(std::ceil(wave * time / courant)), fewest, mostSteps);
    gather(steps);
    if (segments_.empty()) return false;
    steps = std::clamp(mostWork / static_cast<int>(channels_.size() + 1), 2, steps);
    step_ = time / static_cast<float>(steps);
    runSpeed_ = 0.7F * wave / std::sqrt(pace_);
    findBrims();
    if (metered_ && !fed_) findQuotas();
    if (picture_.underAGesture) findWaysOff();
    findVessels();
    for (int done = 0; done < steps; ++done) step();
    emptyVessels();
    for (LiquidSegment* const segment : segments_) segment->volume[liquid_] = segment->held;
    picture_.effort.spend(steps * std::ssize(segments_) / 2);

    bool stirred = false;
    for (const std::vector<Channel>* const list : {&channels_, &mouths_}) {
      for (const Channel& channel : *list) {
        channel.gap->speed[liquid_] = channel.speed;
        channel.gap->due[liquid_] = channel.due;
        const float rush = std::abs(channel.speed) / wave;
        const float depth = std::max(channel.from->held, channel.to->held);
        stirred = stirred || (rush > 0.01F && depth > 0.2F);
        channel.from->foam = std::max(channel.from->foam, std::min(1.0F, 3 * rush - 0.4F));
        picture_.happenings.rushing +=
            rush * std::min(depth, 8.0F) * seconds / picture_.gravity.scale();
      }
    }
    for (const std::vector<Channel>* const list : {&channels_, &mouths_}) {
      for (const Channel& channel : *list) {
        if (channel.spilt != 0) spill(channel);
      }
    }
    return stirred;
  }

 private:
  LiquidColumn& columnAt(int column) { return state_.columns[static_cast<std::size_t>(column)]; }
  Vessel& vesselOf(const LiquidSegment& full) {
    return vessels_[static_cast<std::size_t>(full.vessel)];
  }

  /// Finds the gaps that the liquid could get to in this tick.
  void gather(int range) {
    const int width = picture_.grid.width();
    const auto isWet = [&](const LiquidSegment& segment) {
      return segment.volume[liquid_] > trace;
    };
    for (int wet = 1, done = 0; wet <= width; ++wet) {
      if (std::ranges::none_of(columnAt(wet).segments, isWet)) continue;
      const int last = std::min(width, wet + range);
      for (int column = std::max(done + 1, wet - range); column <= last; done = column++) {
        LiquidColumn& own = columnAt(column);
        for (LiquidSegment& segment : own.segments) segments_.push_back(&segment);
        for (Gap& gap : own.gaps)
          channels_.push_back(
              {&own.segments[gap.from], &columnAt(column + (gap.upright ? 0 : 1)).segments[gap.to],
               &gap, column, std::as_const(gap).speed[liquid_], std::as_const(gap).due[liquid_]});
      }
    }
    for (const Channel& channel : channels_) channel.to->floor = -1;
    for (LiquidSegment* const segment : segments_) {
      segment->held = std::as_const(*segment).volume[liquid_];
      segment->floor = segment->floorOf(liquid_);
      segment->inflow = segment->momentum = 0;
      segment->stranded = segment->held > trace && segment->target[liquid_] == 0 &&
                          isGrain(picture_.grid[segment->floorCell().moved(0, -1)]);
    }
    for (const Channel& channel : channels_) {
      LiquidSegment& source = channel.due > 0 ? *channel.from : *channel.to;
      const LiquidSegment& sink = channel.due > 0 ? *channel.to : *channel.from;
      if (std::abs(channel.due) > 0.01F && sink.low <= source.low) source.stranded = false;
    }
    std::erase_if(channels_, [&](Channel& channel) {
      const Gap& gap = *channel.gap;
      if (!gap.upright && channel.from->free != channel.to->free) return true;
      channel.metered = metered_ && !gap.upright && !channel.from->free && !gap.pooled[liquid_];
      channel.sill =
          std::max({static_cast<float>(channel.gap->low), channel.from->floor, channel.to->floor});
      return channel.to->floor < 0 || channel.sill > static_cast<float>(channel.gap->high) - 0.05F;
    });
  }

  void findVessels() {
    std::vector<int> leaders;
    for (LiquidSegment* const segment : segments_) {
      const bool full = segment->held > trace && levelOf(*segment) > roofOf(*segment) - 0.04F;
      const bool letsAirIn = segment->letsAirIn[liquid_];
      segment->letsAirIn[liquid_] = false;
      segment->vessel = full && !letsAirIn ? static_cast<int>(leaders.size()) : -1;
      if (segment->vessel >= 0) leaders.push_back(segment->vessel);
    }
    const auto leaderOf = [&](int vessel) {
      const auto of = [&](int member) -> int& { return leaders[static_cast<std::size_t>(member)]; };
      while (of(vessel) != vessel) vessel = of(vessel) = of(of(vessel));
      return vessel;
    };
    std::erase_if(channels_, [&](const Channel& channel) {
      const int from = channel.from->vessel;
      const int to = channel.to->vessel;
      if (from >= 0 && to >= 0) leaders[static_cast<std::size_t>(leaderOf(from))] = leaderOf(to);
      if ((from >= 0) != (to >= 0)) mouths_.push_back(channel);
      return from >= 0 || to >= 0;
    });
    vessels_.resize(leaders.size());
    for (LiquidSegment* const segment : segments_) {
      if (segment->vessel < 0) continue;
      segment->vessel = leaderOf(segment->vessel);
      Vessel& vessel = vesselOf(*segment);
      vessel.surplus += levelOf(*segment) - roofOf(*segment);
      vessel.room += roofOf(*segment) - segment->floor;
      vessel.segments += 1;
      vessel.head = std::max(vessel.head, roofOf(*segment));
      segment->held = roofOf(*segment) - segment->floor;
    }
    for (Vessel& vessel : vessels_) vessel.inertia = 1 + 0.35F * std::sqrt(vessel.segments);
  }

  /// Gives each vessel's surplus back to its segments, and lets air into those above its head.
  void emptyVessels() {
    for (LiquidSegment* const segment : segments_) {
      if (segment->vessel < 0) continue;
      const Vessel& vessel = vesselOf(*segment);
      float& volume = segment->held;
      // Heavier liquids may have left it no room at all.
      const float share = vessel.room > trace ? volume / vessel.room : 1 / vessel.segments;
      volume = std::max(0.0F, volume + share * vessel.surplus);
      segment->letsAirIn[liquid_] = vessel.head < roofOf(*segment) - 0.3F;
    }
  }

  /// A pool at rest may be uneven by a cell, and stays so until it is disturbed.
  static bool sleeps(const Channel& channel) {
    const LiquidSegment& from = *channel.from;
    const LiquidSegment& to = *channel.to;
    return !from.awake && !to.awake && std::abs(from.head - to.head) <= 1.01F &&
           std::min(from.head, to.head) >= channel.sill - 0.01F;
  }

  /// Finds how high each segment may be filled by a surge. Near a lip that nothing is due over,
  /// that is the height of the lip, so that no wall is needed there which cannot be seen.
  void findBrims() {
    constexpr float slope = 0.12F;
    constexpr float meniscus = 0.3F;
    for (LiquidSegment* const segment : segments_)
      segment->brim = std::numeric_limits<float>::max();
    const auto lower = [&](LiquidSegment& segment, float brim) {
      segment.brim = std::min(
          segment.brim,
          std::max(brim, segment.floor + std::as_const(segment).target[liquid_] + meniscus));
    };
    const auto handOn = [&](const Channel& channel, bool onward) {
      LiquidSegment& source = onward ? *channel.from : *channel.to;
      LiquidSegment& sink = onward ? *channel.to : *channel.from;
      // Liquid is due to leave the sink this way.
      if (channel.metered && (onward ? -channel.due : channel.due) >= 0.05F) return;
      if (channel.metered && !canReturn(sink, source) && levelOf(source) < channel.sill)
        lower(sink, channel.sill + meniscus);
      if (source.brim > channel.sill && source.brim < roofOf(source))
        lower(sink, source.brim + slope);
    };
    for (const Channel& channel : channels_) handOn(channel, true);
    for (const Channel& channel : channels_ | std::views::reverse) handOn(channel, false);
  }

  /// Each hole under a tank passes the same share of what is due down it, whatever its width. So
  /// they all run dry together, and the tank stays level.
  void findQuotas() {
    for (Channel& channel : channels_) {
      const LiquidSegment& above = *channel.to;
      if (channel.gap->upright && !above.free && above.held > coversAHole &&
          channel.from->surface() < channel.sill - ledge)
        channel.quota = (leastShare * dueDownHole(state_, above, liquid_) + runSpeed_ / 8) * step_;
    }
  }

  /// Finds the ground that leads to a lip. By the rules no liquid stays on that, so under a gesture
  /// it is hurried off, as if it were due.
  void findWaysOff() {
    const auto handOn = [](const Channel& channel, bool onward) {
      LiquidSegment& source = onward ? *channel.from : *channel.to;
      const LiquidSegment& sink = onward ? *channel.to : *channel.from;
      if (!channel.gap->upright && sink.floor < source.floor + 0.01F &&
          (levelOf(sink) < source.floor - 0.3F || sink.leadsOff[onward ? 1 : 0]))
        source.leadsOff[onward ? 1 : 0] = true;
    };
    for (LiquidSegment* const segment : segments_) segment->leadsOff = {};
    for (const Channel& channel : channels_) handOn(channel, false);
    for (const Channel& channel : channels_ | std::views::reverse) handOn(channel, true);
  }

  static bool canReturn(const LiquidSegment& source, const LiquidSegment& sink) {
    return sink.floor >= source.floor - 0.01F && !sink.drains && !sink.overAHole;
  }

  /// The most that may go through a gap in this step.
  float allowance(const Channel& channel, bool onward) {
    const LiquidSegment& source = onward ? *channel.from : *channel.to;
    const LiquidSegment& sink = onward ? *channel.to : *channel.from;
    // What a sinking piece presses out goes into the pool around it.
    if (source.vessel >= 0 && vesselOf(source).surplus > 0.1F && sink.head > channel.sill + 0.5F)
      return vesselOf(source).surplus;
    const float room =
        sink.vessel >= 0 ? std::numeric_limits<float>::max() : (sink.brim - sink.head) / 2;
    if (!channel.metered) return std::max({room, (source.head - sink.head) / 6, 0.0F});
    const float face = source.head - sink.head;
    const float due = onward ? channel.due : -channel.due;
    if (shareAHole(source, sink) && source.head > channel.sill + coversAHole)
      return std::max({due, face / 4, 0.0F});
    const float slump = canReturn(source, sink) ? (face - steepest) / 4 : 0;
    // Whatever comes of it, no tower stands in a pool, nor under a stream at a lip over one.
    const bool beside = sink.head > channel.sill - ledge &&
                        (sink.low >= source.low || sink.wet()) && !sink.drains && !sink.overAHole &&
                        !source.overAHole;
    const float mound = std::min(source.head - std::max(sink.head, channel.sill),
                                 source.held - source.target[liquid_]);
    const float topples = beside                 ? (face - tower) / 4
                          : level_ && sink.wet() ? (mound - picture_.gravity.highestMound()) / 4
                                                 : 0;
    // What a growing heap has lifted, and is due nowhere, runs off it.
    const bool runsOff =
        source.stranded && sink.floor < source.floor && sink.floor > source.floor - ledge;
    return std::max({due, runsOff ? source.held : std::min(slump, room), topples, 0.0F});
  }

  /// Sends `volume` rightwards or upwards, as far as it may.
  void send(Channel& channel, float volume) {
    if (volume == 0) return;
    const LiquidSegment& source = volume > 0 ? *channel.from : *channel.to;
    float most = allowance(channel, volume > 0);
    if (most < std::abs(volume)) channel.speed *= most / std::abs(volume);
    if (source.vessel < 0) most = std::min(most, source.held / 2);
    const float due = channel.due;
    const float spilt = channel.spilt;
    deliver(channel, volume > 0, std::min(most, std::abs(volume)));
    if (channel.spilt == spilt) channel.passed = due - channel.due;
  }

  /// Sends on what is due at a gap, beyond what its own weight has sent. Gaps are taken in the
  /// direction of the flow, so a sheet stays smooth at any speed. It is never sent up a slope of
  /// liquid, but a last film is drawn over a sill that it all but reaches.
  void hurry(Channel& channel, bool onward) {
    // A stream goes through a hole as fast as it comes.
    if (channel.gap->upright && level_ && !onward && !channel.to->free)
      return deliver(channel, false, 0.3F * channel.to->held);
    const LiquidSegment& source = onward ? *channel.from : *channel.to;
    const LiquidSegment& sink = onward ? *channel.to : *channel.from;
    const float way = onward ? 1 : -1;
    const bool runsOff = source.leadsOff[onward ? 1 : 0] && way * channel.speed > 0;
    const float due = !source.free ? way * channel.due : runsOff ? source.held : 0;
    if (due < trace || source.held <= 0 || channel.gap->upright) return;
    const float depth = levelOf(source) - channel.sill;
    const float fall = levelOf(source) - levelOf(sink);
    if (depth < (source.held < 0.7F ? -0.6F : 0.02F)) return;
    // A sheet that is fed runs faster the thicker it is, so that a strong stream raises no mound.
    const float opening = static_cast<float>(channel.gap->high) - channel.sill;
    const float thickness = std::clamp(depth, 0.0F, std::min(thickestSheet_, opening));
    const float cells = runSpeed_ * step_ * (fed_ || source.free ? 1 + thickness / 2 : 1);
    const float sheet = (thickness + 0.2F) * cells / (1 + cells);
    float volume = 0;
    if (!channel.metered && !source.free) {
      // Against a current it would hold up a standing wave.
      if (way * channel.speed < 0) return;
      // A deep pool levels itself, unless it is thick.
      const bool thin = depth < thickestSheet_ || pace_ < 0.5F;
      volume = std::min(sheet, fall * (thin ? 0.9F : level_ ? 0.45F : 0.2F));
    } else {
      const bool backsUp =
          fall > 0.5F && (fed_ || depth > 0.8F * std::min(opening, thickestSheet_));
      // To pass most of a fall evens out a sheet. In deep liquid it would pump up a wave.
      volume = std::min(std::max(sheet, backsUp ? leastShare * due * step_ / pace_ : 0),
                        levelOf(sink) - channel.sill < 1 ? due
                        : depth > thickestSheet_         ? 0.3F * fall
                                                         : 0.9F * fall + 0.02F);
    }
    deliver(channel, onward, std::min({due, volume, source.held}));
  }

  void deliver(Channel& channel, bool onward, float volume) {
    LiquidSegment& source = onward ? *channel.from : *channel.to;
    LiquidSegment& sink = onward ? *channel.to : *channel.from;
    const auto heldIn = [&](LiquidSegment& segment) -> float& {
      return segment.vessel >= 0 ? vesselOf(segment).surplus : segment.held;
    };
    if (source.vessel >= 0) volume = std::min(volume, heldIn(source) + vesselOf(source).room);
    if (volume < trace * trace) return;
    heldIn(source) -= volume;
    source.awake = sink.awake = true;
    channel.due -= onward ? volume : -volume;
    // A deep flow rolls over a small step.
    const float depth = source.vessel >= 0 || channel.gap->upright ? 0 : source.head - channel.sill;
    if (sink.vessel < 0 && sink.head < channel.sill - ledge - 0.7F * depth) {
      channel.spilt += onward ? volume : -volume;
      return;
    }
    // A drain that is not under a pool swallows it as it comes.
    if (!sink.drains || sink.held > coversAHole) heldIn(sink) += volume;
    sink.landed += volume;
  }

  void weighMouth(Channel& mouth) {
    const bool outIsOnward = mouth.from->vessel >= 0;
    const LiquidSegment& open = outIsOnward ? *mouth.to : *mouth.from;
    Vessel& vessel = vesselOf(outIsOnward ? *mouth.from : *mouth.to);
    const float outward = mouth.speed * (outIsOnward ? 1.0F : -1.0F);
    const float opening = static_cast<float>(mouth.gap->high) - mouth.sill;
    const float outside = std::max(open.head, mouth.sill);
    const bool leaves = outward != 0 ? outward > 0 : vessel.head > outside;
    const float wet = mouth.gap->upright ? (outIsOnward ? open.held : 0) : open.head - mouth.sill;
    mouth.depth = leaves ? opening : std::clamp(wet, 0.0F, opening);
    if (allowance(mouth, leaves == outIsOnward) <= trace) mouth.depth = 0;
    mouth.keeps = 1 / (1 + step_ * (drag_ + 0.5F + std::abs(outward) / vessel.inertia / 3));
    const float gain = gravity_ * step_ / vessel.inertia;
    vessel.perHead += mouth.depth * mouth.keeps * gain;
    vessel.offset += mouth.depth * mouth.keeps * (gain * outside - outward);
  }

  void passMouth(Channel& mouth) {
    const bool outIsOnward = mouth.from->vessel >= 0;
    const LiquidSegment& open = outIsOnward ? *mouth.to : *mouth.from;
    const Vessel& vessel = vesselOf(outIsOnward ? *mouth.from : *mouth.to);
    float& speed = mouth.speed;
    const float fall = vessel.head - std::max(open.head, mouth.sill);
    if (!open.awake && std::abs(fall) <= 1.01F && open.head >= mouth.sill - 0.01F &&
        std::abs(vessel.surplus) < 0.1F && !mouth.metered)
      return;
    const float sign = outIsOnward ? 1 : -1;
    speed = mouth.depth == 0
                ? 0
                : (speed + sign * gravity_ * step_ / vessel.inertia * fall) * mouth.keeps;
    speed = std::clamp(speed, -2 / step_, 2 / step_);
    send(mouth, speed * mouth.depth * step_);
  }

  void pass(Channel& channel) {
    const LiquidSegment& from = *channel.from;
    const LiquidSegment& to = *channel.to;
    const Gap& gap = *channel.gap;
    float& speed = channel.speed;
    if ((from.held <= trace && to.held <= trace) || (sleeps(channel) && !channel.metered)) {
      speed = 0;
      return;
    }
    if (channel.quota > 0) {
      speed = -std::sqrt(gravity_ * to.held);
      return deliver(channel, false, std::min(channel.quota, to.held / 2));
    }
    const float lowest = channel.sill - ledge;
    const float fall = std::max(from.head, lowest) - std::max(to.head, lowest);
    const bool onward = speed != 0 ? speed > 0 : fall > 0;
    const LiquidSegment& source = onward ? from : to;
    const float opening = static_cast<float>(gap.high) - channel.sill;
    const float depth = std::clamp(source.head - channel.sill, 0.0F, opening);
    if (depth <= trace) {
      speed = 0;
      return;
    }
    // What flows in brings its speed along. A thin sheet is held back by the ground, and a flow
    // that runs into a wall of liquid loses most of its speed there.
    if (source.inflow > 0 && !gap.upright) {
      // At a flood's front there is little ahead to be got going.
      const float mass = std::min(source.held, (onward ? to : from).held * 2);
      speed += (source.momentum - source.inflow * speed) / std::max(mass, source.inflow);
    }
    const float climb = std::max(0.0F, (onward ? -fall : fall) - 0.4F);
    speed += gravity_ * fall * step_;
    speed /= 1 + step_ * (drag_ + std::abs(speed) * (0.012F / (depth + 0.15F) + 0.05F * climb));
    const float fastest = std::min(
        std::sqrt(gravity_ * (1.3F * (source.head - channel.sill) + rush_)), courant / step_);
    speed = std::clamp(speed, -fastest, fastest);
    // Steep faces also slump, which keeps the surface free of spikes.
    const float steep = std::clamp(
        std::max(from.head, channel.sill) - std::max(to.head, channel.sill), -opening, opening);
    const float slump =
        gap.upright || std::min(from.head, to.head) < lowest
            ? 0
            : steep * std::min(0.2F, 0.08F + 0.03F * std::abs(steep)) * std::min(1.0F, depth / 6);
    const float deepest = courant * courant / (step_ * step_ * gravity_);
    const float volume =
        ((speed > 0) == onward ? speed * std::min(depth, deepest) * step_ : 0) + slump;
    send(channel, volume);
  }

  void step() {
    for (LiquidSegment* const segment : segments_)
      segment->head = std::min(levelOf(*segment), roofOf(*segment) + 2);
    for (Vessel& vessel : vessels_) vessel.perHead = vessel.offset = 0;
    for (Channel& mouth : mouths_) weighMouth(mouth);
    for (Vessel& vessel : vessels_) {
      constexpr float secondsToVent = 0.12F;
      if (vessel.perHead <= 0) continue;
      // With its mouths all but dry, the head that would vent it has no bound.
      const auto highest = static_cast<float>(4 * picture_.grid.height());
      vessel.head = std::clamp((vessel.offset + vessel.surplus / secondsToVent) / vessel.perHead,
                               -highest, highest);
    }
    for (Channel& mouth : mouths_) passMouth(mouth);
    for (Channel& channel : channels_) pass(channel);
    for (LiquidSegment* const segment : segments_) segment->inflow = segment->momentum = 0;
    for (std::vector<Channel>* const list : {&channels_, &mouths_}) {
      for (Channel& channel : *list) {
        const float passed = std::exchange(channel.passed, 0.0F);
        if (passed == 0) continue;
        LiquidSegment& sink = passed > 0 ? *channel.to : *channel.from;
        sink.inflow += std::abs(passed);
        sink.momentum += channel.gap->upright ? 0 : std::abs(passed) * channel.speed;
      }
    }
    if (!metered_) return;
    for (Channel& channel : channels_) hurry(channel, true);
    for (Channel& channel : channels_ | std::views::reverse) hurry(channel, false);
    for (Channel& mouth : mouths_) {
      if (mouth.metered) hurry(mouth, mouth.due > 0);
    }
  }

  void spill(const Channel& channel) {
    const Gap& gap = *channel.gap;
    const float volume = std::abs(channel.spilt);
    const float speed = std::abs(channel.speed) * pace_;
    const auto liquid = static_cast<std::uint8_t>(liquid_);
    if (gap.upright) {
      const int column = columnOwed(state_, *channel.to, liquid_, volume);
      state_.drops.push_back({.column = column,
                              .height = channel.sill - 0.02F,
                              .speed = speed,
                              .volume = volume,
                              .liquid = liquid,
                              .aside = static_cast<float>(channel.column - column),
                              .left = std::numeric_limits<float>::max(),
                              .sloshed = channel.from->target[liquid_] >=
                                         roofOf(*channel.from) - channel.from->floor});
      return;
    }
    // A deep sheet leaves as several strands.
    const LiquidSegment& source = channel.spilt > 0 ? *channel.from : *channel.to;
    const float depth = std::clamp(levelOf(source) - channel.sill, 0.05F,
                                   static_cast<float>(gap.high) - channel.sill);
    const float widestBow = 0.6F + picture_.gravity.scale() / 100;
    const int strands = std::clamp(static_cast<int>(depth / 1.5F), 1, 16);
    for (int strand = 0; strand < strands; ++strand) {
      const float above =
          depth *
          (static_cast<float>(strand) + static_cast<float>(30 + picture_.randomBelow(40)) / 100) /
          static_cast<float>(strands);
      state_.drops.push_back(
          {.column = channel.column + (channel.spilt > 0 ? 1 : 0),
           .height = channel.sill + above,
           .speed = std::max(speed, 0.5F * runSpeed_ * pace_) / 2,
           .volume = volume / static_cast<float>(strands),
           .liquid = liquid,
           .aside = std::copysign(std::min(0.7F * above, widestBow), channel.spilt),
           .left = channel.sill + above,
           .sloshed = gap.pooled[liquid_]});
    }
  }

  LiquidState& state_;
  PictureState& picture_;
  std::size_t liquid_;
  float pace_;
  float gravity_;
  /// No flow is faster than a fall from this far above its surface would make it.
  float rush_;
  float drag_;
  bool metered_;
  bool fed_;
  bool level_;
  float step_ = 0;
  /// How fast a sheet runs to where it is due.
  float runSpeed_ = 0;
  float thickestSheet_ = 2 + picture_.gravity.scale() / 16;
  std::vector<LiquidSegment*> segments_;
  /// The gaps between segments that are not full, and between such a segment and a vessel.
  std::vector<Channel> channels_;
  std::vector<Channel> mouths_;
  std::vector<Vessel> vessels_;
};

}  // namespace

bool flowAsShallowWater(LiquidState& state, PictureState& picture, std::size_t liquid,
                        ShallowWaterSettings settings) {
  return ShallowWaterStep(state, picture, liquid, settings).run(settings.seconds);
}

}  // namespace scree
