#include "game/playback/steering/live_world.hpp"

#include <algorithm>
#include <cmath>

#include "engine/world/shape.hpp"
#include "game/playback/edits/catching.hpp"
#include "game/playback/motion/pushing.hpp"
#include "game/playback/steering/seepage.hpp"

namespace scree {

LiveWorld::LiveWorld(const Grid& engine, const Pulse& pulse)
    : picture(engine.size(), pulse),
      sand(picture),
      bodies(picture, sand),
      liquids(picture, engine),
      fires(picture, sand, bodies, liquids),
      reactions(picture, sand, bodies, liquids, fires),
      engine_(engine),
      pulse_(pulse),
      alike_(engine.tileCount()) {}

void LiveWorld::noteChange() {
  keyframe_.reset();
  unshown_ = true;
}

void LiveWorld::dropMotion() {
  picture.replaceGrains();
  picture.replaceFlux();
  picture.goal = &engine_;
  picture.steered = true;
  liquids.replace();
  fires.replace();
  reactions.forget();
  mending_.reset();
  picture.fallen = toFall_ = 0;
  bodies.replace();
  waiting.clear();
  fading_.clear();
  fadedFor_ = 0;
  sand.held.clear();
  sand.undermined.clear();
  sand.stopRolling();
  moving_ = settling_ = false;
  noteChange();
}

void LiveWorld::show(const Tiles& engine) {
  dropMotion();
  picture.happenings = {};
  picture.random = Random(0);
  picture.openings.forget(Column(1), Column(engine_.width()));
  constexpr std::size_t tilesInAPulse = 256;
  while (!mirror_.restoreSome(picture.grid, engine, tilesInAPulse)) {
    if (pulse_) pulse_();
  }
  for (std::size_t tile = 0; tile < alike_.size(); ++tile)
    alike_[tile] = {picture.grid.tileWrites(tile), engine_.tileWrites(tile)};
}

void LiveWorld::show(const Keyframe& keyframe, const Tiles& engine) {
  show(keyframe.resting);
  for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
    if (keyframe.resting[tile] != engine[tile]) --alike_[tile].second;
  }
  picture.replaceGrains(keyframe.movingGrains);
  picture.replaceFlux(keyframe.flux);
  picture.random = keyframe.random;
  picture.fallen = keyframe.fallen;
  bodies.replace(keyframe.bodies);
  waiting = keyframe.waiting;
  sand.held = keyframe.held;
  toFall_ = keyframe.toFall;
  moving_ = keyframe.moving;
  settling_ = keyframe.settling;
  picture.steered = keyframe.steered;
  liquids.replace(keyframe.liquidState);
  fires.replace(keyframe.fire);
  reactions.pending = keyframe.reactions;
  reactions.owed = keyframe.owed;
}

std::shared_ptr<const Keyframe> LiveWorld::keyframe() {
  if (fading()) finish();
  if (keyframe_) return keyframe_;
  Keyframe keyframe{engine_.size(),
                    engine_.pitch(),
                    mirror_.capture(picture.grid),
                    picture.movingGrains > 0 ? picture.rows : GrainRows(),
                    bodies.all(),
                    waiting,
                    picture.flux.due(),
                    sand.held,
                    picture.random,
                    picture.fallen,
                    toFall_,
                    moving_,
                    settling_,
                    picture.steered,
                    liquids.state(),
                    fires.state(),
                    reactions.pending,
                    reactions.owed};
  return keyframe_ = std::make_shared<Keyframe>(std::move(keyframe));
}

CellContents LiveWorld::meantAt(Index at) const {
  return liquids.outOfGrid() && isLiquid(engine_[at]) ? CellContents{} : engine_.contents(at);
}

