// One tumble: pieces leave the grid, move as rigid bodies a frame at a time, and go back into it.
#pragma once

#include "engine/weight/contacts.hpp"
#include "engine/weight/debris.hpp"

namespace scree::weight {

class Tumble {
 public:
  /// `record` and `watcher` may be null.
  Tumble(Grid& grid, TumbleRecord* record, Watcher* watcher, Effort& effort);

  Ground& ground() { return ground_; }
  Bodies& bodies() { return bodies_; }
  Debris& debris() { return debris_; }

  /// Takes a piece out of the grid, with what it holds and carries. It begins asleep.
  Body& lift(SpanView piece);
  /// The same for the cluster of a rigid cell, if that only stands on the ground and is no steadier
  /// than `most`; or else null.
  Body* liftStanding(Index cell, double most);
  /// The same for one that a blast pushes, and may have left with nothing under it.
  Body* liftPushed(Index cell, double most);
  /// The same for a tower that has the cell, which so snaps off at its foot.
  Body* liftTower(Index cell, double most);
  /// Makes the cluster of a rigid cell part of the ground, whatever strikes it, if it weighs at
  /// most `heaviest`.
  void root(Index cell, double heaviest);
  /// Lets a body fall straight for `drop` rows.
  void guide(Body& body, int drop, const Landing& landing);
  /// Starts a body over `edge`, to the left or the right.
  void tip(Body& body, int side, Vec edge);

  /// Plays it until all is at rest, or it has cost what is `allowed`. Returns what it has cost.
  Count run(Count allowed);

 private:
  using Incident = TumbleRecord::Incident::Kind;

  Spans standingAt(Index cell, double heaviest);
  Body* liftIfUnsteady(const Spans& cluster, double most);
  void noteSteady(SpanView runs, double steadiness);
  Body& add(Form::Cells cells, const Pose& like, Index home);
  Body& addPart(Form::Cells cells, const Body& whole);
  void remove(Body& body);
  void report(Incident kind, Vec at, double amount, CellContents contents);
  void recordPoses();

  void advanceFrame();
  void feelLiquid(Body& body);
  void step(double seconds, double fastest);
  void findContacts(Body& body, double seconds);
  void wakeTouched(Body& body, double seconds);
  void feelBlows(double seconds);
  void move(Body& body, double seconds);
  void strikeWhatIsUnder(Body& body);
  void endFall(Body& body);
  void breakUp(Body& body, Vec at, double hardness);
  void spill(Body& body);
  void considerSleep(Body& body);

  const Grid& grid_;
  Watcher* watcher_;
  Effort& effort_;
  Ground ground_;
  Bodies bodies_;
  Contacts contacts_{ground_, bodies_};
  Debris debris_{ground_, bodies_};
  /// By the first cell of a run, how steady its cluster and its tower are known to be at least, in
  /// thousands.
  IndexMap clusterOfRun_;
  IndexMap towerOfRun_;
  /// The cells that lifted pieces have left, whose grains have yet to be set going.
  Spans vacated_;
  double breakingSpeed_;
  Count work_ = 0;
};

}  // namespace scree::weight
