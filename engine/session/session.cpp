#include "engine/session/session.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace scree {
namespace {

/// The cap leaves room for a few whole snapshots, or undo in a large world would replay everything.
std::unique_ptr<Timeline> timelineOf(const Grid& start, std::vector<Move> moves,
                                     const Pulse& pulse) {
  const auto cells = static_cast<std::size_t>(start.size().cells());
  return std::make_unique<Timeline>(start, std::move(moves),
                                    std::max(Snapshots::defaultCap, 8 * cells), pulse);
}

/// The taps that `before` had, each as far on as it is in `after`.
Taps carriedOn(Taps before, const Taps& after) {
  for (Tap& tap : before) {
    const auto same = std::ranges::find(after, tap.mouth(), &Tap::mouth);
    if (same != after.end())
      std::tie(tap.start, tap.count, tap.lean, tap.dyes) =
          std::tie(same->start, same->count, same->lean, same->dyes);
  }
  return before;
}

}  // namespace

std::vector<Move> detail::movesUpTo(const std::vector<Move>& moves, Position position) {
  const Position at = std::max(position, Position{0, 0});
  std::vector<Move> played(moves.begin(), moves.begin() + static_cast<std::ptrdiff_t>(at.move));
  if (at.part > 0) played.push_back(headOf(moves[played.size()], at.part));
  return played;
}

Session::Session(Level level, std::string source, Pulse pulse, const detail::SessionNotes& notes)
    : level_(std::move(level)), revision_(1), worldNumber_(1), pulse_(std::move(pulse)) {
  Bookmark mark = level_.bookmark ? std::move(*level_.bookmark) : Bookmark{level_.moves, {}, {}};
  level_.bookmark.reset();
  timeline_ = timelineOf(level_.grid, std::exchange(level_.moves, mark.opening), pulse_);
  setting_.level = {
      std::make_shared<detail::StartingWorld>(detail::StartingWorld{
          level_.grid.size(), level_.materials().shared(), timeline_->tiles(), level_.alphabet}),
      std::make_shared<detail::LevelText>(
          detail::LevelText{level_.title, level_.description, level_.puzzle}),
      std::make_shared<std::vector<Move>>(std::move(mark.opening))};
  setting_.source = std::make_shared<std::string>(std::move(source));
  setting_.notes = notes;
  reached_ = mark.reached;
  bookmarked_ = mark.position;
  logSavedMoves();
}

/// A file does not say which moves made one gesture, so each of the player's gets an undo step.
void Session::logSavedMoves() {
  const std::vector<Move>& opening = level().moves;
  if (std::ranges::mismatch(opening, moves()).in1 != opening.end()) return;
  const auto tapsAt = [&](Count move) { return tapsOf(timeline_->moveAt({move, 0})); };
  // Taps count as played once they are placed, even if they have given nothing yet.
  const Count played = reached_.move + (reached_.part > 0 || tapsAt(reached_.move) ? 1 : 0);
  const auto note = [&](Position before, Splice splice) {
    Setting setting = setting_;
    setting.notes = {.takesNewRules = notes().takesNewRules,
                     .work = notes().work,
                     .start = notes().unkept ? Position{} : notes().start};
    log_.push_back({std::move(setting), before, before, {std::move(splice)}});
  };
  const Taps* standing = nullptr;
  for (Count move = 0; move < played; ++move) {
    const Taps* const before = standing;
    const Count first = move;
    // Newer rules came with the act after them, unless the player chose them.
    if (move + 1 < played && *timeline_->moveAt({move, 0}) == Move(NewRules{})) ++move;
    if (tapsAt(move) != nullptr) standing = tapsAt(move);
    if (first < std::ssize(opening)) continue;
    // An act and the taps that ran on after it are one step. After an undo, the earlier taps run.
    const Taps* const after =
        before != nullptr && tapsAt(move) == nullptr ? tapsAt(move + 1) : nullptr;
    const Count count = move - first + (after != nullptr ? 2 : 1);
    const Count rounds = tapsAt(first - 1) != nullptr
                             ? partsOf(moves()[static_cast<std::size_t>(first - 1)])
                             : maxCount;
    if (rounds < maxCount && first > std::ssize(opening)) {
      note({first - 1, rounds}, {first - 1, count + 1, {TapRun::of(*tapsAt(first - 1))}});
    } else {
      note({first, 0}, {first, count, {}});
    }
    if (after == nullptr) continue;
    standing = after;
    ++move;
    // A tap that was placed or turned straight after the act was a gesture of its own.
    if (Taps untouched = carriedOn(*before, *after); untouched != *after)
      note({move, 0}, {move, 1, {TapRun::of(std::move(untouched))}});
  }
  done_ = log_.size();
}

