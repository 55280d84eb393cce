#include "game/play/hand.hpp"

#include <cmath>
#include <utility>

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

void Hand::suit(Size world) {
  const int scale = std::min(world.width, world.height);
  brushSize = std::clamp(scale / 24, 1, maxBrushSize);
  pourWidth = std::max(1, scale / 128);
  pourRate = std::clamp(scale * scale / 35 / 10 * 10, 20, fastestRate);
}

void Hand::changeSize(int steps) {
  if (builds()) {
    brushSize = stepped(brushSize, steps, maxBrushSize);
  } else {
    pourWidth = stepped(pourWidth, steps, world().width);
  }
}

void Hand::changeRate(int steps) {
  pourRate = std::clamp(steps > 0 ? pourRate * 2 : pourRate / 2, 1, fastestRate);
}

void Hand::pick() {
  constexpr std::array brushes{Tool::Erase, Tool::Wall, Tool::Mineral, Tool::Rock};
  if (game_.attempt() == nullptr)
    tool = brushes.at(static_cast<std::size_t>(game_.stage().resting[cell()]));
}

Point Hand::cell() const {
  return {std::clamp(pointed_.column, Column(1), Column(world().width)),
          std::clamp(pointed_.height, Height(1), Height(world().height))};
}

Stick Hand::aimedStick() const {
  // A volley keeps to the side that it began on.
  const Point from = held_ ? held_->points.front() : cell();
  const bool far = held_ ? held_->grip.secondary || held_->grip.shift : shift_;
  const bool left = (2 * from.column.value <= world().width + 1) != far;
  const Side wanted = left ? Side::Left : Side::Right;
  const Side other = left ? Side::Right : Side::Left;
  const Attempt* const attempt = game_.attempt();
  return {
      attempt != nullptr && !attempt->referee().allows(wanted) && attempt->referee().allows(other)
          ? other
          : wanted,
      cell().height};
}

Pour Hand::aimedPour() const {
  const Point at = cell();
  if (const Attempt* const attempt = game_.attempt()) {
    const Budget& budget = attempt->budget();
    const auto distance = [&](Point spout) {
      return std::hypot(spout.column - at.column, spout.height - at.height);
    };
    const Point spout = budget.spouts.empty() ? Point{at.column, Height(world().height)}
                                              : std::ranges::min(budget.spouts, {}, distance);
    return Pour::at(spout, std::max<Count>(1, budget.pour));
  }
  const int width = std::min(pourWidth, world().width);
  const Column first =
      std::clamp(at.column - (width - 1) / 2, Column(1), Column(world().width - width + 1));
  return Pour::across(first, first + (width - 1), at.height, width);
}

Shape Hand::pendingShape() const {
  const Grip grip = held_ ? held_->grip : Grip{};
  const Point start = held_ ? held_->points.front() : cell();
  const bool erases = grip.secondary || tool == Tool::Erase;
  const Cell material = erases                  ? Cell::Empty
                        : tool == Tool::Mineral ? Cell::Mineral
                        : tool == Tool::Rock    ? Cell::Rock
                                                : Cell::Wall;
  if (tool == Tool::Spout) return {material, Rect{cell(), cell()}};
  if (form == BrushForm::Rectangle || tool == Tool::Goal)
    return {material, Rect::between(start, cell())};
  if (form == BrushForm::Flood) return {material, Flood{cell()}};
  if (!held_ || held_->points.size() == 1) return {material, Stroke{brushSize, {start}}};
  return {material,
          Stroke{brushSize, grip.shift || shift_ ? std::vector{start, cell()} : held_->points}};
}

void Hand::pointTo(Point cell) {
  pointed_ = cell;
  if (held_ && tool >= Tool::Wall && held_->points.back() != this->cell())
    held_->points.push_back(this->cell());
}

void Hand::press(Grip grip) {
  if (held_) return;
  if (tool <= Tool::Pour) game_.setEditing(false);
  Hold& hold =
      held_.emplace(Hold{grip, {cell()}, game_.session().worldNumber(), -secondsBeforeRepeat});
  if (tool > Tool::Pour) return;
  if (tool == Tool::Stick) {
    game_.act(aimedStick());
  } else if (game_.attempt() != nullptr) {
    game_.queue(aimedPour());
  } else {
    pour(hold, aimedPour().count, 0);
  }
  // In a puzzle every action counts, so none repeats.
  if (game_.attempt() != nullptr) letGo();
}

void Hand::pour(Hold& hold, Count rocks, double seconds) {
  const Count done = std::exchange(hold.done, hold.done + rocks);
  game_.act(aimedPour().slice(done, done + rocks), done == 0 ? Gesture::New : Gesture::Continued,
            seconds);
}

void Hand::tick(double seconds) {
  if (held_ && held_->worldNumber != game_.session().worldNumber()) letGo();
  if (!held_ || tool > Tool::Pour) return;
  Hold& hold = *held_;
  hold.due += seconds;
  if (hold.due <= 0) return;
  if (tool == Tool::Stick) {
    hold.due -= 1 / sticksASecond;
    game_.act(aimedStick(), Gesture::Continued);
    return;
  }
  const auto rocks = static_cast<Count>(std::ceil(hold.due * pourRate));
  hold.due -= static_cast<double>(rocks) / pourRate;
  pour(hold, rocks, seconds * game_.speed());
}

void Hand::release() {
  if (!held_) return;
  const bool valid = held_->worldNumber == game_.session().worldNumber();
  const bool secondary = held_->grip.secondary;
  const Shape shape = pendingShape();
  letGo();
  if (valid && builds()) game_.paint(shape);
  if (valid && tool > Tool::Erase && game_.editing()) mark(std::get<Rect>(shape.area), secondary);
}

/// Adds cells to the chosen goal, or a spout; or removes those that `rect` touches.
void Hand::mark(const Rect& rect, bool remove) {
  const Level& level = game_.session().level();
  Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  if (tool == Tool::Spout) {
    const auto near = [&](Point spout) { return rect.grown(remove ? 2 : 0).contains(spout); };
    if (std::erase_if(puzzle.budget.spouts, near) == 0 && !remove)
      puzzle.budget.spouts.push_back(rect.low);
    if (puzzle.budget.pour == 0) puzzle.budget.pour = 50;
  } else if (remove) {
    for (Goal& each : puzzle.goals)
      std::erase_if(each.cells, [&](const Rect& cells) { return !cells.clipped(rect).empty(); });
    std::erase_if(puzzle.goals, [](const Goal& each) { return each.cells.empty(); });
  } else {
    goal = std::min(goal, puzzle.goals.size());
    if (goal == puzzle.goals.size()) puzzle.goals.push_back({GoalKind::Mineral, {}, {}});
    puzzle.goals[goal].cells.push_back(rect);
    if (!level.puzzle) puzzle.budget.actions = 5;
  }
  game_.revise(level.title, level.description, std::move(puzzle));
}

}  // namespace scree
