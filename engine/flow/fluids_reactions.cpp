// Reactions: of drops and grains that arrive, and of cells at rest.
#include "engine/flow/fluids.hpp"
#include "engine/rules/reacting.hpp"

namespace scree::detail {
namespace {

/// Calls `visit(Span)` with the cells within `Steps` of sorted spans, in order and once each.
template <int Steps, class Visit>
void forEachSpanNear(std::span<const Span> spans, const Grid& grid, Visit visit) {
  std::array<std::size_t, 2 * std::size_t{Steps} + 1> next{};
  for (Index done = grid.everything().begin;;) {
    Span first{grid.indexCount(), grid.indexCount()};
    std::size_t* taken = nullptr;
    for (int rows = -Steps; std::size_t & place : next) {
      const int beyond = Steps - std::abs(rows);
      const Index shift = grid.pitch() * rows++;
      if (place == spans.size() || spans[place].begin - beyond + shift >= first.begin) continue;
      first = Span{spans[place].begin - beyond, spans[place].end + beyond}.shifted(shift);
      taken = &place;
    }
    if (taken == nullptr) return;
    ++*taken;
    first = commonPart(first, {done, grid.everything().end});
    if (first.length() <= 0) continue;
    visit(first);
    done = first.end;
  }
}

}  // namespace

/// The `world` that rules::detail::reactIn() changes. It keeps the caches true.
struct Fluids::Reactor {
  Fluids& fluids;

  const Grid& grid() const { return fluids.grid_; }
  void replace(Point cell, CellContents made, Cause cause) const {
    const Index at = grid().indexOf(cell);
    const Cell lost = grid()[at];
    fluids.put(at, tinted(made));
    if (isSolid(lost) || isSolid(made.material)) fluids.noteSolid(spanAt(at), lost);
    fluids.tell(spanAt(at), cause);
  }
  void putIn(Point cell, CellContents made, Point origin) const {
    const Index at = grid().indexOf(cell);
    if (!fluids.putIn(at, tinted(made), grid().indexOf(origin))) return;
    if (isSolid(made.material)) fluids.noteSolid(spanAt(at), Cell::Empty);
    fluids.tell(spanAt(at), isSolid(made.material) ? Cause::Hardened : Cause::Flowed);
  }
  void light(Point cell) const { fluids.light(spanAt(grid().indexOf(cell))); }

  CellContents tinted(CellContents made) const {
    return {made.material, isGrain(made.material) ? fluids.newTint() : Tint{}, made.dye};
  }
};

/// For a drop that is not in the grid, or a solid that is.
void Fluids::react(Index at, Cell material, Index origin) {
  if (watcher_ != nullptr) watcher_->reacting(grid_, at, material);
  if (isSolid(material)) {
    rules::detail::reactSolidIn(Reactor{*this}, grid_.pointOf(at));
    // One that is not used up may have another partner.
    if (grid_[at] == material) addSpan(touched_, spanAt(at));
  } else {
    rules::detail::reactIn(Reactor{*this}, grid_.pointOf(at), material, grid_.pointOf(origin));
  }
  if (watcher_ != nullptr) watcher_->reacted(grid_);
}

bool Fluids::endInASolvent(std::vector<Index>& way, Cell grain) {
  const Index pitch = grid_.pitch();
  for (std::size_t corner = way.size() - 1; corner > 0; --corner) {
    const Index bottom = way[corner];
    if (bottom == way[corner - 1] ||
        grid_.pointOf(bottom).column != grid_.pointOf(way[corner - 1]).column)
      continue;
    Index last = nowhere;
    for (Index at = way[corner - 1]; at >= bottom; at -= pitch) {
      at = shafts().downThroughAlike(at, bottom);
      if (materials_.dissolves(grain, grid_[at])) last = at;
      effort_.spend(1);
    }
    if (last == nowhere) continue;
    way.resize(corner);
    way.push_back(last);
    return true;
  }
  return false;
}

void Fluids::dissolve(Index at, Cell grain, Index source) {
  if (watcher_ != nullptr) watcher_->reacting(grid_, at, grain);
  const Point cell = grid_.pointOf(at);
  rules::detail::reactOnArrival(Reactor{*this}, cell, grain, cell, grid_.pointOf(source));
  if (watcher_ != nullptr) watcher_->reacted(grid_);
}

void Fluids::listReadyCells() {
  // Whether fuel catches depends on the cells beside it, so a change is felt two cells away.
  constexpr int felt = 2;
  if (touched_.size() > 1) mergeSpans(touched_, effort_);
  ready_.clear();
  const CellSet& leaders = stock_.leaders();
  // The quick look comes first, since most cells have no partner.
  const auto isReady = [&](Index at) {
    bool near = false;
    for (const Index side : sidesOf(at, grid_.pitch()))
      near |= materials_.leads(grid_[at], grid_[side]);
    return near && rules::detail::isReady(grid_, grid_.pointOf(at));
  };
  forEachSpanNear<felt>(touched_, grid_, [&](Span span) {
    effort_.spend(1 + span.length() / 16);
    for (; span.begin < span.end; ++span.begin) {
      if (!leaders.has(grid_[span.begin]) && span.length() > vectorBytes) {
        span.begin = firstTowards(grid_.cells(), span, Side::Right, leaders);
        if (span.begin == nowhere) return;
      }
      if (leaders.has(grid_[span.begin]) && isReady(span.begin)) ready_.push_back(span.begin);
    }
  });
  touched_.clear();
}

bool Fluids::reactAll() {
  listReadyCells();
  for (const Index at : ready_) {
    effort_.spend(4);
    if (!rules::detail::isReady(grid_, grid_.pointOf(at))) continue;
    const Cell material = grid_[at];
    if (isLiquid(material)) {
      put(at, {});
      tell(spanAt(at), Cause::Flowed);
    }
    react(at, material, at);
  }
  return !ready_.empty();
}

}  // namespace scree::detail
