// Keeps a `Stage` up to date for the frames. It needs nothing but updates, so the picture can be
// drawn while the engine is at work on another thread.
#pragma once

#include <optional>

#include "engine/session/tiles.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

/// The picture at one moment, and what has happened since the last.
struct StageUpdate {
  /// Absent if nothing has changed, and then `air` means nothing.
  std::optional<Tiles> world;
  Air air{};
  Happenings happenings{};
  Taps taps{};
  Corrections corrections{};
};

class Playback {
 public:
  Playback(Size size, const MaterialTable& materials);

  void add(StageUpdate update);
  /// Brings the stage up to the latest update. A jump in a very large world takes several calls.
  void perform();
  /// Whether perform() has more of a jump to do.
  bool behind() const { return behind_; }
  /// As perform(), however long that takes.
  void catchUp(const Pulse& pulse = {});

  const Stage& stage() const { return stage_; }
  std::size_t bytes() const;

 private:
  Stage stage_;
  TileMirror mirror_;
  StageUpdate next_;
  bool behind_ = false;
};

}  // namespace scree
