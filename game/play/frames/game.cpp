#include "game/play/frames/game.hpp"

#include "engine/platform/page.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {

struct Game::Outcome {
  PlayReport report;
  /// Set if the level is another.
  std::shared_ptr<OpenWorld> world;
  FollowUp followUp;
  bool cancelled = false;
};

Game::Game(Notices& notices)
    : notices_(notices),
      playthrough_(std::make_shared<Playthrough>()),
      state_(playthrough_->report().state),
      world_(std::make_shared<OpenWorld>(state_)) {}

void Game::post(Command command) { queue_.push_back({.command = std::move(command)}); }

void Game::postAimed(Command command) {
  post([command = std::move(command), world = state_.level.world](Playthrough& play) {
    if (play.session().parts().world == world) command(play);
  });
}

void Game::finishGesture() {
  // A command that has yet to be reported may begin one.
  if (state_.gestureUnderWay || (state_.opened && working()))
    post([](Playthrough& play) { play.live().finish(); });
}

void Game::post(FileWork work) {
  finishGesture();
  queue_.push_back({.file = std::move(work)});
}

void Game::seek(Moment target) {
  interrupt();
  if (!queue_.empty() && queue_.back().isSeek) queue_.pop_back();
  queue_.push_back(
      {.command = [target](Playthrough& play) { play.history().seek(target); }, .isSeek = true});
}

void Game::step() {
  constexpr double oneStep = 1.0 / 30;
  post([seconds = oneStep * speed()](Playthrough& play) { play.step(seconds); });
}

Game::Outcome Game::perform(const Task& task, Playthrough& playthrough, const Pulse& pulse) {
  const Pulse cancelAtOnce = [] { throw Cancelled(); };
  const Pulse& heeded = task.cancelled ? cancelAtOnce : pulse;
  const std::shared_ptr<const detail::StartingWorld> before = playthrough.state().level.world;
  Outcome outcome;
  if (task.command) {
    outcome.cancelled = playthrough.run(task.command, heeded);
  } else {
    Notices& notices = playthrough.notices();
    // If the first level is a fallback, the reason why it was needed must stay on show.
    const bool hadALevel = playthrough.state().opened;
    outcome.followUp = task.file.otherwise;
    try {
      playthrough.runAside([&] { outcome.followUp = task.file.work(playthrough, heeded); }, heeded);
      if (hadALevel) notices.resolve(fileTopic);
    } catch (const Cancelled&) {
      outcome.cancelled = true;
      notices.tell(std::string(task.file.doing) + " was cancelled, and nothing has changed");
    } catch (const std::bad_alloc&) {
      notices.fail(outOfMemory, fileTopic);
    } catch (const std::exception& error) {
      notices.fail(error.what(), fileTopic);
    }
  }
  outcome.report = playthrough.report();
  if (outcome.report.state.level.world != before) {
    outcome.world = std::make_shared<OpenWorld>(outcome.report.state);
    outcome.world->playback.add(
        std::exchange(outcome.report.update, {.world{}, .taps = outcome.report.update.taps}));
    outcome.world->playback.catchUp(steadyPulse);
  }
  return outcome;
}

void Game::start() {
  job_.start(
      [task = queue_.front(), playthrough = playthrough_, onPulse = onPulse](const Pulse& pulse) {
        return perform(task, *playthrough, [&] {
          if (onPulse) onPulse();
          pulse();
        });
      });
  running_ = std::move(queue_.front());
  queue_.pop_front();
  runningFor_ = {};
}

void Game::collect() {
  const bool unwanted = std::exchange(cancelling_, false) || (running_ && running_->cancelled);
  running_.reset();
  Outcome outcome = job_.take();
  // After interrupt(), the player did not ask for a cancel, and is not told of one.
  if (interrupting_ && outcome.cancelled) outcome.report.notices.dropNews();
  notices_.absorb(outcome.report.notices);
  if (!std::exchange(interrupting_, false) && outcome.cancelled) cancelTheQueue();
  if (outcome.world) adopt(std::move(outcome.world), outcome.report.state);
  const std::vector<std::size_t> reactions = outcome.report.update.happenings.reactions;
  world_->playback.add(std::move(outcome.report.update));
  const WorldState before = std::exchange(state_, std::move(outcome.report.state));
  if (onReactions) onReactions(reactions);
  if (state_.hasDeferredPlay)
    queue_.push_front(
        {.command = &Playthrough::playDeferred, .isPassive = true, .cancelled = unwanted});
  if (outcome.followUp) notices_.reportFailureOf(outcome.followUp);
  if (onChange) onChange(before);
}

