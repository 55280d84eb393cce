// The bar along the bottom: undo, play, speed, the timeline and skip.
#pragma once

#include "game/ui/widgets.hpp"

namespace scree {

class Transport {
 public:
  void draw(Ui& ui);
  /// How far along the timeline the playhead is, from 0 to 1.
  float done(const Session& session) const {
    return static_cast<float>(partAt(session, session.position()));
  }

 private:
  void measure(const Session& session);
  double partAt(const Session& session, Position position) const;
  Position positionAt(const Session& session, double part) const;
  void drawTimeline(Ui& ui, float width);
  void drawMarks(const Ui& ui, glm::vec2 left, float width) const;

  /// Where each move starts along the timeline, and where the last ends. Before them all is the
  /// level's first settling.
  std::vector<double> starts_;
  Count revision_ = -1;
};

}  // namespace scree
