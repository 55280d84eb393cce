// host.hpp for a browser. Threads would need special headers from the server, so each piece of work
// is a fibre, and they take turns with the frames. Link with -sASYNCIFY.
#include <emscripten.h>
#include <emscripten/fiber.h>

#include <array>
#include <cstddef>
#include <deque>
#include <vector>

#include "engine/platform/host.hpp"

namespace scree::platform {
namespace {

constexpr std::size_t stackBytes = std::size_t{1} << 20;
/// For the locals of the calls under way, while a fibre is not running.
constexpr std::size_t savedBytes = std::size_t{64} << 10;
constexpr double sliceMilliseconds = 4;
/// What is left of a frame at 60 a second goes to work that no one waits for.
constexpr double frameMilliseconds = 14;

/// Compiled code counts on this alignment, which is more than malloc gives here.
struct alignas(16) Stack {
  std::array<std::byte, stackBytes> bytes;
};

struct Fibre {
  emscripten_fiber_t context{};
  std::unique_ptr<Stack> stack;
  std::vector<std::byte> saved = std::vector<std::byte>(savedBytes);
};

}  // namespace

struct Worker::State : Fibre {
  std::function<void()> work;
  bool finished = false;
};

namespace {

Fibre mainFibre;
std::deque<std::shared_ptr<Worker::State>> waiting;
Worker::State* running = nullptr;
double sliceEnds = 0;

void makeWay() { emscripten_fiber_swap(&running->context, &mainFibre.context); }

void begin(void* /*unused*/) {
  running->work();
  running->work = nullptr;
  running->finished = true;
  makeWay();
}

/// Runs each fibre in turn, until `deadline` or until `awaited` is over.
void runFibres(double deadline, const Worker::State* awaited) {
  while (!waiting.empty() && (awaited == nullptr || !awaited->finished)) {
    const double now = emscripten_get_now();
    if (now >= deadline) return;
    sliceEnds = std::min(deadline, now + sliceMilliseconds);
    const std::shared_ptr<Worker::State> next = std::move(waiting.front());
    waiting.pop_front();
    running = next.get();
    emscripten_fiber_init_from_current_context(&mainFibre.context, mainFibre.saved.data(),
                                               savedBytes);
    emscripten_fiber_swap(&mainFibre.context, &next->context);
    running = nullptr;
    if (!next->finished) waiting.push_back(next);
  }
}

}  // namespace

Worker::Worker(std::function<void()> work) : state_(std::make_shared<State>()) {
  state_->work = std::move(work);
  state_->stack = std::make_unique_for_overwrite<Stack>();
  emscripten_fiber_init(&state_->context, begin, nullptr, state_->stack.get(), stackBytes,
                        state_->saved.data(), savedBytes);
  // New work goes first: most of it is short, and its caller is about to wait for it.
  waiting.push_front(state_);
}

bool Worker::finishesWithin(double seconds) const {
  if (running == nullptr) {
    runFibres(emscripten_get_now() + seconds * 1000, state_.get());
  } else if (seconds > 0 && !state_->finished) {
    makeWay();
  }
  return state_->finished;
}

void breathe() {
  if (running != nullptr && emscripten_get_now() >= sliceEnds) makeWay();
}

void awaitWorkers() { runFibres(std::numeric_limits<double>::infinity(), nullptr); }

void runLoop(const std::function<bool()>& turn, const std::function<void()>& /*rest*/) {
  static std::function<bool()> eachFrame;
  eachFrame = turn;
  emscripten_set_main_loop(
      [] {
        const double began = emscripten_get_now();
        if (!eachFrame()) emscripten_cancel_main_loop();
        runFibres(std::max(began + frameMilliseconds, emscripten_get_now() + 1), nullptr);
      },
      0, false);
}

bool askedToEnd() { return false; }

std::filesystem::path dataFolder() { return "/scree"; }

std::string clipboardBytes(std::size_t /*most*/) { return {}; }

std::optional<FontFile> fontWith(char32_t /*letter*/) { return std::nullopt; }

}  // namespace scree::platform
