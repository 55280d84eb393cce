#include "engine/session/session.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

/// The first rocks of a pour, or the first shapes of an edit.
Move headOf(Move move, Count parts) {
  if (auto* const pour = std::get_if<Pour>(&move)) {
    pour->count = parts;
  } else {
    std::get<Paint>(move).shapes.resize(static_cast<std::size_t>(parts));
  }
  return move;
}

}  // namespace

Session::Session(Level level, std::string source) { adopt(std::move(level), std::move(source)); }

void Session::adopt(Level level, std::string source) {
  const Bookmark mark =
      std::exchange(level.bookmark, std::nullopt).value_or(Bookmark{level.moves, {}, {}});
  timeline_ = std::make_unique<Timeline>(level.grid, std::exchange(level.moves, mark.opening));
  stage_ = {std::make_shared<Level>(std::move(level)),
            std::make_shared<std::string>(std::move(source))};
  reached_ = mark.reached;
  bookmarked_ = mark.position;
  ++revision_;
  ++worldNumber_;
  logSavedMoves();
}

/// A file keeps no gestures, so each move that a player had added undoes by itself.
void Session::logSavedMoves() {
  const std::vector<Move>& opening = level().moves;
  if (std::ranges::mismatch(opening, moves()).in1 != opening.end()) return;
  const Count played = reached_.move + (reached_.part > 0 ? 1 : 0);
  for (Count move = std::ssize(opening); move < played; ++move) {
    log_.push_back({stage_, {move, 0}, {move, 0}, {{move, 1, {}}}});
  }
  done_ = log_.size();
}

void Session::resume() { seek(bookmarked_); }

void Session::seek(Position target) {
  reached_ = reached();
  timeline_->seek(target, pulse_);
}

void Session::begin(Gesture gesture) {
  ++revision_;
  if (gesture == Gesture::Continued && canUndo() && !canRedo()) return;
  log_.resize(done_);
  log_.push_back({stage_, position(), reached(), {}});
  ++done_;
}

void Session::replace(Count first, Count count, std::span<const Move> moves) {
  std::vector<Move> removed = timeline_->splice(first, count, moves);
  std::vector<Splice>& splices = log_.back().splices;
  if (!splices.empty() && first >= splices.front().first &&
      first + count <= splices.front().first + splices.front().count) {
    // A held pour changes only what it put in itself, so its undo does not grow with time.
    splices.front().count += std::ssize(moves) - count;
  } else {
    splices.insert(splices.begin(), {first, std::ssize(moves), std::move(removed)});
  }
}

/// Puts `move` in place of everything from the playhead to `resumeAt`.
Position Session::insert(const Move& move, Position resumeAt) {
  const Position at = std::max(position(), Position{0, 0});
  resumeAt = std::max(resumeAt, at);
  std::vector<Move> moves;
  if (at.part > 0) moves.push_back(headOf(*timeline_->moveAt(at), at.part));
  moves.push_back(move);
  const Position after{at.move + std::ssize(moves), 0};
  if (resumeAt.part > 0) {
    if (const auto* const pour = std::get_if<Pour>(timeline_->moveAt(resumeAt))) {
      moves.emplace_back(pour->slice(resumeAt.part, pour->count));
    }
    ++resumeAt.move;
  }
  replace(at.move, resumeAt.move - at.move, moves);
  reached_ = position();
  return after;
}

Position Session::act(const Move& move, Gesture gesture) {
  validate(move, grid().size());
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
  return insert(move, reached());
}

Position Session::edit(const Shape& shape) {
  Move move = Paint{{shape}};
  validate(move, grid().size());
  begin(Gesture::New);
  const Position at = position();
  const auto* const open = at.part > 0 ? std::get_if<Paint>(timeline_->moveAt(at)) : nullptr;
  if (open == nullptr) return {insert(move, reached()).move - 1, 1};

  std::vector<Shape>& shapes = std::get<Paint>(move).shapes;
  shapes.insert(shapes.begin(), open->shapes.begin(), open->shapes.begin() + at.part);
  // The new shape goes in as a move of its own, to drop what was undone, and then joins the edit.
  insert(Paint{{shape}}, reached());
  replace(at.move, 2, {&move, 1});
  return {at.move, at.part + 1};
}

void Session::skip(Position from) {
  if (from >= end()) return;
  begin(Gesture::New);
  Entry& entry = log_.back();
  if (entry.reached == entry.position) entry.reached = from;
  entry.position = from;
  seek(end());
}

void Session::restart() {
  begin(Gesture::New);
  replace(0, std::ssize(moves()), level().moves);
  timeline_->seek({});
  reached_ = {};
}

void Session::clear() {
  begin(Gesture::New);
  seek(insert(Paint{{{Cell::Empty, grid().bounds()}}}, end()));
}

void Session::open(Level level, std::string source) {
  // Built aside first, so that running out of memory leaves this session as it was.
  Session opened(std::move(level), std::move(source));
  begin(Gesture::New);
  log_.back().splices.push_back({0, std::ssize(opened.moves()), moves()});
  std::ranges::move(opened.log_, std::back_inserter(log_));
  done_ = log_.size();
  stage_ = std::move(opened.stage_);
  timeline_ = std::move(opened.timeline_);
  reached_ = opened.reached_;
  bookmarked_ = opened.bookmarked_;
  ++worldNumber_;
  resume();
}

void Session::revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
                     Gesture gesture) {
  Level revised = level();
  revised.title = std::move(title);
  revised.description = std::move(description);
  revised.puzzle = std::move(puzzle);
  begin(gesture);
  stage_.level = std::make_shared<Level>(std::move(revised));
}

void Session::undo() {
  if (canUndo()) exchange(log_[--done_]);
}

void Session::redo() {
  if (canRedo()) exchange(log_[done_++]);
}

void Session::exchange(Entry& entry) {
  ++revision_;
  const Position target = std::exchange(entry.position, position());
  reached_ = std::exchange(entry.reached, reached());
  setStage(std::exchange(entry.stage, stage_));
  for (Splice& splice : entry.splices) {
    splice = {splice.first, std::ssize(splice.moves),
              timeline_->splice(splice.first, splice.count, splice.moves)};
  }
  std::ranges::reverse(entry.splices);
  timeline_->seek(target, pulse_);
}

void Session::setStage(Stage stage) {
  if (stage.level != stage_.level && stage.level->grid != level().grid) {
    timeline_ = std::make_unique<Timeline>(stage.level->grid, moves());
    ++worldNumber_;
  }
  stage_ = std::move(stage);
}

std::vector<Move> Session::movesPlayed() const {
  const Position at = std::max(position(), Position{0, 0});
  std::vector<Move> played(moves().begin(), moves().begin() + at.move);
  if (at.part > 0) played.push_back(headOf(*timeline_->moveAt(at), at.part));
  return played;
}

Level Session::save() const {
  Level saved = level();
  saved.bookmark = {std::exchange(saved.moves, moves()), position(), reached()};
  return saved;
}

}  // namespace scree
