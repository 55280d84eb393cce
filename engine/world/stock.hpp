// The materials that one world may hold, as sets for scanning its rows. A scan costs more for each
// member of a set, so a world pays nothing for the rows of its table that it does not use.
#pragma once

#include "engine/world/cell_set.hpp"

namespace scree {

class MaterialTable;

namespace detail {

class Stock {
 public:
  struct OfALiquid {
    /// What it may react with.
    CellSet partners;
    /// The liquids whose numbers, as signed bytes next to this one's, are out of weight order.
    CellSet misordered;
  };

  /// References to its sets stay good, as long as the table is the same.
  void hold(const MaterialTable& table, const MaterialSet& present);

  const CellSet& fuels() const { return fuels_; }
  const CellSet& wetting() const { return wetting_; }
  /// Those that lead some pair.
  const CellSet& leaders() const { return leaders_; }
  /// The grains that dissolve in some liquid.
  const CellSet& soluble() const { return soluble_; }
  /// Whether two solids may react with each other.
  bool solidsReact() const { return solidsReact_; }
  const OfALiquid& ofRank(int rank) const { return liquids_[static_cast<std::size_t>(rank - 1)]; }

 private:
  CellSet fuels_;
  CellSet wetting_;
  CellSet leaders_;
  CellSet soluble_;
  bool solidsReact_ = false;
  /// Lightest first.
  std::vector<OfALiquid> liquids_;
};

}  // namespace detail
}  // namespace scree
