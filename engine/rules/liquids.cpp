// How one drop flows, the order in which many do, and where a liquid goes when it is pushed aside.
#include <algorithm>
#include <set>
#include <utility>

#include "engine/rules/parts.hpp"
#include "engine/weight/spans.hpp"

namespace scree::rules::detail {
namespace {

/// Some cells of one row.
class Columns {
 public:
  explicit Columns(const Grid& grid) : members_(static_cast<std::size_t>(grid.width()) + 1) {}
  bool has(Point cell) const { return members_[static_cast<std::size_t>(cell.column.value)]; }
  /// Returns whether it is new.
  bool add(Point cell) {
    const bool isNew = !has(cell);
    members_[static_cast<std::size_t>(cell.column.value)] = true;
    return isNew;
  }

 private:
  std::vector<bool> members_;
};

/// The world as a drop of one liquid sees it, at one moment.
class Drop {
 public:
  Drop(const Grid& grid, Cell liquid, Side lean) : grid_(grid), liquid_(liquid), lean_(lean) {}

  Stop stopFrom(Point at) {
    for (bool fell = false;;) {
      if (reactsAt(at)) return {at, Stop::Why::Reaction};
      std::optional<Point> next = fell ? edgePastASill(at) : std::nullopt;
      if (!next && isOnADrain(grid_, at)) return {at, Stop::Why::Drain};
      if (!next) next = wayOn(at);
      if (!next) {
        const Point rest = freeCellFrom(at);
        return {rest, reactsAt(rest) ? Stop::Why::Reaction : Stop::Why::Rest};
      }
      fell = *next == at;
      if (const std::optional<Point> met = reactionOnTheWay(at, *next))
        return {*met, Stop::Why::Reaction};
      at = fell ? at.moved(0, -1) : *next;
    }
  }

  bool canGetLower(Point at) { return wayOn(at).has_value(); }

 private:
  bool open(Point at) const { return grid_.materials().isOpenTo(liquid_, grid_[at]); }
  bool free(Point at) const { return grid_.materials().isFreeFor(liquid_, grid_[at]); }
  bool reactsAt(Point at) const { return free(at) && partnerOf(grid_, at, liquid_); }

  /// The top row of the open cells that can be reached from `top` without going higher. It is empty
  /// if they have room: a free cell, or a drain.
  const std::vector<Point>& topOfFullHollow(Point top) {
    if (std::ranges::count(lastTop_, top) > 0) return lastTop_;
    lastTop_.clear();
    if (free(top)) return lastTop_;
    std::vector<bool> seen(static_cast<std::size_t>(grid_.indexCount()));
    for (std::vector<Point> pending{top}; !pending.empty();) {
      const Point at = pending.back();
      pending.pop_back();
      if (at.height > top.height || !open(at)) continue;
      if (seen[static_cast<std::size_t>(grid_.indexOf(at))]) continue;
      seen[static_cast<std::size_t>(grid_.indexOf(at))] = true;
      if (free(at) || isOnADrain(grid_, at)) return lastTop_ = {};
      if (at.height == top.height) lastTop_.push_back(at);
      for (const Point next : {at.moved(0, 1), at.moved(0, -1), at.moved(-1, 0), at.moved(1, 0)})
        pending.push_back(next);
    }
    return lastTop_;
  }

  bool isEdge(Point at) {
    const Point below = at.moved(0, -1);
    return isOnADrain(grid_, at) || (open(below) && topOfFullHollow(below).empty());
  }

  std::optional<Point> firstEdgeOf(const std::vector<Point>& cells) {
    const auto edge = std::ranges::find_if(cells, [this](Point cell) { return isEdge(cell); });
    return edge == cells.end() ? std::nullopt : std::optional(*edge);
  }

  /// The open cells from `from` to one side.
  std::vector<Point> runFrom(Point from, Side side) const {
    std::vector<Point> run;
    for (; open(from); from = from.moved(stepTo(side), 0)) run.push_back(from);
    return run;
  }

  std::optional<Point> edgePastASill(Point at) {
    if (grid_[at] != liquid_) return std::nullopt;
    const auto beyond = [&](Side side) {
      Point cell = at;
      while (grid_[cell] == liquid_) cell = cell.moved(stepTo(side), 0);
      return cell;
    };
    const auto hangs = [&](Point cell) { return open(cell) && !isSolid(grid_[cell.moved(0, -1)]); };
    if (hangs(beyond(lean_)) ||
        (grid_.materials().liquidsKeepToAWay() && hangs(beyond(opposite(lean_)))))
      return std::nullopt;
    return firstEdgeOf(runFrom(beyond(lean_), lean_));
  }