void Session::resume() { seek(bookmarked_); }

/// What has been played once is known to end, and the player's work may lie beyond it. So the way
/// there gets far more patience, though not so much that a false bookmark would hang.
void Session::setPatienceFor(Position target) {
  constexpr int timesForWhatWasPlayed = 100;
  timeline_->setPatience(level_.patience * (target <= reached() ? timesForWhatWasPlayed : 1));
}

void Session::goTo(Position target) {
  setPatienceFor(target);
  timeline_->seek(target, pulse_);
}

void Session::play(Position target, Watcher* watcher) {
  setPatienceFor(target);
  timeline_->play(target, watcher, pulse_);
}

void Session::seek(Position target) {
  reached_ = reached();
  goTo(target);
}

void Session::unplay(Position target) {
  goTo(target);
  reached_ = position();
}

void Session::begin(Gesture gesture) {
  ++revision_;
  if (gesture == Gesture::Continued && canUndo() && !canRedo()) return;
  log_.resize(done_);
  log_.push_back({setting_, position(), reached(), {}});
  ++done_;
}

void Session::abridge(Splice& splice) const {
  auto* const kept = splice.moves.empty() ? nullptr : detail::shapesOf(&splice.moves.front());
  const auto* const present = detail::shapesOf(timeline_->moveAt({splice.first, 0}));
  if (kept == nullptr || present == nullptr) return;
  const auto differing = std::ranges::mismatch(*kept, *present).in1;
  splice.sharedShapes = differing - kept->begin();
  *kept = std::vector<AnyShape>(differing, kept->end());
}

void Session::makeWhole(Splice& splice) const {
  if (splice.sharedShapes == 0) return;
  const std::span present = *detail::shapesOf(timeline_->moveAt({splice.first, 0}));
  const std::span shared = present.first(static_cast<std::size_t>(splice.sharedShapes));
  std::vector<AnyShape>& shapes = *detail::shapesOf(&splice.moves.front());
  shapes.insert(shapes.begin(), shared.begin(), shared.end());
  splice.sharedShapes = 0;
}

void Session::replace(Count first, Count count, std::span<const Move> moves) {
  std::vector<Splice>& splices = log_.back().splices;
  // A change within the last splice is merged into it, so the undo of a held pour does not grow.
  const bool withinTheLast = !splices.empty() && first >= splices.front().first &&
                             first + count <= splices.front().first + splices.front().count;
  if (withinTheLast) makeWhole(splices.front());
  std::vector<Move> removed = timeline_->splice(first, count, moves);
  if (withinTheLast) {
    splices.front().count += std::ssize(moves) - count;
  } else {
    splices.insert(splices.begin(), {first, std::ssize(moves), std::move(removed)});
  }
  abridge(splices.front());
}

/// The start of the next move if `position` is inside an edit; otherwise `position`.
Position Session::pastAnyEdit(Position position) const {
  const bool inAnEdit =
      position.part > 0 && detail::shapesOf(timeline_->moveAt(position)) != nullptr;
  return inAnEdit ? Position{position.move + 1, 0} : std::max(position, Position{0, 0});
}