void Game::adopt(std::shared_ptr<OpenWorld> world, const WorldState& state) {
  world->camera = world_->camera;
  // A level that was reloaded or edited stays as it was framed.
  if (state.source == state_.source && state.size() == state_.size()) {
    world->following = world_->following;
  } else {
    world->camera.frame(state.size());
  }
  world_ = std::move(world);
}

void Game::runQueue(double seconds) {
  const Stopwatch watch;
  while (working()) {
    if (!running_) start();
    if (!job_.ready(seconds - watch.seconds())) return;
    collect();
  }
}

void Game::catchUp() {
  const Stopwatch watch;
  runQueue(waitBudget_);
  waitBudget_ -= watch.seconds();
}

void Game::tick(double seconds) {
  catchUp();
  constexpr double longestStride = 0.1;
  unplayed_ = state_.moving ? std::min(unplayed_ + seconds, std::max(seconds, longestStride)) : 0;
  if (!working() && state_.moving && !world_->playback.behind()) {
    const auto advance = [passed = std::exchange(unplayed_, 0) * speed()](Playthrough& play) {
      play.advance(passed);
    };
    queue_.push_back({.command = advance, .isPassive = true});
  }
  constexpr std::size_t manyGrains = 20'000;
  const bool ahead = mayRunAhead && stage().grains.size() + stage().specks.size() > manyGrains;
  if (!ahead) catchUp();
  if (ahead && !running_ && working()) start();
  world_->playback.perform();
  world_->hints.update(state_, notices_);
  if (std::optional<Keyframes> keyframes = world_->rewinder.update(state_)) {
    const auto handOver = [keyframes = std::move(*keyframes), moves = state_.moves,
                           world = state_.level.world](Playthrough& play) {
      if (play.state().moves == moves && play.state().level.world == world)
        play.takeKeyframes(keyframes);
    };
    queue_.push_back({.command = handOver, .isPassive = true});
  }
  waitBudget_ = waitBudgetOfAFrame();
}

double Game::waitBudgetOfAFrame() const {
  // In a browser, work goes on only while it is waited for, so each frame that is drawn delays it.
  if (platform::page() != nullptr && running_ && !running_->isPassive) return 0.06;
  // Under a progress bar there is little to draw.
  return progress() ? 0.03 : 0.012;
}

void Game::cancelTheQueue() {
  for (Task& task : queue_) task.cancelled = !task.file.keepsWork;
}

void Game::cancel() {
  cancelling_ = running_.has_value();
  job_.cancel();
}

void Game::interrupt() {
  if (!running_ || !running_->command || !progress()) return;
  interrupting_ = true;
  cancel();
}

void Game::finish() {
  while (working()) runQueue(1);
  world_->playback.catchUp();
}

void Game::stop() {
  constexpr double grace = 0.08;
  if (state_.gestureUnderWay || !queue_.empty()) finishGesture();
  if (!progress()) runQueue(grace);
  while (working()) {
    if (!state_.opened) queue_.clear();
    if (!working()) return;
    cancelTheQueue();
    if (running_ && !running_->file.keepsWork) cancel();
    if (running_ && running_->isPassive && queue_.empty()) return;
    if (!running_) start();
    if (job_.ready(1)) collect();
  }
}

std::optional<WorkProgress> Game::progress() const {
  constexpr double noticeableSeconds = 0.2;
  if (!running_ || runningFor_.seconds() < noticeableSeconds) return std::nullopt;
  if (cancelling_) return WorkProgress{"Stopping", runningFor_.seconds(), {}};
  const float done = playthrough_->progress();
  if (!running_->command) return WorkProgress{running_->file.doing, runningFor_.seconds(), {}};
  return WorkProgress{"Working", runningFor_.seconds(),
                      done < 0 ? std::nullopt : std::optional(done)};
}

const Session* Game::idleSession() const { return running_ ? nullptr : &playthrough_->session(); }

void Game::preview(const std::optional<Move>& aimed) {
  world_->previewer.update(running_ ? nullptr : playthrough_.get(), aimed);
}

void Game::foretell(const std::optional<Intent>& intent) {
  world_->ending.update(running_ ? nullptr : playthrough_.get(), state_, intent);
}

bool Game::busy() const {
  return working() || state_.moving || world_->playback.behind() || world_->scene.behind() ||
         world_->previewer.busy() || world_->ending.busy() || world_->tracer.busy() ||
         world_->hints.thinking();
}

}  // namespace scree
