// What the game saves by itself, written one file at a time and away from the frames.
#pragma once

#include <deque>

#include "game/work/job.hpp"
#include "game/work/notices.hpp"

namespace scree {

class WriteQueue {
 public:
  /// Must own all it uses, and report its own failures.
  using Write = std::function<void(Notices&)>;

  explicit WriteQueue(Notices& notices) : notices_(notices) {}

  /// It takes the place of one with the same `key` that is still waiting.
  void submit(const std::string& key, Write write);
  void tick();
  bool idle() const { return waiting_.empty() && !running_.started(); }
  /// Returns once all are done. It needs no new thread, as there may be no memory for one.
  void flush();

 private:
  void collect(double waitSeconds);

  Notices& notices_;
  std::deque<std::pair<std::string, Write>> waiting_;
  Job<Notices> running_;
};

}  // namespace scree
