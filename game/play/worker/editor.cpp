#include "game/play/worker/editor.hpp"

#include "engine/world/drawing.hpp"
#include "game/play/worker/clipping.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/view/looks.hpp"

namespace scree {
namespace {

/// Rocks get their bands of colour from the order in which they were made, which a file does not
/// hold. If `copy` of the simulation's grid would get other bands as a new level, this dyes it.
void keepStrata(const Simulation& simulation, Grid& copy, const Pulse& pulse) {
  const Grid& grid = simulation.grid();
  const Looks& looks = looksOf(grid.materials());
  Effort effort(pulse);
  bool differs = false;
  Count serial = 0;
  for (Index at = grid.everything().begin; !differs && at < grid.everything().end; ++at) {
    effort.spend(1);
    if (!isGrain(grid[at])) continue;
    differs = stratumOf(simulation.tintOf(serial++)) != stratumOf(grid.tint(at)) &&
              looks[grid[at]].takesDye && grid.dye(at) == Dye::None;
  }
  for (Index at = grid.everything().begin; differs && at < grid.everything().end; ++at) {
    effort.spend(1);
    if (isGrain(grid[at]) && looks[grid[at]].takesDye)
      copy.put(at, {grid[at], {}, looks.lastingDyeOf(grid.contents(at))});
  }
}

/// As much of the stored solution as it takes to win; or none, if it does not.
std::vector<Move> winningPartOf(const Level& level, const Pulse& pulse) {
  Referee referee(level, pulse);
  std::vector<Move> played;
  for (const Move& move : referee.puzzle().solution) {
    if (referee.objection(move)) break;
    referee.play(move);
    played.push_back(move);
    if (referee.won()) return played;
  }
  return {};
}

/// After a change there may be a shorter way to win, unless the solution is a single action. With
/// ink, a par is only ever the least that is known.
std::optional<int> parAfterAChange(Level level, const Puzzle& puzzle, const Pulse& pulse) {
  if (puzzle.solution.size() != 1) return std::nullopt;
  if (puzzle.budget.ink == 0) return 1;
  level.puzzle = puzzle;
  const std::optional<Count> ink = scoreOfSolution(level, pulse);
  return ink ? std::optional(static_cast<int>(*ink)) : std::nullopt;
}

/// The puzzle without the fields that have no bearing on its shortest win.
Puzzle playedRulesOf(Puzzle puzzle) {
  puzzle.solution.clear();
  puzzle.budget.par.reset();
  puzzle.budget.actions = maxActions;
  puzzle.budget.preview = true;
  return puzzle;
}

}  // namespace

void Editor::edit(const AnyShape& shape, Walls walls, Gesture gesture) {
  const Instant before = pacer_.instant();
  std::vector<AnyShape> built;
  if (pacer_.world().moving() && !std::holds_alternative<Flip>(shape)) {
    pacer_.reachIn().paint(shape, walls);
    Block block = pacer_.hand()->freeze(session_.tiles());
    if (!block.runs.empty()) built.emplace_back(Cells::of(std::move(block)));
    pacer_.letGo({});
  }
  if (built.empty())
    built = shapesFor(shape, walls, session_.timeline().simulation(), watched_.pulse);
  if (built.empty()) return;
  watched_.undoably(before, [&] {
    for (const AnyShape& part : built) {
      watched_.playDeferred();
      const Position painted = session_.edit(part, std::exchange(gesture, Gesture::Continued));
      noteBuilding(painted);
      play_.on(PlayEvent::Play);
      watched_.deferPlay(painted);
    }
  });
}

void Editor::noteBuilding(Position painted) {
  watched_.note(&Notes::start, painted);
  watched_.note(&Notes::unkept, true);
  toCheck_ = Check::SolutionAndPar;
}

void Editor::keepBuilding() {
  if (!session_.notes().unkept) return;
  session_.keepMoves();
  watched_.note(&Notes::unkept, false);
}

void Editor::changeTaps(const std::function<void(Taps&)>& change, Gesture gesture) {
  watched_.readyToPaint();
  detail::Sources sources{session_.taps()};
  change(sources.taps);
  if (sources.taps == session_.taps()) return;
  watched_.undoably(pacer_.instant(), [&] { session_.actAmong({}, sources, gesture); });
  watched_.note(&Notes::unkept, true);
  toCheck_ = Check::SolutionAndPar;
}

void Editor::clear() {
  if (!watched_.mayBuild()) return;
  watched_.undoably(pacer_.instant(), [&] { session_.clear(); });
  if (watched_.editing()) noteBuilding({session_.end().move - 1, 1});
  pacer_.jump();
  watched_.arrive();
}

/// What is in mid-motion is turned over where it is shown.
void Editor::turnOver() {
  if (!watched_.mayBuild()) return;
  pacer_.finishReenacting();
  watched_.readyToPaint();
  const Instant before = pacer_.instant();
  Paint turn{{Flip{session_.grid().bounds()}}};
  if (pacer_.world().moving()) {
    Block block = pacer_.reachIn().freeze(session_.tiles());
    if (!block.runs.empty()) turn.shapes.insert(turn.shapes.begin(), Cells::of(std::move(block)));
    pacer_.letGo({});
  }
  if (!watched_.editing()) {
    watched_.undoably(before, [&] { watched_.deferPlay(session_.act(turn)); });
    return play_.on(PlayEvent::Play);
  }
  Gesture gesture = Gesture::New;
  for (const AnyShape& shape : turn.shapes) {
    watched_.playDeferred();
    edit(shape, Walls::Covered, std::exchange(gesture, Gesture::Continued));
  }
}

void Editor::setPieces(Pieces pieces) {
  if (!watched_.mayBuild() || pieces == session_.rulesOfAnAct().pieces()) return;
  pacer_.finishReenacting();
  watched_.readyToPaint();
  Position end;
  watched_.undoably(pacer_.instant(), [&] { end = session_.changeRules({.pieces = pieces}); });
  play_.on(PlayEvent::Paint);
  if (!watched_.editing()) return watched_.deferPlay(end);
  noteBuilding(end);
  session_.seek(end);
  pacer_.jump();
}

void Editor::setMaterials(const MaterialTable& materials, Past past) {
  if (!watched_.mayBuild() || materials.own() == session_.level().materials().own()) return;
  watched_.playDeferred();
  pacer_.finishReenacting();
  const bool bears = !playAlike(session_.grid().materials(), materials, watched_.materialsPlayed());
  if (bears && past == Past::Stays && !leadsHereWith(materials)) {
    const Instant before = pacer_.instant();
    Level level = goingOnAsShown();
    const MaterialTable& rules = session_.rulesOfAnAct();
    level.grid.setMaterials(materials.under(rules.format(), rules.pieces()));
    watched_.undoably(
        before, [&] { watched_.open(watched_.newWork(), std::move(level), session_.source()); });
    notices_.tell(
        "The world starts afresh from here. Undo brings back your moves, and so do the autosaves.");
  } else {
    const SavedView view = pacer_.view();
    watched_.undoably(pacer_.instant(), [&] { session_.setMaterials(materials); });
    pacer_.restore(view);
    if (bears) {
      notices_.tell(past == Past::Stays
                        ? "Your moves lead to this very world with the change too, so they stay."
                        : "Your moves have been played again with the change. Undo takes it back.");
    }
  }
  watched_.note(&Notes::made, true);
  toCheck_ = Check::SolutionAndPar;
}

Grid Editor::takeIn(const Grid& cells) {
  const Import taken = importOf(cells, session_.level().materials());
  setMaterials(*taken.table, Past::Stays);
  return renumbered(cells, taken);
}

Position Editor::startOfPlay() const {
  const Level& level = session_.level();
  return level.isPlayedWithInk() ? Position{static_cast<Count>(placeOfDrawing(level.moves)), 0}
                                 : session_.end();
}

bool Editor::startsAsShown() const {
  return session_.moves() == session_.level().moves && session_.position() == startOfPlay() &&
         (session_.taps().empty() || session_.level().isPlayedWithInk()) &&
         session_.notes().start == Position{};
}

/// Of a level that starts at the playhead. With ink, all that has yet to run comes after a drawing.
std::vector<Move> Editor::movesOfTheLevel() const {
  const bool drawnOn = session_.level().isPlayedWithInk();
  std::vector<Move> moves = drawnOn ? session_.movesAfterAnAct() : std::vector<Move>();
  if (moves.empty() && !session_.taps().empty() && (drawnOn || !watched_.isPuzzle()))
    moves.emplace_back(TapRun::of(session_.taps()));
  return moves;
}

Level Editor::asLevel() const {
  Level level = session_.level();
  if (watched_.isPuzzle() && (!watched_.editing() || startsAsShown())) return level;
  level.moves = movesOfTheLevel();
  const Grid& now = session_.grid();
  level.grid = Grid(now.size(), now.materials());
  level.grid.copy(now, now.everything(), now.everything().begin);
  if (!watched_.isPuzzle())
    keepStrata(session_.timeline().simulation(), level.grid, watched_.pulse);
  if (!watched_.isPuzzle() || !level.puzzle || level.puzzle->solution.empty()) return level;
  if (std::vector<Move> solution = winningPartOf(level, watched_.pulse);
      solution != level.puzzle->solution) {
    level.puzzle->solution = std::move(solution);
    level.puzzle->budget.par = parAfterAChange(level, *level.puzzle, watched_.pulse);
  }
  return level;
}

/// Whether the moves would give the same world at the playhead, by another table.
bool Editor::leadsHereWith(const MaterialTable& materials) const {
  Grid start = session_.level().grid;
  start.setMaterials(materials.under(start.materials().format(), start.materials().pieces()));
  Timeline trial(std::move(start), session_.moves(), Snapshots::defaultCap, watched_.pulse);
  try {
    trial.seek(session_.position(), watched_.pulse);
  } catch (const NoEndInSight&) {
    return false;
  }
  return trial.grid() == session_.grid();
}

/// A level that starts with what is in the air, and goes on with all that has yet to be played.
Level Editor::goingOnAsShown() {
  Block inTheAir;
  std::vector<AnyShape> fires;
  if (pacer_.world().moving() && !watched_.isPuzzle()) {
    inTheAir = pacer_.reachIn().freeze(session_.tiles());
    pacer_.hand()->addFires(fires);
    pacer_.letGo({});
  }
  Level level = asLevel();
  const Looks& looks = looksOf(level.materials());
  for (const Block::Run& run : inTheAir.runs) {
    const Cell material = run.contents.material;
    const Dye dye = isGrain(material) ? looks.lastingDyeOf(run.contents) : run.contents.dye;
    const Span cells = spanOf(run, level.grid);
    for (Index at = cells.begin; at < cells.end; ++at) level.grid.put(at, {material, {}, dye});
  }
  if (!watched_.isPuzzle()) {
    session_.unplay(session_.position());
    const std::vector<Move> queued = session_.movesAfterAnAct();
    if (!queued.empty() && tapsOf(&queued.front()) != nullptr) level.moves.clear();
    level.moves.insert(level.moves.end(), queued.begin(), queued.end());
  }
  if (!fires.empty()) level.moves.emplace(level.moves.begin(), Paint{std::move(fires)});
  const bool editing = watched_.editing();
  level.bookmark = {
      level.moves, {}, {}, {.paused = !editing && !play_.playing(), .editing = editing}};
  return level;
}

void Editor::checkSolution() {
  const Check check = std::exchange(toCheck_, Check::Nothing);
  const std::optional<Puzzle> stored = session_.level().puzzle;
  if (check == Check::Nothing || !watched_.editing() || !watched_.isPuzzle() || !stored) return;
  if (stored->solution.empty() && !stored->budget.par) return;
  const Level start = asLevel();
  Puzzle puzzle = *stored;
  puzzle.solution = winningPartOf(start, watched_.pulse);
  if (check == Check::SolutionAndPar || puzzle.solution != stored->solution)
    puzzle.budget.par = parAfterAChange(start, puzzle, watched_.pulse);
  if (puzzle == *stored) return;
  if (puzzle.solution.empty() && !stored->solution.empty())
    notices_.tell("The recorded solution no longer wins, so it has been dropped");
  const bool typing = typing_.second == session_.revision();
  session_.revise(start.title, start.description, std::move(puzzle), Gesture::Continued);
  if (typing) typing_.second = session_.revision();
}

/// An author edits the puzzle, and not what an attempt has left of it. It is shown as it was drawn,
/// even if some of it falls when play begins.
void Editor::showThePuzzlesStart() {
  if (session_.moves() != session_.level().moves) session_.restart();
  session_.unplay(startOfPlay());
  pacer_.jump();
  watched_.arrive();
  const Grid& drawn = session_.level().grid;
  if (startOfPlay().move > 0 || drawn == session_.grid()) return;
  watched_.note(&Notes::editing, true);
  const Cells unsettled = Cells::of(blockOf(drawn, pointAt(1, 1), drawn.bounds(), drawn.size()));
  edit(unsettled, Walls::Covered, Gesture::Continued);
  watched_.playDeferred();
  toCheck_ = Check::Nothing;
}

/// A puzzle cannot hold undone moves, nor without ink any taps. The old autosave keeps them.
void Editor::startThePuzzleAsShown() {
  const std::vector<Move>& moves = session_.moves();
  const bool drawnOn = session_.level().isPlayedWithInk();
  const bool dropsMoves = drawnOn ? session_.position() != session_.reached()
                                  : detail::movesUpTo(moves, session_.position()) != moves;
  const bool dropsTaps = !drawnOn && !session_.taps().empty();
  watched_.open(dropsMoves || dropsTaps ? watched_.newWork() : session_.notes().work, asLevel(),
                session_.source());
  watched_.playDeferred();
  if (!dropsMoves && !dropsTaps) return;
  watched_.note(&Notes::made, true);
  notices_.tell(std::string(dropsTaps ? "Only a puzzle with ink has taps, so they are left out."
                                      : "The puzzle starts from where you had gone back to.") +
                    " Undo brings back the rest, and so do the autosaves.",
                Notice::Kind::Warning);
}

/// No stroke or stick is ever under way in edit mode, so the other parts may leave it at any time.
void Editor::setEditing(bool editing) {
  if (editing == watched_.editing()) return;
  watched_.playDeferred();
  pacer_.finishReenacting();
  if (editing && watched_.isPuzzle()) showThePuzzlesStart();
  if (!editing && watched_.isPuzzle() && !startsAsShown()) startThePuzzleAsShown();
  if (!editing || !watched_.isPuzzle()) keepBuilding();
  watched_.note(&Notes::editing, editing);
  watched_.isDrawnOn() ? watched_.waitAtTheBoard() : play_.on(PlayEvent::Play);
}

void Editor::revise(detail::LevelText text, unsigned field) {
  const Puzzle before = session_.level().puzzle.value_or(Puzzle{});
  if (const Puzzle after = text.puzzle.value_or(Puzzle{}); after != before)
    toCheck_ =
        playedRulesOf(after) != playedRulesOf(before) ? Check::SolutionAndPar : Check::Solution;
  const bool goesOn = field != 0 && typing_ == std::pair(field, session_.revision());
  session_.revise(std::move(text.title), std::move(text.description), std::move(text.puzzle),
                  goesOn ? Gesture::Continued : Gesture::New);
  typing_ = {field, session_.revision()};
}

}  // namespace scree
