// Drops that are poured, pushed aside, or set free.
#include "engine/flow/fluids.hpp"

namespace scree::detail {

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
  write(at, {liquid.cell}, liquid.cell);
  liquid.hollows.updateFilling(at);
  liquid.streams.noteDrop(grid_.heightOf(at));
  tell(spanAt(at), Cause::Flowed);
}

inline bool Fluids::arrive(Liquid& liquid, DropEnd end, Index origin) {
  if (end.kind == DropEnd::Kind::Reaction) {
    react(end.at, liquid.cell, origin);
  } else if (end.kind == DropEnd::Kind::Rest) {
    const Cell displaced = grid_[end.at];
    if (displaced != Cell::Empty) {
      const Index room = roomForLiquidAt(end.at, origin);
      if (room == nowhere) return false;
      displace(end.at, room);
    }
    if (displaced == Cell::Empty ||
        (materials_.isFreeFor(liquid.cell, displaced) &&
         !(reactive_ &&
           (stock_.wetting().has(displaced) || materials_.mayReact(liquid.cell, displaced))))) {
      comeToRest(liquid, end.at);
    } else {
      put(end.at, {liquid.cell});
      tell(spanAt(end.at), Cause::Flowed);
    }
  }
  return true;
}

void Fluids::addGrain(Index rest, CellContents grain, Index source) {
  const bool plain = !reactive_ && liquids_.size() == 1 && !floaters_.mindEachDrop();
  if (plain && watcher_ == nullptr && (lakes_ != nullptr || grid_[rest] != Cell::Empty)) {
    Liquid& only = *liquids_.front();
    only.catchUp();
    if (only.lakes.sink(rest, grain)) {
      lakes_ = &only.lakes;
      return;
    }
  }
  leaveLakes();
  if (grid_[rest] == Cell::Empty || !plain) {
    putIn(rest, grain, source);
    return;
  }
  // The displaced drop is the only one that could flow, so it goes on at once.
  const Index room = roomForLiquidAt(rest, source);
  Liquid& liquid = *liquids_.front();
  if (followed()) watcher_->dropDisplaced(rest, room, liquid.cell);
  put(rest, grain);
  liquid.catchUp();
  const Side lean = rules::detail::leanAt(grid_.pointOf(room).column);
  const DropEnd end = liquid.streams.endOf(room, lean);
  if (followed()) tellWay(liquid, room, lean, end);
  arrive(liquid, end, room);
}

Fluids::Fate Fluids::addDrop(Index source, Cell material, Side lean) {
  effort_.spend(1);
  leaveLakes();
  Liquid& liquid = liquidOf(material);
  liquid.catchUp();
  const bool enters = materials_.isOpenTo(material, grid_[source]);
  const DropEnd end = enters ? liquid.streams.endOf(source, lean) : DropEnd{source};
  if (followed() && enters && (end.kind != DropEnd::Kind::Rest || hasRoomFor(end.at, source)))
    tellWay(liquid, source, lean, end);
  if (end.kind == DropEnd::Kind::Drain) return Fate::Gone;
  if (end.kind == DropEnd::Kind::Rest && grid_[end.at] == Cell::Empty) [[likely]] {
    comeToRest(liquid, end.at);
    return Fate::Kept;
  }
  calm_ = false;
  return arrive(liquid, end, source) ? Fate::Kept : Fate::Blocked;
}

/// Drops leave from the highest row first, so the ways through the rows under it stay true.
void Fluids::noteVacated(Liquid& liquid, Span span, Height felt) {
  flowing_.lowest = grid_.heightOf(span.begin);
  flowing_.highest = std::max(flowing_.highest, felt);
  liquid.streams.noteDrop(flowing_.lowest);
  liquid.streams.noteDrop(flowing_.lowest + 1);
  if (reactive_ && stock_.wetting().has(liquid.cell) && mayReact(span.begin, liquid.cell))
    addSpan(touched_, span);
}

/// Returns the lean of the drop after them.
inline Side Fluids::flowOneByOne(Liquid& liquid, Span span, Side lean) {
  for (Index at = span.begin; at < span.end; ++at, lean = opposite(lean)) {
    effort_.spend(1);
    if (grid_[at] != liquid.cell) continue;
    liquid.catchUp();
    if (!liquid.pools.canGetLower(at)) {
      // So are the drops beside it, unless a reaction has come between them.
      const Index stuck =
          (flowing_.reacted ? skipRight(grid_.cells(), {at, span.end}, liquid.cell) : span.end) - 1;
      lean = leanAfter(lean, stuck - at);
      at = stuck;
      continue;
    }
    const DropEnd end = liquid.streams.endOf(at, lean);
    if (followed()) tellWay(liquid, at, lean, end);
    if (end.kind == DropEnd::Kind::Reaction) {
      flowing_.reacted = true;
      liquid.loose.complete();
      if (materials_.reactionsEndAFlow(liquid.loose.stretches())) liquid.loose.endWithRowOf(at);
    }
    write(at, {}, liquid.cell);
    noteVacated(liquid, spanAt(at), liquid.hollows.updateFilling(at));
    tell(spanAt(at), Cause::Flowed);
    arrive(liquid, end, at);
    if (floaters_.any() && (floaters_.isBeside(at) || floaters_.isBeside(end.at))) {
      liquid.loose.complete();
      floatersFirst_ = MaterialTable::floatersEndAFlow(liquid.loose.stretches());
      if (floatersFirst_) break;
    }
  }
  return lean;
}

bool Fluids::flow(Liquid& liquid, std::optional<Side> firstLean) {
  if (!liquid.loose.list()) return false;
  std::span<Span> loose = liquid.loose.next();
  Side lean = firstLean.value_or(rules::detail::leanAt(grid_.pointOf(loose.front().begin).column));
  flowing_ = {};
  // After a failed try at a whole row, drops go singly until they have cost twice what it did.
  Count nextTry = 0;
  for (; !loose.empty(); loose = liquid.loose.next()) {
    liquid.catchUp();
    const Count before = effort_.total();
    const int drops = loose.front().length();
    const bool tries =
        !reactive_ && drops > 1 && before >= nextTry && !followed() && !floaters_.mindEachDrop();
    if (const Count moved = tries ? drainIntoBasin(liquid, loose) : 0; moved > 0) {
      lean = leanAfter(lean, moved);
      continue;
    }
    if (tries) nextTry = effort_.total() + 2 * (effort_.total() - before);
    lean = flowOneByOne(liquid, loose.front(), lean);
    if (floatersFirst_) break;
    liquid.loose.dropFirst();
  }
  liquid.cutWays(flowing_.lowest, flowing_.highest);
  // In a froth, the next liquid will need as much memory as this one has.
  if (std::cmp_greater(liquid.loose.stretches(), 4096 + grid_.size().cells() / 128)) {
    liquid.streams.release();
    liquid.loose.release();
  }
  return true;
}

bool Fluids::stir(std::optional<Side> lean) {
  if (!touched_.empty() && reactAll()) return true;
  if (floatersFirst_ && floatOne()) return true;
  for (const auto& liquid : liquids_) {
    liquid->catchUp();
    if (liquid->mayBeLoose && flow(*liquid, lean)) return true;
    liquid->mayBeLoose = false;
  }
  if (floatOne()) return true;
  floaters_.endSettling();
  calm_ = true;
  return false;
}

}  // namespace scree::detail
