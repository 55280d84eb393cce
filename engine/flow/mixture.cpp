// Keeping each liquid's records true as cells change.
#include "engine/flow/mixture.hpp"

namespace scree::detail {
namespace {

bool couldReact(Cell liquid, MaterialSet present) {
  return std::ranges::any_of(materials, [&](const Material& row) {
    return present.has(row.cell) && rules::detail::mayReact(liquid, row.cell);
  });
}

bool areAlike(Cell liquid, Cell one, Cell other) {
  return (one == liquid) == (other == liquid) && isOpenTo(liquid, one) == isOpenTo(liquid, other);
}

}  // namespace

Mixture::Mixture(Grid& grid, Effort& effort, std::function<Tint()> newTint)
    : grid_(grid),
      effort_(effort),
      newTint_(std::move(newTint)),
      shafts_(grid, effort),
      lakes_(grid, shafts_, effort),
      roomSearch_(grid, effort),
      blaze_(grid, effort, *this) {}

void Mixture::expect(MaterialSet materials) {
  if (materials == expected_) return;
  leaveLakes();
  for (const Cell cell : liquidsHeaviestFirst) {
    if (materials.has(cell) && !expected_.has(cell))
      liquids_.push_back(std::make_unique<Liquid>(grid_, cell, shafts_, effort_));
  }
  expected_ = materials;
  std::ranges::sort(liquids_, std::greater(), [](const auto& liquid) { return liquid->cell; });
  for (const auto& liquid : liquids_) {
    const bool reacts = couldReact(liquid->cell, materials);
    liquid->streams.setReactive(reacts);
    reactive_ = reactive_ || reacts;
  }
  mindsGrains_ = materials.concernsGrains();
}

void Mixture::noteChange(Span span, Loosens loosens) {
  journal_.giveUp();
  noteSpan(span, loosens);
}

void Mixture::noteSpan(Span span, Loosens loosens) {
  if (!wet()) return;
  leaveLakes();
  calm_ = false;
  shafts_.noteChange(span);
  roomSearch_.noteChange(span);
  if (reactive_) addSpan(touched_, span);
  for (const auto& liquid : liquids_) {
    liquid->pools.forgetFrom(grid_.heightOf(span.begin));
    liquid->forgetWays();
    if (loosens == Loosens::Maybe) liquid->loose.noteChange(span);
  }
}

void Mixture::put(Index at, CellContents contents) {
  leaveLakes();
  const Cell before = grid_[at];
  calm_ = calm_ && !reactive_;
  write(at, contents, nullptr);
  if (isSolid(before)) roomSearch_.noteChange(spanAt(at));
  if (isSolid(contents.material)) roomSearch_.noteClosed();
  if (reactive_) addSpan(touched_, spanAt(at));
}

void Mixture::write(Index at, CellContents contents, const Liquid* except) {
  const Cell before = grid_[at];
  grid_.put(at, contents);
  journal_.note(at, before);
  if (!wet()) return;
  shafts_.noteChange(at);
  if (contents.material == Cell::Empty) roomSearch_.noteEmptied(at);
  for (const auto& liquid : liquids_) {
    if (liquid.get() == except || (!reactive_ && areAlike(liquid->cell, before, contents.material)))
      continue;
    if (calm_ || (!reactive_ && liquids_.size() == 1)) {
      noteCell(*liquid, at, before, contents.material);
      continue;
    }
    liquid->backlog.add(at, before, contents.material);
    if (liquid->backlog.full()) tellBacklog(*liquid);
  }
}

/// A span may have changed since, unseen by the backlog. A search that meets it then drops all rows
/// up to it, and the span has dropped the rest.
void Mixture::tellBacklog(Liquid& liquid) {
  liquid.backlog.replay(grid_,
                        [&](Index at, Cell before) { noteCell(liquid, at, before, grid_[at]); });
}

void Mixture::noteCell(Liquid& liquid, Index at, Cell before, Cell after) {
  const Cell own = liquid.cell;
  const Height height = grid_.heightOf(at);
  if (areAlike(own, before, after)) return liquid.forgetWays(height, height);
  if (!isOpenTo(own, after))
    return liquid.forgetWays(height, liquid.pools.noteClosed(at, before == own));
  calm_ = false;
  if (after == own && isFreeFor(own, before)) {
    liquid.forgetWays(height, height);
    liquid.loose.noteArrival(at);
  } else if (after == own && liquid.pools.noteDimple(at)) {
    liquid.forgetWays(height, height + 1);
    liquid.loose.noteArrival(at);
  } else {
    liquid.forgetWays(height, liquid.pools.noteOpened(at, Surroundings::OtherRoom::Known));
    liquid.loose.noteChange(spanAt(at));
  }
}

Index Mixture::roomForLiquidAt(Index at, Index origin) {
  if (const Index above = shafts_.aboveLiquid(at); grid_[above] == Cell::Empty) return above;
  return grid_[origin] == Cell::Empty ? origin : roomSearch_.nearestEmpty(at);
}

bool Mixture::putIn(Index at, CellContents contents, Index origin) {
  if (isLiquid(grid_[at])) {
    const Index room = roomForLiquidAt(at, origin);
    if (room == nowhere) return false;
    put(room, {grid_[at]});
    tell(spanAt(room), Cause::Flowed);
  }
  put(at, contents);
  return true;
}

void Mixture::noteSolid(Span span, Cell lost) {
  addSpan(solids_.spans, span);
  solids_.count += span.length();
  solids_.lost = lost;
  calm_ = false;
}

void Mixture::burn(Span span, Cell fuel) {
  // Cell by cell, the liquids keep their records of the rows above.
  constexpr int speck = 4;
  if (wet() && isSolid(fuel) && span.length() <= speck) {
    for (Index at = span.begin; at < span.end; ++at) put(at, {});
  } else {
    grid_.fill(span, Cell::Empty);
    for (Index at = span.begin; at < span.end && journal_.open(); ++at) journal_.note(at, fuel);
    noteSpan(span, Loosens::Maybe);
  }
  if (isSolid(fuel)) noteSolid(span, fuel);
  tell(span, Cause::Burnt);
}

void Mixture::blasting(Point middle, int radius) {
  if (watcher_ != nullptr) watcher_->blasted(middle, radius);
}

/// To a liquid, one solid is as good as another.
void Mixture::shattered(Span span) {
  journal_.giveUp();
  leaveLakes();
  noteSolid(span, Cell::Empty);
  tell(span, Cause::Shattered);
}

std::vector<std::vector<Index>> Mixture::waysFrom(Column column) const {
  std::vector<std::vector<Index>> ways;
  for (const auto& liquid : liquids_) {
    for (const Side lean : {Side::Left, Side::Right}) {
      liquid->streams.trace(column, lean, ways.emplace_back());
      if (ways.back().empty()) ways.pop_back();
    }
  }
  return ways;
}

std::size_t Mixture::bytes() const {
  std::size_t total = shafts_.bytes() + roomSearch_.bytes() + blaze_.bytes() +
                      roomFor(solids_.spans, touched_, ready_, vacated_);
  for (const auto& liquid : liquids_)
    total += liquid->pools.bytes() + liquid->streams.bytes() + liquid->funnel.bytes() +
             liquid->loose.bytes();
  return total;
}

}  // namespace scree::detail
