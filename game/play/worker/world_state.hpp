// All that the panels and the tools know of the session: a copy, made as each command ends.
#pragma once

#include "game/play/worker/rock_lesson.hpp"
#include "game/play/worker/timeline_map.hpp"
#include "game/store/save_point.hpp"
#include "game/view/goal_marks.hpp"

namespace scree {

/// How a puzzle is going.
struct AttemptState {
  /// The puzzle's key in the player's records.
  std::string key;
  Budget budget;
  /// Those within the budget, in order.
  std::vector<Move> actions;
  /// What a par is measured in.
  Count score = 0;
  /// The world that is drawn on. Null unless the puzzle is played with ink.
  std::shared_ptr<const Grid> board{};
  bool allowsLeft = false;
  bool allowsRight = false;
  bool won = false;
  /// Something that had to be kept is gone.
  bool spoiled = false;

  /// How many more of each kind of stick may be thrown.
  std::array<int, std::variant_size_v<Stick::Kind>> sticksLeft{};

  Paint drawing() const {
    return board && !actions.empty() ? std::get<Paint>(actions.front()) : Paint{};
  }
  int actionsLeft() const { return budget.actions - static_cast<int>(actions.size()); }
  bool allows(Side side) const { return side == Side::Left ? allowsLeft : allowsRight; }
  bool canAct() const {
    return actionsLeft() > 0 && (budget.pour > 0 || sticksLeft != decltype(sticksLeft){});
  }
  /// Whether it is won, and the last action was the player's own.
  bool wonBy(const detail::SessionNotes& player, const std::vector<Move>& opening) const {
    return won && player.ownMoves >= std::ssize(opening) + std::ssize(actions);
  }
  bool lost() const { return !won && !actions.empty() && (!canAct() || spoiled); }
};

/// Where the session has put the selection.
struct SelectionState {
  /// It may reach past the edge of the world.
  Rect place;
  /// Null unless they float.
  std::shared_ptr<const Grid> cells;
};

struct WorldState : SavePoint {
  /// False until the first level has been read.
  bool opened = false;
  /// False while a save that was just opened has yet to reach the place where it was left.
  bool resumed = false;
  /// A move has been recorded, or a level opened, and the next command must play it.
  bool hasDeferredPlay = false;
  bool canUndo = false;
  bool canRedo = false;
  bool paused = false;
  /// Whether the picture will change with no input.
  bool moving = false;
  /// Whether anything but poured rocks is in the air.
  bool settling = false;
  /// The picture shows the outcome of the latest action.
  bool atRest = false;
  /// Nothing is left to watch or to skip.
  bool finished = false;
  /// A stroke or a stick is under way, which the moves have yet to hold.
  bool gestureUnderWay = false;
  /// What the picture shows, which may trail the playhead.
  Moment shown;
  /// How pieces would land after an act at the playhead.
  Pieces pieces = Pieces::Tumble;
  /// All that the world may have held so far; and all that its moves name, played or not.
  detail::MaterialSet materialsPlayed;
  detail::MaterialSet materialsNamed;
  Count skips = 0;
  /// While the game stands where a skip was cut short: where that skip began.
  std::shared_ptr<const SavePoint> beforeUnfinishedSkip;
  /// Where the last rock of the last skip came to rest.
  std::optional<Point> skippedTo;

  /// Of the last rock that was dropped alone, until the next change.
  std::shared_ptr<const RockLesson> lesson;

  /// Each change makes a new one, so comparing pointers tells whether it has changed.
  std::shared_ptr<const SelectionState> selection;

  std::shared_ptr<const TimelineMap> timeline;
  /// Null in a sandbox, and while editing.
  std::shared_ptr<const AttemptState> attempt;
  std::shared_ptr<const std::vector<ShownGoal>> goals;

  const detail::LevelText& text() const { return *level.text; }
  bool editing() const { return notes.editing; }
  /// Taps are then part of what is built. Only a puzzle without ink has none.
  bool editsTaps() const { return editing() && (!hasGoals() || isPlayedWithInk()); }
  bool isDrawnOn() const { return attempt && attempt->board; }
  bool showsWin() const { return attempt && attempt->won && atRest; }
  /// The winning move was the player's, and did not come with a link or a file.
  bool earnedWin() const { return attempt && attempt->wonBy(notes, *level.opening); }
};

}  // namespace scree
