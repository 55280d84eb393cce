// Reactions as the book tells them, in plain words.
#pragma once

#include "engine/world/material.hpp"
#include "game/view/colour.hpp"

namespace scree {

/// A material, a class of them, or a sign between two.
struct Term {
  std::string words;
  /// Null for a sign, and for what is not one material.
  const char* glyph = nullptr;
  Colour colour = 0;
};

struct BookEntry {
  /// What it is filed under.
  std::string key;
  /// Such as: salt, +, water, →, brine.
  std::vector<Term> terms;
  /// What does not fit the terms, if anything.
  std::string note;
  /// For as long as it has not been found: one of the two that react.
  Term hint;

  std::string line() const;
};

/// As a file writes it, but with no colours, since a change of those makes no new reaction.
std::string bookKeyOf(Reaction reaction, const MaterialTable& materials);
BookEntry bookEntryOf(const Reaction& reaction, const MaterialTable& materials);
/// Of every reaction of the table that can happen, since an earlier one may always win.
std::vector<BookEntry> bookEntriesOf(const MaterialTable& materials);

}  // namespace scree
