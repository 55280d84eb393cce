#include "game/play/tools/toolbox.hpp"

#include <cmath>
#include <utility>

#include "game/play/worker/playthrough.hpp"
#include "game/playback/edits/hand.hpp"

namespace scree {
namespace {

constexpr double secondsBeforeRepeat = 0.28;
constexpr double sticksASecond = 8;

/// About a quarter more or less, and at least one.
int stepped(int value, int steps, int most) {
  const int next =
      steps > 0 ? std::max(value + 1, value * 5 / 4) : std::min(value - 1, value * 4 / 5);
  return std::clamp(next, 1, most);
}

}  // namespace

bool Toolbox::offers(const Tool& tool) const {
  if (tool.authors()) return game_.state().editing();
  if (game_.state().isDrawnOn() || tool.kind == ToolKind::Pen)
    return game_.state().isDrawnOn() && tool.kind == ToolKind::Pen;
  if (attempt() == nullptr) return true;
  const Budget& budget = attempt()->budget;
  return tool.takesTurns() &&
         (tool.kind == ToolKind::Stick ? budget.sides != Sides::None : budget.pour > 0);
}

const Tool* Toolbox::toolLike(const Tool& other) const {
  const auto like =
      std::ranges::find_if(tools_, [&](const Tool& own) { return own.isLike(other); });
  return like != tools_.end() ? &*like : nullptr;
}

void Toolbox::chooseOnceThere(std::string material) {
  awaited_ = std::move(material);
  if (const Material* const there = materials_->named(awaited_)) {
    awaited_.clear();
    choose(brushOf(there->cell, tools_));
  }
}

/// The tool in hand and what is poured go by their names. If the table lacks those, the defaults.
void Toolbox::takeMaterials(const MaterialTable& materials) {
  const Material* const poured =
      materials_ ? materials.named((*materials_)[poured_].name) : nullptr;
  poured_ = poured != nullptr && canBePoured(poured->cell) ? poured->cell : defaultGrain;
  const Tool inHand = *tool_;
  const auto old = std::exchange(materials_, materials.shared());
  tools_ = toolsFor(materials);
  tool_ = toolLike(inHand);
  if (tool_ == nullptr) tool_ = &brushOf(defaultGrain, tools_);
  if (const Material* const come = materials.named(std::exchange(awaited_, {})))
    choose(brushOf(come->cell, tools_));
}

void Toolbox::choose(const Tool& wanted) {
  tracing = false;
  if (game_.state().isDrawnOn() && wanted.kind != ToolKind::Pen) {
    // The keys of the first tools choose the nibs.
    if (wanted.key >= '1' && wanted.key < '1' + nibs)
      return pen.choose(static_cast<Nib>(wanted.key - '1'));
    return notices_.tell("This puzzle is played by drawing");
  }
  if (toolLike(wanted) == nullptr)
    return notices_.tell("This level has no " + std::string(wanted.materialName));
  const Tool& tool = *toolLike(wanted);
  if (!tool.takesTurns() && !offers(tool)) {
    if (attempt() != nullptr) notices_.tell("Building is off during a puzzle");
    return;
  }
  letGo();
  if (tool.kind != ToolKind::Select) selection.drop();
  tool_ = &tool;
  if (canBePoured(tool.material)) poured_ = tool.material;
}

bool Toolbox::offers(StickKind kind) const {
  return attempt() == nullptr || attempt()->sticksLeft.at(static_cast<std::size_t>(kind)) > 0;
}

void Toolbox::chooseFor(const Move& move) {
  if (const auto* const drawing = std::get_if<Paint>(&move)) {
    const Cell material = std::get<Shape>(drawing->shapes.front()).material;
    return pen.choose(static_cast<Nib>(std::ranges::find(pens, material) - pens.begin()));
  }
  const auto* const stick = std::get_if<Stick>(&move);
  choose(toolOf(stick != nullptr ? ToolKind::Stick : ToolKind::Pour));
  if (stick != nullptr) stickKind = static_cast<StickKind>(stick->kind.index());
}

void Toolbox::nextStick() {
  for (int tries = 0; tries < stickKinds; ++tries) {
    stickKind = static_cast<StickKind>((static_cast<int>(stickKind) + 1) % stickKinds);
    if (offers(stickKind)) return;
  }
}

void Toolbox::nextMaterial(int steps) {
  if (holds(ToolKind::Pen)) return pen.nextNib(steps);
  const std::ptrdiff_t count = std::ssize(tools());
  for (std::ptrdiff_t next = tool_ - tools().data();;) {
    next = (next + steps + count) % count;
    const Tool& tool = tools()[static_cast<std::size_t>(next)];
    if (tool.kind == ToolKind::Brush) return choose(tool);
  }
}

void Toolbox::adapt(const WorldState& before) {
  const WorldState& state = game_.state();
  const bool newWorld = state.level.world != before.level.world;
  if (newWorld) held_.reset();
  // A drag belongs to the drawing that it began on.
  if (newWorld || !state.isDrawnOn() || (state.moves != before.moves && !game_.working()))
    pen.letGo();
  if (&state.materials() != materials_.get()) takeMaterials(state.materials());
  if (newWorld && selection.area()) selection.drop();
  if (state.selection && state.selection != before.selection && holds(ToolKind::Select))
    selection.follow(*state.selection);
  if (newWorld && (state.source != before.source || state.size() != before.size())) {
    const int scale = std::min(world().width, world().height);
    brushSize = std::clamp(scale / 24, 1, maxBrushSize);
    // Half as wide again, for a thread that slants.
    biteSize = std::clamp(brushSize * 3 / 2 + 1, 3, maxBite);
    bombRadius = std::max(3, scale / 10);
    pourWidth = std::max(1, scale / 128);
    pourRate = std::max(
        roundsASecond, std::min(scale * scale / 90, fastestRate()) / roundsASecond * roundsASecond);
  }
  const Tool& stick = toolOf(ToolKind::Stick);
  if (state.editing() && !before.editing() && !holds(ToolKind::Brush) && !holds(ToolKind::Select))
    choose(*std::ranges::find_if(tools_, [](const Tool& tool) { return isRigid(tool.material); }));
  const bool newPuzzle = state.attempt && (!before.attempt || newWorld);
  if (newPuzzle) stickKind = StickKind::Plain;
  if (!offers(stickKind)) nextStick();
  if (state.isDrawnOn()) {
    if (newPuzzle) pen.reset();
    if (!holds(ToolKind::Pen)) choose(toolOf(ToolKind::Pen));
  } else if (newPuzzle || (!tool_->plays() && !offers(*tool_))) {
    choose(offers(stick) ? stick : toolOf(ToolKind::Pour));
  }
}

void Toolbox::changeSize(int steps) {
  if (holds(ToolKind::Brush)) {
    brushSize = stepped(brushSize, steps, maxBrushSize);
  } else if (holdsABomb()) {
    bombRadius = stepped(bombRadius, steps, maxBrushSize);
  } else if (holds(ToolKind::Stick) && stickKind == StickKind::Heavy) {
    biteSize = stepped(biteSize, steps, maxBite);
  } else {
    pourWidth = stepped(pourWidth, steps, world().width);
    pourRate = std::min(pourRate, fastestRate());
  }
}

void Toolbox::changeRate(int steps) {
  pourRate = std::clamp(steps > 0 ? pourRate * 2 : pourRate / 2, 1, fastestRate());
}

int Toolbox::fastestRate() const {
  return static_cast<int>(std::min(200'000.0, Jet::capacity(pourWidth, Gravity(world()))));
}

void Toolbox::pick() {
  if (attempt() != nullptr) return;
  const Stage& stage = game_.stage();
  choose(brushOf(stage.materialAt(cell()), tools_));
  if (const std::optional<Cell> material = dyeable())
    setDye(*material, stage.resting.dye(stage.resting.indexOf(cell())));
}

Point Toolbox::cell() const {
  return {std::clamp(pointed_.column, Column(1), Column(world().width)),
          std::clamp(pointed_.height, Height(1), Height(world().height))};
}

/// Anywhere on a hint's line, a click throws from the hint's side, even if the other is nearer.
std::optional<Side> Toolbox::hintedSideAt(Point cell) const {
  const std::optional<Move>& hint = game_.world().hints.move();
  const auto* const stick = hint ? std::get_if<Stick>(&*hint) : nullptr;
  if (stick == nullptr || stick->height != cell.height) return std::nullopt;
  const Column stop = stopOf(*stick, game_.gridToActOn()).column;
  const bool onTheLine = stick->side == Side::Left ? cell.column <= stop : cell.column >= stop;
  return onTheLine ? std::optional(stick->side) : std::nullopt;
}

Stick Toolbox::aimedStick() const {
  // A volley keeps to the side that it began on.
  const Point from = held_ ? held_->points.front() : cell();
  const bool far = held_ ? held_->modifiers.secondary || held_->modifiers.shift : shift_;
  if (const std::optional<Side> hinted = hintedSideAt(cell()); hinted && !far)
    return stickFrom(*hinted);
  const bool left = (2 * from.column.value <= world().width + 1) != far;
  const Side wanted = left ? Side::Left : Side::Right;
  const Side other = left ? Side::Right : Side::Left;
  const bool mustSwitch =
      attempt() != nullptr && !attempt()->allows(wanted) && attempt()->allows(other);
  return stickFrom(mustSwitch ? other : wanted);
}

Stick Toolbox::stickFrom(Side side) const {
  const int radius = attempt() != nullptr ? attempt()->budget.blast : bombRadius;
  const int bite = attempt() != nullptr ? attempt()->budget.bite : biteSize;
  const std::array<Stick::Kind, stickKinds> kinds{Stick::Plain{}, Stick::Torch{},
                                                  Stick::Bomb{radius}, Stick::Heavy{bite}};
  return {side, cell().height, kinds.at(static_cast<std::size_t>(stickKind))};
}

Pour Toolbox::aimedPour() const {
  const Point at = cell();
  if (attempt() == nullptr) return pourOf(pouringBrush(), at, world());
  const Budget& budget = attempt()->budget;
  const auto distance = [&](Point spout) {
    return std::hypot(spout.column - at.column, spout.height - at.height);
  };
  const Point spout = budget.spouts.empty() ? Point{at.column, Height(world().height)}
                                            : std::ranges::min(budget.spouts, {}, distance);
  Pour pour = Pour::at(spout, std::max<Count>(1, budget.pour));
  pour.material = budget.material;
  return pour;
}

Brush Toolbox::pouringBrush() const {
  return {poured_, pourWidth, std::min(pourRate, fastestRate()), false, dyeFor(poured_)};
}

void Toolbox::pointTo(Point cell) {
  pointed_ = cell;
  selection.dragTo(this->cell());
  pen.dragTo(this->cell());
  if (held_ && !holds(ToolKind::Stick) && held_->points.back() != this->cell())
    held_->points.push_back(this->cell());
}

void Toolbox::nudgeCursor(int right, int up) {
  OpenWorld& open = game_.world();
  const Point from = aiming ? cell() : open.camera.cellAt(open.camera.canvas() / 2);
  pointTo(from.moved(right, up));
  aiming = keyboardCursor = true;
  if (open.camera.seesAll()) return;
  open.following = false;
  open.camera.follow(centreOf(cell()), 1);
}

void Toolbox::throwStick(const Stick& stick, Gesture gesture) {
  game_.postAimed([stick, gesture](Playthrough& play) { play.live().throwStick(stick, gesture); });
}

void Toolbox::press(Modifiers modifiers) {
  if (held_ || tracing || !game_.state().opened || game_.progress()) return;
  if (tool_->plays() && game_.state().editing() &&
      !(holds(ToolKind::Tap) && game_.state().editsTaps())) {
    // Leaving edit mode may begin a puzzle, which changes what the press means. So it comes first.
    const ToolKind pressed = tool_->kind;
    game_.post([](Playthrough& play) { play.editor().setEditing(false); });
    game_.catchUp();
    if (game_.working() || holds(ToolKind::Pen)) return;
    tool_ = &toolOf(pressed, tools_);
  }
  Hold& hold = held_.emplace(Hold{modifiers, {cell()}, -secondsBeforeRepeat});
  if (holds(ToolKind::Brush) && form == BrushForm::Free && !modifiers.shift &&
      !game_.state().editing()) {
    hold.brush = std::make_shared<Brush>(paintingBrush(modifiers.secondary));
    return draw(hold);
  }
  if (holds(ToolKind::Select)) selection.press(cell(), modifiers.secondary);
  if (holds(ToolKind::Pen)) pen.press(cell(), modifiers.secondary, modifiers.shift);
  if (!tool_->plays()) return;
  if (holds(ToolKind::Stick)) {
    throwStick(aimedStick());
  } else if (holds(ToolKind::Blast)) {
    game_.postAimed([blast = aimedBlast()](Playthrough& play) { play.live().setOff(blast); });
  } else if (holds(ToolKind::Tap)) {
    takeTap(hold);
  } else if (attempt() != nullptr) {
    game_.postAimed([pour = aimedPour()](Playthrough& play) { play.turns().take(pour); });
  } else {
    pour(hold, aimedPour().count);
  }
  // In a puzzle every action counts, so none repeats. A second blast would find only rubble.
  if (attempt() != nullptr || holds(ToolKind::Blast)) letGo();
}

void Toolbox::pour(Hold& hold, Count rocks) {
  const Count done = std::exchange(hold.done, hold.done + rocks);
  game_.postAimed([brush = pouringBrush(), at = cell(), due = aimedPour().slice(done, done + rocks),
                   gesture = done == 0 ? Gesture::New : Gesture::Continued](Playthrough& play) {
    play.live().pour(brush, at, due, gesture);
  });
}

void Toolbox::draw(Hold& hold) {
  if (!hold.brush || hold.done == std::ssize(hold.points)) return;
  const Count from = std::max<Count>(0, std::exchange(hold.done, std::ssize(hold.points)) - 1);
  game_.postAimed([brush = *hold.brush,
                   points = std::vector(hold.points.begin() + static_cast<std::ptrdiff_t>(from),
                                        hold.points.end())](Playthrough& play) {
    play.live().draw(brush, points);
  });
}

void Toolbox::tick(double seconds) {
  if (!held_) return;
  Hold& hold = *held_;
  // A stroke is sent even while a command runs. Only during long work are its points held back.
  if (!game_.progress()) draw(hold);
  if (!tool_->plays() || game_.working()) return;
  if (holds(ToolKind::Tap)) return moveTap(hold);
  hold.due += seconds;
  if (hold.due <= 0) return;
  if (holds(ToolKind::Stick)) {
    hold.due -= 1 / sticksASecond;
    return throwStick(aimedStick(), Gesture::Continued);
  }
  const int rate = pouringBrush().pourRate;
  const auto rocks = static_cast<Count>(std::ceil(hold.due * rate));
  hold.due -= static_cast<double>(rocks) / rate;
  pour(hold, rocks);
}

void Toolbox::letGo() {
  std::optional<Hold> hold = std::exchange(held_, {});
  pen.letGo();
  if (!hold) return;
  selection.release(hold->points.front());
  draw(*hold);
  if (hold->brush || holds(ToolKind::Pour))
    game_.post([](Playthrough& play) { play.live().endStroke(); });
}

void Toolbox::callOff() {
  if (drawsLive()) game_.post([](Playthrough& play) { play.live().cancelStroke(); });
  if (drawsLive()) held_.reset();
  letGo();
}

void Toolbox::release() {
  if (!held_ || held_->brush) return letGo();
  Hold hold = *held_;
  if (holds(ToolKind::Tap)) moveTap(hold);
  selection.release(cell());
  pen.release();
  const bool secondary = hold.modifiers.secondary;
  const Area area = pendingArea();
  const AnyShape shape = shapeOver(area);
  letGo();
  if (holds(ToolKind::Brush))
    game_.postAimed([shape, walls = walls](Playthrough& play) { play.live().paint(shape, walls); });
  if (holds(ToolKind::Goal)) markGoal(std::get<Rect>(area), secondary);
  if (holds(ToolKind::Region)) markRegion(std::get<Rect>(area), secondary);
  if (holds(ToolKind::Spout)) markSpout(cell(), secondary);
  if (!holds(ToolKind::Tap) || !hold.tap || hold.tapChanged) return;
  changeTaps([number = hold.tap->first](Taps& taps) {
    if (number < taps.size()) taps[number].on = !taps[number].on;
  });
}

}  // namespace scree
