// host.hpp for Linux.
#include <fontconfig/fontconfig.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "engine/platform/host.hpp"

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

std::atomic<bool> endAsked = false;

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

bool askedToEnd() {
  [[maybe_unused]] static const bool listening = [] {
    for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGQUIT, SIGXCPU}) {
      // One that was to be ignored, as under nohup, stays so.
      if (std::signal(signal, [](int) { endAsked = true; }) == SIG_IGN)
        static_cast<void>(std::signal(signal, SIG_IGN));
    }
    return true;
  }();
  return endAsked;
}

std::filesystem::path dataFolder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  const std::filesystem::path shared = variable("XDG_DATA_HOME");
  return (shared.is_absolute() ? shared : variable("HOME") / ".local/share") / "scree";
}

std::optional<FontFile> fontWith(char32_t letter) {
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  static const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcInitLoadConfigAndFonts(),
                                                                     FcConfigDestroy);
  const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> wanted(FcCharSetCreate(),
                                                                FcCharSetDestroy);
  FcCharSetAddChar(wanted.get(), letter);
  const Pattern query(FcPatternBuild(nullptr, FC_CHARSET, FcTypeCharSet, wanted.get(), FC_OUTLINE,
                                     FcTypeBool, FcTrue, nullptr),
                      FcPatternDestroy);
  FcConfigSubstitute(config.get(), query.get(), FcMatchPattern);
  FcDefaultSubstitute(query.get());
  FcResult result{};
  const Pattern match(FcFontMatch(config.get(), query.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  int number = 0;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &path) != FcResultMatch)
    return std::nullopt;
  FcPatternGetInteger(match.get(), FC_INDEX, 0, &number);
  return FontFile{reinterpret_cast<const char*>(path), number & 0xFFFF};
}

}  // namespace scree::platform
