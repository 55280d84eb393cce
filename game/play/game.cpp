#include "game/play/game.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/formats/text.hpp"

namespace scree {
namespace {

bool hasGoals(const Level& level) { return level.puzzle && !level.puzzle->goals.empty(); }

std::string describeSkip(const Tally& before, const Tally& after, double seconds) {
  std::vector<std::string> parts;
  if (after.rocksPlaced > before.rocksPlaced)
    parts.push_back(counted(after.rocksPlaced - before.rocksPlaced, "rock"));
  if (after.sticks > before.sticks) parts.push_back(counted(after.sticks - before.sticks, "stick"));
  if (parts.empty()) parts.emplace_back("Settled");
  const double milliseconds = seconds * 1000;
  std::string text = fmt::format("{} in {:.{}f} ms", fmt::join(parts, " and "),
                                 std::max(milliseconds, 0.1), milliseconds < 10 ? 1 : 0);
  if (after.rocksBlocked > before.rocksBlocked)
    text += fmt::format(" ({} blocked)", grouped(after.rocksBlocked - before.rocksBlocked));
  return text;
}

std::string sentence(std::string text) {
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

}  // namespace

Game::Game(Level level, std::string source, Notices& notices)
    : notices_(notices), session_(std::move(level), std::move(source)), projector_(session_) {}

void Game::setPulse(std::function<double()> pulse) {
  session_.setPulse([this, pulse = std::move(pulse)] { secondsInPulse_ += pulse(); });
}

template <class Work>
void Game::guarded(Work work) {
  const auto stop = [&] {
    paused_ = true;
    projector_.jump();
  };
  try {
    work();
  } catch (const Cancelled&) {
    stop();
    notices_.tell("Cancelled, and paused here");
  } catch (const std::bad_alloc&) {
    stop();
    notices_.warn("There is not enough memory for that");
  }
  followSession();
}

/// A jump through time, which pauses unless it ends with nothing left to play.
template <class Work>
void Game::travel(Work work) {
  guarded([&] {
    work();
    projector_.jump();
    paused_ = session_.position() < session_.end();
    const Position at = session_.position();
    if (at.part > 0 && std::holds_alternative<Paint>(*session_.timeline().moveAt(at)) &&
        at.move >= std::ssize(session_.level().moves)) {
      editing_ = true;
    }
  });
}

void Game::followSession() {
  if (editing_ || !hasGoals(session_.level())) {
    attempt_.reset();
    return;
  }
  if (!attempt_ ||
      (followedRevision_ != session_.revision() && !attempt_->isOf(session_.level()))) {
    attempt_ = std::make_unique<Attempt>(session_.level());
  }
  followedRevision_ = session_.revision();
  attempt_->follow(session_);
}

void Game::resume() {
  travel([&] { session_.resume(); });
  paused_ = paused_ && session_.position() > Position{};
}

void Game::tick(double seconds) {
  constexpr double oneStep = 1.0 / 30;
  const bool stepping = std::exchange(stepping_, false);
  if (paused_) seconds = 0;
  if (stepping) seconds = oneStep;
  guarded([&] { projector_.advance(seconds * speed(), stepping || !paused()); });
  if (attempt_) attempt_->collectHint(notices_);
}

void Game::step() {
  setEditing(false);
  paused_ = stepping_ = true;
}

void Game::setPaused(bool paused) {
  if (!paused) setEditing(false);
  paused_ = paused;
}

void Game::changeSpeed(int steps) { speedStep_ = std::clamp(speedStep_ + steps, -3, 8); }

/// In a puzzle, brings the playhead to where an action can go, and asks the referee.
bool Game::admit(const Move& move) {
  if (!attempt_) return true;
  if (attempt_->won()) {
    notices_.tell("Solved already. Undo or restart to try another way.");
    return false;
  }
  if (const std::optional<std::string> objection = attempt_->referee().objection(move)) {
    notices_.tell(sentence(*objection));
    return false;
  }
  const Position opening = attempt_->nextOpening(session_);
  if (session_.position() != opening || opening != session_.end()) {
    // Having been to the end, all that lies past the opening counts as undone, and is dropped.
    session_.seek(session_.end());
    session_.seek(opening);
    projector_.jump();
  }
  return true;
}

void Game::act(const Move& move, Gesture gesture, double seconds) {
  setEditing(false);
  guarded([&] {
    if (!admit(move)) return;
    paused_ = false;
    projector_.playNow(session_.act(move, gesture), seconds);
  });
}

void Game::queue(const Pour& pour) {
  setEditing(false);
  guarded([&] {
    if (!admit(pour)) return;
    paused_ = false;
    // Its first rock at once, so that a puzzle counts the action from now.
    const Position end = session_.act(pour);
    projector_.playNow(pour.count == 1 ? end : Position{end.move - 1, 1});
  });
}

void Game::paint(const Shape& shape) {
  if (!editing_) {
    act(Paint{{shape}});
    return;
  }
  paused_ = false;
  guarded([&] { projector_.playNow(session_.edit(shape)); });
}

void Game::clear() {
  if (attempt_) {
    notices_.tell("Building is off during a puzzle");
    return;
  }
  travel([&] { session_.clear(); });
}

void Game::skip() {
  setEditing(false);
  if (projector_.finished()) {
    notices_.tell("Nothing to skip: the world is at rest");
    return;
  }
  travel([&] {
    const Tally before = session_.timeline().simulation().tally();
    secondsInPulse_ = 0;
    const Stopwatch watch;
    session_.skip(projector_.shown());
    ++skips_;
    notices_.tell(describeSkip(before, session_.timeline().simulation().tally(),
                               watch.seconds() - secondsInPulse_),
                  Notice::Kind::Skip);
  });
}

void Game::restart() {
  travel([&] { session_.restart(); });
  paused_ = false;
}

void Game::undo() {
  notices_.dropNews();
  if (!session_.canUndo()) return;
  travel([&] {
    session_.undo();
    // Undoing the restart with which an edit began goes back to the attempt.
    const Level& level = session_.level();
    const bool attempted = level.puzzle && !level.puzzle->solution.empty() &&
                           session_.moves().size() > level.moves.size();
    if (attempted && !std::holds_alternative<Paint>(session_.moves().back())) editing_ = false;
  });
}

void Game::redo() {
  if (session_.canRedo()) travel([&] { session_.redo(); });
}

void Game::seek(Position target) {
  travel([&] { session_.seek(target); });
}

void Game::open(Level level, std::string source) {
  notices_.dropNews();
  editing_ = false;
  travel([&] { session_.open(std::move(level), std::move(source)); });
  paused_ = paused_ && session_.position() > Position{};
}

void Game::replay(const std::vector<Move>& solution) {
  Level level = session_.level();
  level.bookmark = {level.moves, {}, {}};
  level.moves.insert(level.moves.end(), solution.begin(), solution.end());
  open(std::move(level), session_.source());
}

Level Game::asLevel() const {
  Level level = session_.level();
  if (attempt_ || (hasGoals(level) && session_.moves() == level.moves)) return level;
  level.moves.clear();
  level.grid = Grid(level.grid.size());
  std::copy_n(session_.grid().cells(), level.grid.indexCount(), level.grid.cells());
  const bool outdated = hasGoals(level) && faultInSolution(level);
  if (outdated && level.puzzle) level.puzzle->solution.clear();
  return level;
}

void Game::setEditing(bool editing) {
  if (editing == editing_) return;
  if (editing && attempt_) {
    // An author edits the puzzle, not the wreck of an attempt at it.
    travel([&] {
      if (session_.moves() != session_.level().moves) session_.restart();
      session_.seek(session_.end());
    });
  }
  if (!editing && hasGoals(session_.level()) && session_.moves() != session_.level().moves)
    open(asLevel(), session_.source());
  editing_ = editing;
  paused_ = false;
  followSession();
}

void Game::revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
                  Gesture gesture) {
  guarded([&] {
    session_.revise(std::move(title), std::move(description), std::move(puzzle), gesture);
  });
}

}  // namespace scree
