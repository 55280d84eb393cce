// Makes any work of the game last for as long as a test needs, however fast the engine is.
#pragma once

#include <atomic>

#include "game/play/frames/game.hpp"

namespace scree {

/// Holds the worker at a pulse until it is opened or destroyed.
class PulseGate {
 public:
  using Condition = std::function<bool(const Session&)>;

  /// The game must be idle. The first pulse at which `when` is true is the one that is held.
  explicit PulseGate(Game& game, Condition when = {}) {
    game.onPulse = [state = state_, session = game.idleSession(), when = std::move(when)] {
      State closed = State::Closed;
      if ((!when || when(*session)) && state->compare_exchange_strong(closed, State::Holding))
        state->wait(State::Holding);
    };
  }
  PulseGate(const PulseGate&) = delete;
  PulseGate& operator=(const PulseGate&) = delete;
  ~PulseGate() { open(); }

  bool holds() const { return *state_ == State::Holding; }
  void open() {
    *state_ = State::Open;
    state_->notify_all();
  }

 private:
  enum class State : std::uint8_t { Closed, Holding, Open };

  std::shared_ptr<std::atomic<State>> state_ = std::make_shared<std::atomic<State>>(State::Closed);
};

}  // namespace scree
