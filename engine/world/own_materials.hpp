// A level's own materials: how they join the built-in ones, and how they pass between levels.
#pragma once

#include "engine/world/counterparts.hpp"
#include "engine/world/material_checks.hpp"

namespace scree {

/// Each material needs a letter and a number, and there are only so many of those.
inline constexpr int maxOwnMaterials = 36;
inline constexpr int maxOwnOfAClass = 22;
inline constexpr int maxOwnReactions = 500;
inline constexpr int maxNameBytes = 32;

/// A number for a new row of `own`: that of the built-in row that it replaces, if their class is
/// the same, or else the first that is free. Throws MaterialError past the limits.
Cell numberFor(std::string_view name, MaterialClass kind, const OwnMaterials& own);
/// A letter that neither `own` nor a built-in row has.
char freeLetterIn(const OwnMaterials& own);
/// `name` with a number at its end, in place of any that it has, as in "syrup-2".
std::string numberedName(std::string_view name, int number);

/// The built-in material that a row is drawn like: the one that it names, or replaces, or else the
/// plainest of its class.
Cell lookOf(const Material& row);

/// Whether `cell` is one of the table's own rows.
bool isOwn(Cell cell, const MaterialTable& materials);

/// A table that has taken in materials of another.
struct Import {
  std::shared_ptr<const MaterialTable> table;
  /// By the number in the other table, the number in this one.
  Counterparts numbers;

  Cell numberOf(Cell foreign) const { return numbers[foreign]; }
};

inline detail::MaterialSet only(Cell material) {
  return detail::MaterialSet().set(static_cast<std::size_t>(material));
}

/// `into`, with the `wanted` materials of `from`, their reactions, and all that those name. One
/// with a `known` counterpart is not added again. One whose name is taken gets another, so nothing
/// that `into` has is changed. Throws MaterialError.
Import imported(const MaterialTable& into, const MaterialTable& from, detail::MaterialSet wanted,
                const Counterparts& known);
inline Import imported(const MaterialTable& into, const MaterialTable& from,
                       detail::MaterialSet wanted) {
  return imported(into, from, wanted, counterpartsIn(into, from));
}

/// `into`, with the material `changed` of `from` and its reactions in place of what it had of them.
Import revised(const MaterialTable& into, const MaterialTable& from, Cell changed,
               const Counterparts& known);

/// `own` without a row, and without whatever names it.
OwnMaterials without(OwnMaterials own, Cell material);

/// Whether `material` is one of the two that react, by name.
inline bool takesPartIn(Cell material, const Reaction& reaction) {
  return reaction.first == material || reaction.second == decltype(reaction.second)(material);
}

/// Whether a world that holds only `present` plays the same under both tables.
bool playAlike(const MaterialTable& one, const MaterialTable& other,
               const detail::MaterialSet& present);

namespace detail {

/// For a copy of a world whose dyes mark its grains, and must not be mixed with any others.
std::shared_ptr<const MaterialTable> withUndyedProducts(const MaterialTable& materials);

/// All the rows of a table with `own`. Its reactions come first, and so win.
OwnMaterials amongTheBuiltIn(const OwnMaterials& own);

/// Calls `visit(Cell&)` with each material that a reaction names.
template <class MaybeConstReaction, class Visit>
void forEachNamed(MaybeConstReaction& reaction, Visit visit) {
  visit(reaction.first);
  if (auto* const second = std::get_if<Cell>(&reaction.second)) visit(*second);
  for (auto* const product : {&reaction.firstBecomes, &reaction.secondBecomes}) {
    visit(product->loose);
    visit(product->supported);
  }
}

}  // namespace detail
}  // namespace scree
