#include "engine/skip/simulation.hpp"

#include <bit>

#include "engine/flow/mixture.hpp"
#include "engine/skip/flight_plan.hpp"
#include "engine/skip/upheaval.hpp"
#include "engine/world/match.hpp"
#include "engine/world/scan.hpp"

namespace scree {

Simulation::Simulation(Grid grid, const Pulse& pulse)
    : grid_(std::move(grid)),
      paths_(grid_, effort_),
      avalanche_(grid_, effort_),
      clusters_(grid_, effort_),
      fallPlan_(grid_, effort_),
      tintPaceBits_(static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(grid_.size().cells()) / 1024))),
      unsettled_{grid_.everything()} {
  Effort tinting(pulse);
  for (Height height(1); grid_.tracked() && height <= grid_.top(); ++height) {
    tintRocks(grid_.rowOf(grid_.bounds(), height));
    tinting.spend(grid_.width() / 4);
  }
}

Simulation::~Simulation() = default;

void Simulation::setWatcher(Watcher* watcher) {
  watcher_ = watcher;
  if (mixture_) mixture_->setWatcher(watcher);
}

std::vector<std::vector<Index>> Simulation::waysOfDrops(Column column) const {
  return mixture_ ? mixture_->waysFrom(column) : std::vector<std::vector<Index>>{};
}

detail::Mixture& Simulation::mixture() {
  if (!mixture_) {
    mixture_ = std::make_unique<detail::Mixture>(
        grid_, effort_, [this] { return grid_.tracked() ? nextTint() : Tint{}; });
    mixture_->setWatcher(watcher_);
  }
  mixture_->expect(ledger_.materials);
  return *mixture_;
}

bool Simulation::needsCare() const { return mixture_ && mixture_->mindsGrains(); }

/// Finds out which materials the world holds, unless that is known.
void Simulation::takeStock() {
  if (!ledger_.materials.empty()) return;
  auto found = detail::MaterialSet::ofFormat1();
  const auto isNew = [](ByteVector some) { return (some & ~classMask) != 0; };
  constexpr Index piece = 1 << 16;
  for (Index begin = grid_.everything().begin; begin < grid_.everything().end; begin += piece) {
    const Span span{begin, std::min(begin + piece, grid_.everything().end)};
    ByteVector all{};
    for (Index at = span.begin; at < span.end; at += vectorBytes)
      all |= loadBytes(grid_.cells() + at);
    effort_.spend(span.length() / 256);
    if (!anyByte(isNew(all))) continue;
    for (const Material& row : materials) {
      if (!found.has(row.cell) && findRight(grid_.cells(), span, row.cell) < span.end)
        found.add(row.cell);
    }
  }
  ledger_.materials = found;
  if (found.concernsGrains()) mixture();
}

void Simulation::expect(Cell material) {
  takeStock();
  if (ledger_.materials.has(material)) return;
  ledger_.materials.add(material);
  if (mixture_ || ledger_.materials.concernsGrains()) mixture();
}

std::size_t Simulation::bytes() const {
  return grid_.bytes() + paths_.bytes() + avalanche_.bytes() + clusters_.bytes() +
         fallPlan_.bytes() + detail::roomFor(unsettled_) + (mixture_ ? mixture_->bytes() : 0) +
         (upheaval_ ? upheaval_->bytes() : 0);
}

void Simulation::startOver(const Ledger& ledger, bool settled) {
  ledger_ = ledger;
  paths_.forgetAll();
  avalanche_.reset();
  clusters_.reset();
  upheaval_.reset();
  mixture_.reset();
  if (ledger_.materials.concernsGrains()) mixture();
  changed_.reset();
  unsettled_.clear();
  if (!settled) unsettled_.push_back(grid_.everything());
}

void Simulation::apply(const Move& move) {
  validate(move, grid_.size());
  settle();
  detail::match(
      move, [&](const Stick& stick) { throwStick(stick); }, [&](const Pour& rocks) { pour(rocks); },
      [&](const Paint& edit) {
        for (const Shape& shape : edit.shapes) paint(shape);
        settle();
      });
}

void Simulation::throwStick(const Stick& stick) {
  const Point hit = stopOf(stick, grid_);
  const Index stop = grid_.indexOf(hit);
  ++ledger_.tally.sticks;
  effort_.spend(8);
  if (watcher_ != nullptr) watcher_->stickFlew(stick, hit, grid_[stop]);
  if (grid_[stop] == Cell::Outside) return;
  takeStock();
  if (stick.blast > 0) {
    const Point middle = isFixed(grid_[stop]) ? hit.moved(stepTo(stick.side), 0) : hit;
    if (grid_[middle] != Cell::Outside) mixture().blast(middle, stick.blast);
  } else if (rules::detail::lights(grid_, stick, hit)) {
    mixture().light({stop, stop + 1});
  } else if (isRigid(grid_[stop])) {
    ++ledger_.tally.mineralsBroken;
    mixture_ ? mixture_->put(stop, {}) : grid_.set(stop, Cell::Empty);
    settleAround(stop);
  }
  settleMixture(std::nullopt);
}

