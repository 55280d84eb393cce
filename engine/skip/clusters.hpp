// Finds the loose clusters near a change, by searching runs of minerals until support is proved.
// Only hints are remembered between collapses: the grid is the whole state.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/skip/veins.hpp"
#include "engine/world/motion.hpp"

namespace scree {

/// A *body* is a loose cluster together with the rocks stacked on it, which go where it goes.
class Clusters {
 public:
  using Body = std::uint32_t;

  Clusters(const Grid& grid, Effort& effort) : grid_(grid), effort_(effort), veins_(grid, effort) {}

  /// Forgets the bodies found so far.
  void reset();
  /// A search gives up once it has cost more than sweeping the whole world would. Then it has found
  /// nothing, and looks no further until reset().
  bool gaveUp() const { return gaveUp_; }
  void giveUp() { gaveUp_ = true; }

  /// Examines every cluster with a cell in `span`, and what rests on those that prove loose.
  void examine(Span span);

  /// Examines the clusters that rest on the rocks in sorted `spans`, through any number of rocks.
  void examineAboveRocks(std::span<const Span> spans);

  /// Examines the pieces that may have lost their support when a mineral of a settled world broke.
  void examineAround(Index broken);

  Body bodyCount() const { return static_cast<Body>(bodyEnds_.size()); }
  /// Minerals first, then rocks; each span lies in one row.
  std::span<const Span> spansOf(Body body) const;
  std::optional<Body> bodyAt(Index at) const {
    return labels_[at] >= labelOf(0) ? std::optional(labels_[at] - labelOf(0)) : std::nullopt;
  }
  std::size_t bytes() const;

 private:
  using Label = std::uint32_t;
  static constexpr Label sides = 4;
  /// A search of no more runs has no use for veins.
  static constexpr std::size_t shortSearch = 64;

  /// What a run of minerals touches.
  struct Contact {
    /// The run touches something that holds it up for this collapse.
    bool anchor = false;
    bool rockBelow = false;
  };

  /// A search outward from one side of a broken cell. Searches that meet form a group.
  struct Front {
    Index seed = 0;
    std::vector<Span> runs;
    std::size_t next = 0;
    Count cost = 0;
    Label group = 0;
    Contact contact;
  };

  /// A run that propsStand() has reached, with the place in `props_` of the run that led to it.
  struct Prop {
    Span run;
    std::uint32_t from = 0;
    bool sameCluster = false;
    bool stands = false;
  };

  Label anchoredLabel() const { return firstLabel_; }
  Label frontLabel(Label front) const { return firstLabel_ + 1 + front; }
  Label propLabel() const { return frontLabel(sides); }
  Label labelOf(Body body) const { return propLabel() + 1 + body; }
  Span runAt(Index at) const;
  void mark(Span span, Label label);
  void markAnchored(std::span<const Span> runs);

  template <class Visit>
  Contact visitNeighbours(Span run, Visit visit);
  /// Many clusters mean a world of small pieces, which a sweep is sure to handle better. The search
  /// of a few is likely to find their support, and goes on for as long as a sweep would take.
  bool isTooDear() const {
    constexpr Count few = 64;
    return searched_ > 64 + grid_.size().cells() / (explored_ <= few ? 8 : 128);
  }
  bool standsStill(Index rock);
  bool propsStand();
  void examineSuspects();
  void explore(Index seed);
  void noteVein(std::span<const Span> runs, std::uint32_t last);
  void addRiders(std::size_t firstSpan, Label label);

  Label startFronts(Index broken);
  void advance(Label number, Label frontCount);
  Front* cheapestUndecided(Label frontCount, bool& onlyOneGroup);

  const Grid& grid_;
  Effort& effort_;
  /// Labels below `firstLabel_` are from earlier collapses, so the array never needs clearing.
  ZeroedBuffer<Label> labels_;
  Label firstLabel_ = 1;
  bool gaveUp_ = false;
  /// The runs searched, and the rocks looked through, since the last reset.
  Count searched_ = 0;
  Count delved_ = 0;
  /// How many clusters have been searched since then.
  Count explored_ = 0;
  std::vector<Span> spans_;
  std::vector<std::uint32_t> bodyEnds_;
  /// Of the runs that explore() has claimed: those yet to be searched, and what led to each.
  std::vector<std::uint32_t> pending_;
  std::vector<std::uint32_t> reachedFrom_;
  detail::Veins veins_;
  std::vector<Index> suspects_;
  /// The rigid cells under the rocks that the latest run lies on, unless they are known to stand.
  std::vector<Index> feet_;
  std::vector<Prop> props_;
  std::vector<std::uint32_t> untriedProps_;
  std::array<Front, sides> fronts_;
};

}  // namespace scree
