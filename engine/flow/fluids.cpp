// Keeping each liquid's caches true as cells change.
#include "engine/flow/fluids.hpp"

namespace scree::detail {

Fluids::Fluids(Grid& grid, Effort& effort, std::function<Tint()> newTint)
    : grid_(grid),
      materials_(grid.materials()),
      effort_(effort),
      newTint_(std::move(newTint)),
      shafts_(grid, effort),
      lakes_(grid, shafts_, effort),
      roomSearch_(grid, effort),
      fire_(grid, effort, *this) {}

void Fluids::setWatcher(Watcher* watcher) {
  watcher_ = watcher;
  for (const auto& liquid : liquids_) liquid->streams.keepWaysWhole(followed());
}

void Fluids::expect(const MaterialSet& present) {
  if (present == expected_) return;
  leaveLakes();
  expected_ = present;
  const auto isPresent = [&](Cell cell) { return present[static_cast<std::size_t>(cell)]; };
  auto next = liquids_.begin();
  for (const Cell cell : materials_.liquids()) {
    if (!isPresent(cell)) continue;
    if (next == liquids_.end() || (*next)->cell != cell)
      next = liquids_.insert(next, std::make_unique<Liquid>(grid_, cell, shafts_, effort_));
    const bool reacts = std::ranges::any_of(materials_.rows(), [&](const Material& row) {
      return isPresent(row.cell) && materials_.mayReact(cell, row.cell);
    });
    (*next)->streams.keepWaysWhole(followed());
    (*next++)->streams.setReactive(reacts);
    reactive_ = reactive_ || reacts;
  }
}

void Fluids::noteChange(Span span, Loosens loosens) {
  journal_.giveUp();
  noteSpan(span, loosens);
}

void Fluids::noteSpan(Span span, Loosens loosens) {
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

void Fluids::put(Index at, CellContents contents) {
  leaveLakes();
  const Cell before = grid_[at];
  calm_ = calm_ && !reactive_;
  write(at, contents, nullptr);
  if (isSolid(before)) roomSearch_.noteChange(spanAt(at));
  if (isSolid(contents.material)) roomSearch_.noteClosed();
  if (reactive_) addSpan(touched_, spanAt(at));
}

void Fluids::write(Index at, CellContents contents, const Liquid* except) {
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

/// noteSpan() bypasses the backlog, so the replay may see a later change. That is safe: a search
/// that meets it drops the cached rows up to there, and noteSpan() has dropped those above.
void Fluids::tellBacklog(Liquid& liquid) {
  liquid.backlog.replay(grid_,
                        [&](Index at, Cell before) { noteCell(liquid, at, before, grid_[at]); });
}

void Fluids::noteCell(Liquid& liquid, Index at, Cell before, Cell after) {
  const Cell own = liquid.cell;
  const Height height = grid_.heightOf(at);
  if (areAlike(own, before, after)) return liquid.forgetWays(height, height);
  if (!materials_.isOpenTo(own, after))
    return liquid.forgetWays(height, liquid.pools.noteClosed(at, before == own));
  calm_ = false;
  if (after == own && materials_.isFreeFor(own, before)) {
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

Index Fluids::roomForLiquidAt(Index at, Index origin, Cell displaced) {
  if (const Index above = shafts_.aboveLiquid(at); grid_[above] == Cell::Empty) return above;
  return grid_[origin] == Cell::Empty &&
                 rules::detail::mayGoBackTo(grid_, grid_.pointOf(origin), displaced)
             ? origin
             : roomSearch_.nearestEmpty(at);
}

void Fluids::displace(Index from, Index room) {
  if (followed()) watcher_->dropDisplaced(from, room, grid_[from]);
  put(room, {grid_[from]});
  tell(spanAt(room), Cause::Flowed);
}

bool Fluids::putIn(Index at, CellContents contents, Index origin) {
  if (isLiquid(grid_[at])) {
    const Index room = roomForLiquidAt(at, origin);
    if (room == nowhere) return false;
    displace(at, room);
  }
  put(at, contents);
  return true;
}

void Fluids::noteSolid(Span span, Cell lost) {
  addSpan(solids_.spans, span);
  solids_.count += span.length();
  solids_.lost = lost;
  calm_ = false;
}

void Fluids::burn(Span span, Cell fuel) {
  // A few cells are emptied one at a time, which lets the liquids keep their caches of higher rows.
  constexpr int speck = 4;
  if (wet() && isSolid(fuel) && span.length() <= speck) {
    for (Index at = span.begin; at < span.end; ++at) put(at, {});
  } else {
    grid_.fill(span, Cell::Empty);
    for (Index at = span.begin; at < span.end && journal_.open(); ++at) journal_.note(at, fuel);
    noteSpan(span, Loosens::Maybe);
  }
  if (isSolid(fuel)) noteSolid(span, fuel);
  if (watcher_ != nullptr) watcher_->fuelBurnt(span, fuel);
  tell(span, Cause::Burnt);
}

void Fluids::blasting(Point middle, int radius) {
  if (watcher_ != nullptr) watcher_->blasted(middle, radius);
}

/// No hollow changes shape, but a liquid may react with the rubble though not with what shattered.
void Fluids::shattered(Span span) {
  journal_.giveUp();
  leaveLakes();
  if (reactive_) {
    addSpan(touched_, span);
    for (const auto& liquid : liquids_) liquid->forgetWays();
  }
  noteSolid(span, Cell::Empty);
  tell(span, Cause::Shattered);
}

std::vector<std::vector<Index>> Fluids::waysFrom(Column column) const {
  std::vector<std::vector<Index>> ways;
  for (const auto& liquid : liquids_) {
    for (const Side lean : {Side::Left, Side::Right}) {
      liquid->streams.trace(column, lean, ways.emplace_back());
      if (ways.back().empty()) ways.pop_back();
    }
  }
  return ways;
}

std::size_t Fluids::bytes() const {
  std::size_t total = shafts_.bytes() + roomSearch_.bytes() + fire_.bytes() +
                      roomFor(solids_.spans, touched_, ready_, vacated_);
  for (const auto& liquid : liquids_)
    total += liquid->pools.bytes() + liquid->streams.bytes() + liquid->funnel.bytes() +
             liquid->loose.bytes();
  return total;
}

}  // namespace scree::detail
