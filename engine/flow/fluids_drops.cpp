// Drops that are poured, pushed aside, or set free.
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
  void replace(Point cell, Cell material, Cause cause) const {
    const Index at = grid().indexOf(cell);
    const Cell lost = grid()[at];
    fluids.put(at, contentsOf(material));
    if (isSolid(lost) || isSolid(material)) fluids.noteSolid(spanAt(at), lost);
    fluids.tell(spanAt(at), cause);
  }
  void putIn(Point cell, Cell material, Point origin) const {
    const Index at = grid().indexOf(cell);
    if (!fluids.putIn(at, contentsOf(material), grid().indexOf(origin))) return;
    if (isSolid(material)) fluids.noteSolid(spanAt(at), Cell::Empty);
    fluids.tell(spanAt(at), isSolid(material) ? Cause::Hardened : Cause::Flowed);
  }
  void light(Point cell) const { fluids.light(spanAt(grid().indexOf(cell))); }

  CellContents contentsOf(Cell material) const {
    return {material, isGrain(material) ? fluids.newTint() : Tint{}};
  }
};

/// Must come straight after the streams have found `end`.
[[gnu::noinline]] void Fluids::tellWay(const Liquid& liquid, Index from, Side lean, DropEnd end) {
  way_.clear();
  liquid.streams.lastWay(grid_.pointOf(from).column, lean, way_);
  way_.push_back(end.at);
  effort_.spend(std::ssize(way_));
  watcher_->dropMoves(way_, liquid.cell);
}

/// A drop that rests in an empty cell leaves its own liquid's caches true, and the world settled.
inline void Fluids::comeToRest(Liquid& liquid, Index at) {
  write(at, {liquid.cell}, &liquid);
  tell(spanAt(at), Cause::Flowed);
}

inline bool Fluids::arrive(Liquid& liquid, DropEnd end, Index origin) {
  if (end.kind == DropEnd::Kind::Reaction) {
    if (watcher_ != nullptr) watcher_->reacting(grid_, end.at, liquid.cell);
    rules::detail::reactIn(Reactor{*this}, grid_.pointOf(end.at), liquid.cell,
                           grid_.pointOf(origin));
    if (watcher_ != nullptr) watcher_->reacted(grid_);
  } else if (end.kind == DropEnd::Kind::Rest) {
    const Cell displaced = grid_[end.at];
    if (displaced != Cell::Empty) {
      const Index room = roomForLiquidAt(end.at, origin);
      if (room == nowhere) return false;
      displace(end.at, room);
    }
    if (displaced == Cell::Empty || (materials_.isFreeFor(liquid.cell, displaced) && !reactive_)) {
      comeToRest(liquid, end.at);
    } else {
      put(end.at, {liquid.cell});
      tell(spanAt(end.at), Cause::Flowed);
    }
  }
  return true;
}

void Fluids::addGrain(Index rest, CellContents grain, Index source) {
  const bool plain = !reactive_ && liquids_.size() == 1;
  if (plain && watcher_ == nullptr && lakes_.sink(rest, grain, liquids_.front()->pools)) {
    liquids_.front()->forgetWays();
    roomSearch_.noteClosed();
    return;
  }
  if (grid_[rest] == Cell::Empty || !plain) {
    if (reactive_) journal_.begin();
    putIn(rest, grain, source);
    return;
  }
  // The displaced drop is the only one that could flow, so it goes on at once.
  const Index room = roomForLiquidAt(rest, source);
  Liquid& liquid = *liquids_.front();
  if (followed()) watcher_->dropDisplaced(rest, room, liquid.cell);
  put(rest, grain);
  const Side lean = rules::detail::leanAt(grid_.pointOf(room).column);
  const DropEnd end = liquid.streams.endOf(room, lean);
  if (followed()) tellWay(liquid, room, lean, end);
  arrive(liquid, end, room);
}

Fluids::Fate Fluids::addDrop(Index source, Cell material, Side lean) {
  effort_.spend(1);
  leaveLakes();
  Liquid& liquid = liquidOf(material);
  const bool enters = materials_.isOpenTo(material, grid_[source]);
  const DropEnd end = enters ? liquid.streams.endOf(source, lean) : DropEnd{source};
  if (followed() && enters && (end.kind != DropEnd::Kind::Rest || hasRoomFor(end.at, source)))
    tellWay(liquid, source, lean, end);
  if (end.kind == DropEnd::Kind::Drain) return Fate::Gone;
  if (end.kind == DropEnd::Kind::Rest && grid_[end.at] == Cell::Empty) [[likely]] {
    comeToRest(liquid, end.at);
    return Fate::Kept;
  }
  journal_.begin();
  calm_ = false;
  return arrive(liquid, end, source) ? Fate::Kept : Fate::Blocked;
}

bool Fluids::reactAll() {
  // Whether fuel catches depends on the cells beside it, so a change is felt two cells away.
  constexpr int felt = 2;
  mergeSpans(touched_, effort_);
  ready_.clear();
  forEachSpanNear<felt>(touched_, grid_, [&](Span span) {
    effort_.spend(1 + span.length() / 16);
    while ((span.begin = firstTowards(grid_.cells(), span, Side::Right, materials_.agents())) !=
           nowhere) {
      const LiquidView& view = liquidOf(grid_[span.begin]).view;
      for (; span.begin < span.end && view.wet(span.begin); ++span.begin) {
        if (view.hasPartner(span.begin)) ready_.push_back(span.begin);
      }
    }
  });
  touched_.clear();
  for (const Index at : ready_) {
    effort_.spend(4);
    if (!rules::detail::isReady(grid_, grid_.pointOf(at))) continue;
    Liquid& liquid = liquidOf(grid_[at]);
    put(at, {});
    tell(spanAt(at), Cause::Flowed);
    arrive(liquid, {at, DropEnd::Kind::Reaction}, at);
  }
  return !ready_.empty();
}

