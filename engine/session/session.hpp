// A level being played: the player's moves go in at the playhead, and everything can be undone.
#pragma once

#include <memory>
#include <string>

#include "engine/session/level_parts.hpp"
#include "engine/session/timeline.hpp"

namespace scree {

/// One undo takes back a gesture: a first change, and those that continue it.
enum class Gesture : bool { New, Continued };

namespace detail {

/// What a front end wants undo to bring back with the level. The session only keeps it.
struct SessionNotes {
  bool editing = false;
  /// Building has yet to be made part of the level's own moves.
  bool unkept = false;
  /// Tells pieces of work apart.
  Count work = 0;
  /// Where a restart goes on from.
  Position start{};
  /// What was on show, where that is more than the playhead can say.
  std::shared_ptr<const void> scene{};
  /// No file holds the world as it was opened, so it is work before any move is made.
  bool made = false;
  /// The moves up to the last one that the player made in this sitting.
  Count ownMoves = 0;
  /// Where the last selection to be moved came from, and where it went.
  std::optional<std::pair<Rect, Rect>> moved{};
};

/// What became of the running sources while a player had a hand in the world.
struct Sources {
  /// The taps that go on.
  Taps taps;
  /// Rocks of the pour at the playhead that have been given already.
  Count poured = 0;
};

}  // namespace detail

/// Any call that moves through time can take long, and beats the pulse. If that throws, the change
/// stands and the playhead is left short of its target; or, while another large world was still
/// being made ready, nothing has changed.
class Session {
 public:
  /// Starts at the level's beginning; resume() goes to its bookmark. `source` names its file.
  explicit Session(Level level, std::string source = {}, Pulse pulse = {},
                   const detail::SessionNotes& notes = {});

  void setPulse(Pulse pulse) { pulse_ = std::move(pulse); }

  /// As it was opened, but with only its own moves.
  const Level& level() const { return level_; }
  const detail::LevelParts& parts() const { return setting_.level; }
  const std::string& source() const { return *setting_.source; }
  void setSource(std::string source) const { *setting_.source = std::move(source); }
  const detail::SessionNotes& notes() const { return setting_.notes; }
  /// No gesture of its own: undoing the last one brings back the notes from before it.
  void annotate(const detail::SessionNotes& notes) { setting_.notes = notes; }

  const Timeline& timeline() const { return *timeline_; }
  const Tiles& tiles() { return timeline_->tiles(); }
  const Tiles& tilesWithPulse() { return timeline_->tilesWithPulse(pulse_); }
  const Grid& grid() const { return timeline_->grid(); }
  const std::vector<Move>& moves() const { return timeline_->moves(); }
  Position position() const { return timeline_->position(); }
  Position end() const { return timeline_->end(); }
  /// The furthest point played. Acting drops the moves between the playhead and here.
  Position reached() const { return std::max(reached_, position()); }
  /// Rises whenever the level or its list of moves changes.
  Count revision() const { return revision_; }
  /// Rises whenever the timeline is replaced by that of another world.
  Count worldNumber() const { return worldNumber_; }

  void play(Position target, Watcher* watcher) { timeline_->play(target, watcher, pulse_); }
  void seek(Position target);
  void resume();

  /// Queues `move` at the playhead, and returns where it ends. A pour that continues the one just
  /// played joins it. Throws InputError if the move is not valid.
  Position act(const Move& move, Gesture gesture = Gesture::New);
  /// As act(), for a catch or for no move at all, with `sources` in place of those that ran.
  Position actAmong(const std::optional<Move>& move, const detail::Sources& sources,
                    Gesture gesture = Gesture::New);
  /// The taps that stand at the playhead, with what each has left. They go on after any act.
  const Taps& taps() const;
  /// Adds a shape to the edit at the playhead, or begins one. Playing up to the returned position
  /// paints it, and leaves the world unsettled.
  Position edit(const Shape& shape, Gesture gesture = Gesture::New);
  /// Goes to the end. Undo returns to `from`: where the picture was, which may trail the playhead.
  void skip(Position from);
  void restart();
  /// Empties the world and the queue.
  void clear();
  void open(Level level, std::string source = {});
  /// As open(), but it stays at the start until resume().
  void openWithNotes(Level level, std::string source, const detail::SessionNotes& notes);
  /// Makes all the moves the level's own, which a restart keeps. As annotate(), it is no gesture.
  void keepMoves();
  /// Changes what is said about the level, and keeps the moves.
  void revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
              Gesture gesture = Gesture::New);

  bool canUndo() const { return done_ > 0; }
  bool canRedo() const { return done_ < log_.size(); }
  void undo();
  void redo();
  /// How many gestures there are to undo.
  std::size_t gestures() const { return done_; }
  /// Leaves nothing to redo.
  void dropUndone() { log_.resize(done_); }

  /// The moves up to the playhead, the last of them cut short if need be.
  std::vector<Move> movesPlayed() const;
  /// The level with every move and the playhead.
  Level save() const;

 private:
  /// All that a gesture can change, apart from the moves and the playhead.
  struct Setting {
    detail::LevelParts level;
    std::shared_ptr<std::string> source;
    detail::SessionNotes notes;
  };

  /// Applying a splice turns it into its own inverse.
  struct Splice {
    Count first = 0;
    Count count = 0;
    std::vector<Move> moves;
    /// The first of `moves` is an edit, without this many first shapes that it shares with the move
    /// that it would replace. Or each stroke would keep all those before it.
    Count sharedShapes = 0;
  };

  /// What undoes a gesture or, once undone, redoes it.
  struct Entry {
    Setting setting;
    Position position;
    Position reached;
    std::vector<Splice> splices;
  };

  void begin(Gesture gesture);
  void replace(Count first, Count count, std::span<const Move> moves);
  Position insert(const Move* move, Position resumeAt, const detail::Sources* sources = nullptr);
  Position pastAnyEdit(Position position) const;
  std::optional<Move> tapsToGoOn(Position resumeAt, const detail::Sources* sources) const;
  void abridge(Splice& splice) const;
  void makeWhole(Splice& splice) const;
  void exchange(std::size_t number, std::size_t doneAfter);
  void changeSetting(Setting& setting);
  void logSavedMoves();

  Level level_;
  Setting setting_;
  std::unique_ptr<Timeline> timeline_;
  Position reached_;
  Position bookmarked_;
  std::vector<Entry> log_;
  std::size_t done_ = 0;
  Count revision_ = 0;
  Count worldNumber_ = 0;
  Pulse pulse_;
};

}  // namespace scree
