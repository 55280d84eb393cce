// A Playthrough and its picture on one thread, so that a test can act at an exact moment.
#pragma once

#include "game/play/worker/playthrough.hpp"
#include "game/playback/seeking/pacer.hpp"
#include "game/playback/stage/playback.hpp"
#include "tests/support/worlds.hpp"

namespace scree {

class LiveTable {
 public:
  explicit LiveTable(const Level& level) : playback_(level.grid.size(), level.materials()) {
    run([&](Playthrough& play) { play.history().open(level); });
  }

  void run(const std::function<void(Playthrough&)>& command) {
    play_.run(command, {[] {}});
    PlayReport report = play_.report();
    playback_.add(std::move(report.update));
    playback_.catchUp();
    if (report.state.hasDeferredPlay) run(&Playthrough::playDeferred);
  }
  void frame(double seconds = 1.0 / 60) {
    run([&](Playthrough& play) { play.advance(seconds); });
  }
  void watchFor(double seconds) {
    for (int frames = static_cast<int>(seconds * 60); frames > 0; --frames) frame();
  }
  void watchToTheEnd() {
    pause(false);
    while (!state().finished) frame(0.1);
  }
  void pause(bool paused = true) {
    run([&](Playthrough& play) { play.setPaused(paused); });
  }
  void draw(const Brush& brush, const std::vector<Point>& points) {
    run([&](Playthrough& play) { play.live().draw(brush, points); });
  }
  void stroke(const Brush& brush, const std::vector<Point>& points) {
    draw(brush, points);
    endStroke();
  }
  void endStroke() {
    run([](Playthrough& play) { play.live().endStroke(); });
  }
  void undo() {
    run([](Playthrough& play) { play.history().undo(); });
  }
  void redo() {
    run([](Playthrough& play) { play.history().redo(); });
  }
  void throwStick(Side side, int height) {
    run([&](Playthrough& play) { play.live().throwStick({side, Height(height)}); });
  }
  void addTap(const Tap& tap) {
    run([&](Playthrough& play) {
      play.live().changeTaps([&](Taps& taps) { taps.push_back(tap); });
    });
  }

  /// Every cell that is drawn, at rest or not. Throws if two are drawn in one place.
  Grid picture() const {
    Grid all = stage().resting;
    const auto put = [&](Index at, Cell material) {
      if (all[at] != Cell::Empty) throw std::logic_error("two cells are drawn in one place");
      all.set(at, material);
    };
    for (const Grain& grain : stage().grains)
      put(all.indexOf(grain.cell()), grain.contents.material);
    for (const Piece& piece : stage().pieces) {
      for (const Span span : piece.spans) {
        for (Index at = span.begin; stage().lifted && at < span.end; ++at)
          put(at, (*stage().lifted)[at]);
      }
    }
    return all;
  }
  const Stage& stage() const { return playback_.stage(); }
  const WorldState& state() const { return play_.state(); }
  const Session& session() const { return play_.session(); }

 private:
  Playthrough play_;
  Playback playback_;
};

}  // namespace scree
