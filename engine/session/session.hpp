// A level being played: the player's moves go in at the playhead, and everything can be undone.
#pragma once

#include <memory>
#include <string>

#include "engine/session/gesture.hpp"
#include "engine/session/level_parts.hpp"
#include "engine/session/timeline.hpp"

namespace scree {

/// Any call that moves the playhead can take long, and calls the pulse. If the pulse throws, the
/// change to the moves stands, and the playhead stops short of its target. If it throws while
/// another world is being loaded, nothing has changed. NoEndInSight stops it short in the same way.
class Session {
 public:
  /// Starts at the level's beginning; resume() goes to its bookmark. `source` names its file.
  explicit Session(Level level, std::string source = {}, Pulse pulse = {},
                   const detail::SessionNotes& notes = {});

  void setPulse(Pulse pulse) { pulse_ = std::move(pulse); }

  /// The level as it was opened, with only its own moves and none of the player's.
  const Level& level() const { return level_; }
  const detail::LevelParts& parts() const { return setting_.level; }
  const std::string& source() const { return *setting_.source; }
  void setSource(std::string source) const { *setting_.source = std::move(source); }
  const detail::SessionNotes& notes() const { return setting_.notes; }
  /// This adds no undo step. Undoing the last one brings back the notes from before it.
  void annotate(const detail::SessionNotes& notes) { setting_.notes = notes; }

  const Timeline& timeline() const { return *timeline_; }
  const Tiles& tiles(const Pulse& pulse = {}) { return timeline_->tiles(pulse); }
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

  void play(Position target, Watcher* watcher);
  void seek(Position target);
  void resume();
  /// Goes back to `target`, and leaves the moves from there on queued, as if they had never played.
  void unplay(Position target);

  /// Queues `move` at the playhead, and returns where it ends. A pour that continues the one just
  /// played joins it. Throws InputError if the move is not valid.
  Position act(const Move& move, Gesture gesture = Gesture::New);
  /// As act(), for a catch or for no move at all. `sources` says how the taps and pour go on.
  Position actAmong(const std::optional<Move>& move, const detail::Sources& sources,
                    Gesture gesture = Gesture::New);
  /// As act(); but inside an edit it goes before that edit, which has yet to settle. Returns where
  /// the playhead then belongs.
  Position changeRules(const NewRules& rules);
  /// Plays the change of rules at the playhead and returns true, if that moves nothing. Otherwise
  /// it is left there, for a watcher.
  bool adoptIfStill();
  /// The table that an act at the playhead would play by.
  const MaterialTable& rulesOfAnAct() const;
  /// The taps that stand at the playhead, with what each has left. They go on after any act,
  /// unless they were to run for a time that is up.
  const Taps& taps() const;
  /// Adds a shape to the edit at the playhead, or begins one. Playing up to the returned position
  /// paints it, and leaves the world unsettled.
  Position edit(const AnyShape& shape, Gesture gesture = Gesture::New);
  /// Goes to the end. Undo returns to `from`: where the picture was, which may trail the playhead.
  void skip(Position from) { skip(from, end()); }
  /// As skip(), to `to`. Whatever is played next is undone with it.
  void skip(Position from, Position to);
  void restart() { restartWith(level_.moves); }
  /// Goes to the start, with `queued` in place of all its moves. They must be valid.
  void restartWith(std::span<const Move> queued);
  /// Empties the world and the queue.
  void clear();
  /// With `notes`, it stays at the level's start until resume(), as the constructor does.
  void open(Level level, std::string source = {},
            const std::optional<detail::SessionNotes>& notes = {});
  /// Makes all the moves the level's own, which a restart keeps. It adds no undo step.
  void keepMoves();
  /// Changes the title, description and puzzle, and keeps the moves.
  void revise(std::string title, std::string description, std::optional<Puzzle> puzzle,
              Gesture gesture = Gesture::New);
  /// Gives the level another table, and plays its moves by that up to the playhead. Each material
  /// that they or its grid have must keep its number.
  void setMaterials(const MaterialTable& materials);
  /// Lets one undo take back the last gesture, and the setMaterials() before it.
  void joinLastGestures();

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
  /// What would be played after an act at the playhead: the taps and the pour that go on, and the
  /// moves that have yet to be reached.
  std::vector<Move> movesAfterAnAct(const detail::Sources* sources = nullptr) const;
  /// The level with every move and the playhead.
  Level save() const;

 private:
  /// All that a gesture can change, apart from the moves and the playhead.
  struct Setting {
    detail::LevelParts level;
    std::shared_ptr<std::string> source;
    detail::SessionNotes notes;
  };

  /// Puts `moves` in place of `count` moves from `first`. Once applied, it holds its own inverse.
  struct Splice {
    Count first = 0;
    Count count = 0;
    std::vector<Move> moves;
    /// If the first of `moves` is an edit, this many of its first shapes are left out, since the
    /// move that it replaces has them too. Otherwise each stroke's undo would copy all the strokes
    /// before it.
    Count sharedShapes = 0;
  };

  /// What undoes a gesture or, once undone, redoes it.
  struct Entry {
    Setting setting;
    Position position;
    Position reached;
    std::vector<Splice> splices;
  };

  void check(const Move& move) const { validate(move, grid().size(), grid().materials()); }
  void setPatienceFor(Position target);
  void goTo(Position target);
  void begin(Gesture gesture);
  void replace(Count first, Count count, std::span<const Move> moves);
  Position insert(const Move* move, Position resumeAt, const detail::Sources* sources = nullptr,
                  bool newRules = false);
  Position insertAct(const Move* move, Position resumeAt, const detail::Sources* sources = nullptr);
  Position pastAnyEdit(Position position) const;
  std::optional<Move> tapsToGoOn(Position resumeAt, const detail::Sources* sources) const;
  Count carryOn(Position resumeAt, const detail::Sources* sources, bool withTaps,
                std::vector<Move>& moves) const;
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
  /// What taps() last gave, for taps whose time is up.
  mutable Taps turnedOff_;
  std::vector<Entry> log_;
  std::size_t done_ = 0;
  Count revision_ = 0;
  Count worldNumber_ = 0;
  Pulse pulse_;
};

}  // namespace scree