const Taps& Session::taps() const {
  const Position next = pastAnyEdit(position());
  const Taps* const starting = next.part == 0 ? tapsOf(timeline_->moveAt(next)) : nullptr;
  if (starting != nullptr) return *starting;
  const Taps& left = timeline_->simulation().taps();
  if (left.empty()) return left;
  const auto played = std::span(moves()).first(static_cast<std::size_t>(
      std::clamp<Count>(next.move + (next.part > 0 ? 1 : 0), 0, std::ssize(moves()))));
  const auto last = std::find_if(played.rbegin(), played.rend(),
                                 [](const Move& move) { return tapsOf(&move) != nullptr; });
  const bool timeIsUp =
      last != played.rend() && played.rend() - last <= next.move && partsOf(*last) < maxCount;
  if (!timeIsUp) return left;
  turnedOff_ = left;
  for (Tap& tap : turnedOff_) tap.on = false;
  return turnedOff_;
}

/// The move that runs the taps on after an act, if one is needed.
std::optional<Move> Session::tapsToGoOn(Position resumeAt, const detail::Sources* sources) const {
  const Taps& going = sources != nullptr ? sources->taps : taps();
  const Position at = pastAnyEdit(position());
  const Move* const running = timeline_->moveAt(at);
  const bool anyToGive = std::ranges::any_of(going, [](const Tap& tap) { return tap.due() > 0; });
  if (!anyToGive && going == taps() && tapsOf(running) == nullptr) return std::nullopt;
  const bool timed =
      tapsOf(running) != nullptr && resumeAt.move == at.move && partsOf(*running) < maxCount;
  if (!timed) return TapRun::of(going);
  const Count rounds = partsOf(*running) - at.part - (sources != nullptr ? sources->poured : 0);
  return rounds > 0 ? std::optional<Move>(TapRun::of(going, rounds)) : std::nullopt;
}

/// Adds to `moves` what goes on after an act that replaces everything from the playhead to
/// `resumeAt`. Returns the number of the first move that it leaves as it is.
Count Session::carryOn(Position resumeAt, const detail::Sources* sources, bool withTaps,
                       std::vector<Move>& moves) const {
  const Position at = std::max(position(), Position{0, 0});
  resumeAt = pastAnyEdit(std::max(resumeAt, at));
  if (withTaps) {
    if (std::optional<Move> taps = tapsToGoOn(resumeAt, sources)) moves.push_back(std::move(*taps));
  }
  const Move* const interrupted = timeline_->moveAt(resumeAt);
  const Count done = resumeAt.part + (sources != nullptr && resumeAt == at ? sources->poured : 0);
  if (const auto* const pour = std::get_if<Pour>(interrupted); pour != nullptr && done > 0) {
    if (done < pour->count) moves.emplace_back(pour->slice(done, pour->count));
    return resumeAt.move + 1;
  }
  // Taps that the level has yet to reach are left for their turn.
  const bool wereRunning =
      tapsOf(interrupted) != nullptr && (done > 0 || resumeAt == pastAnyEdit(at));
  return resumeAt.move + (wereRunning ? 1 : 0);
}

std::vector<Move> Session::movesAfterAnAct(const detail::Sources* sources) const {
  std::vector<Move> after;
  const Count kept = carryOn(reached(), sources, true, after);
  after.insert(after.end(), moves().begin() + static_cast<std::ptrdiff_t>(kept), moves().end());
  return after;
}

/// Puts `move`, if any, in place of everything from the playhead to `resumeAt`.
Position Session::insert(const Move* move, Position resumeAt, const detail::Sources* sources,
                         bool newRules) {
  const Position at = std::max(position(), Position{0, 0});
  std::vector<Move> moves;
  if (at.part > 0) moves.push_back(detail::headOf(*timeline_->moveAt(at), at.part));
  if (newRules) moves.emplace_back(NewRules{});
  if (move != nullptr) moves.push_back(*move);
  const Position after{at.move + std::ssize(moves), 0};
  const Count kept = carryOn(resumeAt, sources, tapsOf(move) == nullptr, moves);
  replace(at.move, kept - at.move, moves);
  reached_ = position();
  return after;
}

const MaterialTable& Session::rulesOfAnAct() const {
  const MaterialTable& now = grid().materials();
  const bool keeps =
      !notes().takesNewRules || level_.hasGoals() || level_.alphabet == Alphabet::Contest;
  return keeps ? now : NewRules{}.after(now);
}

