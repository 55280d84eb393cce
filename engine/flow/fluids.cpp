// Keeping each liquid's caches true as cells change.
#include "engine/flow/fluids.hpp"

namespace scree::detail {

Fluids::Fluids(Grid& grid, Disturbance& events, Effort& effort, std::function<Tint()> newTint)
    : grid_(grid),
      materials_(grid.materials()),
      events_(events),
      effort_(effort),
      newTint_(std::move(newTint)),
      shafts_(grid, effort),
      roomSearch_(grid, effort),
      fire_(grid, stock_, effort, *this),
      floaters_(grid, effort) {}

void Fluids::setWatcher(Watcher* watcher) {
  if (watcher != nullptr) leaveLakes();
  watcher_ = watcher;
  for (const auto& liquid : liquids_) liquid->streams.keepWaysWhole(followed());
}

void Fluids::expect(const MaterialSet& present) {
  if (present == expected_) return;
  leaveLakes();
  expected_ = present;
  stock_.hold(materials_, present);
  reactive_ = !stock_.leaders().empty();
  const auto isPresent = [&](Cell cell) { return present[static_cast<std::size_t>(cell)]; };
  drains_ = std::ranges::any_of(
      materials_.rows(), [&](const Material& row) { return row.swallows && isPresent(row.cell); });
  auto next = liquids_.begin();
  for (const Cell cell : materials_.liquids()) {
    if (!isPresent(cell)) continue;
    if (next == liquids_.end() || (*next)->cell != cell) {
      next = liquids_.insert(
          next, std::make_unique<Liquid>(grid_, cell, stock_, changes_, shafts_, effort_));
    }
    (*next)->streams.keepWaysWhole(followed());
    (*next++)->streams.setReactive(!stock_.ofRank(materials_.rankOf(cell)).partners.empty());
  }
  if (wet()) floaters_.expect(present);
}

void Fluids::catchUpWithLakes() {
  std::exchange(lakes_, nullptr)->leave();
  shafts_.forget();
  roomSearch_.noteClosed();
  liquids_.front()->forgetWays();
}

void Fluids::noteChange(Span span, Loosens loosens) {
  noteSpan(span, Cell::Outside, Cell::Outside);
  if (reactive_) addSpan(touched_, span);
  if (drains_ && wet()) recordAbove(span);
  for (const auto& liquid : liquids_) liquid->mayBeLoose |= loosens == Loosens::Maybe;
}

void Fluids::noteSpan(Span span, Cell before, Cell after) {
  leaveLakes();
  shafts_.noteChange(span);
  calm_ = calm_ && !wet() && !reactive_;
  if (!wet()) return;
  roomSearch_.noteChange(span);
  record(span, before, after);
}

void Fluids::put(Index at, CellContents contents) {
  leaveLakes();
  const Cell before = grid_[at];
  calm_ = calm_ && !(wet() && isOpen(contents.material));
  write(at, contents);
  if (isSolid(before)) roomSearch_.noteChange(spanAt(at));
  if (isSolid(contents.material)) roomSearch_.noteClosed();
  if (reactive_ && mayReact(at, before)) {
    addSpan(touched_, spanAt(at));
    calm_ = false;
  }
}

/// Whether a cell that has changed may now react with one beside it, or has let fuel dry.
bool Fluids::mayReact(Index at, Cell before) const {
  const Cell own = grid_[at];
  bool found = false;
  for (const Index side : sidesOf(at, grid_.pitch())) {
    const Cell other = grid_[side];
    found |= materials_.mayReact(own, other);
    found |= stock_.wetting().has(before) && stock_.fuels().has(other);
  }
  return found;
}

void Fluids::write(Index at, CellContents contents, Cell knownTo) {
  const Cell before = grid_[at];
  grid_.put(at, contents);
  shafts_.noteChange(at, before);
  if (!wet()) return;
  if (contents.material == Cell::Empty) roomSearch_.noteEmptied(at);
  record(spanAt(at), before, contents.material, knownTo);
  if (drains_ && (materials_[before].swallows || materials_[contents.material].swallows))
    recordAbove(spanAt(at));
}

void Fluids::tellFloaters(Span span, Cell before, Cell after) {
  floaters_.noteChange(span, before, after);
  calm_ = calm_ && floaters_.calm();
}

bool Fluids::floatOne() {
  if (floaters_.calm()) return floatersFirst_ = false;
  return floatersFirst_ = floaters_.moveOne(watcher_, [this](Span span, Cell before) {
    if (before == Cell::Outside) {
      noteChange(span);
      return noteSolid(span, Cell::Empty);
    }
    noteSpan(span, before, grid_[span.begin]);
    if (reactive_) addSpan(touched_, span);
  });
}

void Fluids::makeRoomForChanges() {
  for (const auto& liquid : liquids_) liquid->takeInChanges();
  if (allLiquids_) hollowsOfAllLiquids();
  changes_.clear();
}

/// A cell on a drain counts as room, so a drain that comes or goes changes the row above it.
void Fluids::recordAbove(Span span) {
  if (grid_.heightOf(span.begin) < grid_.top()) record(span.shifted(grid_.pitch()));
}

Hollows& Fluids::hollowsOfAllLiquids() {
  if (liquids_.size() == 1) {
    liquids_.front()->catchUp();
    return liquids_.front()->hollows;
  }
  if (!allLiquids_) {
    allLiquids_.emplace(grid_, LiquidView::ofAll(grid_), effort_);
    takenByAllLiquids_ = changes_.end();
  }
  for (const Change& change : changes_.take(takenByAllLiquids_)) allLiquids_->update(change.span);
  return *allLiquids_;
}

Index Fluids::roomForLiquidAt(Index at, Index origin) {
  leaveLakes();
  if (const Index above = shafts_.aboveLiquid(at); grid_[above] == Cell::Empty) return above;
  if (grid_[origin] == Cell::Empty &&
      rules::detail::mayGoBackTo(grid_, grid_.pointOf(origin), grid_[at]))
    return origin;
  if (materials_.displacedLiquidRises()) {
    if (const std::optional<Index> room = lowestRoomAbove(at, grid_, hollowsOfAllLiquids()))
      return *room;
  }
  return roomSearch_.nearestEmpty(at);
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
  const Cell left = materials_[fuel].leaves;
  grid_.fill(span, left);
  for (Index at = span.begin; left != Cell::Empty && grid_.tracked() && at < span.end; ++at)
    grid_.tints()[at] = newTint_();
  noteSpan(span, fuel, left);
  if (reactive_ && left != Cell::Empty) addSpan(touched_, span);
  if (isSolid(fuel)) noteSolid(span, fuel);
  if (isRigid(fuel) && materials_.pieces() == Pieces::Tumble) events_.broken.push_back(span);
  if (watcher_ != nullptr) watcher_->fuelBurnt(span, fuel);
  tell(span, Cause::Burnt);
}

void Fluids::blasting(Point middle, int radius, bool throws) {
  if (throws && materials_.pieces() == Pieces::Tumble) events_.blasts.push_back({middle, radius});
  if (watcher_ != nullptr) watcher_->blasted(middle, radius);
}

/// No hollow changes shape, but a liquid may react with the rubble though not with what shattered.
void Fluids::shattered(Span span) {
  leaveLakes();
  shafts_.noteChange(span);
  if (reactive_) {
    addSpan(touched_, span);
    if (wet()) record(span);
  } else if (floaters_.watching()) {
    tellFloaters(span, Cell::Outside, Cell::Outside);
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
  std::size_t total = shafts_.bytes() + roomSearch_.bytes() + fire_.bytes() + floaters_.bytes() +
                      roomFor(solids_.spans, touched_, ready_);
  if (allLiquids_) total += allLiquids_->bytes();
  for (const auto& liquid : liquids_) total += liquid->bytes();
  return total;
}

}  // namespace scree::detail
