// Grains that sink in open lakes, with no record kept of what is under the surface.
//
// A *lake* is a basin whose surface is one run. Grains may divide the liquid under the surface, but
// that stays full. So each drop that a grain pushes up takes a free cell of the surface.
#pragma once

#include <limits>
#include <optional>

#include "engine/flow/pools.hpp"
#include "engine/flow/shafts.hpp"

namespace scree::detail {

/// For a settled world with one liquid, and nothing that reacts.
class Lakes {
 public:
  Lakes(Grid& grid, Hollows& hollows, Pools& pools, Shafts& shafts, Effort& effort)
      : grid_(grid), hollows_(hollows), pools_(pools), shafts_(shafts), effort_(effort) {}

  /// Puts a grain where it has come to rest, and sends on the drop that was there. Returns false,
  /// with nothing changed, if that takes the full rules. The hollows are stale until leave().
  bool sink(Index rest, CellContents grain);
  bool inUse() const { return !lakes_.empty(); }
  /// Must come before any other change, or any use of the pools.
  void leave();

 private:
  static constexpr Index untouched = std::numeric_limits<Index>::max();
  static constexpr std::size_t mostLakes = 8;

  struct Lake {
    Span surface;
    /// A part of the surface that is known to have no free cell.
    Span wet{};
    Count room = 0;
  };

  bool trySinking(Index rest, CellContents grain);
  Lake* lakeAt(Index top);
  void refresh();
  std::optional<Index> wayInFromTheShore(const Lake& lake, Index shore) const;
  Index freeCell(Lake& lake, Index at, Side lean) const;
  void write(Index at, CellContents contents);
  void useRoom(Lake& lake);

  Grid& grid_;
  Hollows& hollows_;
  Pools& pools_;
  Shafts& shafts_;
  Effort& effort_;
  Cell liquid_ = Cell::Empty;
  std::vector<Lake> lakes_;
  /// The lowest cell written since the pools were true.
  Index lowest_ = untouched;
  /// Rebuilding the pools after leave() is slow. So if few grains were `sunk_` before it, sink()
  /// refuses the next `patience_` grains, twice as many each time. `waiting_` counts them down.
  Count sunk_ = 0;
  Count patience_ = 1;
  Count waiting_ = 0;
};

}  // namespace scree::detail
