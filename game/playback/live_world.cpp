#include "game/playback/live_world.hpp"

#include <algorithm>

#include "engine/world/shape.hpp"
#include "game/playback/seepage.hpp"

namespace scree {

LiveWorld::LiveWorld(const Grid& engine, const Pulse& pulse)
    : field(engine.size(), pulse),
      sand(field),
      bodies(field, sand),
      engine_(engine),
      pulse_(pulse),
      alike_(engine.tileCount()) {}

void LiveWorld::noteChange() {
  still_.reset();
  unshown_ = true;
}

void LiveWorld::dropMotion() {
  field.replaceMovers();
  field.replaceQuotas();
  field.goal = &engine_;
  field.fallen = toFall_ = 0;
  bodies.replace();
  waiting.clear();
  fading_.clear();
  fadedFor_ = 0;
  sand.held.clear();
  sand.undermined.clear();
  sand.calm();
  moving_ = settling_ = false;
  noteChange();
}

void LiveWorld::show(const Tiles& engine) {
  dropMotion();
  field.happenings = {};
  field.random = Random(0);
  field.gates.forget(Column(1), Column(engine_.width()));
  constexpr std::size_t tilesInAPulse = 256;
  while (!mirror_.restoreSome(field.grid, engine, tilesInAPulse)) {
    if (pulse_) pulse_();
  }
  for (std::size_t tile = 0; tile < alike_.size(); ++tile)
    alike_[tile] = {field.grid.tileWrites(tile), engine_.tileWrites(tile)};
}

void LiveWorld::show(const Still& still, const Tiles& engine) {
  show(still.resting);
  for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
    if (still.resting[tile] != engine[tile]) --alike_[tile].second;
  }
  field.replaceMovers(still.movers);
  field.replaceQuotas(still.quotas);
  field.random = still.random;
  field.fallen = still.fallen;
  bodies.replace(still.bodies);
  waiting = still.waiting;
  sand.held = still.held;
  toFall_ = still.toFall;
  moving_ = still.moving;
  settling_ = still.settling;
}

std::shared_ptr<const Still> LiveWorld::still() {
  if (fading()) finish();
  if (still_) return still_;
  Still still{engine_.size(),
              engine_.pitch(),
              mirror_.capture(field.grid),
              field.movers > 0 ? field.rows : MoverRows(),
              bodies.all(),
              waiting,
              field.quotas.due(),
              sand.held,
              field.random,
              field.fallen,
              toFall_,
              moving_,
              settling_};
  return still_ = std::make_shared<Still>(std::move(still));
}

std::vector<Span> LiveWorld::copyDifferences(Tints tints) {
  constexpr std::size_t mostToFade = 1 << 21;
  Grid& grid = field.grid;
  std::vector<Span> changed;
  for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
    if (alike_[tile] == std::pair(grid.tileWrites(tile), engine_.tileWrites(tile))) continue;
    const Rect rect = grid.tileRect(tile);
    const std::size_t before = changed.size();
    const std::size_t fadingBefore = fading_.size();
    for (Height height = rect.low.height; height <= rect.high.height; ++height) {
      const Span row = grid.rowOf(rect, height);
      for (Index at = row.begin; at < row.end; ++at) {
        const CellContents meant = engine_.contents(at);
        const bool same = grid[at] == meant.material;
        if (same && grid.dye(at) == meant.dye && (grid.tint(at) == meant.tint || isRigid(grid[at])))
          continue;
        if (same && tints == Tints::Fading && fading_.size() < mostToFade) {
          fading_.push_back(at);
          continue;
        }
        grid.put(at, meant);
        if (same) continue;
        if (changed.empty() || changed.back().end != at) changed.push_back({at, at});
        ++changed.back().end;
      }
    }
    if (changed.size() > before) field.gates.forget(rect.low.column, rect.high.column);
    if (fading_.size() == fadingBefore)
      alike_[tile] = {grid.tileWrites(tile), engine_.tileWrites(tile)};
    field.effort.spend(Tile::area / 8);
  }
  return changed;
}

void LiveWorld::finish(Tints tints) {
  dropMotion();
  for (const Span span : copyDifferences(tints)) jumped_ += span.length();
}

void LiveWorld::adopt() {
  std::vector<float> speeds;
  for (const std::vector<Mover>& row : field.rows) {
    const auto falling =
        std::ranges::find_if(row, [](const Mover& one) { return one.across == 0; });
    const float below = speeds.empty() ? 0 : speeds.back();
    speeds.push_back(falling != row.end() ? falling->speed : below);
  }
  std::vector<Body> flying = bodies.all();
  dropMotion();
  for (const Span span : copyDifferences(Tints::AtOnce)) sand.loosenAround(span);
  for (std::size_t height = 0; height < speeds.size(); ++height) {
    for (Mover& mover : field.rows[height]) mover.speed = speeds[height];
  }
  // The old pieces only lend their speeds, to those that are found in their place.
  bodies.replace(std::move(flying));
}

void LiveWorld::setFree() {
  if (fading()) finish();
  field.goal = nullptr;
  field.replaceQuotas();
  holding_ = false;
  bodies.setFree();
  sand.calm();
  sand.retryHeld();
  noteChange();
}