  /// Puts the side that the drop leans to first, and the nearest cells first on each side.
  void sortFrom(Point at, std::vector<Point>& cells) const {
    std::ranges::sort(cells, {}, [&](Point cell) {
      const int ahead = (cell.column - at.column) * stepTo(lean_);
      return std::pair(ahead < 0, std::abs(ahead));
    });
  }

  /// Adds the run of open cells that holds `at`, unless it has been seen.
  void addRun(Point at, std::vector<Point>& cells, Columns& seen) const {
    for (const Side side : {Side::Left, Side::Right}) {
      for (const Point cell : runFrom(at, side)) {
        if (seen.add(cell)) cells.push_back(cell);
      }
    }
  }

  /// The runs that the hollows under `cells`, which are all full, lead up to. The tops of those
  /// hollows are added to `under`.
  std::vector<Point> runsJoinedTo(const std::vector<Point>& cells, Columns& seen, Columns& under) {
    std::vector<Point> joined;
    for (const Point cell : cells) {
      const Point below = cell.moved(0, -1);
      if (!open(below) || under.has(below)) continue;
      for (const Point top : topOfFullHollow(below)) {
        under.add(top);
        if (!seen.has(top)) addRun(top.moved(0, 1), joined, seen);
      }
    }
    return joined;
  }

  /// Where a drop from `at` comes up in the joined run that holds `cell`: the nearest cell there
  /// that `isMouth`.
  template <class IsMouth>
  Point mouthOf(Point cell, Point at, IsMouth isMouth) const {
    Columns seen(grid_);
    std::vector<Point> run;
    addRun(cell, run, seen);
    if (seen.has(at) || !grid_.materials().liquidsKeepToAWay()) return cell;
    sortFrom(at, run);
    return *std::ranges::find_if(run, isMouth);
  }

  /// The nearest edge of the drop's own run. With none, it looks in the runs that full hollows join
  /// to that one, and so on, and gives the way into the first that has an edge.
  std::optional<Point> wayOn(Point at) {
    if (isEdge(at)) return at;
    Columns seen(grid_);
    Columns under(grid_);
    std::vector<Point> cells;
    for (addRun(at, cells, seen); !cells.empty(); cells = runsJoinedTo(cells, seen, under)) {
      sortFrom(at, cells);
      if (const std::optional<Point> edge = firstEdgeOf(cells))
        return mouthOf(*edge, at, [&](Point cell) { return under.has(cell); });
    }
    return std::nullopt;
  }

  /// Looks in the drop's own run, and then in all the others that are joined to it at once.
  Point freeCellFrom(Point at) {
    Columns seen(grid_);
    std::vector<Point> own;
    addRun(at, own, seen);
    Columns under(grid_);
    std::vector<Point> others;
    for (std::vector<Point> ring = own; !(ring = runsJoinedTo(ring, seen, under)).empty();)
      others.insert(others.end(), ring.begin(), ring.end());
    for (std::vector<Point>* const cells : {&own, &others}) {
      sortFrom(at, *cells);
      for (const Point cell : *cells) {
        if (!free(cell)) continue;
        const Point mouth = mouthOf(cell, at, [&](Point one) { return open(one.moved(0, -1)); });
        return mouth == cell ? cell : freeCellFrom(mouth);
      }
    }
    return at;
  }

  /// The first cell on the way where the drop reacts. A drop that goes to another run meets none.
  std::optional<Point> reactionOnTheWay(Point from, Point to) const {
    std::optional<Point> first;
    for (const Point cell : runFrom(from, to.column < from.column ? Side::Left : Side::Right)) {
      if (!first && reactsAt(cell)) first = cell;
      if (cell == to) return first;
    }
    return std::nullopt;
  }

  const Grid& grid_;
  Cell liquid_;
  Side lean_;
  /// The last answer of topOfFullHollow(), since the next cell mostly lies over the same hollow.
  std::vector<Point> lastTop_;
};

/// The nearest empty cell beside liquid, in the lowest row that has one in the hollow of `from`.
std::optional<Point> lowestRoomAbove(const Grid& grid, Point from) {
  const auto holdsLiquid = [&](Point at) { return isLiquid(grid[at]); };
  std::vector<bool> seen(static_cast<std::size_t>(grid.indexCount()));
  std::vector<Point> room;
  for (std::vector<Point> row{from}; !row.empty() && room.empty();) {
    const Height top = row.front().height;
    for (std::vector<Point> pending = std::exchange(row, {}); !pending.empty();) {
      const Point at = pending.back();
      pending.pop_back();
      if (!isOpen(grid[at]) || seen[static_cast<std::size_t>(grid.indexOf(at))]) continue;
      if (at.height > top) {
        row.push_back(at);
        continue;
      }
      seen[static_cast<std::size_t>(grid.indexOf(at))] = true;
      if (at.height == top && grid[at] == Cell::Empty &&
          std::ranges::any_of(cellsBeside(at), holdsLiquid))
        room.push_back(at);
      std::ranges::copy(cellsBeside(at), std::back_inserter(pending));
    }
  }
  if (room.empty()) return std::nullopt;
  return std::ranges::min(
      room, {}, [&](Point at) { return std::pair(std::abs(at.column - from.column), at.column); });
}

std::optional<Point> nearestEmptyThroughLiquid(const Grid& grid, Point from) {
  std::vector<Point> reached{from};
  std::set<Index> seen{grid.indexOf(from)};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Point at = reached[next];
    if (grid[at] == Cell::Empty) return at;
    for (const Point side : {at.moved(0, 1), at.moved(-1, 0), at.moved(1, 0), at.moved(0, -1)}) {
      if (isOpen(grid[side]) && seen.insert(grid.indexOf(side)).second) reached.push_back(side);
    }
  }
  return std::nullopt;
}

}  // namespace

