#include "engine/flow/streams.hpp"

namespace scree::detail {
namespace {

constexpr int junctionBits = 10;
constexpr std::size_t mostSharedStacks = 1 << 12;

Index beyond(Span span, Side side) { return side == Side::Right ? span.end : span.begin - 1; }

}  // namespace

Streams::Streams(const Grid& grid, Cell liquid, Pools& pools, Shafts& shafts, Effort& effort)
    : grid_(grid),
      view_(grid, liquid),
      pools_(pools),
      shafts_(shafts),
      effort_(effort),
      shortCuts_(grid, pools),
      sources_(slotOf(grid.width() + 1, Side::Left)),
      junctions_(slotOf(1 << junctionBits, Side::Left)),
      jets_(slotOf(grid.height() + 2, Side::Left)) {}

bool Streams::reactsAt(Index at) const { return view_.free(at) && view_.hasPartner(at); }

/// Where a drop ends after `turn`; nullopt if that basin has filled, or the turn is not known.
inline std::optional<DropEnd> Streams::endAfter(Turn turn, Side lean) {
  if (turn.kind == Turn::Kind::Basin) [[likely]] {
    const Index rest = pools_.freeCell(turn.at, lean);
    return rest == nowhere ? std::nullopt : std::optional(restingAt(rest));
  }
  if (turn.kind == Turn::Kind::Drain) return DropEnd{turn.at, DropEnd::Kind::Drain};
  if (turn.kind != Turn::Kind::Reaction) return std::nullopt;
  // Do not keep a way to a reaction: the caller may only be asking, and other drops may change it.
  ++era_;
  return DropEnd{turn.at, DropEnd::Kind::Reaction};
}

DropEnd Streams::endOf(Index from, Side lean) {
  if (sharedInUse_ >= mostSharedStacks) forgetStacks();
  Source& source = sources_[slotOf(grid_.pointOf(from).column.value, lean)];
  if (source.era != era_ ||
      (from != source.fall.top && (from > source.fall.top || from <= source.fall.bottom)))
    source = {era_, {from, from}, {}};
  source.fall.top = from;
  while (true) {
    std::optional<DropEnd> end = source.turn.kind == Turn::Kind::Edge
                                     ? follow(shared_[source.shared], lean)
                                     : endAfter(source.turn, lean);
    if (source.turn.kind == Turn::Kind::Basin && source.fall.bottom == from) {
      end = end.value_or(DropEnd{from});
      end->stuck = true;
    }
    if (end) return *end;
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

/// Where a drop down `stack` ends; nullopt if all under the stack's first edge has filled.
std::optional<DropEnd> Streams::follow(Stack& stack, Side lean) {
  while (stack.turn.kind != Turn::Kind::Dry) {
    if (const std::optional<DropEnd> end = endAfter(stack.turn, lean)) return end;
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
  return std::nullopt;
}

void Streams::extend(Stack& stack, Side lean) {
  shortCuts_.startAt(stack.fall.top, lean);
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
}

std::size_t Streams::stackFrom(Index edge, Side lean) {
  const std::uint32_t hash = static_cast<std::uint32_t>(edge) * 0x9E3779B1U >> (32 - junctionBits);
  Junction& junction = junctions_[slotOf(static_cast<int>(hash), lean)];
  if (junction.era == era_ && junction.edge == edge) return junction.shared;
  junction = {era_, edge, sharedInUse_++};
  if (shared_.size() < sharedInUse_) shared_.emplace_back();
  Stack& stack = shared_[junction.shared];
  stack.earlier.clear();
  stack.fall = {edge, edge};
  extend(stack, lean);
  return junction.shared;
}

/// Room is lost from the bottom of a fall upwards, so the last cell with any is found by halving.
void Streams::retreat(Fall& fall) {
  const Index pitch = grid_.pitch();
  const auto isOpenBelow = [&](Index at) { return at >= fall.top || pools_.hasRoom(at); };
  if (isOpenBelow(fall.bottom)) return;
  Index stride = pitch;
  for (; !isOpenBelow(fall.bottom + stride); stride *= 2) fall.bottom += stride;
  while (stride > pitch) {
    if (!isOpenBelow(fall.bottom + (stride /= 2))) fall.bottom += stride;
    effort_.spend(1);
  }
  fall.bottom += pitch;
  effort_.spend(1);
}

/// `at` is free. The lowest cell like it that a drop falls to, past nothing that it may react with.
Index Streams::downThroughFreeCells(Index at) {
  const Index pitch = grid_.pitch();
  if (reactive_ && (view_.isPartner(at) || view_.isPartner(at + pitch))) return at;
  Index bottom = shafts_.downThroughAlike(at, nowhere);
  for (const int side : {-1, 1}) {
    Index next = at + side;
    while (reactive_ && next > bottom + side && !view_.isPartner(next))
      next = shafts_.downThroughAlike(next, bottom + side) - pitch;
    if (reactive_) bottom = std::max(bottom, next - side);
  }
  return bottom;
}

void Streams::skipDown(Fall& fall, Side lean) {
  const Index pitch = grid_.pitch();
  const Index top = fall.bottom;
  if (!view_.open(top - pitch)) return;
  if (view_.free(top)) {
    fall.bottom = downThroughFreeCells(top);
    return;
  }
  fall.bottom = shafts_.downThroughAlike(top, pools_.downThroughFullLevels(top));
  if (fall.bottom != top) return retreat(fall);

  const Height from = grid_.heightOf(top);
  Index at = top;
  for (const Jet* jet = &jets_[slotOf(from.value, lean)]; carries(*jet, at); jet -= 2) at -= pitch;
  if (at == top) return;
  effort_.spend((from - grid_.heightOf(at)) / 8);
  fall.bottom = at;
  retreat(fall);
  // The jets that were backed out of lead into what has filled, so forget them.
  for (Height height = grid_.heightOf(fall.bottom); height > grid_.heightOf(at);
       height = height - 1)
    jets_[slotOf(height.value, lean)] = {};
}

/// Takes the fall as far as it goes.
Streams::Turn Streams::descend(Fall& fall, Side lean) {
  for (;; fall.bottom -= grid_.pitch()) {
    skipDown(fall, lean);
    effort_.spend(1);
    const Index at = fall.bottom;
    if (reactive_ && reactsAt(at)) return {Turn::Kind::Reaction, at};
    const bool fellIn = at != fall.top && view_.wet(at);
    auto [edge, from] = pools_.firstEdge(at, lean);
    if (edge == nowhere) return {Turn::Kind::Basin, at};
    if (fellIn) {
      const Span wet = pools_.wetAround(at);
      if (const Index further = edgePastASill(wet, lean); further != nowhere) {
        edge = further;
        from = at;
      } else if (edge == at && !view_.drains(at)) {
        const Span under = pools_.spanOfRun(at - grid_.pitch());
        jets_[slotOf(grid_.heightOf(at).value, lean)] = {
            era_, commonPart(wet, under.shifted(grid_.pitch())), !view_.open(beyond(wet, lean))};
      }
    }
    if (edge == at && view_.drains(at)) return {Turn::Kind::Drain, at};
    if (edge == at) continue;
    const Index met = reactive_ && from != nowhere ? reactionOnTheWay(from, edge) : nowhere;
    return met == nowhere ? Turn{Turn::Kind::Edge, edge} : Turn{Turn::Kind::Reaction, met};
  }
}

Index Streams::edgePastASill(Span wet, Side lean) {
  const Index sill = beyond(wet, lean);
  const auto hangs = [&](Index at) {
    return view_.open(at) && !isSolid(grid_[at - grid_.pitch()]);
  };
  if (!view_.open(sill) || hangs(sill) ||
      (grid_.materials().liquidsKeepToAWay() && hangs(beyond(wet, opposite(lean)))))
    return nowhere;
  const Span run = pools_.spanOfRun(sill);
  return pools_.edgeIn(lean == Side::Right ? Span{sill, run.end} : Span{run.begin, sill + 1}, lean);
}

Index Streams::reactionOnTheWay(Index from, Index to) {
  for (Index at = from;; at += to > from ? 1 : -1) {
    effort_.spend(1);
    if (reactsAt(at)) return at;
    if (at == to) return nowhere;
  }
}

void Streams::trace(Column column, Side lean, std::vector<Index>& path) const {
  if (sources_[slotOf(column.value, lean)].era == era_) lastWay(column, lean, path);
}

void Streams::lastWay(Column column, Side lean, std::vector<Index>& path) const {
  const Source& source = sources_[slotOf(column.value, lean)];
  const auto add = [&](Fall fall) { path.insert(path.end(), {fall.top, fall.bottom}); };
  add(source.fall);
  if (source.turn.kind != Turn::Kind::Edge) return;
  std::ranges::for_each(shared_[source.shared].earlier, add);
  add(shared_[source.shared].fall);
}

std::size_t Streams::bytes() const {
  std::size_t total = shortCuts_.bytes() + roomFor(sources_, shared_, junctions_, jets_);
  for (const Stack& stack : shared_) total += roomFor(stack.earlier);
  return total;
}

}  // namespace scree::detail
