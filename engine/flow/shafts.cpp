#include "engine/flow/shafts.hpp"

namespace scree::detail {

Shafts::Shafts(const Grid& grid, Effort& effort)
    : grid_(grid),
      effort_(effort),
      alike_(grid.materials().liquids().size() + 2),
      liquid_(static_cast<std::size_t>(grid.width()) + 2) {}

Index Shafts::descend(Index at, Index limit) {
  const Cell cell = grid_[at];
  const Index pitch = grid_.pitch();
  const Point top = grid_.pointOf(at);
  std::vector<Stretch>& alike = alikeOf(cell);
  alike.resize(liquid_.size());
  Stretch& known = alike[static_cast<std::size_t>(top.column.value)];
  Stretch found{top.height.value, top.height.value + 1};
  Count steps = 0;
  for (;; at -= pitch, --found.low, ++steps) {
    if (known.holds(found.low)) {
      at -= (found.low - known.low) * pitch;
      found = {known.low, std::max(found.end, known.end)};
    }
    if (at <= limit || grid_[at - pitch] != cell) break;
  }
  effort_.spend(steps / 4);
  if (found.end - found.low >= known.end - known.low) known = found;
  return std::max(at, limit);
}

Index Shafts::climb(Index at) {
  const Point bottom = grid_.pointOf(at);
  Stretch& known = liquid_[static_cast<std::size_t>(bottom.column.value)];
  Stretch found{bottom.height.value, bottom.height.value};
  const auto endCell = [&] { return at + (found.end - bottom.height.value) * grid_.pitch(); };
  Count steps = 0;
  for (;; ++found.end, ++steps) {
    if (known.holds(found.end)) found = {std::min(found.low, known.low), known.end};
    if (!isLiquid(grid_[endCell()])) break;
  }
  effort_.spend(steps / 4);
  known = found;
  return endCell();
}

void Shafts::forget() {
  for (std::vector<Stretch>& alike : alike_) alike.clear();
  std::ranges::fill(liquid_, Stretch{});
}

void Shafts::noteChange(Span span) {
  const Point first = grid_.pointOf(span.begin);
  const int height = first.height.value;
  const auto cutAll = [&](std::vector<Stretch>& stretches) {
    if (stretches.empty()) return;
    const std::span columns = std::span(stretches).subspan(
        static_cast<std::size_t>(first.column.value), static_cast<std::size_t>(span.length()));
    // A row mostly cuts few stretches, and counting them, which needs no branch, is far quicker.
    int holding = 0;
    for (const Stretch& known : columns)
      holding += static_cast<int>(height >= known.low) & static_cast<int>(height < known.end);
    for (Stretch& known : holding > 0 ? columns : std::span<Stretch>()) known.cut(height);
  };
  std::ranges::for_each(alike_, cutAll);
  cutAll(liquid_);
  effort_.spend(span.length() / 16);
}

}  // namespace scree::detail
