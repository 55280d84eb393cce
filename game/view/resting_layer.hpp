// The picture of everything that is at rest. Only what changed, and is in view, is painted again.
#pragma once

#include "game/view/ambience.hpp"
#include "game/view/far_view.hpp"

namespace scree {

/// It caches what it has seen, so it must be given the same stage every time.
class RestingLayer {
 public:
  void paintOn(Canvas& frame, const Stage& stage, const Camera& camera,
               std::span<const Layer> layers);
  /// Whether the last frame left part of a very large change for the next.
  bool behind() const { return behind_; }

 private:
  static constexpr int blockSide = 32;

  void markDirty(const Box& box);
  void paint(const Stage& stage, const Camera& camera, const Box& box);

  Canvas canvas_;
  std::optional<Camera> camera_;
  Ambience ambience_;
  FarView farView_;
  std::vector<std::uint32_t> tileWrites_;
  /// Whether `canvas_` was given away as the last frame.
  bool spent_ = false;
  bool hadPieces_ = false;
  bool behind_ = false;
  /// One pixel for each block of the canvas, set if it must be painted again.
  Canvas dirty_;
};

}  // namespace scree
