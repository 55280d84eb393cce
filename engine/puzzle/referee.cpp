#include "engine/puzzle/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/puzzle/ink.hpp"
#include "engine/rules/parts.hpp"
#include "engine/world/drawing.hpp"
#include "engine/world/error.hpp"
#include "engine/world/match.hpp"
#include "engine/world/random.hpp"
#include "engine/world/scan.hpp"

namespace scree {
namespace {

const Puzzle& puzzleOf(const Level& level) {
  if (!level.puzzle || level.puzzle->goals.empty())
    throw InputError("the level has no goals, so it is no puzzle");
  return *level.puzzle;
}

}  // namespace

Referee::Referee(const Level& level, const Pulse& pulse, const Scale& scale)
    : puzzle_(puzzleOf(level)), simulation_(level.grid) {
  const Pulse weighingPulse = [this, pulse, scale] {
    if (scale) scale(bytes());
    if (pulse) pulse();
  };
  effort_.setPulse(weighingPulse);
  simulation_.setPulse(weighingPulse);
  simulation_.setPatience(level.patience);
  simulation_.settle();
  const std::span<const Move> opening = level.opening();
  const std::size_t first = level.isPlayedWithInk() ? placeOfDrawing(opening) : opening.size();
  for (const Move& move : opening.first(first)) simulation_.apply(move);
  std::ranges::copy(opening.subspan(first), std::back_inserter(afterDrawing_));
  for (const Goal& goal : puzzle_.goals) {
    Count all = 0;
    findCountedCells(goal, cells_.emplace_back());
    for (const Span span : cells_.back()) {
      all += span.length();
      effort_.spend(1 + span.length() / 256);
      if (goal.kind != GoalKind::Keep) continue;
      intact_.resize(static_cast<std::size_t>(grid().indexCount()));
      std::fill_n(intact_.begin() + span.begin, span.length(), 1);
    }
    needs_.push_back(goal.count.value_or(all));
  }
  const Budget& budget = puzzle_.budget;
  const auto flowsOrBurns = [&](const Material& row) {
    return (mayHold(row.cell) || row.cell == budget.material) &&
           (isLiquid(row.cell) || row.burns || row.swallows ||
            grid().materials().stock().leaders().has(row.cell));
  };
  const bool mixed = budget.bombs > 0 || budget.ink > 0 ||
                     grid().materials().pieces() == Pieces::Tumble ||
                     std::ranges::any_of(grid().materials().rows(), flowsOrBurns);
  if (mixed && !intact_.empty()) start_ = grid();
}

std::size_t Referee::bytes() const {
  std::size_t total = simulation_.bytes() + intact_.size() + detail::roomFor(disturbed_) +
                      (start_ ? start_->bytes() : 0);
  for (const std::vector<Span>& cells : cells_) total += detail::roomFor(cells);
  return total;
}

std::vector<Span> detail::cellsNamedBy(const Goal& goal, const Grid& grid, Effort& effort) {
  std::vector<Span> named;
  std::size_t mergeAt = 4096;
  for (const Rect& rect : goal.cells) {
    std::ranges::copy(spansOf({Cell::Empty, rect}, grid, effort), std::back_inserter(named));
    // Often enough to bound the memory, and seldom enough to keep the time linear.
    if (named.size() < mergeAt) continue;
    mergeSpans(named, effort);
    mergeAt = 4096 + 2 * named.size();
  }
  mergeSpans(named, effort);
  return named;
}

Count detail::countComplying(const Goal& goal, const Grid& grid, Span span) {
  if (goal.colour == Dye::None) return countIn(grid.cells(), span, wantedBy(goal));
  Count count = 0;
  for (Index at = span.begin; at < span.end; ++at)
    count += grid[at] == wantedBy(goal) && grid.dye(at) == goal.colour ? 1 : 0;
  return count;
}

void Referee::findCountedCells(const Goal& goal, std::vector<Span>& counted) const {
  const Cell* const cells = grid().cells();
  for (const Span span : detail::cellsNamedBy(goal, grid(), effort_)) {
    for (Span run{span.begin, span.begin}; run.end < span.end;) {
      const Cell cell = cells[run.end];
      const Span rest{run.end + 1, span.end};
      run = {run.end,
             isOpen(cell) ? skipRight(cells, rest, cell) : skipRight(cells, rest, classOf(cell))};
      effort_.spend(1 + run.length() / 256);
      if (isFixed(cell) || (goal.kind == GoalKind::Keep && cell == Cell::Empty)) continue;
      if (counted.empty() || counted.back().end != run.begin) counted.push_back(run);
      counted.back().end = run.end;
    }
  }
}

bool Referee::allows(Side side) const {
  const Sides sides = puzzle_.budget.sides;
  if (sides == Sides::Alternate) return (side == Side::Left) == (sticks_ % 2 == 0);
  return sides == Sides::Both || sides == (side == Side::Left ? Sides::Left : Sides::Right);
}

int Referee::sticksLeft(const Stick& stick) const {
  const Budget& budget = puzzle_.budget;
  const int left = detail::match(
      stick.kind, [&](Stick::Plain) { return budget.sticks - plainSticks(); },
      [&](Stick::Torch) { return budget.torches - torches_; },
      [&](Stick::Bomb) { return budget.bombs - bombs_; },
      [&](Stick::Heavy) { return budget.heavies - heavies_; });
  return budget.sides == Sides::None || budget.ink > 0 ? 0
                                                       : std::min(left, budget.actions - spent_);
}

std::optional<std::string> Referee::objection(const Move& move) const {
  const Budget& budget = puzzle_.budget;
  if (budget.ink > 0) {
    const auto* const drawing = std::get_if<Paint>(&move);
    if (drawing == nullptr) return "this puzzle is played by drawing";
    if (spent_ > 0) return "all the strokes must be in one drawing";
    return inkingOf(*drawing, grid(), budget).objection;
  }
  if (spent_ >= budget.actions) return fmt::format("the budget of {} is spent", budget.actions);
  using Objection = std::optional<std::string>;
  return detail::match(
      move,
      [&](const Stick& stick) -> Objection {
        if (budget.sides == Sides::None) return "this puzzle allows no sticks";
        if (sticksLeft(stick) <= 0) {
          using Allowance = std::pair<const char*, int>;
          const auto [name, given] = detail::match(
              stick.kind, [&](Stick::Plain) { return Allowance("plain sticks", budget.sticks); },
              [&](Stick::Torch) { return Allowance("torches", budget.torches); },
              [&](Stick::Bomb) { return Allowance("bombs", budget.bombs); },
              [&](Stick::Heavy) { return Allowance("heavy sticks", budget.heavies); });
          return fmt::format("{} {}", given == 0 ? "this puzzle allows no" : "there are no more",
                             name);
        }
        const auto* const bomb = std::get_if<Stick::Bomb>(&stick.kind);
        if (bomb != nullptr && bomb->radius != budget.blast)
          return fmt::format("a bomb here has a radius of {}", budget.blast);
        if (stick.heavy() && stick.biteSize() != budget.bite)
          return fmt::format("a heavy stick here has a size of {}", budget.bite);
        if (allows(stick.side)) return std::nullopt;
        return fmt::format("this stick must come from the {}",
                           stick.side == Side::Left ? "right" : "left");
      },
      [&](const Pour& pour) -> Objection {
        if (budget.pour == 0) return "this puzzle allows no rocks";
        if (pour.material != budget.material) {
          return fmt::format(
              "only {} may be poured here",
              budget.material == defaultGrain ? "rocks" : grid().materials()[budget.material].name);
        }
        if (pour.lean != Side::Left) return "a pour here leans left";
        if (pour.width() != 1 || pour.count != budget.pour)
          return fmt::format("a pour here is {} in one column", budget.pour);
        if (budget.spouts.empty()) {
          if (pour.height != grid().top()) return "rocks must fall from the top";
        } else if (std::ranges::count(budget.spouts, pour.source(0)) == 0) {
          return "rocks must come from a spout";
        }
        return std::nullopt;
      },
      [](const TapRun&) -> Objection { return "taps are off during a puzzle"; },
      [](const NewRules&) -> Objection { return "a puzzle keeps its rules"; },
      [](const Paint&) -> Objection { return "building is off during a puzzle"; });
}

void Referee::playDrawing(const Paint& drawing) {
  const Inking inking = inkingOf(drawing, grid(), puzzle_.budget);
  ink_ = inking.ink();
  spent_ = ink_ > 0 ? 1 : 0;
  for (const auto& [at, becomes] : inking.cells) {
    if (!intact_.empty()) disturb(at);
  }
  simulation_.setWatcher(intact_.empty() ? nullptr : this);
  if (!drawing.shapes.empty()) simulation_.apply(drawing);
  for (const Move& move : afterDrawing_) simulation_.apply(move);
}

void Referee::play(const Move& move) {
  if (puzzle_.budget.ink > 0) return playDrawing(std::get<Paint>(move));
  const auto* const stick = std::get_if<Stick>(&move);
  // A pour of rocks in a dry world moves nothing that was there before it.
  simulation_.setWatcher((stick != nullptr || start_) && !intact_.empty() ? this : nullptr);
  simulation_.apply(move);
  ++spent_;
  if (stick == nullptr) return;
  ++sticks_;
  torches_ += std::holds_alternative<Stick::Torch>(stick->kind) ? 1 : 0;
  bombs_ += std::holds_alternative<Stick::Bomb>(stick->kind) ? 1 : 0;
  heavies_ += stick->heavy() ? 1 : 0;
}

void Referee::listSticks(Stick::Kind kind, bool& wantsPass, std::vector<Move>& options) const {
  if (sticksLeft({{}, {}, kind}) <= 0) return;
  for (const Side side : {Side::Left, Side::Right}) {
    for (Stick stick{side, Height(1), kind}; allows(side) && stick.height <= grid().top();
         ++stick.height) {
      effort_.spend(grid().width() / 256);
      const Point stop = stopOf(stick, grid());
      const bool matters = detail::impactOf(stick, stop, grid()[stop], false, grid()).effect !=
                           detail::Impact::Effect::None;
      if (matters || std::exchange(wantsPass, false)) options.emplace_back(stick);
    }
  }
}

void Referee::listOptions(std::vector<Move>& options) const {
  options.clear();
  const Budget& budget = puzzle_.budget;
  if (spent_ >= budget.actions) return;
  const bool passWins = spent_ == 0 && won();
  bool wantsPass = passWins || budget.sides == Sides::Alternate;
  for (const Stick::Kind kind : {Stick::Kind(),
                                 {Stick::Torch{}},
                                 {Stick::Bomb{budget.blast}},
                                 {Stick::Heavy{budget.bite}}}) {
    // Each kind of stick has its own budget, so passing the turn with each is a different option.
    wantsPass = wantsPass || budget.sides == Sides::Alternate;
    listSticks(kind, wantsPass, options);
  }
  if (budget.pour == 0) return;
  const auto offer = [&](Point spout) {
    if (!isOpen(grid()[spout]) && !(passWins && std::exchange(wantsPass, false))) return;
    Pour pour = Pour::at(spout, budget.pour);
    pour.material = budget.material;
    options.emplace_back(pour);
  };
  std::ranges::for_each(budget.spouts, offer);
  for (int column = 1; budget.spouts.empty() && column <= grid().width(); ++column)
    offer({Column(column), grid().top()});
}

GoalProgress Referee::progress(std::size_t goal, const Grid& grid) const {
  const GoalKind kind = puzzle_.goals[goal].kind;
  GoalProgress progress{0, needs_[goal]};
  for (const Span span : cells_[goal]) {
    progress.have += kind == GoalKind::Keep
                         ? std::count(intact_.begin() + span.begin, intact_.begin() + span.end, 1)
                         : detail::countComplying(puzzle_.goals[goal], grid, span);
    effort_.spend(span.length() / 64 + 1);
  }
  return progress;
}

bool Referee::won() const {
  for (std::size_t goal = 0; goal < cells_.size(); ++goal) {
    if (!progress(goal, grid()).met()) return false;
  }
  return true;
}

bool Referee::spoiled() const {
  for (std::size_t goal = 0; goal < cells_.size() && !disturbed_.empty(); ++goal) {
    if (puzzle_.goals[goal].kind == GoalKind::Keep && !progress(goal, grid()).met()) return true;
  }
  return false;
}

void Referee::disturb(Index cell) {
  if (std::exchange(intact_[static_cast<std::size_t>(cell)], 0) != 0) disturbed_.push_back(cell);
}

void Referee::stickFlew(const Stick& stick, Point stop, Cell /*struck*/) {
  // What a fire or a blast changes is told by cellsChanged().
  if (rules::detail::impactIn(grid(), stick, stop).effect != detail::Impact::Effect::Breaks) return;
  for (const Span span : detail::biteOf(stick, stop, grid())) {
    for (Index at = span.begin; at < span.end; ++at) disturb(at);
  }
}

void Referee::piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) {
  for (const FallingSpan& span : spans) {
    for (Index at = span.from.begin; at < span.from.end; ++at) disturb(at);
    effort_.spend(1 + span.from.length() / 8);
  }
}