/// Returns the lean of the drop after them.
inline Side Fluids::flowOneByOne(Liquid& liquid, Span span, Side lean) {
  for (Index at = span.begin; at < span.end; ++at, lean = opposite(lean)) {
    effort_.spend(1);
    if (grid_[at] != liquid.cell) continue;
    catchUp(liquid);
    const DropEnd end = liquid.streams.endOf(at, lean);
    if (end.stuck) {
      const Index last = skipRight(grid_.cells(), {at, span.end}, liquid.cell) - 1;
      lean = leanAfter(lean, last - std::exchange(at, last));
      continue;
    }
    if (followed()) tellWay(liquid, at, lean, end);
    write(at, {}, &liquid);
    tell(spanAt(at), Cause::Flowed);
    addSpan(vacated_, spanAt(at));
    arrive(liquid, end, at);
    if (end.kind == DropEnd::Kind::Reaction) reactedRow_ = grid_.heightOf(at);
  }
  return lean;
}

/// Brings the caches up to date after a flow.
void Fluids::noteVacated(Liquid& liquid) {
  catchUp(liquid);
  // If nothing can react, every drop has gone as low as it can.
  for (const Span span : reactive_ ? std::span(vacated_) : std::span<Span>()) {
    liquid.loose.noteChange(span);
    addSpan(touched_, span);
  }
  constexpr std::size_t few = 8;
  const auto single = [](Span span) { return span.length() == 1; };
  if (vacated_.size() > few || !std::ranges::all_of(vacated_, single)) {
    liquid.forgetWays();
    return liquid.pools.forgetFrom(grid_.heightOf(vacated_.back().begin));
  }
  for (const Span span : vacated_) {
    liquid.forgetWays(grid_.heightOf(span.begin),
                      liquid.pools.noteOpened(span.begin, Surroundings::OtherRoom::MayBeNew));
  }
}

/// Drops leave from the highest row first, so the caches of the rows under it stay true.
bool Fluids::flow(Liquid& liquid, std::optional<Side> firstLean) {
  std::span<Span> loose = liquid.loose.find();
  if (loose.empty()) return false;
  Side lean = firstLean.value_or(rules::detail::leanAt(grid_.pointOf(loose.front().begin).column));
  vacated_.clear();
  // After a failed try at a whole row, drops go singly until they have cost twice what it did.
  Count nextTry = 0;
  const bool mayEnd = materials_.reactionsEndAFlow(loose.size());
  reactedRow_ = Height(1);
  while (!loose.empty() && !(mayEnd && grid_.heightOf(loose.front().begin) < reactedRow_)) {
    catchUp(liquid);
    const Count before = effort_.total();
    const int drops = loose.front().length();
    const bool tries = !reactive_ && drops > 1 && before >= nextTry && !followed();
    if (const Count moved = tries ? drainIntoBasin(liquid, loose) : 0; moved > 0) {
      lean = leanAfter(lean, moved);
      continue;
    }
    if (tries) nextTry = effort_.total() + 2 * (effort_.total() - before);
    lean = flowOneByOne(liquid, loose.front(), lean);
    loose = loose.subspan(1);
  }
  for (const Span later : loose) liquid.loose.noteChange(later);
  noteVacated(liquid);
  return true;
}

/// A free cell that the liquid in `at` leads to; or nowhere.
Index Fluids::roomJoinedTo(const Liquid& liquid, Index at) {
  if (liquids_.size() == 1) return roomForLiquidAt(at, at);
  Count steps = 0;
  for (; grid_[at] == liquid.cell; at += grid_.pitch()) ++steps;
  effort_.spend(steps / 4);
  return materials_.isFreeFor(liquid.cell, grid_[at]) ? at : nowhere;
}

/// Plays a flow that would only fill a bubble. It is filled first, so the caches never hear of it.
bool Fluids::fillBubble(Liquid& liquid) {
  if (watcher_ != nullptr || liquid.loose.anyNoted() ||
      !liquid.bubble.find(liquid.backlog.entries()))
    return false;
  const Index top = liquid.bubble.cells().back();
  const Cell held = grid_[top];
  for (const Index at : liquid.bubble.cells()) write(at, {liquid.cell}, nullptr);
  catchUp(liquid);
  const std::span<const Span> loose = liquid.loose.find();
  const Index room = roomJoinedTo(liquid, top);
  if (room == nowhere || !liquid.bubble.findDrops(room, loose, vacated_)) {
    for (const Span span : loose) liquid.loose.noteChange(span);
    for (const Index at : liquid.bubble.cells()) write(at, {held}, nullptr);
    return false;
  }
  for (const Span drop : vacated_) write(drop.begin, {}, &liquid);
  if (held != Cell::Empty) {
    put(roomForLiquidAt(top, vacated_.front().begin, held), {held});
    if (reactive_) addSpan(touched_, spanAt(top));
  }
  noteVacated(liquid);
  return true;
}

bool Fluids::stir(std::optional<Side> lean) {
  if (!touched_.empty() && reactAll()) return true;
  for (const auto& liquid : liquids_) {
    if (!liquid->backlog.empty() && fillBubble(*liquid)) return true;
    catchUp(*liquid);
    if (liquid->loose.anyNoted() && flow(*liquid, lean)) return true;
  }
  calm_ = true;
  return false;
}

}  // namespace scree::detail
