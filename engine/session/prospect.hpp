// A session's future, taken out of it so that another thread can play it to the end: as it stands,
// or as it would be after one more act.
#pragma once

#include "engine/session/session.hpp"

namespace scree::detail {

/// It shares nothing with its session but what never changes.
struct Prospect {
  /// `sources` is as for Session::actAmong().
  explicit Prospect(Session& session, const Sources* sources = nullptr);

  Size size;
  Tiles world;
  Simulation::Ledger ledger;
  bool settled;
  int patience;
  /// Whether an act would bring in the newest rules.
  bool changesRules;
  /// The shapes that the edit at the playhead has yet to paint, and the moves after those.
  std::vector<AnyShape> unpainted;
  std::vector<Move> ahead;
  std::vector<Move> afterAnAct;
};

/// Plays prospects of one world. It can be used again after a pulse has thrown.
class Prospector {
 public:
  /// Puts the world as it is at the playhead. One of the other calls may follow.
  void begin(const Prospect& prospect, const Pulse& pulse);
  Simulation& simulation() { return *simulation_; }

  // Each returns the final state, and may throw NoEndInSight.
  const Grid& playOn(const Prospect& prospect);
  const Grid& playAfter(const Move& act, const Prospect& prospect);
  /// For shapes that join the edit at the playhead.
  const Grid& playAfterEditing(std::span<const AnyShape> shapes, const Prospect& prospect);

 private:
  void restore(const Prospect& prospect);
  const Grid& play(std::span<const AnyShape> shapes, std::span<const Move> moves);

  std::unique_ptr<Simulation> simulation_;
  TileMirror mirror_;
  Pulse pulse_;
};

}  // namespace scree::detail
