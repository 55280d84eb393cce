#include "game/view/effects.hpp"

#include "game/view/looks.hpp"

namespace scree {

void Effects::add(const Particle& particle) {
  constexpr std::size_t most = 500;
  if (particles_.size() < most) particles_.push_back(particle);
}

void Effects::chips(glm::vec2 at, int count, Colour colour, glm::vec2 push, float size) {
  for (int chip = 0; chip < count && !calm_; ++chip) {
    const glm::vec2 velocity = push + glm::vec2(between(-24, 24), between(-14, 30));
    add({Form::Chip, mixed(colour, 0xFFFFFF, weightOf(between(0, 0.5F))), at, velocity * unit_,
         between(0.5F, 1) * size * unit_, between(0.4F, 0.9F), 150 * unit_, between(0, 6)});
  }
}

void Effects::dust(glm::vec2 at, int count, float size) {
  for (int puff = 0; puff < count && !calm_ && particles_.size() < 200; ++puff) {
    const glm::vec2 velocity(between(-7, 7), between(0.3F, 3));
    add({Form::Puff, 0xB9AFA6, at, velocity * size * unit_, between(0.7F, 1.3F) * size * unit_,
         between(0.5F, 1.2F)});
  }
}

void Effects::react(const Cue& cue) {
  const glm::vec2 rebound(-cue.amount * 16, 8);
  // From 0 for a crumb to 1 for a tenth of the view.
  const float weight = std::min(1.0F, std::sqrt(std::abs(cue.amount) * 10 / cellsInView_));
  switch (cue.kind) {
    case Cue::Kind::Shatter:
      add({Form::Ring, 0xD8FFFA, cue.at, {}, 3.2F * unit_, 0.25F});
      chips(cue.at, 16, lookOf(cue.material).colour, -rebound * glm::vec2(0.6F, -1), 0.8F);
      chips(cue.at, 6, 0xA8703A, rebound, 1.5F);
      break;
    case Cue::Kind::Clank:
      add({Form::Cross, palette::refusal, cue.at, {}, 1.1F * unit_, 0.5F});
      chips(cue.at, 5, 0xA8703A, rebound, 2);
      break;
    case Cue::Kind::Blocked:
      if (clock_ >= nextRefusalAt_)
        add({Form::Cross, palette::refusal, cue.at, {}, 1.1F * unit_, 0.5F});
      nextRefusalAt_ = clock_ >= nextRefusalAt_ ? clock_ + 0.15F : nextRefusalAt_;
      break;
    case Cue::Kind::Thud:
      if (!calm_) shake_ = std::max(shake_, weight);
      break;
    case Cue::Kind::Impact:
      dust(cue.at, 2 + static_cast<int>(weight * 9), 1.2F + 2.6F * weight);
      chips(cue.at, static_cast<int>(weight * 14), lookOf(cue.material).colour, {0, 16}, 0.6F);
      break;
    default:
      break;
  }
}

void Effects::react(const Stage& stage, const Camera& camera) {
  const auto rows = static_cast<float>(camera.canvas().y / camera.zoom());
  unit_ = rows / 100;
  cellsInView_ = rows * rows;
  for (const Cue& cue : stage.cues) react(cue);
  if (stage.rocksLanded > 0 && stage.action && random_.chance(1, 4)) dust(*stage.action, 1, 0.9F);
}

void Effects::celebrate(const Camera& camera) {
  constexpr std::array colours{palette::gold, palette::mineral, palette::keep, palette::success};
  for (int chip = 0; chip < 220 && !calm_; ++chip) {
    const float side = chip % 2 == 0 ? 1 : -1;
    const glm::vec2 from =
        camera.toPlace(glm::vec2(camera.canvas()) * glm::vec2(0.5F - 0.42F * side, 0.9F));
    add({Form::Chip, colours[static_cast<std::size_t>(chip / 2) % colours.size()], from,
         glm::vec2(side * between(5, 70), between(45, 105)) * unit_, between(0.7F, 1.4F) * unit_,
         between(1.5F, 2.8F), 75 * unit_, between(0, 6)});
  }
}

void Effects::advance(double seconds) {
  const auto step = static_cast<float>(seconds);
  clock_ = clock_ > 3600 && idle() ? nextRefusalAt_ = 0 : clock_ + step;
  shake_ = shake_ < 0.02F ? 0 : shake_ * std::exp(-7 * step);
  for (Particle& particle : particles_) {
    particle.age += step;
    particle.velocity.y -= particle.gravity * step;
    if (particle.form == Form::Puff) particle.velocity *= std::exp(-2.5F * step);
    particle.place += particle.velocity * step;
    particle.angle += 11 * step;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

glm::vec2 Effects::shake() const {
  return glm::vec2(0.35F * std::sin(clock_ * 47), std::sin(clock_ * 61)) * (0.014F * shake_);
}

void Effects::paint(Canvas& canvas, const Camera& camera) const {
  const auto largest = static_cast<float>(canvas.size().y) / 20;
  for (const Particle& particle : particles_) {
    const glm::vec2 at = camera.toPixel(particle.place);
    const float size = std::clamp(particle.size * static_cast<float>(camera.zoom()), 1.0F,
                                  std::max(1.0F, largest));
    const float spent = particle.age / particle.life;
    const unsigned weight = weightOf(2 * (1 - spent));
    if (particle.form == Form::Chip) {
      const glm::vec2 half =
          glm::vec2(std::cos(particle.angle), std::sin(particle.angle)) * (size / 2);
      canvas.line(at - half, at + half, std::min(size / 2, largest / 14), particle.colour, weight);
    } else if (particle.form == Form::Puff) {
      canvas.puff(at, size * (0.6F + spent), particle.colour, weightOf(0.3F * (1 - spent)));
    } else if (particle.form == Form::Ring) {
      canvas.puff(at, size, particle.colour, weightOf(1 - 1.5F * spent));
      canvas.ring(at, size * std::sqrt(spent), 1.5F, particle.colour, weight * 2 / 3);
    } else {
      for (const glm::vec2 arm : {glm::vec2(size, size), glm::vec2(size, -size)})
        canvas.line(at - arm, at + arm, size / 2, particle.colour, weight);
    }
  }
}

}  // namespace scree
