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
  void submit(const std::string& key, Write write) {
    std::erase_if(waiting_, [&](const auto& waiting) { return waiting.first == key; });
    waiting_.emplace_back(key, std::move(write));
  }
  void tick() {
    if (running_.ready()) notices_.absorb(running_.take());
    if (running_.started() || waiting_.empty()) return;
    running_.start([write = waiting_.front().second](const Pulse&) {
      Notices told;
      write(told);
      return told;
    });
    waiting_.pop_front();
  }
  bool idle() const { return waiting_.empty() && !running_.started(); }
  /// Returns once all are done. It needs no new thread, as there may be no memory for one.
  void flush() {
    while (running_.started()) {
      if (running_.ready(1)) notices_.absorb(running_.take());
    }
    for (; !waiting_.empty(); waiting_.pop_front()) waiting_.front().second(notices_);
  }

 private:
  Notices& notices_;
  std::deque<std::pair<std::string, Write>> waiting_;
  Job<Notices> running_;
};

}  // namespace scree
