// The part of host.hpp that every desktop does alike: workers are threads, and the loop may sleep.
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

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
  std::vector<std::thread> threads;
  std::size_t working = 0;
  /// Threads that were hired in an earlier one leave.
  int shift = 0;
};

/// A thread stays after its work. A new one for each frame would often start on the frame's own
/// core, and hold that up.
void serve(Crew& crew, int shift) {
  std::unique_lock lock(crew.mutex);
  while (true) {
    crew.workCame.wait(lock, [&] { return !crew.waiting.empty() || crew.shift != shift; });
    if (crew.shift != shift) return;
    const std::shared_ptr<Worker::State> state = std::move(crew.waiting.front());
    crew.waiting.pop_front();
    lock.unlock();
    state->work();
    state->work = nullptr;
    lock.lock();
    state->finished = true;
    --crew.working;
    crew.someoneFinished.notify_all();
  }
}

/// Never destroyed, since its threads are still there when the process ends.
Crew& theCrew() {
  static Crew& crew = *new Crew;
  return crew;
}

}  // namespace

Worker::Worker(std::function<void()> work) : state_(std::make_shared<State>()) {
  state_->work = std::move(work);
  Crew& crew = theCrew();
  {
    const std::scoped_lock lock(crew.mutex);
    try {
      if (crew.threads.size() <= crew.working)
        crew.threads.emplace_back(serve, std::ref(crew), crew.shift);
    } catch (const std::system_error&) {
      throw std::bad_alloc();
    }
    crew.waiting.push_back(state_);
    ++crew.working;
  }
  crew.workCame.notify_one();
}

bool Worker::finishesWithin(double seconds) const {
  std::unique_lock lock(theCrew().mutex);
  return state_->finished || (seconds > 0 && theCrew().someoneFinished.wait_for(
                                                 lock, std::chrono::duration<double>(seconds),
                                                 [this] { return state_->finished; }));
}

void breathe() {}

void awaitWorkers() {
  Crew& crew = theCrew();
  std::unique_lock lock(crew.mutex);
  crew.someoneFinished.wait(lock, [&] { return crew.working == 0; });
  ++crew.shift;
  std::vector<std::thread> leaving = std::exchange(crew.threads, {});
  crew.workCame.notify_all();
  lock.unlock();
  for (std::thread& thread : leaving) thread.join();
}

void runLoop(const std::function<bool()>& turn, const std::function<void()>& rest) {
  while (turn()) rest();
}

Page* page() { return nullptr; }

}  // namespace scree::platform