void Simulation::putDown(const Shape& shape) {
  const Block& block = *shape.block;
  for (const Block::Run& run : block.runs) {
    expect(run.contents.material);
    const Span span = spanOf(run, grid_);
    const bool grains = isGrain(run.contents.material);
    for (Index at = span.begin; at < span.end; ++at) {
      const int grain = grains ? static_cast<int>(tintOf(at)) % tintGrains : 0;
      const int stratum = grains ? static_cast<int>(stratumOf(run.contents.tint)) : 0;
      grid_.put(at, {run.contents.material, static_cast<Tint>(stratum + grain), run.contents.dye});
    }
    effort_.spend(1 + run.length / 4);
  }
  ledger_.rocksTinted += block.newGrains;
  std::vector<Span> changed = detail::spansOf(shape, grid_, effort_);
  if (watcher_ != nullptr) watcher_->painted(grid_, changed);

  detail::FlightPlan flights(grid_, block, effort_);
  const bool told = watcher_ != nullptr && !flights.falling().empty();
  if (told) watcher_->piecesFlew(grid_, flights.falling());
  flights.carryOut(changed);
  if (told) {
    detail::mergeSpans(changed, effort_);
    watcher_->painted(grid_, changed);
  }
  for (const Span span : changed) {
    notePainted(span);
    effort_.spend(1);
  }
}

void Simulation::turnOver(const Shape& shape) {
  takeStock();
  detail::turnOver(grid_, std::get<Rect>(shape.area), effort_);
  const std::vector<Span> rows = detail::spansOf(shape, grid_, effort_);
  for (const Span row : rows) notePainted(row);
  if (watcher_ != nullptr) watcher_->painted(grid_, rows);
}

/// A shape is all of a piece. If it takes away no support, it stands with any cluster that it
/// covers.
bool Simulation::onlyAddsToAPiece(const Shape& shape, std::span<const Span> spans) const {
  const auto covers = [&](MaterialClass kind) {
    return std::ranges::any_of(
        spans, [&](Span span) { return findRight(grid_.cells(), span, kind) < span.end; });
  };
  return isRigid(shape.material) && settled() && !mixture_ && covers(MaterialClass::Rigid) &&
         !covers(MaterialClass::Grain) && !covers(MaterialClass::Fixed);
}

void Simulation::paint(const Shape& shape) {
  if (shape.block) return putDown(shape);
  if (shape.flip) return turnOver(shape);
  expect(shape.material);
  const std::vector<Span> spans = detail::spansOf(shape, grid_, effort_);
  if (!shape.paints()) {
    if (shape.blast > 0) mixture().blast(std::get<Rect>(shape.area).low, shape.blast);
    for (const Span span : shape.fire ? std::span(spans) : std::span<const Span>())
      mixture().light(span);
    // Even if only oil has burnt, the world is left unsettled.
    if (!spans.empty()) unsettled_.push_back(spans.front());
    if (mixture_) takeSolidChanges();
    return;
  }
  const bool stands = onlyAddsToAPiece(shape, spans);
  for (const Span span : spans) {
    grid_.fill(span, shape.material);
    grid_.dyeSpan(span, shape.dye);
    if (isGrain(shape.material)) tintRocks(span);
    stands ? noteChange(span) : notePainted(span);
    effort_.spend(2 + span.length() / (isGrain(shape.material) ? 8 : 64));
  }
  if (stands) runRounds();
  if (watcher_ != nullptr) watcher_->painted(grid_, spans);
}

void Simulation::notePainted(Span span) {
  noteChange(span);
  unsettled_.push_back(span);
  if (!mixture_) return;
  using Loosens = detail::Mixture::Loosens;
  const auto lets = [](ByteVector some) {
    return detail::areOpen(some) | detail::haveTrait<Trait::Swallows>(some);
  };
  const bool closed =
      detail::firstTowards(grid_.cells(), span, Side::Right, lets) == detail::nowhere;
  mixture_->noteChange(span, closed ? Loosens::Nothing : Loosens::Maybe);
}

void Simulation::noteChange(Span span) {
  const Rect rect = grid_.rectOf(span);
  changed_ = changed_ ? changed_->joined(rect) : rect;
}

void Simulation::tintRocks(Span span) {
  if (!grid_.tracked()) return;
  forEachRun(grid_.cells(), span, MaterialClass::Grain, [&](Span rocks) {
    for (Index at = rocks.begin; at < rocks.end; ++at) grid_.tints()[at] = nextTint();
  });
}

Point stopOf(const Stick& stick, const Grid& grid) {
  const Span row = grid.rowOf(grid.bounds(), stick.height);
  const auto flyThrough = [&](auto kind) {
    return stick.side == Side::Left ? skipRight(grid.cells(), row, kind)
                                    : skipLeft(grid.cells(), row.end - 1, kind);
  };
  const Index stop = stick.burning ? flyThrough(Cell::Empty) : flyThrough(MaterialClass::Open);
  return {Column(stop - row.begin + 1), stick.height};
}

Grid skip(Grid grid, std::span<const Move> moves) {
  Simulation simulation(std::move(grid));
  simulation.settle();
  for (const Move& move : moves) simulation.apply(move);
  return simulation.grid();
}

}  // namespace scree