void Referee::grainSlid(std::span<const Index> path, CellContents /*grain*/) {
  disturb(path.front());
  disturb(path.back());
}

void Referee::cellsChanged(const Grid& after, Span span, Cause /*cause*/) {
  for (Index at = span.begin; start_ && at < span.end; ++at) {
    if (after[at] != (*start_)[at]) disturb(at);
  }
}

void Referee::grainPoured(std::span<const Index> path, CellContents /*grain*/) {
  disturb(path.back());
}

void Referee::mark(Mark& mark) const {
  mark.grid = grid();
  mark.disturbed = disturbed_.size();
  mark.spent = spent_;
  mark.ink = ink_;
  mark.sticks = sticks_;
  mark.torches = torches_;
  mark.bombs = bombs_;
  mark.heavies = heavies_;
  mark.materials = simulation_.ledger().materials;
}

void Referee::goBack(const Mark& mark) {
  simulation_.restore(
      {.tally{}, .materials = mark.materials, .table = mark.grid.materials().shared()}, true,
      [&](Grid& grid) { grid.copy(mark.grid, grid.everything(), grid.everything().begin); });
  for (; disturbed_.size() > mark.disturbed; disturbed_.pop_back())
    intact_[static_cast<std::size_t>(disturbed_.back())] = 1;
  spent_ = mark.spent;
  ink_ = mark.ink;
  sticks_ = mark.sticks;
  torches_ = mark.torches;
  bombs_ = mark.bombs;
  heavies_ = mark.heavies;
}