bool mayGoBackTo(const Grid& grid, Point origin, Cell liquid) {
  const auto holdsIt = [&](Point side) { return grid[side] == liquid; };
  return !grid.materials().liquidsKeepToAWay() || std::ranges::any_of(cellsBeside(origin), holdsIt);
}

bool putIn(Grid& grid, Point at, CellContents contents, Point origin) {
  if (isLiquid(grid[at])) {
    std::optional<Point> room = at;
    while (isLiquid(grid[*room])) room = room->moved(0, 1);
    if (grid[*room] != Cell::Empty && mayGoBackTo(grid, origin, grid[at])) room = origin;
    if (grid[*room] != Cell::Empty && grid.materials().displacedLiquidRises())
      room = lowestRoomAbove(grid, at).value_or(at);
    if (grid[*room] != Cell::Empty) room = nearestEmptyThroughLiquid(grid, at);
    if (!room) return false;
    grid.set(*room, grid[at]);
  }
  grid.put(grid.indexOf(at), contents);
  return true;
}

Stop stopOfDrop(const Grid& grid, Point from, Cell liquid, Side lean) {
  return Drop(grid, liquid, lean).stopFrom(from);
}

bool arrive(Grid& grid, Stop stop, CellContents contents, Point origin, Disturbance& events) {
  if (stop.why == Stop::Why::Reaction) react(grid, stop.at, contents.material, origin, events);
  return stop.why != Stop::Why::Rest || putIn(grid, stop.at, contents, origin);
}

Flowed flow(Grid& grid, Cell liquid, std::optional<Side> firstLean, Disturbance& events,
            const Pulse& pulse) {
  const auto canGetLower = [&](Point at) { return Drop(grid, liquid, Side::Left).canGetLower(at); };
  std::vector<Point> loose;
  std::size_t stretches = 0;
  for (int height = grid.height(); height >= 1; --height) {
    // Drops side by side share a run, so if one can get lower, all can.
    bool movable = false;
    for (Point at = pointAt(1, height); at.column.value <= grid.width(); ++at.column) {
      if (grid[at] != liquid) continue;
      if (grid[at.moved(-1, 0)] != liquid) {
        movable = canGetLower(at);
        stretches += movable ? 1 : 0;
      }
      if (movable) loose.push_back(at);
    }
    if (pulse) pulse();
  }
  if (loose.empty()) return Flowed::Nothing;

  const std::vector<std::vector<Span>> floaters = floatersOf(grid, pulse);
  const auto isBesideAFloater = [&](Point at) {
    const auto isOfOne = [&](Point side) {
      return isRigid(grid[side]) && std::ranges::any_of(floaters, [&](const auto& floater) {
               return weight::contains(floater, grid.indexOf(side));
             });
    };
    return isOfOne(at.moved(-1, 0)) || isOfOne(at.moved(1, 0));
  };
  Side lean = firstLean.value_or(leanAt(loose.front().column));
  Height lastRow(1);
  for (const Point at : loose) {
    if (at.height < lastRow) break;
    if (grid[at] == liquid && canGetLower(at)) {
      const Stop stop = stopOfDrop(grid, at, liquid, lean);
      grid.set(at, Cell::Empty);
      arrive(grid, stop, {liquid}, at, events);
      if (MaterialTable::floatersEndAFlow(stretches) &&
          (isBesideAFloater(at) || isBesideAFloater(stop.at)))
        return Flowed::UpToAFloater;
      if (stop.why == Stop::Why::Reaction && grid.materials().reactionsEndAFlow(stretches))
        lastRow = at.height;
    }
    lean = opposite(lean);
    if (pulse) pulse();
  }
  return Flowed::All;
}

}  // namespace scree::rules::detail
