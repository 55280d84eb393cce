#include "engine/skip/patience.hpp"

#include <utility>

namespace scree::detail {

bool Patience::runsOut(const Mileage& now, Count partsLeft, int times) {
  constexpr Count usualSpell = Count{1} << 24;
  constexpr Count usualSpells = 4;
  // A census must cost little beside the spell before it.
  if (effort_.total() - spellBegan_ < std::max(usualSpell, 2 * grid_.size().cells())) return false;
  const Mileage before = std::exchange(beforeSpell_, now);
  const Count headway = takeCensus();
  spellBegan_ = effort_.total();

  constexpr Count mostGivenForACell = 256;
  if (headway * mostGivenForACell > now.placed - before.placed) return false;
  const Count spells = usualSpells * times;
  if (++idleSpells_ < spells) return false;
  // An end that is only a few times as far off is worth waiting for.
  constexpr Count furthestEnd = 8;
  if (partsLeft / std::max<Count>(1, now.parts - before.parts) < furthestEnd * spells) return false;
  idleSpells_ = 0;
  return true;
}

/// Returns by how many cells the materials have passed their extremes. That can happen only so
/// often, whereas a heap that grows and blows up changes the counts for ever.
Count Patience::takeCensus() {
  std::array<Count, 256> counts{};
  for (Height height(1); height <= grid_.top(); ++height) {
    const Span row = grid_.rowOf(grid_.bounds(), height);
    for (Index at = row.begin; at < row.end; ++at) ++counts[static_cast<std::size_t>(grid_[at])];
    effort_.spend(1 + row.length() / 8);
  }
  const bool first = !extremes_;
  std::array<Extremes, 256>& extremes =
      first ? extremes_.emplace(std::array<Extremes, 256>{}) : *extremes_;
  Count passed = 0;
  for (std::size_t material = 0; material < counts.size(); ++material) {
    const Count count = counts[material];
    const Extremes old = first ? Extremes{count, count} : extremes[material];
    extremes[material] = {std::min(old.fewest, count), std::max(old.most, count)};
    passed += std::max({Count{0}, old.fewest - count, count - old.most});
  }
  return passed;
}

}  // namespace scree::detail
