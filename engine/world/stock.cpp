#include "engine/world/stock.hpp"

#include "engine/world/material.hpp"

namespace scree::detail {

void Stock::hold(const MaterialTable& table, const MaterialSet& present) {
  std::vector<Cell> cells;
  for (const Material& row : table.rows()) {
    if (present[static_cast<std::size_t>(row.cell)]) cells.push_back(row.cell);
  }
  fuels_ = wetting_ = leaders_ = soluble_ = {};
  solidsReact_ = false;
  liquids_.resize(table.liquids().size());
  for (const Cell cell : cells) {
    if (table[cell].burns) fuels_.add(cell);
    if (table[cell].wets) wetting_.add(cell);
    OfALiquid facts;
    for (const Cell other : cells) {
      if (table.leads(cell, other)) leaders_.add(cell);
      if (table.dissolves(cell, other)) soluble_.add(cell);
      solidsReact_ = solidsReact_ || (isSolid(cell) && table.leads(cell, other));
      if (!isLiquid(cell)) continue;
      if (table.mayReact(cell, other)) facts.partners.add(other);
      const bool lower = static_cast<signed char>(other) < static_cast<signed char>(cell);
      if (isOpen(other) && lower != table.isFreeFor(cell, other)) facts.misordered.add(other);
    }
    if (isLiquid(cell)) liquids_[static_cast<std::size_t>(table.rankOf(cell) - 1)] = facts;
  }
}

}  // namespace scree::detail
