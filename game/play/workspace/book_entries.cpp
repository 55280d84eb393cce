#include "game/play/workspace/book_entries.hpp"

#include "engine/world/material_checks.hpp"
#include "game/view/looks.hpp"
#include "game/view/material_words.hpp"

namespace scree {
namespace {

Term termOf(Cell cell, const MaterialTable& materials, Dye dye = Dye::None) {
  const Looks& looks = looksOf(materials);
  return {plainNameOf(materials[cell]), looks[cell].glyph, looks.colourOf(cell, dye)};
}

Term termOf(MaterialClass kind) {
  constexpr std::array byClass{"any liquid", "anything fixed", "anything rigid", "any grain"};
  return {byClass.at(static_cast<std::size_t>(kind))};
}

bool isAmongTheTwo(Cell cell, const Reaction& reaction) {
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  return reaction.first == cell || (second != nullptr && *second == cell);
}

/// What vanishes is left out, and what is made twice is named once.
std::vector<Term> productTermsOf(const Reaction& reaction, const MaterialTable& materials) {
  std::vector<Term> terms;
  for (const Product& product : {reaction.firstBecomes, reaction.secondBecomes}) {
    if (product.loose == Cell::Empty) continue;
    if (!terms.empty() && product.loose == reaction.firstBecomes.loose) {
      if (isAmongTheTwo(product.loose, reaction)) terms.back().words.insert(0, "more ");
      continue;
    }
    if (!terms.empty()) terms.push_back({"+"});
    terms.push_back(termOf(product.loose, materials, product.dye));
  }
  if (terms.empty()) terms.push_back({"both vanish"});
  return terms;
}

std::string noteOn(const Reaction& reaction, const MaterialTable& materials) {
  std::string note;
  const auto add = [&](const std::string& sentence) {
    if (note.find(sentence) == std::string::npos) note += (note.empty() ? "" : " ") + sentence;
  };
  for (const Product& product : {reaction.firstBecomes, reaction.secondBecomes}) {
    if (product.supported == product.loose) continue;
    const std::string loose = plainNameOf(materials[product.loose]);
    const std::string supported = plainNameOf(materials[product.supported]);
    std::string change = product.supported == Cell::Empty ? "no " + loose : supported;
    if (product.loose == Cell::Empty) change += " is left";
    if (product.loose != Cell::Empty && product.supported != Cell::Empty)
      change.append(" in place of ").append(loose);
    add("Beside something firm, " + change + ".");
  }
  const auto* const kind = std::get_if<MaterialClass>(&reaction.second);
  for (const Material& row : materials.rows()) {
    if (kind != nullptr && row.resists && classOf(row.cell) == *kind && row.cell != reaction.first)
      add(capitalised(plainNameOf(row)) + " resists it.");
  }
  return note;
}

/// The one with fewer reactions, so that the hints are not all alike.
Cell hintedIn(const Reaction& reaction, const MaterialTable& materials) {
  const auto reactionsOf = [&](Cell cell) {
    return std::ranges::count_if(materials.reactions(),
                                 [&](const Reaction& each) { return isAmongTheTwo(cell, each); });
  };
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  return second != nullptr && reactionsOf(*second) < reactionsOf(reaction.first) ? *second
                                                                                 : reaction.first;
}

}  // namespace

std::string BookEntry::line() const {
  std::string text;
  for (const Term& term : terms) text.append(text.empty() ? "" : " ").append(term.words);
  return text;
}

std::string bookKeyOf(Reaction reaction, const MaterialTable& materials) {
  reaction.firstBecomes.dye = reaction.secondBecomes.dye = Dye::None;
  return formatReaction(reaction, materials);
}

BookEntry bookEntryOf(const Reaction& reaction, const MaterialTable& materials) {
  const Cell* const second = std::get_if<Cell>(&reaction.second);
  std::vector<Term> terms{termOf(reaction.first, materials),
                          {"+"},
                          second != nullptr ? termOf(*second, materials)
                                            : termOf(std::get<MaterialClass>(reaction.second)),
                          {"→"}};
  std::ranges::move(productTermsOf(reaction, materials), std::back_inserter(terms));
  return {bookKeyOf(reaction, materials), std::move(terms), noteOn(reaction, materials),
          termOf(hintedIn(reaction, materials), materials)};
}

std::vector<BookEntry> bookEntriesOf(const MaterialTable& materials) {
  std::vector<BookEntry> entries;
  for (const Reaction& reaction : materials.reactions()) {
    const bool canHappen = std::ranges::any_of(materials.rows(), [&](const Material& other) {
      return materials.reactionOf(reaction.first, other.cell) == &reaction;
    });
    if (canHappen) entries.push_back(bookEntryOf(reaction, materials));
  }
  return entries;
}

}  // namespace scree
