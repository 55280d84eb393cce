#include "engine/world/material.hpp"

#include <algorithm>
#include <utility>

#include "engine/world/match.hpp"
#include "engine/world/material_checks.hpp"
#include "engine/world/own_materials.hpp"

namespace scree {
namespace {

/// Whether `row` is the reaction's second material, or one of them.
bool isSecondIn(const Reaction& reaction, const Material& row) {
  return detail::match(
      reaction.second, [&](Cell named) { return row.cell == named; },
      [&](MaterialClass kind) {
        return classOf(row.cell) == kind && row.cell != Cell::Empty && !row.resists &&
               row.cell != reaction.first;
      });
}

}  // namespace

struct MaterialTable::Family {
  explicit Family(Contents given)
      : contents(std::move(given)), tumbling(contents), falling(tumbling), older(tumbling) {
    falling.pieces_ = older.pieces_ = Pieces::Fall;
    older.format_ = 2;
  }

  Contents contents;
  MaterialTable tumbling;
  MaterialTable falling;
  MaterialTable older;
};

std::shared_ptr<const MaterialTable> MaterialTable::unchecked(Contents contents) {
  const auto family = std::make_shared<Family>(std::move(contents));
  family->tumbling.family_ = family->falling.family_ = family->older.family_ = family;
  return family->tumbling.shared();
}

std::shared_ptr<const MaterialTable> MaterialTable::make(std::vector<Material> rows,
                                                         std::vector<Reaction> reactions,
                                                         int format, Pieces pieces) {
  detail::checkRows(rows, reactions);
  const auto table = unchecked({std::move(rows), std::move(reactions), {}});
  detail::checkThatReactionsEnd(*table);
  return table->under(format, pieces).shared();
}

std::shared_ptr<const MaterialTable> MaterialTable::with(OwnMaterials own, int format,
                                                         Pieces pieces) {
  if (own.empty()) return builtInMaterials(format, pieces).shared();
  for (Material& row : own.rows) row.format = newestRules;
  auto [rows, reactions] = detail::amongTheBuiltIn(own);
  detail::checkRows(rows, reactions);
  const auto table = unchecked({std::move(rows), std::move(reactions), std::move(own)});
  detail::checkThatReactionsEnd(*table);
  return table->under(format, pieces).shared();
}

const MaterialTable& MaterialTable::under(int format, Pieces pieces) const {
  const std::shared_ptr<const Family> family(family_);
  return format < 3 ? family->older : pieces == Pieces::Fall ? family->falling : family->tumbling;
}

MaterialTable::MaterialTable(Contents& contents) : contents_(&contents) {
  rowOf_.fill(&contents.noRow);
  ranks_.fill(255);
  ranks_[numberOf(Cell::Empty)] = 0;
  for (std::uint8_t place = 0; const Material& row : rows()) {
    rowOf_[numberOf(row.cell)] = &row;
    places_[numberOf(row.cell)] = ++place;
    if (row.slippery) slippery_.add(row.cell);
    if (row.swallows) drains_.add(row.cell);
    if (!isLiquid(row.cell)) continue;
    const auto heavier = [&](Cell other) { return (*this)[other].weight > row.weight; };
    liquids_.insert(std::ranges::partition_point(liquids_, heavier), row.cell);
  }
  auto rank = static_cast<std::uint8_t>(liquids_.size());
  for (const Cell liquid : liquids_) ranks_[numberOf(liquid)] = rank--;
  tieRows(contents);
  stock_.hold(*this, detail::MaterialSet().set());
}

/// A liquid leads a solid. Otherwise the one that is named first leads, or the one that lights.
void MaterialTable::tieRows(Contents& contents) {
  tiesInARow_ = rows().size() + 1;
  contents.ties.resize(tiesInARow_ * tiesInARow_);
  ties_ = contents.ties.data();
  const auto tie = [&](Cell first, Cell second, std::uint16_t reaction) {
    if (mayReact(first, second)) return;
    if (isSolid(first) && isLiquid(second)) std::swap(first, second);
    contents.ties[placeOfTie(second, first)] = {reaction, true, false};
    contents.ties[placeOfTie(first, second)] = {reaction, true, true};
  };
  for (std::uint16_t number = 1; const Reaction& reaction : reactions()) {
    for (const Material& row : rows()) {
      if (isSecondIn(reaction, row)) tie(reaction.first, row.cell, number);
    }
    ++number;
  }
  for (const Material& lighter : rows()) {
    for (const Material& fuel : lighter.lights ? std::span(rows()) : std::span<const Material>()) {
      if (fuel.burns) tie(lighter.cell, fuel.cell, 0);
    }
  }
}

const Material* MaterialTable::named(std::string_view name) const {
  const auto found = std::ranges::find(rows(), name, &Material::name);
  return found == rows().end() ? nullptr : &*found;
}

bool MaterialTable::dissolves(Cell grain, Cell liquid) const {
  const Reaction* const row = reactionOf(grain, liquid);
  return row != nullptr && isGrain(grain) && isLiquid(liquid) &&
         std::ranges::none_of(row->products(), isSolid) &&
         std::ranges::any_of(row->products(), isLiquid);
}

void MaterialTable::addProducts(detail::MaterialSet& set) const {
  for (detail::MaterialSet before; std::exchange(before, set) != set;) {
    for (const Material& row : rows()) {
      if (!set[numberOf(row.cell)]) continue;
      set.set(numberOf(row.rubble)).set(numberOf(row.leaves));
      for (const Material& other : rows()) {
        const Reaction* const reaction = reactionOf(row.cell, other.cell);
        if (reaction == nullptr || !set[numberOf(other.cell)]) continue;
        for (const Cell product : reaction->products()) set.set(numberOf(product));
      }
    }
  }
}

}  // namespace scree