Referee::Key Referee::key() const {
  Key key{puzzle_.budget.sides == Sides::Alternate ? static_cast<std::uint64_t>(sticks_ % 2) : 0,
          0};
  // A sum of independent terms, which the processor works on side by side.
  const auto add = [&](std::uint64_t bits, std::uint64_t place) {
    key[0] += scramble(bits + place * 0xD6E8FEB86659FD93U);
    key[1] += scramble(bits ^ place * 0xA0761D6478BD642FU);
  };
  const Cell* const cells = grid().cells();
  for (Index at = grid().everything().begin; at < grid().everything().end; at += wordCells) {
    if (const std::uint64_t word = wordAt(cells + at)) add(word, static_cast<std::uint64_t>(at));
  }
  const auto asksForAColour = [](const Goal& goal) { return goal.colour != Dye::None; };
  if (grid().dyed() && std::ranges::any_of(puzzle_.goals, asksForAColour)) {
    for (Index at = grid().everything().begin; at < grid().everything().end; ++at)
      add(static_cast<std::uint64_t>(grid().dye(at)), static_cast<std::uint64_t>(at) << 32);
  }
  const int plain = puzzle_.budget.sticks < puzzle_.budget.actions ? plainSticks() : 0;
  if (const Count thrown = Count{heavies_} << 30 | plain << 20 | torches_ << 10 | bombs_;
      thrown != 0)
    add(static_cast<std::uint64_t>(thrown), 0);
  for (const Index cell : disturbed_) add(1, ~static_cast<std::uint64_t>(cell));
  return key;
}

