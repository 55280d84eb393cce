// The checks on single rows.
#include "engine/world/material_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/world/match.hpp"

namespace scree {
namespace {

const Material* rowAmong(std::span<const Material> rows, Cell cell) {
  const auto found = std::ranges::find(rows, cell, &Material::cell);
  return found == rows.end() ? nullptr : &*found;
}

void checkRow(const Material& row, std::span<const Material> earlier,
              std::span<const Material> rows) {
  const auto require = [&](bool holds, std::string_view key, std::string_view cause) {
    if (!holds)
      throw MaterialError(fmt::format("the material '{}' {}", row.name, cause), {row.name, key});
  };
  for (const Material& other : earlier) {
    const auto differs = [&](bool holds, std::string_view key) {
      if (!holds) require(false, key, fmt::format("has the same {} as '{}'", key, other.name));
    };
    differs(other.name != row.name, "name");
    differs(other.cell != row.cell, "number");
    differs(other.letter != row.letter && other.letter != detail::otherCaseOf(row.letter),
            "letter");
  }
  const auto isAGrainThatDoesNotBurn = [&](Cell cell) {
    return isGrain(cell) && rowAmong(rows, cell) != nullptr && !rowAmong(rows, cell)->burns;
  };
  const bool liquid = isLiquid(row.cell);
  require(classOf(row.cell) < MaterialClass::Outside, "class",
          "needs a number of one of the four classes");
  require(!liquid || row.weight > 0, "weight", "is a liquid, and needs a 'weight'; water's is 100");
  require(row.weight >= 0 && row.weight <= 100'000, "weight", "needs a weight of at most 100,000");
  require(!row.slippery || isSolid(row.cell), "slippery", "must be solid to be slippery");
  require(!row.swallows || isFixed(row.cell), "swallows", "must be fixed to swallow");
  require(!row.swallows || !row.slippery, "slippery", "cannot both swallow grains and shed them");
  require(!row.explodes || (row.burns && !liquid), "explodes",
          "must be a solid that burns to explode");
  // The fast paths burn cells in an order of their own, so what burns, and what it leaves, must not
  // shield, wet or shatter.
  require(!row.burns || (row.cell != Cell::Empty && !isFixed(row.cell)), "burns",
          "must be movable to burn");
  require(!(row.lights || row.wets) || (liquid && !row.burns), row.lights ? "lights" : "wets",
          "must be a liquid that does not burn to light or to wet");
  require(row.rubble == Cell::Empty ||
              (isRigid(row.cell) && !row.burns && isAGrainThatDoesNotBurn(row.rubble)),
          "rubble", "must be rigid to shatter, into a grain; and neither may burn");
  require(
      row.leaves == Cell::Empty || (row.burns && !liquid && isAGrainThatDoesNotBurn(row.leaves)),
      "leaves", "must be a solid that burns to leave anything, and that a grain that does not");
}

void checkReaction(const Reaction& reaction, std::size_t number, std::span<const Material> rows) {
  const auto require = [&](bool holds, const char* cause) {
    if (!holds) throw MaterialError(cause, {.reaction = number});
  };
  const auto isKnown = [&](Cell cell) { return rowAmong(rows, cell) != nullptr; };
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  require(isKnown(reaction.first) && (second == nullptr || isKnown(*second)) &&
              std::ranges::all_of(reaction.products(), isKnown),
          "a reaction names a material that its table lacks");
  require(reaction.first != Cell::Empty && (second == nullptr || *second != Cell::Empty),
          "'empty' does not react; a reaction needs two materials before its '='");
  require(second == nullptr || *second != reaction.first || isSolid(*second),
          "a liquid cannot react with itself");
  for (const Product& product : {reaction.firstBecomes, reaction.secondBecomes}) {
    require(product.dye == Dye::None || (isSolid(product.loose) && isSolid(product.supported)),
            "only a solid can have a colour");
  }
}

}  // namespace

void detail::checkRows(std::span<const Material> rows, std::span<const Reaction> reactions) {
  for (const Cell cell : {Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock}) {
    if (rowAmong(rows, cell) == nullptr)
      throw MaterialError("a table needs rows for the empty cell, wall, mineral and rock", {});
  }
  for (std::size_t row = 0; row < rows.size(); ++row) checkRow(rows[row], rows.first(row), rows);
  for (std::size_t row = 0; row < reactions.size(); ++row) checkReaction(reactions[row], row, rows);
}

std::string formatReaction(const Reaction& reaction, const MaterialTable& materials) {
  const auto textOf = [&](const Product& product) {
    std::string text = materials[product.loose].name;
    if (product.supported != product.loose) text += '/' + materials[product.supported].name;
    return product.dye == Dye::None ? text : fmt::format("{}:{:06x}", text, rgbOf(product.dye));
  };
  const std::string second = detail::match(
      reaction.second, [&](Cell cell) { return materials[cell].name; },
      [](MaterialClass kind) {
        return fmt::format("any {}", detail::classNames.at(static_cast<std::size_t>(kind)));
      });
  return fmt::format("{} + {} = {} + {}", materials[reaction.first].name, second,
                     textOf(reaction.firstBecomes), textOf(reaction.secondBecomes));
}

}  // namespace scree
