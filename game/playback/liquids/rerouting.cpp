// Finds new ways for liquid that has been left behind. Sand that settled sooner in the picture than
// in the engine may have dammed it, or lifted it onto a heap.
#include <limits>

#include "game/playback/liquids/liquids.hpp"

namespace scree {
namespace {

constexpr float worthSending = 0.01F;

/// The segments of one liquid, with the gaps that it could flow through by its own weight.
class Drainage {
 public:
  Drainage(LiquidState& state, std::size_t liquid) : liquid_(liquid) {
    std::vector<std::size_t> firstOf;
    for (LiquidColumn& column : state.columns) {
      firstOf.push_back(places_.size());
      for (const LiquidSegment& segment : column.segments)
        places_.push_back({&segment, segment.free ? 0 : segment.excessOf(liquid)});
    }
    for (std::size_t column = 1; column < state.columns.size(); ++column) {
      for (Gap& gap : state.columns[column].gaps) {
        const std::size_t from = firstOf[column] + gap.from;
        const std::size_t to = firstOf[gap.upright ? column : column + 1] + gap.to;
        if (flows(from, to, gap)) places_[to].inlets.push_back({from, &gap, 1});
        if (flows(to, from, gap)) places_[from].inlets.push_back({to, &gap, -1});
      }
    }
  }

  /// Sends each excess to the nearest want. Returns whether any could go.
  bool send(bool toDrains) {
    std::vector<std::size_t> order;
    for (std::size_t number = 0; number < places_.size(); ++number) {
      Place& place = places_[number];
      if (toDrains && place.segment->drains) place.excess = std::numeric_limits<float>::lowest();
      place.outlet = {};
      place.end = place.excess < -worthSending ? &place : nullptr;
      if (place.end != nullptr) order.push_back(number);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const Link& inlet : places_[order[next]].inlets) {
        Place& above = places_[inlet.place];
        if (above.end != nullptr) continue;
        above.end = places_[order[next]].end;
        above.outlet = {order[next], inlet.gap, inlet.way};
        order.push_back(inlet.place);
      }
    }
    std::vector<float> passing(places_.size());
    bool sent = false;
    for (const std::size_t number : order) {
      Place& place = places_[number];
      passing[number] = std::max(0.0F, std::min(place.excess, -place.end->excess));
      place.excess -= passing[number];
      place.end->excess += passing[number];
      sent = sent || passing[number] > worthSending;
    }
    for (std::size_t left = order.size(); left-- > 0;) {
      const Link& outlet = places_[order[left]].outlet;
      if (outlet.gap == nullptr) continue;
      outlet.gap->due[liquid_] += outlet.way * passing[order[left]];
      passing[outlet.place] += passing[order[left]];
    }
    return sent;
  }

  /// Lets each pool's waves cancel out, and gathers what is left of them in one of its segments.
  void addUpPools() {
    std::vector<bool> seen(places_.size());
    for (std::size_t first = 0; first < places_.size(); ++first) {
      if (seen[first]) continue;
      seen[first] = true;
      for (std::vector<std::size_t> pending{first}; !pending.empty();) {
        const Place& place = places_[pending.back()];
        pending.pop_back();
        for (const Link& inlet : place.inlets) {
          if (seen[inlet.place] || !inlet.gap->pooled[liquid_]) continue;
          seen[inlet.place] = true;
          places_[first].excess += std::exchange(places_[inlet.place].excess, 0.0F);
          pending.push_back(inlet.place);
        }
      }
    }
  }

 private:
  struct Link {
    std::size_t place = 0;
    Gap* gap = nullptr;
    /// 1 if the flow is rightwards or upwards, and else -1.
    float way = 0;
  };
  struct Place {
    const LiquidSegment* segment = nullptr;
    float excess = 0;
    std::vector<Link> inlets{};
    Link outlet{};
    /// The want that its outlet leads to.
    Place* end = nullptr;
  };

  bool flows(std::size_t from, std::size_t to, const Gap& gap) const {
    constexpr float film = 0.6F;
    const LiquidSegment& source = *places_[from].segment;
    const LiquidSegment& sink = *places_[to].segment;
    if (source.free || sink.free) return false;
    if (gap.pooled[liquid_]) return true;
    if (gap.upright) return sink.low < source.low;
    const float level =
        source.floorOf(liquid_) + std::max(source.volume[liquid_], source.target[liquid_]);
    return level + film >= std::max(static_cast<float>(gap.low), sink.floorOf(liquid_));
  }

  std::size_t liquid_;
  std::vector<Place> places_;
};

}  // namespace

void Liquids::reroute() {
  if (!outOfGrid()) return;
  for (LiquidColumn& column : state_.columns) {
    column.crossings.clear();
    for (Gap& gap : column.gaps) gap.due = {};
  }
  for (const std::size_t liquid : state_.inUse) {
    float error = 0;
    forEachSegment(
        [&](const LiquidSegment& segment) { error += std::abs(segment.excessOf(liquid)); });
    if (error < worthSending) continue;
    Drainage drainage(state_, liquid);
    drainage.addUpPools();
    constexpr int mostRounds = 12;
    for (int round = 0; round < mostRounds && drainage.send(false); ++round)
      picture_.effort.spend(picture_.grid.width());
    drainage.send(true);
  }
  for (int column = 1; column < picture_.grid.width(); ++column) {
    // Pools level themselves.
    for (Gap& gap : columnAt(column).gaps) {
      for (const std::size_t liquid : state_.inUse) {
        if (gap.pooled[liquid]) gap.due[liquid] = 0;
      }
    }
    addCrossings(column, {});
  }
}

}  // namespace scree
