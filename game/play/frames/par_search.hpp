// Asks the solver for the par of the puzzle that is being edited.
#pragma once

#include "game/play/frames/game.hpp"

namespace scree {

struct SolverResult;

class ParSearch {
 public:
  ParSearch(Game& game, Notices& notices) : game_(game), notices_(notices) {}

  void start();
  void cancel() { search_.drop(); }
  bool running() const { return search_.started(); }
  /// Call each frame. It records what was found, unless the puzzle has changed since.
  void tick();

 private:
  void search(double timeLimit);
  bool puzzleHasChanged() const;
  void take(const SolverResult& found);
  void takeDrawing(const SolverResult& found);
  void record(const std::vector<Move>& solution);
  void store(const std::vector<Move>& solution, Count par);

  Game& game_;
  Notices& notices_;
  detail::LevelParts level_;
  detail::SharedMoves moves_;
  std::shared_ptr<const Level> puzzle_;
  /// The shortest win so far.
  std::vector<Move> known_;
  double timeLimit_ = 0;
  Job<SolverResult> search_;
};

}  // namespace scree
