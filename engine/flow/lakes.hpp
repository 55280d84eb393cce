// Grains that sink in open lakes, with no record kept of what is under the surface.
//
// A *lake* is a basin whose surface is one run. Grains may divide the liquid under the surface, but
// that stays full. So each drop that a grain pushes up takes a free cell of the surface.
#pragma once

#include <limits>
#include <optional>

#include "engine/flow/pools.hpp"

namespace scree::detail {

/// For a settled world with one liquid, and nothing that reacts.
class Lakes {
 public:
  Lakes(Grid& grid, Hollows& hollows, Pools& pools, Effort& effort)
      : grid_(grid), hollows_(hollows), pools_(pools), effort_(effort) {}

  /// Puts a grain where it has come to rest, and sends on the drop that was there. Returns false,
  /// with nothing changed, if that takes the full rules. The hollows are stale until leave().
  bool sink(Index rest, CellContents grain);
  /// As sink(), for the usual case alone: the bed of a column that is known to lead up to a lake.
  [[gnu::always_inline]] bool sinkToTheBed(Index rest, CellContents grain) {
    const Column column = grid_.pointOf(rest).column;
    Bed& bed = beds_[static_cast<std::size_t>(column.value)];
    if (bed.at != rest) return false;
    Lake& lake = *bed.lake;
    const Index entry = lake.rowStart + column.value;
    if (entry <= rest ||
        (grid_[entry] != Cell::Empty && grid_[entry + grid_.pitch()] != Cell::Empty))
      return false;
    bed.at += grid_.pitch();
    write(rest, grain);
    addDrop(lake, entry, column);
    return true;
  }
  /// Must come before any other change, or any use of the hollows.
  void leave();

 private:
  static constexpr Index untouched = std::numeric_limits<Index>::max();
  static constexpr std::size_t mostLakes = 8;

  struct Lake {
    Span surface;
    /// A part of the surface that is known to have no free cell.
    Span wet{};
    Count room = 0;
    /// The cell before the first of the surface's row; nowhere once the lake has overflowed.
    Index rowStart = nowhere;
  };
  /// The lowest cell of a column from which it is wet up to the surface of a lake.
  struct Bed {
    Index at = nowhere;
    Lake* lake = nullptr;
  };

  bool trySinking(Index rest, CellContents grain);
  Lake* lakeAt(Index top);
  void refresh();
  std::optional<Index> wayInFromTheShore(const Lake& lake, Index shore) const;
  void write(Index at, CellContents contents) {
    grid_.put(at, contents);
    lowest_ = std::min(lowest_, at);
  }
  Index freeCellPast(Lake& lake, Index at, Side lean) const;
  /// A drop that was pushed up in `column` falls into the surface at `entry`.
  [[gnu::always_inline]] void addDrop(Lake& lake, Index entry, Column column) {
    const Index at = grid_[entry] == Cell::Empty
                         ? entry
                         : freeCellPast(lake, entry, rules::detail::leanAt(column));
    grid_.setUndyed(at, liquid_, {});
    useRoom(lake);
  }
  void useRoom(Lake& lake) {
    ++sunk_;
    if (--lake.room == 0) rise(lake);
  }
  void rise(Lake& lake);

  Grid& grid_;
  Hollows& hollows_;
  Pools& pools_;
  Effort& effort_;
  Cell liquid_ = Cell::Empty;
  /// It never moves, since it has room for the most that there can be.
  std::vector<Lake> lakes_;
  /// By column, while there are lakes.
  std::vector<Bed> beds_;
  /// The lowest cell written since the hollows were true.
  Index lowest_ = untouched;
  /// Reading them again after leave() is slow. So if few grains were `sunk_` before it, sink()
  /// refuses the next `patience_` grains, twice as many each time. `waiting_` counts them down.
  Count sunk_ = 0;
  Count patience_ = 1;
  Count waiting_ = 0;
};

}  // namespace scree::detail
