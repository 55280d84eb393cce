#include "engine/flow/lakes.hpp"

#include "engine/rules/parts.hpp"

namespace scree::detail {
namespace {

Span runAt(const Grid& grid, Index at) { return runAround(grid.cells(), at, MaterialClass::Open); }

}  // namespace

inline void Lakes::write(Index at, CellContents contents) {
  const Cell before = grid_[at];
  grid_.put(at, contents);
  shafts_.noteChange(at, before);
  lowest_ = std::min(lowest_, at);
}

/// Counts off one free cell. A full lake rises a row, if that is one run over only it and ground.
inline void Lakes::useRoom(Lake& lake) {
  if (--lake.room > 0) return;
  const Span above = lake.surface.shifted(grid_.pitch());
  const Index first = findRight(grid_.cells(), above, MaterialClass::Open);
  const Span run = first < above.end ? runAt(grid_, first) : Span{};
  effort_.spend(run.length() / 32);
  const bool rises =
      first < above.end && isGround(grid_, {run.begin - grid_.pitch(), lake.surface.begin}) &&
      isGround(grid_, {lake.surface.end, run.end - grid_.pitch()}) &&
      findRight(grid_.cells(), {run.end, above.end}, MaterialClass::Open) == above.end;
  lake = rises ? Lake{.surface = run, .room = run.length()} : Lake{};
}

inline Index Lakes::freeCell(Lake& lake, Index at, Side lean) const {
  if (grid_[at] == Cell::Empty) return at;
  if (!holds(lake.wet, at)) lake.wet = spanAt(at);
  const auto towards = [&](Side side) {
    if (side == Side::Left) lake.wet.begin = skipLeft(grid_.cells(), lake.wet.begin, liquid_) + 1;
    if (side == Side::Right)
      lake.wet.end = skipRight(grid_.cells(), {lake.wet.end, lake.surface.end}, liquid_);
    return side == Side::Left ? lake.wet.begin - 1 : lake.wet.end;
  };
  const Index ahead = towards(lean);
  return holds(lake.surface, ahead) ? ahead : towards(opposite(lean));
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
  return &lakes_.emplace_back(
      Lake{.surface = surface, .room = countIn(grid_.cells(), surface, Cell::Empty)});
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
    top = shafts_.aboveLiquid(rest);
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
  if (top != rest)
    write(freeCell(*lake, entry, rules::detail::leanAt(grid_.pointOf(top).column)), {liquid_});
  useRoom(*lake);
  return true;
}

bool Lakes::sink(Index rest, CellContents grain) {
  if (lakes_.empty() && (grid_[rest] == Cell::Empty || waiting_-- > 0)) return false;
  if (trySinking(rest, grain)) [[likely]] {
    ++sunk_;
    return true;
  }
  leave();
  return false;
}

void Lakes::refresh() {
  if (lowest_ != untouched) hollows_.forgetFrom(grid_.heightOf(std::exchange(lowest_, untouched)));
}

void Lakes::leave() {
  constexpr Count longSpell = 1 << 14;
  refresh();
  lakes_.clear();
  patience_ = std::exchange(sunk_, 0) >= longSpell ? 1 : std::min(2 * patience_, 16 * longSpell);
  waiting_ = patience_;
}

}  // namespace scree::detail