std::vector<Span> LiveWorld::copyDifferences(Tints tints) {
  constexpr std::size_t mostToFade = 1 << 21;
  Grid& grid = picture.grid;
  std::vector<Span> changed;
  for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
    if (alike_[tile] == std::pair(grid.tileWrites(tile), engine_.tileWrites(tile))) continue;
    const Rect rect = grid.tileRect(tile);
    const std::size_t before = changed.size();
    const std::size_t fadingBefore = fading_.size();
    for (Height height = rect.low.height; height <= rect.high.height; ++height) {
      const Span row = grid.rowOf(rect, height);
      for (Index at = row.begin; at < row.end; ++at) {
        const CellContents meant = meantAt(at);
        const bool same = grid[at] == meant.material;
        if (same && grid.dye(at) == meant.dye && (grid.tint(at) == meant.tint || isRigid(grid[at])))
          continue;
        if (same && tints == Tints::Fading && fading_.size() < mostToFade) {
          fading_.push_back(at);
          continue;
        }
        const bool alike = same || (isOpen(grid[at]) && isOpen(meant.material));
        grid.put(at, meant);
        if (alike) continue;
        if (changed.empty() || changed.back().end != at) changed.push_back({at, at});
        ++changed.back().end;
      }
    }
    if (changed.size() > before) picture.openings.forget(rect.low.column, rect.high.column);
    if (fading_.size() == fadingBefore && !liquids.outOfGrid())
      alike_[tile] = {grid.tileWrites(tile), engine_.tileWrites(tile)};
    picture.effort.spend(Tile::area / 8);
  }
  return changed;
}

void LiveWorld::finish(Tints tints) {
  dropMotion();
  for (const Span span : copyDifferences(tints)) jumped_ += span.length();
}

void LiveWorld::adopt() {
  std::vector<float> speeds;
  for (const std::vector<MovingGrain>& row : picture.rows) {
    const auto falling =
        std::ranges::find_if(row, [](const MovingGrain& one) { return one.across == 0; });
    const float below = speeds.empty() ? 0 : speeds.back();
    speeds.push_back(falling != row.end() ? falling->speed : below);
  }
  std::vector<Body> flying = bodies.all();
  // The liquids go on as they are, since they are eased to their places in the end.
  LiquidState state = liquids.state();
  dropMotion();
  liquids.replace(std::move(state));
  for (const Span span : copyDifferences(Tints::AtOnce)) sand.loosenAround(span);
  for (std::size_t height = 0; height < speeds.size(); ++height) {
    for (MovingGrain& grain : picture.rows[height]) grain.speed = speeds[height];
  }
  // The old pieces only lend their speeds, to those that are found in their place.
  bodies.replace(std::move(flying));
}

void LiveWorld::setFree() {
  if (fading()) finish();
  picture.goal = nullptr;
  picture.steered = false;
  picture.replaceFlux();
  mending_.reset();
  reactions.forget();
  // What has yet to catch is left to the picture's own lava.
  FireState fire = fires.state();
  fire.unlit.clear();
  fires.replace(std::move(fire));
  liquids.takeFromGrid();
  holding_ = false;
  bodies.setFree();
  sand.stopRolling();
  sand.retryHeld();
  noteChange();
}

void LiveWorld::stopSteering() {
  if (!std::exchange(picture.steered, false)) return;
  picture.replaceFlux();
  bodies.setFree();
  sand.stopRolling();
  sand.retryHeld();
}

void LiveWorld::setGuided() {
  picture.goal = &engine_;
  picture.steered = true;
  fires.replace();
  picture.openings.forget(Column(1), Column(engine_.width()));
  sand.undermined.clear();
  for (std::vector<MovingGrain>& row : picture.rows) {
    for (MovingGrain& grain : row) grain.poured = false;
  }
}

void LiveWorld::expect(std::optional<Count> rows) {
  liquids.expect(rows.has_value());
  mending_.reset();
  if (rows) {
    const Count changes = std::ssize(fires.state().unlit) + std::ssize(fires.state().planned) +
                          std::ssize(reactions.pending);
    picture.fallen = 0;
    toFall_ = *rows + changes * picture.rowsForACell();
    settling_ = toFall_ > 0 || liquids.moving();
  }
  sand.stopRolling();
  sand.retryHeld();
  restlessFor_ = stalledFor_ = 0;
  moving_ = picture.movingGrains > 0 || bodies.any() || !waiting.empty() || settling_ || moving_ ||
            liquids.moving() || changing();
  noteChange();
  if (!moving_) finish();
}

void LiveWorld::overwrite(Span span, Cell material, Dye dye) {
  picture.wipe(span);
  fires.wipe(span);
  const bool flows = isLiquid(material) && liquids.outOfGrid();
  picture.grid.fill(span, flows ? Cell::Empty : material);
  picture.grid.dyeSpan(span, dye);
  if (flows) liquids.fill(span, material);
}

