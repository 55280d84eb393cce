#include "game/play/workspace/material_draft.hpp"

#include <algorithm>

#include "engine/formats/text.hpp"
#include "game/view/looks.hpp"

namespace scree {
namespace {

std::vector<Reaction> reactionsOf(Cell material, const MaterialTable& table) {
  std::vector<Reaction> own;
  std::ranges::copy_if(table.reactions(), std::back_inserter(own),
                       [&](const Reaction& reaction) { return takesPartIn(material, reaction); });
  return own;
}

}  // namespace

Workbench::Workbench(const MaterialTable& level, const MaterialTable& mine)
    : level_(level.shared()), mine_(mine.shared()), table_(level_) {
  Counterparts onTheBench = counterpartsIn(level, mine, Products::Namesakes);
  for (const Material& row : mine.rows()) {
    try {
      const Import taken = imported(*table_, mine, only(row.cell), onTheBench);
      table_ = taken.table;
      onTheBench = taken.numbers;
      inMine_[taken.numberOf(row.cell)] = row.cell;
    } catch (const MaterialError&) {
      continue;
    }
  }
}

MaterialDraft::MaterialDraft(const Workbench& bench, Material row, std::vector<Reaction> reactions)
    : bench_(bench), row_(std::move(row)), reactions_(std::move(reactions)), table_(benchWith({})) {
  check();
  untouched_ = table_;
}

MaterialDraft MaterialDraft::of(const Workbench& bench, Cell material) {
  return {bench, bench.table()[material], reactionsOf(material, bench.table())};
}

MaterialDraft MaterialDraft::copyOf(const Workbench& bench, Cell model) {
  const MaterialTable& table = bench.table();
  const OwnMaterials own = table.own().value_or(OwnMaterials{});
  Material row = table[model];
  row.look = lookOf(row);
  if (row.colour == 0) row.colour = looksOf(table)[model].colour & 0xFFFFFF;
  for (int number = 2; table.named(row.name) != nullptr || bench.mine().named(row.name) != nullptr;
       ++number)
    row.name = numberedName(row.name, number);
  row.cell = numberFor(row.name, classOf(model), own);
  row.letter = freeLetterIn(own);
  std::vector<Reaction> reactions = reactionsOf(model, table);
  for (Reaction& reaction : reactions)
    detail::forEachNamed(reaction, [&](Cell& cell) { cell = cell == model ? row.cell : cell; });
  return {bench, std::move(row), std::move(reactions)};
}

void MaterialDraft::rename(std::string_view typed) {
  row_.name = lowerCase(trimmed(typed));
  std::ranges::replace(row_.name, ' ', '-');
  check();
}

void MaterialDraft::setTrait(bool Material::*trait, bool on) {
  row_.*trait = on;
  const auto is = [&](bool Material::*other) { return on && trait == other; };
  if (is(&Material::explodes)) row_.burns = true;
  if (is(&Material::lights) || is(&Material::wets)) row_.burns = false;
  if (is(&Material::swallows)) row_.slippery = false;
  if (is(&Material::slippery)) row_.swallows = false;
  if (row_.burns) {
    row_.lights = row_.wets = false;
    row_.rubble = Cell::Empty;
  } else {
    row_.explodes = false;
    row_.leaves = Cell::Empty;
  }
  check();
}

void MaterialDraft::change(Material row) {
  row_ = std::move(row);
  check();
}

void MaterialDraft::change(std::vector<Reaction> reactions) {
  reactions_ = std::move(reactions);
  check();
}

std::shared_ptr<const MaterialTable> MaterialDraft::benchWith(
    const std::vector<Reaction>& reactions) const {
  OwnMaterials own = bench_.table().own().value_or(OwnMaterials{});
  (isNew() ? own.rows.emplace_back() : *std::ranges::find(own.rows, row_.cell, &Material::cell)) =
      row_;
  std::erase_if(own.reactions,
                [&](const Reaction& reaction) { return takesPartIn(row_.cell, reaction); });
  // One with a whole class gives way to those that name both.
  for (auto named = std::ptrdiff_t{0}; const Reaction& reaction : reactions) {
    const bool isNamed = std::holds_alternative<Cell>(reaction.second);
    own.reactions.insert(isNamed ? own.reactions.begin() + named++ : own.reactions.end(), reaction);
  }
  return MaterialTable::with(std::move(own));
}

void MaterialDraft::check() {
  fault_.reset();
  outcome_.reset();
  try {
    // In a file a row replaces the built-in one of its name, but here that would come as a
    // surprise.
    if (const Material* const namesake = bench_.table().named(row_.name);
        namesake != nullptr && namesake->cell != row_.cell)
      throw MaterialError("there is a material of that name already", {row_.name, "name"});
    table_ = benchWith(reactions_);
    outcome_ = {revised(bench_.level(), *table_, row_.cell, Counterparts::within(bench_.level())),
                revised(bench_.mine(), *table_, row_.cell, bench_.inMine())};
  } catch (const MaterialError& error) {
    fault_ = error;
  }
  if (outcome_ && untouched_) keepSpare();
}

void MaterialDraft::keepSpare() {
  Counterparts others = bench_.inMine();
  others[row_.cell] = Cell::Outside;
  try {
    spare_ = table_->own() == untouched_->own()
                 ? nullptr
                 : imported(bench_.mine(), *table_, only(row_.cell), others).table;
  } catch (const MaterialError&) {
    spare_ = nullptr;  // There is no room for it beside the one that it was made from.
  }
}

}  // namespace scree
