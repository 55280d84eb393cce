// What a puzzle may ask of a scene, as bits, as goals and in words.
#pragma once

#include <string>

#include "engine/daily/board.hpp"
#include "engine/world/puzzle.hpp"

namespace scree::daily {

/// A *field* of five bits for each piece and then each bin: how far it has fallen, or its Fullness.
using Outcome = std::uint64_t;
inline constexpr unsigned fieldBits = 5;
enum Fullness : std::uint8_t { Bare, Littered, Filled };

constexpr Outcome maskOf(unsigned field) { return Outcome{31} << field * fieldBits; }
constexpr unsigned valueIn(Outcome outcome, unsigned field) {
  return static_cast<unsigned>(outcome >> field * fieldBits & maskOf(0));
}
Outcome outcomeOf(const Scene& scene, const Board& board);

/// Some fields of an outcome, and what they must hold.
struct Wish {
  Outcome mask = 0;
  Outcome values = 0;
  /// The mask of the field, if any, that must stay as it began.
  Outcome staying = 0;

  auto operator<=>(const Wish&) const = default;
  std::vector<unsigned> fields() const;
};

/// As the referee judges, to whom any mineral will do in a piece's place. So will a thread here,
/// which can only make a cheap win seem likelier.
bool grants(const Scene& scene, const Board& board, const Wish& wish);

std::vector<Goal> goalsFor(const Scene& scene, const Wish& wish);
std::string wordsFor(const Scene& scene, const Wish& wish);

}  // namespace scree::daily
