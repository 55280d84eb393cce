// The state machine of play: whether time runs, and which gesture is unfinished. All of its
// transitions are in on().
#pragma once

#include <cstdint>

namespace scree {

enum class Clock : std::uint8_t {
  Playing,
  /// Stopped by the player. Painting leaves it stopped, so that one can draw in mid-air.
  Paused,
  /// Stopped by the game, after a jump through time or a cancel. Painting starts it again.
  Waiting
};

enum class GestureState : std::uint8_t {
  None,
  /// A stroke is being drawn or sticks are flying. The session's moves do not hold them yet.
  StrokeOrSticks,
  FloatingSelection
};

enum class PlayEvent : std::uint8_t {
  /// The player pressed play, or made a move that is there to be watched, such as a throw.
  Play,
  Pause,
  /// The player painted, or changed a tap.
  Paint,
  /// The playhead jumped to a place from which there is more to play.
  Jump,
  /// A command was cancelled, or failed.
  Interrupt,
  Open,
  BeginStrokeOrSticks,
  EndStrokeOrSticks,
  LiftSelection,
  DropSelection
};

class PlayState {
 public:
  constexpr Clock clock() const { return clock_; }
  constexpr GestureState gesture() const { return gesture_; }
  constexpr bool playing() const { return clock_ == Clock::Playing; }

  constexpr void on(PlayEvent event) {
    using enum Clock;
    using enum GestureState;
    switch (event) {
      case PlayEvent::Play:
        return set(Playing, gesture_);
      case PlayEvent::Pause:
        return set(Paused, gesture_);
      case PlayEvent::Paint:
        return set(clock_ == Waiting ? Playing : clock_, gesture_);
      case PlayEvent::Jump:
        return set(Waiting, gesture_);
      case PlayEvent::Interrupt:
        return set(clock_ == Playing ? Waiting : clock_, gesture_);
      case PlayEvent::Open:
        return set(Waiting, None);
      case PlayEvent::BeginStrokeOrSticks:
        return set(clock_, gesture_ == None ? StrokeOrSticks : gesture_);
      case PlayEvent::EndStrokeOrSticks:
        return set(clock_, gesture_ == StrokeOrSticks ? None : gesture_);
      case PlayEvent::LiftSelection:
        return set(Paused, FloatingSelection);
      case PlayEvent::DropSelection:
        return set(clock_, gesture_ == FloatingSelection ? None : gesture_);
    }
  }

 private:
  constexpr void set(Clock clock, GestureState gesture) {
    clock_ = clock;
    gesture_ = gesture;
  }

  Clock clock_ = Clock::Playing;
  GestureState gesture_ = GestureState::None;
};

/// The event that puts the clock back to `clock`, from any state.
constexpr PlayEvent eventThatRestores(Clock clock) {
  return clock == Clock::Playing  ? PlayEvent::Play
         : clock == Clock::Paused ? PlayEvent::Pause
                                  : PlayEvent::Jump;
}

}  // namespace scree
