#include "engine/flow/streams.hpp"

namespace scree::detail {
namespace {

constexpr int junctionBits = 10;
constexpr std::size_t mostSharedStacks = 1 << 12;
constexpr std::size_t mostFallsHeld = 1 << 18;

}  // namespace

Streams::Streams(const Grid& grid, const LiquidView& view, Pools& pools, Shafts& shafts,
                 Effort& effort)
    : grid_(grid),
      view_(view),
      pools_(pools),
      shafts_(shafts),
      effort_(effort),
      shortCuts_(grid, pools),
      sources_(slotOf(grid.width() + 1, Side::Left)),
      junctions_(slotOf(1 << junctionBits, Side::Left)),
      jets_(slotOf(grid.height() + 2, Side::Left)) {}

bool Streams::reactsAt(Index at) const {
  return view_.free(at) && view_.isNearAPartner(at) &&
         rules::detail::partnerOf(grid_, grid_.pointOf(at), view_.liquid());
}

/// Where a drop ends after `turn`; nowhere if that basin has filled, or the turn is not known.
inline DropEnd Streams::endAfter(Turn& turn, Side lean) {
  if (turn.kind == Turn::Kind::Basin) [[likely]] {
    const Index rest = pools_.freeCell(turn.at, lean);
    return rest == nowhere ? DropEnd{} : restingAt(rest);
  }
  if (turn.kind == Turn::Kind::Drain) return DropEnd{turn.at, DropEnd::Kind::Drain};
  if (turn.kind != Turn::Kind::Stop) return {};
  return restingAt(std::exchange(turn, {}).at);
}

inline Height Streams::highestChangeSince(Count era) const {
  if (era < stacksSince_) return grid_.top();
  return std::ranges::upper_bound(upsets_, era, {}, &Upset::era)->highest;
}

/// Keeps the part of a fall that is above `highest`. Returns whether there is any.
inline bool Streams::cut(Fall& fall, Turn& turn, Height highest) const {
  if (grid_.heightOf(fall.bottom) > highest) return true;
  turn = {};
  const int kept = grid_.heightOf(fall.top) - highest - 1;
  fall.bottom = fall.top - std::max(kept, 0) * grid_.pitch();
  return kept > 0;
}

inline void Streams::cut(Stack& stack) {
  if (stack.era == era_) return;
  const Height highest = highestChangeSince(std::exchange(stack.era, era_));
  while (!cut(stack.fall, stack.turn, highest) && !stack.earlier.empty()) {
    stack.fall = stack.earlier.back();
    stack.earlier.pop_back();
  }
}

DropEnd Streams::endOf(Index from, Side lean) {
  if (sharedInUse_ >= mostSharedStacks) forgetStacks();
  if (fallsHeld_ > mostFallsHeld) [[unlikely]]
    releaseStacks();
  Source& source = sources_[slotOf(grid_.pointOf(from).column.value, lean)];
  if (from != source.fall.top && (from > source.fall.top || from <= source.fall.bottom))
    source = {era_, {from, from}, {}};
  source.fall.top = from;
  mayLeap_ = !whole_;
  changesSinceUse_ = 0;
  if (source.era != era_)
    cut(source.fall, source.turn, highestChangeSince(std::exchange(source.era, era_)));
  while (true) {
    const DropEnd end = source.turn.kind == Turn::Kind::Edge ? follow(shared_[source.shared], lean)
                                                             : endAfter(source.turn, lean);
    if (end.at != nowhere) return end;
    if (source.turn.kind == Turn::Kind::Basin && source.fall.bottom == from) return {from};
    retreat(source.fall);
    source.turn = descend(source.fall, lean);
    if (source.turn.kind == Turn::Kind::Edge) source.shared = stackFrom(source.turn.at, lean);
  }
}

Index Streams::landingOf(Index from, Side lean) {
  endOf(from, lean);
  const Source& source = sources_[slotOf(grid_.pointOf(from).column.value, lean)];
  const Turn last =
      source.turn.kind == Turn::Kind::Edge ? shared_[source.shared].turn : source.turn;
  return last.kind == Turn::Kind::Basin ? last.at : nowhere;
}

/// Where a drop down `stack` ends; nowhere if all under the stack's first edge has filled.
DropEnd Streams::follow(Stack& stack, Side lean) {
  for (cut(stack); stack.turn.kind != Turn::Kind::Dry;) {
    if (const DropEnd end = endAfter(stack.turn, lean); end.at != nowhere) return end;
    for (retreat(stack.fall); stack.fall.bottom == stack.fall.top && !stack.earlier.empty();
         retreat(stack.fall)) {
      stack.fall = stack.earlier.back();
      stack.earlier.pop_back();
    }
    if (stack.fall.bottom == stack.fall.top) {
      stack.turn = {Turn::Kind::Dry};
    } else {
      extend(stack, lean);
    }
  }
  return {};
}

void Streams::extend(Stack& stack, Side lean) {
  shortCuts_.startAt(stack.fall.top, lean);
  fallsHeld_ -= stack.earlier.capacity();
  while ((stack.turn = descend(stack.fall, lean)).kind == Turn::Kind::Edge) {
    stack.earlier.push_back(stack.fall);
    Index edge = stack.turn.at;
    for (Index later = nowhere; !whole_ && (later = shortCuts_.onFrom(edge)) != nowhere;
         edge = later) {
      stack.earlier.push_back({edge, edge - grid_.pitch()});
      effort_.spend(1);
    }
    stack.fall = {edge, edge};
  }
  fallsHeld_ += stack.earlier.capacity();
}

std::size_t Streams::stackFrom(Index edge, Side lean) {
  const std::uint32_t hash = static_cast<std::uint32_t>(edge) * 0x9E3779B1U >> (32 - junctionBits);
  Junction& junction = junctions_[slotOf(static_cast<int>(hash), lean)];
  if (junction.era < stacksSince_ || junction.edge != edge) {
    junction = {era_, edge, sharedInUse_++};
    if (shared_.size() < sharedInUse_) shared_.emplace_back();
  } else if (shared_[junction.shared].turn.kind != Turn::Kind::Dry) {
    return junction.shared;
  }
  Stack& stack = shared_[junction.shared];
  stack.era = era_;
  stack.earlier.clear();
  stack.fall = {edge, edge};
  extend(stack, lean);
  return junction.shared;
}

/// Room is lost from the bottom of a fall upwards, so the last cell with any is found by halving.
void Streams::retreat(Fall& fall) {
  const Index pitch = grid_.pitch();
  const auto hasRoom = [&](Index at) { return at >= fall.top || pools_.hasRoom(at); };
  if (hasRoom(fall.bottom)) return;
  Index stride = pitch;
  for (; !hasRoom(fall.bottom + stride); stride *= 2) fall.bottom += stride;
  while (stride > pitch) {
    stride /= 2;
    if (!hasRoom(fall.bottom + stride)) fall.bottom += stride;
    effort_.spend(1);
  }
  fall.bottom += pitch;
  effort_.spend(1);
}

/// `at` is free, and a drop would not react there. The lowest cell like it that the drop falls to,
/// past nothing that it may react with.
Index Streams::downThroughFreeCells(Index at) {
  Index bottom = shafts_.downThroughAlike(at, nowhere);
  if (!reactive_) return bottom;
  for (const int side : {-1, 1}) {
    Index next = at + side;
    while (next > bottom + side && !view_.isPartner(next))
      next = shafts_.downThroughAlike(next, bottom + side) - grid_.pitch();
    bottom = std::max(bottom, next - side);
  }
  return bottom;
}

/// Whether a drop that has fallen into its own liquid at `at` may turn aside. Notes a jet if not.
inline bool Streams::seesASill(Index at, Side lean) {
  constexpr Index reach = 64;
  const Index pitch = grid_.pitch();
  if (const Index near = pools_.pastTheLiquid(at, lean, reach / 4); near != nowhere)
    return isSill(near);
  if (!pools_.levelIsFull(at) && isSill(pools_.pastTheLiquid(at, lean))) return true;
  if (!view_.wet(at - pitch)) return false;
  const Span wet = pools_.wetAround(at, {at - reach, at + reach});
  jets_[slotOf(grid_.heightOf(at).value, lean)] = {
      era_, pools_.wetAround(at - pitch, wet.shifted(-pitch)).shifted(pitch)};
  effort_.spend(1);
  return false;
}

/// Falls straight down while nothing could stop or turn a drop. It may go on past the last room.
Index Streams::fallFrom(Index at, Side lean) {
  // Most stretches of air in a froth are too short to be worth looking up.
  constexpr int longStretch = 4;
  const Index pitch = grid_.pitch();
  int freeRows = 0;
  int wetRows = 0;
  for (int nextLook = 0; view_.open(at - pitch); at -= pitch) {
    if (view_.free(at)) {
      if (reactive_ && view_.isNearAPartner(at)) break;
      if (++freeRows % longStretch == 0 && grid_[at - pitch] == grid_[at])
        at = downThroughFreeCells(at) + pitch;
      continue;
    }
    // Ever less often, it looks whether there is any room left, or a trunk to go down.
    if (wetRows++ >= nextLook) {
      nextLook = 2 * wetRows;
      if (!pools_.canGetLower(at)) break;
      if (const Index full = pools_.downThroughFullLevels(at); full != at)
        return shafts_.downThroughAlike(at, full);
    }
    const Jet* jet = &jets_[slotOf(grid_.heightOf(at).value, lean)];
    for (; wetRows < nextLook && carries(*jet, at); jet -= 2, ++wetRows) at -= pitch;
    if (!carries(*jet, at) && (!view_.open(at - pitch) || seesASill(at, lean))) break;
  }
  effort_.spend(freeRows / 4 + wetRows / 8);
  return at;
}

/// Takes the fall as far as it goes.
Streams::Turn Streams::descend(Fall& fall, Side lean) {
  for (;; fall.bottom -= grid_.pitch()) {
    if (mayLeap_ && view_.wet(fall.bottom) && pools_.levelIsFull(fall.bottom)) {
      mayLeap_ = false;
      if (const Index room = pools_.onlyRoomUnder(fall.bottom); room != nowhere)
        return {Turn::Kind::Stop, room};
    }
    if (const Index bottom = fallFrom(fall.bottom, lean); bottom != fall.bottom) {
      fall.bottom = bottom;
      retreat(fall);
    }
    effort_.spend(1);
    const Index at = fall.bottom;
    if (reactive_ && reactsAt(at)) return {Turn::Kind::Stop, at};
    const Index pastASill = at != fall.top && view_.wet(at) ? edgePastASill(at, lean) : nowhere;
    const auto [edge, from] =
        pastASill != nowhere ? Pools::Edge{pastASill, at} : pools_.firstEdge(at, lean);
    if (edge == nowhere) return {Turn::Kind::Basin, at};
    if (edge == at && view_.drains(at)) return {Turn::Kind::Drain, at};
    if (edge == at) continue;
    const Index met = reactive_ && from != nowhere ? reactionOnTheWay(from, edge) : nowhere;
    return met == nowhere ? Turn{Turn::Kind::Edge, edge} : Turn{Turn::Kind::Stop, met};
  }
}

Index Streams::edgePastASill(Index at, Side lean) {
  if (pools_.levelIsFull(at)) return nowhere;
  const Index sill = pools_.pastTheLiquid(at, lean);
  if (!isSill(sill)) return nowhere;
  if (grid_.materials().liquidsKeepToAWay()) {
    const Index behind = pools_.pastTheLiquid(at, opposite(lean));
    if (view_.open(behind) && !isSill(behind)) return nowhere;
  }
  return pools_.edgeFrom(sill, lean);
}

Index Streams::reactionOnTheWay(Index from, Index to) {
  const Side side = to > from ? Side::Right : Side::Left;
  Span rest{std::min(from, to), std::max(from, to) + 1};
  for (Index at = nowhere; (at = view_.firstNearPartner(rest, side)) != nowhere; effort_.spend(1)) {
    if (reactsAt(at)) return at;
    rest = partAfter(at, rest, side);
  }
  effort_.spend(std::max(rest.length(), 0) / 64);
  return nowhere;
}

void Streams::trace(Column column, Side lean, std::vector<Index>& path) const {
  if (sources_[slotOf(column.value, lean)].era >= stacksSince_) lastWay(column, lean, path);
}

void Streams::lastWay(Column column, Side lean, std::vector<Index>& path) const {
  const Source& source = sources_[slotOf(column.value, lean)];
  const auto add = [&](Fall fall) { path.insert(path.end(), {fall.top, fall.bottom}); };
  add(source.fall);
  if (source.turn.kind != Turn::Kind::Edge) return;
  std::ranges::for_each(shared_[source.shared].earlier, add);
  add(shared_[source.shared].fall);
}

void Streams::releaseStacks() {
  forgetStacks();
  shared_.clear();
  fallsHeld_ = 0;
}

void Streams::release() {
  forget();
  releaseStacks();
  shortCuts_.release();
}

std::size_t Streams::bytes() const {
  return shortCuts_.bytes() + roomFor(upsets_, sources_, shared_, junctions_, jets_) +
         2 * fallsHeld_ * sizeof(Fall);
}

}  // namespace scree::detail