void LiveWorld::paint(const std::vector<Span>& spans, Cell material, Dye dye, bool holding,
                      const std::function<Tint()>& nextTint) {
  const std::vector<Span> pushed = moving_ && material != Cell::Empty && !isGrain(material)
                                       ? pushGrainsAside(picture, spans)
                                       : std::vector<Span>();
  bodies.cut(spans);
  if (isLiquid(material)) liquids.takeFromGrid(true);
  // Liquid that a solid has come into finds its own way out.
  if (!moving_ || !isSolid(material)) liquids.wipe(spans, material);
  for (const Span span : spans) {
    overwrite(span, material, dye);
    if (nextTint) std::generate_n(picture.grid.tints() + span.begin, span.length(), nextTint);
  }
  for (const Span span : pushed) sand.loosenAround(span);
  loosenAround(spans, holding);
}

/// A block replaces whole cells, so the liquids are first made whole cells too.
void LiveWorld::put(const Block& block, const std::vector<Span>& spans) {
  const std::vector<Block::Run> wet = liquidCellsOf(*keyframe());
  liquids.replace();
  for (const Block::Run& run : wet)
    picture.grid.fill(spanOf(run, picture.grid), run.contents.material);
  bodies.cut(spans);
  for (const Block::Run& run : block.runs) {
    const Span span = spanOf(run, picture.grid);
    overwrite(span, run.contents.material, run.contents.dye);
    std::fill_n(picture.grid.tints() + span.begin, span.length(), run.contents.tint);
  }
  liquids.takeFromGrid();
  loosenAround(spans, false);
}

Count LiveWorld::airborne() const {
  float liquid = 0;
  for (const Drop& drop : liquids.state().drops) liquid += drop.volume;
  return picture.movingGrains + std::ssize(waiting) + std::lround(liquid);
}

void LiveWorld::loosenAround(const std::vector<Span>& spans, bool holding) {
  for (const Span span : spans) sand.loosenAround(span);
  // A source that has been painted over keeps nothing back for later.
  std::erase_if(
      waiting, [&](const QueuedGrain& grain) { return picture.grid[grain.source] != Cell::Empty; });
  holding_ = holding;
  if (!holding) bodies.findLooseAround(spans);
  noteChange();
}

void LiveWorld::catchUpSolids() {
  if (picture.movingGrains > 0 || !waiting.empty() || bodies.any() || fires.any()) return;
  reactions.forget();
  copyDifferences(Tints::AtOnce);
}

void LiveWorld::mendAtOnce() {
  if (!mending_) return;
  mending_->clear();
  picture.replaceGrains();
  waiting.clear();
  copyDifferences(Tints::AtOnce);
  noteChange();
}

void LiveWorld::copy(std::span<const Span> spans) {
  if (spans.empty()) return;
  Rect changed = engine_.rectOf(spans.front());
  for (const Span span : spans) {
    picture.wipe(span);
    picture.grid.copy(engine_, span, span.begin);
    changed = changed.joined(engine_.rectOf(span));
    picture.effort.spend(1 + span.length() / 32);
  }
  picture.openings.forget(changed.low.column, changed.high.column);
  noteChange();
}

/// For when the solids have done all that they will.
void LiveWorld::conclude() {
  if (picture.steered && !liquids.moving()) return finish(Tints::Fading);
  if (picture.movingGrains > 0 || !picture.flux.met()) stopSteering();
  if (!mending_) {
    mending_.emplace();
    bodies.replace();
    const Grid& grid = picture.grid;
    for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
      if (alike_[tile] == std::pair(grid.tileWrites(tile), engine_.tileWrites(tile))) continue;
      const Rect rect = grid.tileRect(tile);
      for (Height height = rect.low.height; height <= rect.high.height; ++height) {
        const Span row = grid.rowOf(rect, height);
        for (Index at = row.begin; at < row.end; ++at) {
          if (grid[at] != meantAt(at).material) mending_->push_back(at);
        }
      }
      picture.effort.spend(Tile::area / 8);
    }
    jumped_ += std::ssize(*mending_);
  }
  if (mending_->empty() && !liquids.moving()) finish(Tints::Fading);
}

/// A few cells at a time, in no order, so that it passes for the last of the settling.
void LiveWorld::mend(std::vector<Index>& cells, float seconds) {
  for (auto due = static_cast<int>(seconds * (30 + 4 * static_cast<float>(cells.size()))) + 1;
       due > 0 && !cells.empty(); --due, cells.pop_back()) {
    std::swap(cells.back(),
              cells[static_cast<std::size_t>(picture.randomBelow(static_cast<int>(cells.size())))]);
    picture.wipe({cells.back(), cells.back() + 1});
    picture.grid.put(cells.back(), meantAt(cells.back()));
  }
}

