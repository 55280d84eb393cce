// The floaters of a world, kept from move to move. One is looked at again only when a cell has
// changed that its last weighing depended on.
#pragma once

#include <map>
#include <set>

#include "engine/weight/floating.hpp"
#include "engine/world/cell_set.hpp"

namespace scree::detail {

class Floaters {
 public:
  Floaters(Grid& grid, Effort& effort) : grid_(grid), effort_(effort) {}

  /// Must be told of each material before it is in a world that may hold liquid.
  void expect(const MaterialSet& present);
  /// Whether it must be told of changes. Without a light material, a floater can only come of a
  /// piece that liquid has stopped.
  bool watching() const { return light_ || !members_.empty(); }
  /// Whether there is a floater, or a single drop could make one.
  bool mindEachDrop() const { return any() || !lifting_.empty(); }
  /// `before` and `after` are the outside if they are not known.
  void noteChange(Span span, Cell before, Cell after);
  void noteStopped(Index cell) { seeds_.push_back({cell, cell + 1}); }

  /// Whether no floater can have come, gone or lost its balance.
  bool calm() const { return upToDate() && unweighed_.empty(); }
  bool upToDate() const { return seeds_.empty() && touched_.empty(); }
  /// Finds the floaters again where cells have changed.
  void update();
  /// The runs of present and former floaters that may now fall. The owner clears them.
  std::vector<Span>& suspects() { return suspects_; }

  // These need it to be up to date.
  bool any() const { return !members_.empty(); }
  /// Around all their hulls, if there are any.
  Rect bounds() const;
  /// Whether a floater, as it was at the last update, is left or right of a cell.
  bool isBeside(Index at) const;
  /// Moves the first floater that is out of balance. Returns whether there was one.
  bool moveOne(Watcher* watcher, const weight::OnChange& changed);
  /// Must follow each settling. Those that were refused a rise are weighed again in the next.
  void endSettling();

  std::size_t bytes() const;

 private:
  struct Member {
    weight::Spans cells;
    weight::Calm calm;
    /// The tiles that list it.
    Rect tiles{pointAt(1, 1), pointAt(0, 0)};
    bool touched = false;
  };

  std::size_t tileAt(Point tile) const {
    return static_cast<std::size_t>(tile.height.value) * tilesAcross_ +
           static_cast<std::size_t>(tile.column.value);
  }
  template <class Visit>
  void forEachTile(const Rect& tiles, Visit visit);
  void list(Member& member, const Rect& tiles);
  void watch(Member& member, const weight::Calm& calm);
  bool bearsOn(const Member& member, Span open) const;
  void add(weight::Spans cells);
  void findAll();

  Grid& grid_;
  Effort& effort_;
  bool known_ = false;
  bool light_ = false;
  /// The liquids that are heavier than a rigid material which is not light.
  CellSet lifting_;
  bool oneLiquid_ = false;
  /// By their first cells.
  std::map<Index, Member> members_;
  std::set<Index> unweighed_;
  /// Those with a change in or beside the hull.
  std::vector<Index> touched_;
  /// Where a floater may have come to be.
  std::vector<Span> seeds_;
  std::vector<Span> suspects_;
  weight::Rises rises_;
  bool anyRefused_ = false;
  std::size_t tilesAcross_ = 0;
  std::vector<std::vector<Member*>> byTile_;
  std::size_t runs_ = 0;
};

}  // namespace scree::detail
