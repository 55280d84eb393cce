#include "engine/skip/simulation.hpp"

#include <bit>

#include "engine/flow/fluids.hpp"
#include "engine/skip/flight_plan.hpp"
#include "engine/skip/long_run.hpp"
#include "engine/skip/sweep_collapse.hpp"
#include "engine/world/census.hpp"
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
  ledger_.table = grid_.materials().shared();
  Effort tinting(pulse);
  for (Height height(1); grid_.tracked() && height <= grid_.top(); ++height) {
    tintRocks(grid_.rowOf(grid_.bounds(), height));
    tinting.spend(grid_.width() / 4);
  }
}

Simulation::~Simulation() = default;

void Simulation::setWatcher(Watcher* watcher) {
  watcher_ = watcher;
  if (fluids_) fluids_->setWatcher(watcher);
}

void Simulation::setTaps(Taps taps) {
  taps_ = std::move(taps);
  longRun_.reset();
}

std::vector<std::vector<Index>> Simulation::waysOfDrops(Column column) const {
  return fluids_ ? fluids_->waysFrom(column) : std::vector<std::vector<Index>>{};
}

bool Simulation::mayReact() const { return fluids_ && fluids_->reactive(); }

bool Simulation::hasFloaters() const { return fluids_ && fluids_->floaters().any(); }

detail::Fluids& Simulation::fluids() {
  if (!fluids_) {
    fluids_ = std::make_unique<detail::Fluids>(
        grid_, ledger_.events, effort_, [this] { return grid_.tracked() ? nextTint() : Tint{}; });
    fluids_->setWatcher(watcher_);
  }
  fluids_->expect(ledger_.materials);
  return *fluids_;
}

/// Must follow any change to the ledger's materials.
void Simulation::noteMaterials() {
  const MaterialTable& table = grid_.materials();
  const auto isPresent = [&](Cell cell) {
    return ledger_.materials[static_cast<std::size_t>(cell)];
  };
  liquidsOrDrains_ = std::ranges::any_of(table.rows(), [&](const Material& row) {
    const auto isLed = [&](const Material& other) {
      return isPresent(other.cell) && table.leads(row.cell, other.cell);
    };
    return isPresent(row.cell) &&
           (isLiquid(row.cell) || row.swallows || std::ranges::any_of(table.rows(), isLed));
  });
  if (fluids_ || liquidsOrDrains_) fluids();
}

/// Finds out which materials the world holds, unless that is known.
void Simulation::takeStock() {
  if (ledger_.materials[static_cast<std::size_t>(Cell::Empty)]) return;
  detail::MaterialSet found = detail::laterMaterialsIn(grid_, effort_);
  using enum MaterialClass;
  for (const MaterialClass kind : {Open, Fixed, Rigid, Grain})
    found.set(static_cast<std::size_t>(cellOf(kind, 0)));
  grid_.materials().addProducts(found);
  ledger_.materials = found;
  noteMaterials();
}

void Simulation::expect(Cell material) {
  takeStock();
  if (ledger_.materials[static_cast<std::size_t>(material)]) return;
  grid_.materials().addProducts(ledger_.materials.set(static_cast<std::size_t>(material)));
  noteMaterials();
}

std::size_t Simulation::bytes() const {
  return grid_.bytes() + paths_.bytes() + avalanche_.bytes() + clusters_.bytes() +
         fallPlan_.bytes() + detail::roomFor(unsettled_) + (fluids_ ? fluids_->bytes() : 0) +
         (sweep_ ? sweep_->bytes() : 0) + (longRun_ ? longRun_->bytes() : 0);
}

void Simulation::startOver(const Ledger& ledger, bool settled) {
  ledger_ = ledger;
  paths_.forgetAll();
  avalanche_.reset();
  clusters_.reset();
  sweep_.reset();
  fluids_.reset();
  longRun_.reset();
  if (ledger_.table) grid_.setMaterials(*ledger_.table);
  noteMaterials();
  changed_.reset();
  landed_.clear();
  allowance_ = {};
  unsettled_.clear();
  if (!settled) unsettled_.push_back(grid_.everything());
}

void Simulation::apply(const Move& move) {
  validate(move, grid_.size(), grid_.materials());
  settle();
  detail::match(
      move, [&](const Stick& stick) { throwStick(stick); }, [&](const Pour& rocks) { pour(rocks); },
      [&](const NewRules& rules) { adopt(rules); },
      [&](const TapRun& run) {
        setTaps(*run.taps);
        runTaps(run.rounds);
      },
      [&](const Paint& edit) {
        for (const AnyShape& shape : edit.shapes) paint(shape);
        settle();
      });
}

void Simulation::adopt(const NewRules& rules) {
  Ledger next = ledger_;
  next.table = rules.after(grid_.materials()).shared();
  // This also drops `fluids_`, which refers to the old table.
  startOver(next, false);
  settle();
}