/// For a guided picture that has come to a stop, or is being stirred.
void LiveWorld::nudge(float seconds, bool moved) {
  constexpr float longestUnrest = 6;
  constexpr float longestStall = 0.2F;
  constexpr float seepsAfter = 2;
  restlessFor_ += seconds;
  if (picture.flux.met() && waiting.empty()) {
    if (picture.movingGrains == 0 && !bodies.moved()) conclude();
    return;
  }
  if (!moved && sand.rolling()) restlessFor_ = std::max(restlessFor_, seepsAfter);
  const bool seeped = restlessFor_ >= seepsAfter && seep(picture);
  stalledFor_ = moved || seeped ? 0 : stalledFor_ + seconds;
  if (restlessFor_ > longestUnrest || (stalledFor_ > longestStall && sand.rolling()))
    return conclude();
  // A grain that is awake cannot seep.
  if (restlessFor_ < seepsAfter) sand.rollToOpenings();
}

/// The grains that the engine has moved are not quite those that the picture has.
void LiveWorld::fade(float seconds) {
  constexpr float secondsToFade = 0.6F;
  if (fadedFor_ == 0) {
    for (std::size_t cell = fading_.size(); cell > 1; --cell)
      std::swap(fading_[cell - 1],
                fading_[static_cast<std::size_t>(picture.randomBelow(static_cast<int>(cell)))]);
  }
  const float share = seconds / std::max(seconds, secondsToFade - fadedFor_);
  fadedFor_ += seconds;
  for (auto cells = static_cast<std::size_t>(std::ceil(share * static_cast<float>(fading_.size())));
       cells > 0 && !fading_.empty(); --cells) {
    picture.grid.put(fading_.back(), engine_.contents(fading_.back()));
    fading_.pop_back();
  }
  noteChange();
}

void LiveWorld::tick(float seconds) {
  if (fading()) return fade(seconds);
  if (!moving_ && !free()) return;
  noteChange();
  clock_ = std::fmod(clock_ + seconds, 4096.0F);
  picture.submerged = nullptr;
  if (liquids.outOfGrid()) picture.submerged = [this](Point cell) { return liquids.covers(cell); };
  sand.tick(seconds);
  if (!sand.undermined.empty()) {
    std::vector<Span> suspects;
    for (const Index at : std::exchange(sand.undermined, {})) suspects.push_back({at, at + 1});
    if (!holding_ || !free()) bodies.findLoose(suspects);
  }
  bodies.tick(seconds);
  const bool admitted = admit(waiting, picture, seconds, sand.rolling());
  fires.tick(seconds);
  reactions.tick(seconds);
  if (mending_) mend(*mending_, seconds);
  const bool moved = sand.moved() || bodies.moved() || admitted || reactions.reacted();
  liquids.tick(seconds, fires.burning() || reactions.reacted() || bodies.moved() ||
                            (sand.moved() && !sand.rolling()));
  const bool flows = liquids.moving() || changing();
  settling_ = (settling_ || free()) &&
              (sand.settling() || bodies.moved() || (sand.rolling() && moved) || flows);
  if (free()) {
    moving_ = moving_ || moved || flows;
    return;
  }
  if (!changing() && (sand.rolling() || (!moved && picture.movingGrains == 0)))
    nudge(seconds, moved);
}

double LiveWorld::progress() const {
  if (!settling_) return 1;
  const double solids =
      toFall_ == 0 ? 1
                   : std::clamp(static_cast<double>(picture.fallen) / static_cast<double>(toFall_),
                                0.0, 1.0);
  if (!liquids.outOfGrid() || liquids.state().firstError == 0)
    return liquids.moving() && toFall_ == 0 ? 0 : solids;
  const double liquid = std::min(liquids.progress(), 0.998F);
  return toFall_ == 0 ? liquid : (solids + liquid) / 2;
}

StageUpdate LiveWorld::takeUpdate() {
  StageUpdate update;
  update.happenings = std::exchange(picture.happenings, {});
  if (!std::exchange(unshown_, false)) return update;
  update.world = mirror_.captureWithPulse(picture.grid, pulse_);
  picture.show(update.air);
  bodies.show(update.air);
  liquids.state().show(update.air);
  fires.show(update.air);
  update.air.clock = clock_;
  return update;
}

}  // namespace scree
