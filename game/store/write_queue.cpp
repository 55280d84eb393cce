#include "game/store/write_queue.hpp"

namespace scree {

void WriteQueue::submit(const std::string& key, Write write) {
  std::erase_if(waiting_, [&](const auto& waiting) { return waiting.first == key; });
  waiting_.emplace_back(key, std::move(write));
}

void WriteQueue::collect(double waitSeconds) {
  if (running_.ready(waitSeconds)) notices_.absorb(running_.take());
}

void WriteQueue::tick() {
  collect(0);
  if (running_.started() || waiting_.empty()) return;
  running_.start([write = waiting_.front().second](const Pulse&) {
    Notices told;
    write(told);
    return told;
  });
  waiting_.pop_front();
}

void WriteQueue::flush() {
  while (running_.started()) collect(1);
  for (; !waiting_.empty(); waiting_.pop_front()) waiting_.front().second(notices_);
}

}  // namespace scree
