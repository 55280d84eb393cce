#include "game/playback/script/recorder.hpp"

#include <algorithm>
#include <unordered_map>

#include "engine/rules/parts.hpp"
#include "engine/weight/spans.hpp"

namespace scree {

void Recorder::grainMoved(std::span<const Index> path, CellContents grain, std::optional<Jet> jet) {
  fireOpen_ = false;
  steps_.emplace_back(GrainStep{{path.begin(), path.end()},
                                grain,
                                jet,
                                rules::detail::isOnADrain(engine_, engine_.pointOf(path.back()))});
}

/// Pieces that share no column need not wait for each other.
void Recorder::addPieces(std::span<const FallingSpan> spans, bool carries) {
  fireOpen_ = false;
  std::vector<std::pair<Column, Column>> groups;
  for (const FallingSpan& span : spans) {
    const Rect row = engine_.rectOf(span.from);
    groups.emplace_back(row.low.column, row.high.column);
  }
  std::ranges::sort(groups);
  auto last = groups.begin();
  for (const auto& group : groups) {
    if (group.first > last->second + 1) *++last = group;
    last->second = std::max(last->second, group.second);
  }
  groups.erase(last + 1, groups.end());
  const std::size_t first = steps_.size();
  steps_.resize(first + groups.size(), PieceStep{{}, carries});
  for (const FallingSpan& span : spans) {
    const auto group = std::ranges::lower_bound(groups, engine_.pointOf(span.from.begin).column, {},
                                                &std::pair<Column, Column>::second);
    std::get<PieceStep>(steps_[first + static_cast<std::size_t>(group - groups.begin())])
        .spans.push_back(span);
  }
  fellFar_ = fellFar_ || std::ranges::any_of(std::span(steps_).subspan(first), fallsFar);
}

void Recorder::piecesFell(std::span<const FallingSpan> spans) { addPieces(spans, true); }

/// The grains of the pieces' columns, by columns and then from the lowest.
std::vector<Index> Recorder::grainsUnder(std::span<const FallingSpan> spans) const {
  std::vector<Index> grains;
  forEachStretch(PieceStep{{spans.begin(), spans.end()}}, engine_,
                 [&](Column column, Stretch stretch) {
                   for (Point cell{column, Height(1)}; cell.height <= stretch.high; ++cell.height) {
                     if (isGrain(engine_[cell])) grains.push_back(engine_.indexOf(cell));
                   }
                 });
  return grains;
}

void Recorder::piecesFlew(std::span<const FallingSpan> spans) {
  flying_.assign(spans.begin(), spans.end());
  underFlying_ = grainsUnder(flying_);
}

void Recorder::flightsEnded() {
  const std::vector<Index> after = grainsUnder(flying_);
  for (std::size_t grain = 0; grain < std::min(after.size(), underFlying_.size()); ++grain) {
    if (after[grain] != underFlying_[grain])
      steps_.emplace_back(
          GrainStep{{underFlying_[grain], after[grain]}, engine_.contents(after[grain]), {}});
  }
  addPieces(flying_, false);
}

void Recorder::tumbled(std::shared_ptr<const TumbleRecord> record) {
  fireOpen_ = false;
  fellFar_ = true;
  steps_.emplace_back(tumbleStepOf(std::move(record), engine_));
}

void Recorder::pieceFloats(std::span<const Span> hull, Drift drift) {
  fireOpen_ = false;
  floating_ = true;
  const bool splashes = !steps_.empty() && std::holds_alternative<PieceStep>(steps_.back()) &&
                        fallsFar(steps_.back());
  steps_.emplace_back(FloatStep{{hull.begin(), hull.end()}, drift, {}, splashes});
}

void Recorder::traded(Index from, Index to, Cell liquid) {
  std::get<FloatStep>(steps_.back()).trades.push_back({from, to, liquid});
}

/// The engine lets a piece rise through a deep liquid at one go, and the picture a row at a time.
void Recorder::floated() {
  if (!std::exchange(floating_, false) || std::get<FloatStep>(steps_.back()).drift.up <= 1) return;
  const FloatStep whole = std::get<FloatStep>(std::move(steps_.back()));
  steps_.pop_back();
  const Index pitch = engine_.pitch();
  std::vector<TumbleRecord::Displaced> trades;
  weight::forEachCell(weight::entered(whole.hull, pitch), [&](Index at) {
    trades.push_back({at, 0, whole.trades.front().liquid});
  });
  weight::forEachCell(weight::entered(whole.hull, -pitch),
                      [&, next = trades.begin()](Index at) mutable { next++->to = at + pitch; });
  for (int row = 0; row < whole.drift.up; ++row) {
    steps_.emplace_back(FloatStep{
        weight::shifted(whole.hull, row * pitch), {0, 1, whole.drift.waterline + row}, trades});
    for (TumbleRecord::Displaced& trade : trades)
      trade = {trade.from + pitch, trade.to + pitch, trade.liquid};
  }
}

void Recorder::dropPoured(Index source, Cell liquid) {
  fireOpen_ = false;
  auto& step = std::get<ReactionStep>(steps_.emplace_back(ReactionStep{}));
  step.changes.push_back({source, Cell::Empty, {liquid}});
  step.pours = true;
}

void Recorder::reacting(Index at, Cell material) {
  const Point cell = engine_.pointOf(at);
  const bool dissolves = isSolid(material) && isLiquid(engine_[at]);
  const Index partner =
      dissolves ? at
                : engine_.indexOf(rules::detail::partnerOf(engine_, cell, material).value_or(cell));
  meeting_ = {at, material, {CellChange{partner, engine_[partner]}, CellChange{at, engine_[at]}}};
  reacted_ = true;
  fireOpen_ = false;
}

void Recorder::reacted() {
  const auto [at, material, cells] = std::exchange(meeting_, {}).value_or(Meeting{});
  const CellChange& partner = cells.front();
  const bool burns = std::exchange(fireOpen_, false);
  if (!burns) steps_.emplace_back(ReactionStep{});
  auto& step = std::get<ReactionStep>(steps_.back());
  step.row = engine_.materials().reactionOf(material, partner.was);
  const bool arrived = std::exchange(lastDrop_, 0) == at;
  const bool usedUp = step.row != nullptr;
  const bool dissolves = isSolid(material) && partner.at == at;
  if (isLiquid(material)) step.needs.push_back({at, material, usedUp});
  if (isLiquid(partner.was)) {
    step.needs.push_back(
        {partner.at, partner.was, usedUp && (dissolves || engine_[partner.at] != partner.was)});
  }
  if (burns) step.lit = {partner.at, at};
  if (!usedUp) return;
  const auto add = [&](const CellChange& change) {
    step.changes.push_back(change);
    ++changes_;
  };
  if (dissolves) {
    // In the picture the grain comes to that cell, and both products start there.
    add({at, material, {step.row->firstBecomes.loose}});
    return add({at, Cell::Empty, {step.row->secondBecomes.loose}});
  }
  for (const CellChange& cell : std::span(cells).first(partner.at == at ? 1 : 2)) {
    if (engine_[cell.at] != cell.was) add({cell.at, cell.was, engine_.contents(cell.at)});
    if (engine_[cell.at] == cell.was && isSolid(cell.was)) step.catalyst = cell.at;
  }
  step.creeps = step.catalyst != 0 && !arrived;
  if (step.creeps && isLiquid(material) && isSolid(engine_[at])) step.hardens = step.needs.front();
}

ReactionStep& Recorder::openFire() {
  if (!std::exchange(fireOpen_, true))
    std::get<ReactionStep>(steps_.emplace_back(ReactionStep{})).burns = true;
  return std::get<ReactionStep>(steps_.back());
}

void Recorder::fuelBurnt(Span span, Cell fuel) {
  ReactionStep& fire = openFire();
  for (Index at = span.begin; at < span.end; ++at) fire.changes.push_back({at, fuel});
  changes_ += span.length();
}

void Recorder::shattered(Span span) {
  ReactionStep& fire = openFire();
  for (Index at = span.begin; at < span.end; ++at) {
    if (!isGrain(engine_[at])) continue;
    fire.changes.push_back({at, Cell::Mineral, engine_.contents(at)});
    ++changes_;
  }
}

/// A charge burns just before it blasts, so any other blast is a bomb's.
void Recorder::blasted(Point middle, int radius) {
  ReactionStep& fire = openFire();
  bool charge = false;
  for (auto cell = fire.changes.rbegin();
       !charge && cell != fire.changes.rend() && engine_.materials()[cell->was].explodes; ++cell)
    charge = cell->at == engine_.indexOf(middle);
  fire.blasts.push_back({middle, radius, !charge});
}

std::vector<StepKind> Recorder::take(bool pour) {
  GrainStep* before = nullptr;
  // By the cell of a grain that two liquids have made: the one that the other came to.
  std::unordered_map<Index, Need*> madeOf;
  for (StepKind& kind : steps_) {
    GrainStep* const grain = std::exchange(before, std::get_if<GrainStep>(&kind));
    if (const auto made = before != nullptr ? madeOf.extract(before->path.front())
                                            : decltype(madeOf)::node_type()) {
      before->owes = *made.mapped();
      made.mapped()->usedUp = false;
    }
    auto* const step = std::get_if<ReactionStep>(&kind);
    if (step == nullptr) continue;
    if (step->burns && step->needs.empty()) {
      step->lit = lit;
      for (const TimedBlast& blast : step->blasts) {
        if (blast.atOnce) step->lit.push_back(engine_.indexOf(blast.middle));
      }
    }
    step->spreads =
        step->burns && (step->needs.empty() || std::ssize(step->changes) > (pour ? 40 : 2));
    if (step->spreads || step->needs.empty()) continue;
    // Liquid fuel that burns at once does so as it comes, and only what lights it is waited for.
    if (step->burns)
      std::erase_if(step->needs,
                    [&](const Need& need) { return engine_.materials()[need.liquid].burns; });
    if (grain != nullptr && !step->needs.empty() &&
        std::ranges::count(step->changes, grain->path.back(), &CellChange::at) > 0)
      grain->takenBy = step->needs.front().liquid;
    for (const CellChange& cell : step->changes) {
      if (!step->burns && step->needs.size() == 2 && isGrain(cell.becomes.material))
        madeOf[cell.at] = &step->needs.back();
    }
  }
  changes_ = 0;
  reacted_ = fellFar_ = fireOpen_ = floating_ = false;
  meeting_.reset();
  return std::exchange(steps_, {});
}

}  // namespace scree
