#include "engine/flow/lakes.hpp"

namespace scree::detail {
namespace {

Span runAt(const Grid& grid, Index at) { return runAround(grid.cells(), at, MaterialClass::Open); }

}  // namespace

/// A full lake rises a row, if that is one run over only it and ground.
void Lakes::rise(Lake& lake) {
  const Span above = lake.surface.shifted(grid_.pitch());
  const Index first = findRight(grid_.cells(), above, MaterialClass::Open);
  const Span run = first < above.end ? runAt(grid_, first) : Span{};
  effort_.spend(run.length() / 32);
  const bool rises =
      first < above.end && isGround(grid_, {run.begin - grid_.pitch(), lake.surface.begin}) &&
      isGround(grid_, {lake.surface.end, run.end - grid_.pitch()}) &&
      findRight(grid_.cells(), {run.end, above.end}, MaterialClass::Open) == above.end;
  const Span covered = rises ? run : Span{above.end, above.end};
  for (const Span roofed : {Span{above.begin, covered.begin}, Span{covered.end, above.end}}) {
    for (Index at = roofed.begin; at < roofed.end; ++at)
      beds_[static_cast<std::size_t>(grid_.pointOf(at).column.value)] = {};
  }
  lake = rises
             ? Lake{.surface = run, .room = run.length(), .rowStart = lake.rowStart + grid_.pitch()}
             : Lake{};
}

Index Lakes::freeCellPast(Lake& lake, Index at, Side lean) const {
  if (!holds(lake.wet, at)) lake.wet = spanAt(at);
  const Cell* const cells = grid_.cells();
  Span& wet = lake.wet;
  if (lean == Side::Left || wet.end == lake.surface.end) {
    if (cells[wet.begin - 1] == liquid_) wet.begin = skipLeft(cells, wet.begin, liquid_) + 1;
    if (wet.begin > lake.surface.begin) return --wet.begin;
  }
  if (cells[wet.end] == liquid_) wet.end = skipRight(cells, {wet.end, lake.surface.end}, liquid_);
  if (wet.end < lake.surface.end) return wet.end++;
  wet.begin = skipLeft(cells, wet.begin, liquid_);
  return wet.begin;
}

/// A grain has filled `shore`, an end of the surface, and pushed a drop up. Returns where that drop
/// falls back into the lake, unless it could go elsewhere.
std::optional<Index> Lakes::wayInFromTheShore(const Lake& lake, Index shore) const {
  const bool left = shore == lake.surface.begin;
  const Index next = left ? shore + 1 : shore - 1;
  const Span under = runAt(grid_, shore + grid_.pitch()).shifted(-grid_.pitch());
  const Span inland = left ? Span{under.begin, shore} : Span{shore + 1, under.end};
  return holds(under, next) && isGround(grid_, inland) ? std::optional(next) : std::nullopt;
}

/// The lake that has `top`, the empty cell above a column of liquid, in its surface or just over
/// it.
inline Lakes::Lake* Lakes::lakeAt(Index top) {
  for (Lake& lake : lakes_) {
    if (holds(lake.surface, top) || holds(lake.surface, top - grid_.pitch())) return &lake;
  }
  if (lakes_.size() == mostLakes) return nullptr;
  refresh();
  const Index at = pools_.hasRoom(top - grid_.pitch()) ? top - grid_.pitch() : top;
  if (pools_.canGetLower(at) || pools_.levelOf(at).size() > 1) return nullptr;
  const Span surface = pools_.spanOfRun(at);
  liquid_ = grid_[top - grid_.pitch()];
  lakes_.reserve(mostLakes);
  beds_.resize(static_cast<std::size_t>(grid_.width()) + 1);
  return &lakes_.emplace_back(Lake{.surface = surface,
                                   .room = countIn(grid_.cells(), surface, Cell::Empty),
                                   .rowStart = grid_.heightOf(at).value * grid_.pitch()});
}

inline bool Lakes::trySinking(Index rest, CellContents grain) {
  Index top = rest;
  Lake* lake = nullptr;
  if (grid_[rest] == Cell::Empty) {
    for (Lake& known : lakes_) lake = holds(known.surface, rest) ? &known : lake;
    if (lake == nullptr) {
      write(rest, grain);
      return true;
    }
  } else {
    while (isLiquid(grid_[top])) top += grid_.pitch();
    effort_.spend((grid_.heightOf(top) - grid_.heightOf(rest)) / 4);
    lake = grid_[top] == Cell::Empty ? lakeAt(top) : nullptr;
    if (lake == nullptr) return false;
  }

  Index entry = holds(lake->surface, top) ? top : top - grid_.pitch();
  if (holds(lake->surface, rest)) [[unlikely]] {
    const Span surface = lake->surface;
    if (surface.length() == 1 || (rest != surface.begin && rest != surface.end - 1)) return false;
    const std::optional<Index> way = top == rest ? rest : wayInFromTheShore(*lake, rest);
    if (!way) return false;
    entry = *way;
    lake->surface = rest == surface.begin ? Span{rest + 1, surface.end} : Span{surface.begin, rest};
    lake->wet = {};
  }
  write(rest, grain);
  const Column column = grid_.pointOf(rest).column;
  beds_[static_cast<std::size_t>(column.value)] =
      rest < lake->rowStart ? Bed{rest + grid_.pitch(), lake} : Bed{};
  top != rest ? addDrop(*lake, entry, column) : useRoom(*lake);
  return true;
}

bool Lakes::sink(Index rest, CellContents grain) {
  if (lakes_.empty() && (grid_[rest] == Cell::Empty || waiting_-- > 0)) return false;
  if (trySinking(rest, grain)) return true;
  if (sunk_ == 0) leave();
  return false;
}

void Lakes::refresh() {
  if (lowest_ != untouched) hollows_.forgetFrom(grid_.heightOf(std::exchange(lowest_, untouched)));
}

void Lakes::leave() {
  constexpr Count longSpell = 1 << 14;
  refresh();
  lakes_.clear();
  beds_.clear();
  patience_ = std::exchange(sunk_, 0) >= longSpell ? 1 : std::min(2 * patience_, 16 * longSpell);
  waiting_ = patience_;
}

}  // namespace scree::detail
