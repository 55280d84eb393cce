// The part of host.hpp that every desktop does alike: workers are threads, and the loop may sleep.
#include <condition_variable>
#include <mutex>
#include <thread>

#include "engine/platform/host.hpp"
#include "engine/platform/page.hpp"

namespace scree::platform {
namespace {

struct Crew {
  std::mutex mutex;
  std::condition_variable someoneFinished;
  int working = 0;
};

/// Shared, since a thread may still be leaving when the process ends.
const std::shared_ptr<Crew>& theCrew() {
  static const auto crew = std::make_shared<Crew>();
  return crew;
}

}  // namespace

struct Worker::State {
  bool finished = false;
};

Worker::Worker(std::function<void()> work) : state_(std::make_shared<State>()) {
  const std::scoped_lock lock(theCrew()->mutex);
  try {
    std::thread([crew = theCrew(), state = state_, work = std::move(work)]() mutable {
      work();
      work = nullptr;
      const std::scoped_lock finishing(crew->mutex);
      state->finished = true;
      --crew->working;
      crew->someoneFinished.notify_all();
    }).detach();
  } catch (const std::system_error&) {
    throw std::bad_alloc();
  }
  ++theCrew()->working;
}

bool Worker::finishesWithin(double seconds) const {
  std::unique_lock lock(theCrew()->mutex);
  return state_->finished || (seconds > 0 && theCrew()->someoneFinished.wait_for(
                                                 lock, std::chrono::duration<double>(seconds),
                                                 [this] { return state_->finished; }));
}

void breathe() {}

void awaitWorkers() {
  std::unique_lock lock(theCrew()->mutex);
  theCrew()->someoneFinished.wait(lock, [] { return theCrew()->working == 0; });
}

void runLoop(const std::function<bool()>& turn, const std::function<void()>& rest) {
  while (turn()) rest();
}

Page* page() { return nullptr; }

}  // namespace scree::platform