void Simulation::throwStick(const Stick& stick) {
  longRun_.reset();
  const Point hit = stopOf(stick, grid_);
  const Index stop = grid_.indexOf(hit);
  ++ledger_.tally.sticks;
  effort_.spend(8);
  if (watcher_ != nullptr) watcher_->stickFlew(stick, hit, grid_[stop]);
  const detail::Impact impact = rules::detail::impactIn(grid_, stick, hit);
  takeStock();
  if (impact.effect == detail::Impact::Effect::None) return;
  allowance_ = detail::Allowance::ofAMove();
  if (impact.effect == detail::Impact::Effect::Breaks) {
    takeBite(stick, hit);
  } else {
    impact.effect == detail::Impact::Effect::Lights ? fluids().light({stop, stop + 1})
                                                    : fluids().blast(impact.at, impact.radius);
    takeSolidChanges();
    settleSolids();
  }
  settleFluids(std::nullopt);
}

void Simulation::takeBite(const Stick& stick, Point struck) {
  const std::vector<Span> bite = detail::biteOf(stick, struck, grid_);
  if (grid_.materials().pieces() == Pieces::Tumble) ledger_.events.noteBite(stick, struck, bite);
  for (const Span span : bite) ledger_.tally.mineralsBroken += span.length();
  if (bite.size() == 1 && bite.front().length() == 1) {
    const Index broken = bite.front().begin;
    fluids_ ? fluids_->put(broken, {}) : grid_.set(broken, Cell::Empty);
    return settleAround(broken);
  }
  for (const Span span : bite) {
    grid_.fill(span, Cell::Empty);
    notePainted(span);
    effort_.spend(2 + span.length() / 64);
  }
  settleSolids();
}

void Simulation::putDown(const Block& block, std::vector<Span> changed) {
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
  ledger_.events.noteCatch(grid_, block);
  if (watcher_ != nullptr) watcher_->painted(grid_, changed);

  detail::FlightPlan flights(grid_, block, effort_);
  const bool told = watcher_ != nullptr && !flights.falling().empty();
  if (told) watcher_->piecesFlew(grid_, flights.falling());
  flights.carryOut(changed);
  for (const auto& [from, drop] : flights.falling())
    ledger_.events.broken.push_back(from.shifted(-drop * grid_.pitch()));
  if (told) {
    detail::mergeSpans(changed, effort_);
    watcher_->painted(grid_, changed);
  }
  for (const Span span : changed) {
    notePainted(span);
    effort_.spend(1);
  }
}

/// Whether a rigid shape overlaps a cluster at rest, and covers nothing that holds anything up. A
/// shape other than a thin line is in one piece, so it then joins that cluster and nothing can
/// fall.
bool Simulation::onlyAddsToAPiece(const Shape& shape, std::span<const Span> spans) const {
  const auto covers = [&](MaterialClass kind) {
    return std::ranges::any_of(
        spans, [&](Span span) { return findRight(grid_.cells(), span, kind) < span.end; });
  };
  const auto* const stroke = std::get_if<Stroke>(&shape.area);
  if (stroke != nullptr && stroke->thin) return false;
  return isRigid(shape.material) && settled() && !fluids_ && covers(MaterialClass::Rigid) &&
         !covers(MaterialClass::Grain) && !covers(MaterialClass::Fixed);
}

void Simulation::paint(const AnyShape& shape) {
  longRun_.reset();
  takeStock();
  std::vector<Span> spans = detail::spansOf(shape, grid_, effort_);
  const auto afterFire = [&] {
    // paint() always leaves the world unsettled, even if no solid has burnt.
    if (!spans.empty()) unsettled_.push_back(spans.front());
    if (fluids_) takeSolidChanges();
  };
  detail::match(
      shape, [&](const Shape& area) { paintArea(area, spans); },
      [&](const Fire&) {
        for (const Span span : spans) fluids().light(span);
        afterFire();
      },
      [&](const Blast& blast) {
        fluids().blast(blast.middle, blast.radius);
        afterFire();
      },
      [&](const Flip& flip) {
        detail::turnOver(grid_, flip.rect, effort_);
        for (const Span row : spans) notePainted(row);
        if (watcher_ != nullptr) watcher_->painted(grid_, spans);
      },
      [&](const Cells& cells) { putDown(*cells.block, std::move(spans)); });
}

void Simulation::paintArea(const Shape& shape, std::span<const Span> spans) {
  expect(shape.material);
  const bool stands = onlyAddsToAPiece(shape, spans);
  if (grid_.materials().pieces() == Pieces::Tumble) ledger_.events.notePaint(grid_, shape, spans);
  for (Count covered = 0; const Span span : spans) {
    detail::fillSpan(grid_, shape, span, covered);
    covered += span.length();
    if (isGrain(shape.material)) tintRocks(span);
    stands ? noteChange(span) : notePainted(span);
    effort_.spend(2 + span.length() / (isGrain(shape.material) ? 8 : 64));
  }
  if (stands && changed_) {
    paths_.forget(*changed_);
    changed_.reset();
  }
  if (watcher_ != nullptr) watcher_->painted(grid_, spans);
}

void Simulation::notePainted(Span span) {
  noteChange(span);
  unsettled_.push_back(span);
  if (!fluids_) return;
  using Loosens = detail::Fluids::Loosens;
  fluids_->noteChange(span, detail::isGround(grid_, span) ? Loosens::Nothing : Loosens::Maybe);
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

Grid skip(Grid grid, std::span<const Move> moves) {
  Simulation simulation(std::move(grid));
  simulation.settle();
  for (const Move& move : moves) simulation.apply(move);
  return simulation.grid();
}

}  // namespace scree