bool Session::adoptIfStill() {
  const Position before = position();
  const std::uint64_t cells = grid().hash();
  play({before.move + 1, 0}, nullptr);
  if (grid().hash() == cells) return true;
  goTo(before);
  return false;
}

/// As insert(), after any change of rules that is due. If that moves nothing, it is played at once.
Position Session::insertAct(const Move* move, Position resumeAt, const detail::Sources* sources) {
  const bool due = &rulesOfAnAct() != &grid().materials() && std::get_if<NewRules>(move) == nullptr;
  const Position after = insert(move, resumeAt, sources, due);
  if (!due || std::get_if<NewRules>(timeline_->moveAt(position())) == nullptr) return after;
  if (adoptIfStill()) {
    reached_ = position();
  } else if (detail::setsCells(move)) {
    // Those cells were taken from the world as it stands, so nothing may move before they are set.
    replace(position().move, 2, std::array<Move, 2>{*move, NewRules{}});
    return {after.move - 1, 0};
  }
  return after;
}

Position Session::changeRules(const NewRules& rules) {
  const Position at = position();
  if (at.part == 0 || detail::shapesOf(timeline_->moveAt(at)) == nullptr) return act(rules);
  const Move move = rules;
  check(move);
  begin(Gesture::New);
  replace(at.move, 0, {&move, 1});
  return reached_ = {at.move + 1, at.part};
}

Position Session::actAmong(const std::optional<Move>& move, const detail::Sources& sources,
                           Gesture gesture) {
  if (move) check(*move);
  check(TapRun::of(sources.taps));
  const std::size_t gesturesBefore = done_;
  begin(gesture);
  if (sources.began && done_ > gesturesBefore)
    log_.back().position = log_.back().reached = *sources.began;
  return insertAct(move ? &*move : nullptr, reached(), &sources);
}

Position Session::act(const Move& move, Gesture gesture) {
  check(move);
  const bool mayJoin =
      gesture == Gesture::Continued && position().part == 0 && position() == reached();
  begin(gesture);
  const Position after = position();
  const auto* const more = std::get_if<Pour>(&move);
  const auto* const last = std::get_if<Pour>(timeline_->moveAt({after.move - 1, 0}));
  if (mayJoin && more != nullptr && last != nullptr && last->count + more->count <= maxCount &&
      last->slice(last->count, last->count + more->count) == *more) {
    const Move grown = last->slice(0, last->count + more->count);
    replace(after.move - 1, 1, {&grown, 1});
    reached_ = position();
    return after;
  }
  return insertAct(&move, reached());
}

Position Session::edit(const AnyShape& shape, Gesture gesture) {
  const Move alone = Paint{{shape}};
  check(alone);
  begin(gesture);
  const Position at = position();
  const auto* const open = at.part > 0 ? detail::shapesOf(timeline_->moveAt(at)) : nullptr;
  if (open == nullptr) return {insertAct(&alone, reached()).move - 1, 1};

  std::vector<AnyShape> shapes(open->begin(), open->begin() + static_cast<std::ptrdiff_t>(at.part));
  shapes.push_back(shape);
  const Move move = Paint{std::move(shapes)};
  // The new shape goes in as a move of its own, to drop what was undone, and then joins the edit.
  insert(&alone, reached());
  replace(at.move, 2, {&move, 1});
  return {at.move, at.part + 1};
}

void Session::skip(Position from, Position to) {
  if (from >= end()) return;
  begin(Gesture::New);
  Entry& entry = log_.back();
  if (entry.reached == entry.position) entry.reached = from;
  entry.position = from;
  seek(to);
}

void Session::restartWith(std::span<const Move> queued) {
  begin(Gesture::New);
  replace(0, std::ssize(moves()), queued);
  timeline_->seek({});
  reached_ = {};
}

void Session::clear() {
  begin(Gesture::New);
  const Move emptying = Paint{{{Cell::Empty, grid().bounds()}}};
  const detail::Sources none;
  insert(&emptying, end(), &none);
  seek(end());
}

