#include "engine/flow/short_cuts.hpp"

#include <bit>

namespace scree::detail {

void ShortCuts::startAt(Index edge, Side lean) {
  constexpr Count longWays = 256;
  constexpr Count cellsForACut = 16;
  if (cuts_.empty() && edgesTaken_ > std::min(longWays, grid_.size().cells() / cellsForACut)) {
    const Count wanted = std::clamp<Count>(grid_.size().cells() / cellsForACut, 64, 1 << 19);
    cuts_.resize(std::bit_floor(static_cast<std::size_t>(wanted)));
    for (int rank = 0; std::vector<Count> & bands : changed_)
      bands.resize(bandOf(grid_.top(), rank++) + 1);
  }
  lean_ = lean;
  latest_ = grid_.heightOf(edge);
  entries_.fill(nowhere);
}

/// No two ranks or leans of one edge share a place.
inline ShortCuts::Cut& ShortCuts::cutFrom(Index edge, int rank) {
  const std::uint32_t hash = (static_cast<std::uint32_t>(edge) * 0x9E3779B1U >> 12) +
                             static_cast<std::uint32_t>(ranks * static_cast<int>(lean_) + rank);
  return cuts_[hash & (cuts_.size() - 1)];
}

inline bool ShortCuts::holds(const Cut& cut, int rank) {
  if (cut.changesBefore < forgotten_) return false;
  if (cut.changesBefore != changes_) {
    const int finer = std::max(rank - 1, 0);
    const std::vector<Count>& bands = changed_[static_cast<std::size_t>(finer)];
    for (std::size_t band = bandOf(grid_.heightOf(cut.to), finer);
         band <= bandOf(grid_.heightOf(cut.from), finer); ++band) {
      if (bands[band] > cut.changesBefore) return false;
    }
  }
  const Index under = cut.to - grid_.pitch();
  return grid_.materials().drains().has(grid_[under]) || pools_.hasRoom(under);
}

Index ShortCuts::onFrom(Index edge) {
  ++edgesTaken_;
  if (cuts_.empty()) return nowhere;
  const Height height = grid_.heightOf(edge);
  int rank = 0;
  for (; rank < ranks && bandOf(height, rank) != bandOf(latest_, rank); ++rank) {
    const Index entry = std::exchange(entries_[static_cast<std::size_t>(rank)], edge);
    if (entry != nowhere) cutFrom(entry, rank) = {entry, edge, changes_};
  }
  latest_ = height;
  while (rank-- > 0) {
    const Cut& cut = cutFrom(edge, rank);
    if (cut.from == edge && holds(cut, rank)) return cut.to;
  }
  return nowhere;
}

void ShortCuts::noteRows(Height lowest, Height highest) {
  ++changes_;
  lowest = std::max(lowest, Height(1));
  highest = std::min(highest, grid_.top());
  for (int rank = 0; std::vector<Count> & bands : changed_) {
    for (std::size_t band = bandOf(lowest, rank); band <= bandOf(highest, rank); ++band)
      bands[band] = changes_;
    ++rank;
  }
}

}  // namespace scree::detail
