#include "engine/world/material.hpp"

#include <algorithm>
#include <iterator>

#include "engine/world/error.hpp"
#include "engine/world/match.hpp"

namespace scree {
namespace {

/// Whether `cell` is the reaction's second material, or one of them.
bool isSecondIn(const Reaction& reaction, Cell cell) {
  return detail::match(
      reaction.second, [&](Cell named) { return cell == named; },
      [&](MaterialClass kind) { return classOf(cell) == kind; });
}

std::array<Cell, 4> productsOf(const Reaction& reaction) {
  return {reaction.firstBecomes.loose, reaction.firstBecomes.supported,
          reaction.secondBecomes.loose, reaction.secondBecomes.supported};
}

void checkRow(const Material& row, const MaterialTable& table) {
  const auto require = [&](bool holds, const char* cause) {
    if (!holds) throw InputError("the material '" + row.name + "' " + cause);
  };
  const auto sharesLetter = [&](const Material& other) {
    return other.letter == row.letter || other.letter == detail::otherCaseOf(row.letter);
  };
  const bool liquid = isLiquid(row.cell);
  require(classOf(row.cell) < MaterialClass::Outside, "needs a number of one of the four classes");
  require(&table[row.cell] == &row && table.named(row.name) == &row &&
              std::ranges::count_if(table.rows(), sharesLetter) == 1,
          "needs a number, a name and a letter of its own");
  require(row.format <= table.format(), "is of a later format than its table");
  require(!liquid || row.weight > 0, "is a liquid, and needs a weight");
  require(row.weight >= 0 && row.weight <= 100'000, "needs a weight of at most 100,000");
  require(!row.slippery || isSolid(row.cell), "must be solid to be slippery");
  require(!row.swallows || isFixed(row.cell), "must be fixed to swallow");
  require(!row.explodes || (row.burns && !liquid), "must be a solid that burns to explode");
  // The fast paths burn cells in an order of their own, so what burns must not shield or wet.
  require(!row.burns || (row.cell != Cell::Empty && !isFixed(row.cell)), "must be movable to burn");
  require(!(row.lights || row.wets) || (liquid && !row.burns),
          "must be a liquid that does not burn to light or to wet");
  require(row.rubble == Cell::Empty || (isRigid(row.cell) && !row.burns && isGrain(row.rubble) &&
                                        table.has(row.rubble) && !table[row.rubble].burns),
          "must be rigid to shatter, into a grain of its table; and neither may burn");
}

void checkReaction(const Reaction& reaction, const MaterialTable& table) {
  const auto require = [&](bool holds, const char* cause) {
    if (!holds) throw InputError("a reaction of '" + table[reaction.first].name + "' " + cause);
  };
  const auto movable = [&](Cell cell) { return table.has(cell) && !isFixed(cell); };
  require(isLiquid(reaction.first) && table.has(reaction.first), "must begin with a liquid");
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  require(second != nullptr
              ? movable(*second) && *second != Cell::Empty && *second != reaction.first
              : isSecondIn(reaction, Cell::Mineral) || isSecondIn(reaction, Cell::Rock),
          "needs another material that is not fixed");
  require(second == nullptr || !isLiquid(*second) || reaction.firstBecomes == Product{} ||
              reaction.secondBecomes == Product{},
          "can leave only one thing, since two liquids may meet in one cell");
  for (const Cell product : productsOf(reaction)) {
    require(movable(product), "must leave materials of its table that are not fixed");
    // So each reaction uses up a liquid that none makes, and reactions cannot go on for ever.
    require(std::ranges::count(table.reactions(), product, &Reaction::first) == 0,
            "must not make a liquid that begins a reaction");
  }
}

}  // namespace

std::shared_ptr<const MaterialTable> MaterialTable::make(std::vector<Material> rows,
                                                         std::vector<Reaction> reactions,
                                                         int format, Pieces pieces) {
  std::shared_ptr<const MaterialTable> table(
      new MaterialTable(std::move(rows), std::move(reactions), format, pieces));
  for (const Cell cell : {Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}) {
    if (!table->has(cell))
      throw InputError("a table needs rows for the empty cell, wall, mineral and rock");
  }
  for (const Material& row : table->rows()) checkRow(row, *table);
  for (const Reaction& reaction : table->reactions()) checkReaction(reaction, *table);
  return table;
}

MaterialTable::MaterialTable(std::vector<Material> rows, std::vector<Reaction> reactions,
                             int format, Pieces pieces)
    : rows_(std::move(rows)),
      reactions_(std::move(reactions)),
      format_(format),
      pieces_(format < 3 ? Pieces::Fall : pieces) {
  rowOf_.fill(&noRow_);
  ranks_.fill(255);
  ranks_[numberOf(Cell::Empty)] = 0;
  for (const Material& row : rows_) {
    rowOf_[numberOf(row.cell)] = &row;
    if (row.slippery) slippery_.add(row.cell);
    if (row.swallows) drains_.add(row.cell);
    if (row.burns) fuels_.add(row.cell);
    if (row.wets) wetting_.add(row.cell);
    if (row.lights || std::ranges::count(reactions_, row.cell, &Reaction::first) > 0)
      agents_.add(row.cell);
    if (!isLiquid(row.cell)) continue;
    const auto heavier = [&](Cell other) { return (*this)[other].weight > row.weight; };
    liquids_.insert(std::ranges::partition_point(liquids_, heavier), row.cell);
  }
  auto rank = static_cast<std::uint8_t>(liquids_.size());
  for (const Cell liquid : liquids_) ranks_[numberOf(liquid)] = rank--;
  std::transform(liquids_.rbegin(), liquids_.rend(), std::back_inserter(facts_),
                 [&](Cell liquid) { return workOutFacts((*this)[liquid]); });
}

MaterialTable::LiquidFacts MaterialTable::workOutFacts(const Material& liquid) const {
  LiquidFacts facts;
  for (const Material& other : rows_) {
    const auto reaction = std::ranges::find_if(reactions_, [&](const Reaction& row) {
      return (row.first == liquid.cell && isSecondIn(row, other.cell)) ||
             (row.first == other.cell && isSecondIn(row, liquid.cell));
    });
    const bool reacts = reaction != reactions_.end();
    if (reacts) {
      facts.reactions[numberOf(other.cell)] =
          static_cast<std::uint16_t>(reaction - reactions_.begin() + 1);
    }
    if (reacts || (liquid.lights && other.burns) || (liquid.burns && other.lights))
      facts.partners.add(other.cell);
    const bool lower = static_cast<signed char>(other.cell) < static_cast<signed char>(liquid.cell);
    if (isOpen(other.cell) && lower != isFreeFor(liquid.cell, other.cell))
      facts.misordered.add(other.cell);
  }
  return facts;
}

const Material* MaterialTable::named(std::string_view name) const {
  const auto found = std::ranges::find(rows_, name, &Material::name);
  return found == rows_.end() ? nullptr : &*found;
}

const Reaction* MaterialTable::reactionOf(Cell liquid, Cell other) const {
  const std::size_t number = factsOf(liquid).reactions[numberOf(other)];
  return number == 0 ? nullptr : &reactions_[number - 1];
}

void MaterialTable::addWithProducts(Cell material, detail::MaterialSet& set) const {
  if (set[numberOf(material)]) return;
  set.set(numberOf(material));
  addWithProducts((*this)[material].rubble, set);
  for (const Reaction& reaction : reactions_) {
    if (reaction.first != material) continue;
    for (const Cell product : productsOf(reaction)) addWithProducts(product, set);
  }
}

}  // namespace scree