void LiveWorld::setGuided() {
  field.goal = &engine_;
  field.gates.forget(Column(1), Column(engine_.width()));
  sand.undermined.clear();
  for (std::vector<Mover>& row : field.rows) {
    for (Mover& mover : row) mover.poured = false;
  }
}

void LiveWorld::expect(std::optional<Count> rows) {
  if (rows) {
    field.fallen = 0;
    toFall_ = *rows;
    settling_ = *rows > 0;
  }
  sand.calm();
  sand.retryHeld();
  restlessFor_ = stalledFor_ = 0;
  moving_ = field.movers > 0 || bodies.any() || !waiting.empty() || settling_ || moving_;
  noteChange();
  if (!moving_) finish();
}

void LiveWorld::paint(const std::vector<Span>& spans, Cell material, bool holding,
                      const std::function<Tint()>& nextTint) {
  bodies.cut(spans);
  std::vector<Span> around;
  for (const Span span : spans) {
    field.wipe(span);
    field.grid.fill(span, material);
    if (nextTint) std::generate_n(field.grid.tints() + span.begin, span.length(), nextTint);
    const Index pitch = field.grid.pitch();
    around.insert(around.end(), {span.shifted(-pitch), span.widened(), span.shifted(pitch)});
  }
  for (const Span span : spans) sand.loosenAround(span);
  // A source that has been painted over keeps nothing back for later.
  std::erase_if(waiting,
                [&](const Newcomer& grain) { return field.grid[grain.source] != Cell::Empty; });
  holding_ = holding;
  if (!holding) bodies.findLoose(around);
  noteChange();
}

void LiveWorld::copy(std::span<const Span> spans) {
  if (spans.empty()) return;
  Rect changed = engine_.rectOf(spans.front());
  for (const Span span : spans) {
    field.wipe(span);
    field.grid.copy(engine_, span, span.begin);
    changed = changed.joined(engine_.rectOf(span));
    field.effort.spend(1 + span.length() / 32);
  }
  field.gates.forget(changed.low.column, changed.high.column);
  noteChange();
}

/// For a guided picture that has come to a stop, or is being stirred.
void LiveWorld::nudge(float seconds, bool moved) {
  constexpr float longestUnrest = 6;
  constexpr float longestStall = 0.2F;
  constexpr float seepsAfter = 2;
  restlessFor_ += seconds;
  if (field.quotas.met() && waiting.empty()) {
    if (field.movers == 0 && !bodies.moved()) finish(Tints::Fading);
    return;
  }
  if (!moved && sand.restless()) restlessFor_ = std::max(restlessFor_, seepsAfter);
  const bool seeped = restlessFor_ >= seepsAfter && seep(field);
  stalledFor_ = moved || seeped ? 0 : stalledFor_ + seconds;
  if (restlessFor_ > longestUnrest || (stalledFor_ > longestStall && sand.restless()))
    return finish(Tints::Fading);
  // A grain that is awake cannot seep.
  if (restlessFor_ < seepsAfter) sand.stir();
}

/// The grains that the engine has moved are not quite those that the picture has.
void LiveWorld::fade(float seconds) {
  constexpr float secondsToFade = 0.6F;
  if (fadedFor_ == 0) {
    for (std::size_t cell = fading_.size(); cell > 1; --cell)
      std::swap(fading_[cell - 1],
                fading_[static_cast<std::size_t>(field.draw(static_cast<int>(cell)))]);
  }
  const float share = seconds / std::max(seconds, secondsToFade - fadedFor_);
  fadedFor_ += seconds;
  for (auto cells = static_cast<std::size_t>(std::ceil(share * static_cast<float>(fading_.size())));
       cells > 0 && !fading_.empty(); --cells) {
    field.grid.put(fading_.back(), engine_.contents(fading_.back()));
    fading_.pop_back();
  }
  noteChange();
}

void LiveWorld::tick(float seconds) {
  if (fading()) return fade(seconds);
  if (!moving_ && !free()) return;
  noteChange();
  sand.tick(seconds);
  if (!sand.undermined.empty()) {
    std::vector<Span> suspects;
    for (const Index at : std::exchange(sand.undermined, {})) suspects.push_back({at, at + 1});
    if (!holding_) bodies.findLoose(suspects);
  }
  bodies.tick(seconds);
  const bool admitted = admit(waiting, field, seconds, sand.restless());
  const bool moved = sand.moved() || bodies.moved() || admitted;
  settling_ =
      (settling_ || free()) && (sand.settling() || bodies.moved() || (sand.restless() && moved));
  if (free()) {
    moving_ = moving_ || moved;
    return;
  }
  if (sand.restless() || (!moved && field.movers == 0)) nudge(seconds, moved);
}

double LiveWorld::progress() const {
  if (!settling_ || toFall_ == 0) return 1;
  return std::clamp(static_cast<double>(field.fallen) / static_cast<double>(toFall_), 0.0, 1.0);
}

Footage LiveWorld::takeFootage() {
  Footage footage;
  footage.happenings = std::exchange(field.happenings, {});
  if (!std::exchange(unshown_, false)) return footage;
  footage.world = mirror_.captureWithPulse(field.grid, pulse_);
  field.show(footage.air);
  bodies.show(footage.air);
  return footage;
}

}  // namespace scree