void Session::open(Level level, std::string source,
                   const std::optional<detail::SessionNotes>& notes) {
  // Built aside first, so that running out of memory leaves this session as it was.
  Session opened(std::move(level), std::move(source), pulse_,
                 notes.value_or(detail::SessionNotes{}));
  begin(Gesture::New);
  // The save's own undo steps are undone before this one, so count only the moves that they leave.
  Count left = std::ssize(opened.moves());
  for (const Entry& saved : opened.log_)
    left -= saved.splices.front().count - std::ssize(saved.splices.front().moves);
  log_.back().splices.push_back({0, left, moves()});
  std::ranges::move(opened.log_, std::back_inserter(log_));
  done_ = log_.size();
  level_ = std::move(opened.level_);
  setting_ = std::move(opened.setting_);
  timeline_ = std::move(opened.timeline_);
  reached_ = opened.reached_;
  bookmarked_ = opened.bookmarked_;
  ++worldNumber_;
  if (!notes) resume();
}

void Session::keepMoves() {
  if (moves() == level_.moves) return;
  Setting kept = setting_;
  kept.level.opening = std::make_shared<std::vector<Move>>(moves());
  changeSetting(kept);
  ++revision_;
}

void Session::revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
                     Gesture gesture) {
  Setting revised = setting_;
  revised.level.text = std::make_shared<detail::LevelText>(
      detail::LevelText{std::move(title), std::move(description), std::move(puzzle)});
  begin(gesture);
  changeSetting(revised);
}

void Session::setMaterials(const MaterialTable& materials) {
  detail::StartingWorld world = *parts().world;
  world.materials = materials.under(world.materials->format(), world.materials->pieces()).shared();
  Setting changed = setting_;
  changed.level.world = std::make_shared<detail::StartingWorld>(std::move(world));
  const Position at = position();
  begin(Gesture::New);
  reached_ = reached();
  changeSetting(changed);
  goTo(at);
}

void Session::joinLastGestures() {
  if (done_ < 2 || canRedo() || !log_[done_ - 2].splices.empty()) return;
  log_[done_ - 2].splices = std::move(log_.back().splices);
  log_.resize(--done_);
}

void Session::undo() {
  if (canUndo()) exchange(done_ - 1, done_ - 1);
}

void Session::redo() {
  if (canRedo()) exchange(done_, done_ + 1);
}

void Session::exchange(std::size_t number, std::size_t doneAfter) {
  Entry& entry = log_[number];
  const Position leftAt = position();
  const Position leftReaching = reached();
  changeSetting(entry.setting);
  done_ = doneAfter;
  ++revision_;
  const Position target = std::exchange(entry.position, leftAt);
  reached_ = std::exchange(entry.reached, leftReaching);
  for (Splice& splice : entry.splices) {
    makeWhole(splice);
    splice = {splice.first, std::ssize(splice.moves),
              timeline_->splice(splice.first, splice.count, splice.moves)};
    abridge(splice);
  }
  std::ranges::reverse(entry.splices);
  goTo(target);
}

/// Swaps `setting` with the present one. If that throws, nothing has changed.
void Session::changeSetting(Setting& setting) {
  const detail::LevelParts& wanted = setting.level;
  if (wanted.world != parts().world) {
    Level level = wanted.assemble(pulse_);
    level.patience = level_.patience;
    timeline_ = timelineOf(level.grid, moves(), pulse_);
    level_ = std::move(level);
    ++worldNumber_;
  } else {
    detail::LevelText text = *wanted.text;
    if (wanted.opening != parts().opening) level_.moves = std::vector(*wanted.opening);
    level_.title = std::move(text.title);
    level_.description = std::move(text.description);
    level_.puzzle = std::move(text.puzzle);
  }
  std::swap(setting_, setting);
}

std::vector<Move> Session::movesPlayed() const { return detail::movesUpTo(moves(), position()); }

Level Session::save() const {
  Level saved = level();
  saved.bookmark = {std::exchange(saved.moves, moves()), position(), reached()};
  return saved;
}

}  // namespace scree
