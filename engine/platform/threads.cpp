// The part of host.hpp that every desktop does alike: workers are threads, and the loop may sleep.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "engine/platform/host.hpp"
#include "engine/platform/page.hpp"

namespace scree::platform {

struct Worker::State {
  std::function<void()> work;
  bool finished = false;
};

namespace {

struct Crew {
  std::mutex mutex;
  std::condition_variable someoneFinished;
  std::condition_variable workCame;
  std::deque<std::shared_ptr<Worker::State>> waiting;
  std::size_t idle = 0;
  int working = 0;
  int dismissals = 0;
};

/// A thread stays for a while after its work. A new one for each frame would often start on the
/// frame's own core, and hold that up.
void serve(Crew& crew) {
  constexpr std::chrono::seconds patience(1);
  std::unique_lock lock(crew.mutex);
  const auto called = [&] { return !crew.waiting.empty() || crew.dismissals > 0; };
  while (crew.workCame.wait_for(lock, patience, called) && !crew.waiting.empty()) {
    const std::shared_ptr<Worker::State> state = std::move(crew.waiting.front());
    crew.waiting.pop_front();
    --crew.idle;
    lock.unlock();
    state->work();
    state->work = nullptr;
    lock.lock();
    state->finished = true;
    --crew.working;
    ++crew.idle;
    crew.someoneFinished.notify_all();
  }
  --crew.idle;
  crew.someoneFinished.notify_all();
}

/// Shared, since a thread may still be leaving when the process ends.
const std::shared_ptr<Crew>& theCrew() {
  static const auto crew = std::make_shared<Crew>();
  return crew;
}

}  // namespace

Worker::Worker(std::function<void()> work) : state_(std::make_shared<State>()) {
  state_->work = std::move(work);
  Crew& crew = *theCrew();
  {
    const std::scoped_lock lock(crew.mutex);
    if (crew.idle <= crew.waiting.size()) {
      try {
        std::thread([shared = theCrew()] { serve(*shared); }).detach();
      } catch (const std::system_error&) {
        throw std::bad_alloc();
      }
      ++crew.idle;
    }
    crew.waiting.push_back(state_);
    ++crew.working;
  }
  crew.workCame.notify_one();
}

bool Worker::finishesWithin(double seconds) const {
  std::unique_lock lock(theCrew()->mutex);
  return state_->finished || (seconds > 0 && theCrew()->someoneFinished.wait_for(
                                                 lock, std::chrono::duration<double>(seconds),
                                                 [this] { return state_->finished; }));
}

void breathe() {}

void awaitWorkers() {
  Crew& crew = *theCrew();
  std::unique_lock lock(crew.mutex);
  ++crew.dismissals;
  crew.workCame.notify_all();
  crew.someoneFinished.wait(lock, [&] { return crew.working == 0 && crew.idle == 0; });
  --crew.dismissals;
}

void runLoop(const std::function<bool()>& turn, const std::function<void()>& rest) {
  while (turn()) rest();
}

Page* page() { return nullptr; }

}  // namespace scree::platform
