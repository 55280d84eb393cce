// Edit mode, in which nothing falls; the level's words and goals; and changes to the whole world.
#pragma once

#include "game/play/worker/watched_session.hpp"
#include "game/playback/edits/coverage.hpp"

namespace scree {

/// What becomes of the moves that have been played, when a change of materials bears on them.
enum class Past : std::uint8_t {
  /// The world as it is shown becomes the level's start, unless they still lead to it.
  Stays,
  /// They are played again, by the new rows.
  IsPlayedAgain
};

class Editor : PlaythroughPart {
 public:
  explicit Editor(WatchedSession& watched) : PlaythroughPart(watched) {}

  void setEditing(bool editing);
  void toggleEditing() { setEditing(!watched_.editing()); }
  /// Paints in edit mode. What is in mid-motion stays where it is shown, as part of the edit.
  void edit(const AnyShape& shape, Walls walls, Gesture gesture = Gesture::New);
  /// They wait until edit mode is left.
  void changeTaps(const std::function<void(Taps&)>& change, Gesture gesture);
  void clear();
  void turnOver();
  /// From here on. In edit mode, what has been drawn lands in the new way.
  void setPieces(Pieces pieces);
  /// A change that does not bear on what has been played keeps the moves, whatever `past` is.
  void setMaterials(const MaterialTable& materials, Past past);
  /// Adds to the level the materials of `cells` that it lacks, and returns those cells by its
  /// numbers.
  Grid takeIn(const Grid& cells);
  /// Changes the title, description or puzzle. Changes in a row to one `field`, other than 0, are
  /// undone as one.
  void revise(detail::LevelText text, unsigned field = 0);
  /// A level that starts where this one stands, or a puzzle at its start; with no history.
  Level asLevel() const;

  /// Makes what was built part of the level's own moves. It must come before anything that could
  /// drop moves.
  void keepBuilding();
  /// Drops a solution or a par that the last edit has made false. That joins the edit, so undo
  /// brings them back.
  void checkSolution();
  void cancelCheck() { toCheck_ = Check::Nothing; }

 private:
  enum class Check : std::uint8_t { Nothing, Solution, SolutionAndPar };

  void noteBuilding(Position painted);
  /// Whether the level, as it is, starts with the world that edit mode shows.
  bool startsAsShown() const;
  /// Where the level's own moves have built the puzzle, and its player takes over.
  Position startOfPlay() const;
  std::vector<Move> movesOfTheLevel() const;
  bool leadsHereWith(const MaterialTable& materials) const;
  Level goingOnAsShown();
  void showThePuzzlesStart();
  void startThePuzzleAsShown();

  Check toCheck_ = Check::Nothing;
  /// The field last revised, and the session's revision after that.
  std::pair<unsigned, Count> typing_;
};

}  // namespace scree
