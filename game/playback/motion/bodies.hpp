// How the picture's rigid pieces fall. They stay in the grid, and go down as room is made for them.
#pragma once

#include <limits>
#include <vector>

#include "engine/skip/clusters.hpp"
#include "game/playback/motion/sand.hpp"

namespace scree {

struct Body {
  static constexpr int untilItLands = std::numeric_limits<int>::max();

  /// Sorted. None, once it has landed.
  std::vector<Span> spans;
  /// The rows that it has yet to fall.
  int drop = untilItLands;
  float speed = 0;
  float lag = 0;
  /// Its cells with none of its own below them, and above them.
  std::vector<Span> feet{};
  std::vector<Span> heads{};
  /// The serial number of the script's step that it is part of, or 0.
  std::uint32_t step = 0;
  /// Whether the grains on it go down with it.
  bool carries = true;
  /// If a gesture has taken it from a tumble, how many of that tumble's seconds pass in one; or 0.
  float tumblingRate = 0;

  bool free() const { return !spans.empty() && drop == untilItLands; }
  bool flying() const { return !spans.empty() && (speed > 0 || lag > 0); }
};

/// Groups sorted spans into those that are joined by their sides. If there are `keys`, one for each
/// span, only spans with the same key join.
std::vector<std::vector<Span>> connectedParts(const std::vector<Span>& spans, Index pitch,
                                              const std::vector<int>& keys = {});

class Bodies {
 public:
  Bodies(PictureState& picture, Sand& sand);

  void tick(float seconds);
  bool any() const { return standing_ > 0; }
  /// Whether the last tick moved any.
  bool moved() const { return moved_; }
  bool holds(Index at) const { return any() && owners_[at] != 0; }
  bool flies(Index at) const { return holds(at) && bodies_[owners_[at] - 1].flying(); }
  const std::vector<Body>& all() const { return bodies_; }
  void replace(std::vector<Body> bodies = {});

  /// Finds the pieces, and how far each has to fall, by matching the picture's rigid cells to the
  /// result's. The two may differ only in `window` and in the present pieces. Returns false if
  /// there is too much to show.
  [[nodiscard]] bool matchToResult(Rect window);
  /// Lets the pieces that a gesture has reached fall until they land, wherever that is.
  void release();
  /// Removes the pieces for which `goes` holds. Their cells stay where they are.
  void removeIf(const std::function<bool(const Body&)>& goes);
  void add(Body body);
  /// Starts the loose clusters that have a cell in `spans`.
  void findLoose(const std::vector<Span>& spans);
  void findLooseAround(const std::vector<Span>& spans);
  /// Takes the cells of `spans` out of their pieces, which may part.
  void cut(const std::vector<Span>& spans);

  void show(Air& air) const;

 private:
  /// `upper` can fall `gap` rows more than `lower`.
  struct Rest {
    std::size_t upper = 0;
    std::size_t lower = 0;
    int gap = 0;
  };

  struct Fall {
    Stride wanted;
    int rows = 0;
    /// Whether what stops it is at rest.
    bool grounded = false;
  };

  void retire(Body& body);
  void label(const Body& body, std::uint32_t owner);
  void probe(std::size_t number, Fall& fall, std::vector<Rest>& rests) const;
  void addRiders(const Body& body, std::vector<Span>& spans) const;
  void lower(const std::vector<Fall>& falls);
  bool hangsByFuel(const Body& body) const;
  float speedInLiquid(const Body& body);
  void thud(const Body& body);

  PictureState& picture_;
  Sand& sand_;
  Clusters clusters_;
  std::vector<Body> bodies_;
  Count standing_ = 0;
  /// One more than the number of the body that has the cell, or 0.
  ZeroedBuffer<std::uint32_t> owners_;
  bool moved_ = false;
};

}  // namespace scree
