#include "engine/weight/shards.hpp"

#include "engine/weight/limits.hpp"
#include "engine/weight/spans.hpp"
#include "engine/world/random.hpp"

namespace scree::weight {
namespace {

/// A Voronoi pattern with one site somewhere in each square of a lattice.
class Cracks {
 public:
  Cracks(const Form& form, Vec struck)
      : spacing_(
            std::clamp(floorOf(std::sqrt(static_cast<double>(form.cells.own.size())) / 3), 6, 64)),
        struck_(struck) {}

  /// The same number for all the cells of one shard.
  int regionOf(Point cell) const {
    const int coarse = nearestSite(cell, spacing_);
    const Vec away = middleOf(cell) - struck_;
    if (spacing_ < 12 || away.dot(away) > 2.25 * spacing_ * spacing_) return coarse;
    return -nearestSite(cell, spacing_ / 2);
  }
  bool isCrushed(Point cell) const {
    const Vec away = middleOf(cell) - struck_;
    return away.dot(away) < 3 + spacing_ / 2.0;
  }

 private:
  static int nearestSite(Point cell, int spacing) {
    int best = 0;
    double nearest = 0;
    for (int place = 0; place < 9; ++place) {
      const Point square = pointAt(cell.column.value / spacing + place % 3 - 1,
                                   cell.height.value / spacing + place / 3 - 1);
      const Vec site =
          (middleOf(square) + Vec{scatterOf(square, 0), scatterOf(square, 1)} * 0.45) * spacing;
      const Vec away = site - middleOf(cell);
      if (place > 0 && away.dot(away) >= nearest) continue;
      nearest = away.dot(away);
      best = (square.height.value + 2) * 16384 + square.column.value + 2;
    }
    return best;
  }

  int spacing_;
  Vec struck_;
};

}  // namespace

double scatterOf(Point cell, int use) {
  const auto bits = [](int number) { return std::uint64_t{static_cast<std::uint16_t>(number)}; };
  const std::uint64_t mixed =
      scramble(bits(use) << 32 | bits(cell.height.value) << 16 | bits(cell.column.value));
  return static_cast<int>(mixed >> 48) / 32768.0 - 1;
}

Wreckage shatter(const Form& form, Vec struck, const MaterialTable& materials) {
  constexpr int none = 0;
  constexpr int tough = 1;
  const Cracks cracks(form, struck);
  const Rect frame = form.bounds.grown(1);
  const auto pitch = static_cast<std::size_t>(frame.width());
  const auto slotOf = [&](Point cell) {
    return static_cast<std::size_t>(cell.height - frame.low.height) * pitch +
           static_cast<std::size_t>(cell.column - frame.low.column);
  };
  std::vector<int> regions(pitch * static_cast<std::size_t>(frame.height()), none);
  for (const auto& [at, contents] : form.cells.own) {
    if (!isRigid(contents.material)) continue;
    const bool brittle = materials[contents.material].rubble != Cell::Empty;
    regions[slotOf(at)] = brittle ? cracks.regionOf(at) : tough;
  }

  Wreckage wreckage{{}, form.cells.load};
  const auto crumble = [&](const PieceCell& cell) {
    const Tint tint{static_cast<std::uint8_t>((scatterOf(cell.at, 2) + 1) * tintGrains / 2)};
    wreckage.loose.push_back(
        {cell.at, {materials[cell.contents.material].rubble, tint, cell.contents.dye}});
  };
  Spans runs;
  std::vector<PieceCell> whole;
  for (const PieceCell& cell : form.cells.own) {
    const std::size_t slot = slotOf(cell.at);
    const int own = regions[slot];
    const auto differs = [&](std::size_t other) {
      return regions[other] != none && regions[other] != own;
    };
    if (own == none) {
      wreckage.loose.push_back(cell);
    } else if (own != tough &&
               (differs(slot + 1) || differs(slot + pitch) || regions[slot - 1] == tough ||
                regions[slot - pitch] == tough || cracks.isCrushed(cell.at))) {
      crumble(cell);
    } else {
      const auto at = static_cast<Index>(slot);
      if (runs.empty() || runs.back().end != at) runs.push_back({at, at});
      ++runs.back().end;
      whole.push_back(cell);
    }
  }
  auto next = whole.begin();
  for (std::size_t run = 0; const int number : numberParts(runs, static_cast<Index>(pitch))) {
    if (number == std::ssize(wreckage.shards)) wreckage.shards.emplace_back();
    std::vector<PieceCell>& shard = wreckage.shards[static_cast<std::size_t>(number)];
    shard.insert(shard.end(), next, next + runs[run].length());
    next += runs[run++].length();
  }
  std::erase_if(wreckage.shards, [&](const std::vector<PieceCell>& shard) {
    if (std::ssize(shard) >= leastCells || regions[slotOf(shard.front().at)] == tough) return false;
    std::ranges::for_each(shard, crumble);
    return true;
  });
  return wreckage;
}

}  // namespace scree::weight