namespace {

std::optional<std::string> playSolution(Referee& referee) {
  const Puzzle& puzzle = referee.puzzle();
  if (puzzle.solution.empty())
    return "the puzzle has no solution; record one in edit mode, or find one with 'scree-cli "
           "solve'";
  if (std::ssize(puzzle.solution) > puzzle.budget.actions) {
    return fmt::format("the solution overspends: it has {} actions, and the budget is {}",
                       puzzle.solution.size(), puzzle.budget.actions);
  }
  for (const Move& move : puzzle.solution) {
    if (const std::optional<std::string> objection = referee.objection(move)) {
      return fmt::format("move {} of the solution is outside the budget: {}", referee.spent() + 1,
                         *objection);
    }
    referee.play(move);
  }
  if (referee.spent() == 0) return "the solution's drawing changes no cell";
  for (std::size_t goal = 0; goal < puzzle.goals.size(); ++goal) {
    if (const GoalProgress progress = referee.progress(goal, referee.grid()); !progress.met()) {
      return fmt::format("the solution loses: goal {} has {} of the {} cells that it needs",
                         goal + 1, progress.have, progress.need);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> faultInSolution(const Level& level, const Pulse& pulse) {
  Referee referee(level, pulse);
  return playSolution(referee);
}

std::optional<Count> scoreOfSolution(const Level& level, const Pulse& pulse) {
  Referee referee(level, pulse);
  return playSolution(referee) ? std::nullopt : std::optional(referee.score());
}

}  // namespace scree
