#include "game/view/effects.hpp"

#include <utility>

#include "game/view/looks.hpp"

namespace scree {

void Effects::add(const Particle& particle) {
  constexpr std::size_t most = 1100;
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

void Effects::splash(const Cue& cue, Colour liquid) {
  const float force = std::clamp(cue.amount, 0.5F, 2.4F);
  const Colour colour = mixed(liquid, 0xFFFFFF, 110);
  for (int bead = 0; bead < static_cast<int>(2 * force) && !calm_ && particles_.size() < 600;
       ++bead) {
    const glm::vec2 velocity(between(-12, 12), between(9, 20));
    add({Form::Bead, colour, cue.at, velocity * std::sqrt(force) * unit_,
         between(0.25F, 0.55F) * unit_, between(0.25F, 0.45F), 110 * unit_});
  }
}

void Effects::smoke(glm::vec2 at, Colour colour, float size) {
  if (calm_ || std::ranges::count(particles_, Form::Smoke, &Particle::form) > 110) return;
  add({Form::Smoke, colour, at, glm::vec2(between(-2, 3), between(6, 13)) * unit_,
       between(0.7F, 1.3F) * size * unit_, between(1, 2)});
}

void Effects::smash(const Cue& cue, Colour material) {
  const float size = std::abs(cue.amount);
  const float heading = std::copysign(1.0F, cue.amount);
  const glm::vec2 middle = cue.at + glm::vec2(cue.amount / 2, 0);
  add({Form::Ring, 0xD8FFFA, middle, {}, std::max(4.5F * unit_, 0.8F * size), 0.3F});
  for (int burst = 0; burst < std::min(30, 10 + static_cast<int>(size / unit_)); ++burst) {
    const glm::vec2 from = middle + glm::vec2(between(-1, 1), between(-1, 1)) * (size / 3);
    chips(from, 4, material, {22 * heading, 10}, 1.1F);
    if (burst % 3 == 0) dust(from, 1, 2);
  }
  chips(cue.at, 9, 0xA8703A, {-16 * heading, 8}, 1.9F);
  if (!calm_) shake_ = std::max(shake_, std::min(0.45F, 0.15F + size / unit_ / 60));
}

void Effects::creak(glm::vec2 at, Colour material, float weight) {
  dust(at, 2 + static_cast<int>(3 * weight), 1 + weight);
  const Colour colour = mixed(material, 0xB9AFA6, 170);
  for (int crumb = 0; crumb < 10 + static_cast<int>(20 * weight) && !calm_; ++crumb) {
    // Each falls at a pace of its own, so that they string out into a trickle.
    add({Form::Bead, colour, at + glm::vec2(between(-1, 1), between(-0.5F, 0.5F)) * unit_,
         glm::vec2(between(-1.5F, 1.5F), between(-3, 1)) * unit_, between(0.2F, 0.35F) * unit_,
         between(0.5F, 1.1F), between(4, 45) * unit_});
  }
}

void Effects::crash(const Cue& cue, Colour material, float weight) {
  const float reach = std::max(unit_, std::sqrt(std::abs(cue.amount)) / 2);
  add({Form::Ring, 0xD8FFFA, cue.at, {}, (3 + 9 * weight) * unit_, 0.3F});
  if (calm_) return;
  shake_ = std::max(shake_, std::min(0.8F, 0.1F + weight));
  for (int burst = 0; burst < 4 + static_cast<int>(36 * weight); ++burst) {
    const glm::vec2 out(between(-1, 1), between(-0.2F, 1));
    const glm::vec2 from = cue.at + out * reach;
    chips(from, 3, material, out * (15 + 35 * weight), 0.8F + 0.6F * weight);
    add({Form::Glint, mixed(material, 0xFFFFFF, 200), from, out * between(8, 40) * unit_,
         between(0.8F, 1.8F) * unit_, between(0.3F, 0.9F), 50 * unit_, between(0, 6)});
    if (burst % 3 == 0) dust({from.x, cue.at.y}, 1, 1.5F + 2.5F * weight);
  }
}

void Effects::blast(const Cue& cue) {
  const float size = cue.amount / unit_;
  add({Form::Ring, 0xFFF0C0, cue.at, {}, 1.3F * cue.amount, 0.35F});
  if (calm_) return;
  shake_ = std::max(shake_, std::min(1.0F, 0.3F + size / 18));
  flash_ = std::max(flash_, std::min(0.55F, 0.12F + size / 50));
  for (int piece = 0; piece < std::min(70, 14 + static_cast<int>(3 * size)); ++piece) {
    const float angle = between(0, 6.28F);
    const glm::vec2 out = glm::vec2(std::cos(angle), std::sin(angle)) * between(0.1F, 1);
    add({Form::Tongue, 0, cue.at + out * cue.amount * 0.4F, out * cue.amount * 2.0F,
         between(0.2F, 0.4F) * cue.amount, between(0.2F, 0.5F)});
    chips(cue.at + out * cue.amount * 0.6F, 1, piece % 3 == 0 ? palette::gold : palette::rock,
          out * 70.0F + glm::vec2(0, 20), 1);
    if (piece % 3 == 0) smoke(cue.at + out * cue.amount * 0.8F, 0x4A4448, 2 + size / 5);
  }
}

void Effects::grow(glm::vec2 at, Colour material) {
  // A whole pond may freeze at once, and must leave room for other effects.
  if (calm_ || particles_.size() > 160) return;
  const float size = std::max(0.5F, unit_);
  add({Form::Glint, mixed(material, 0xFFFFFF, 150), at, glm::vec2(between(-1, 1), 2) * size,
       between(0.8F, 1.4F) * size, between(0.3F, 0.55F), 0, between(0, 6)});
}

void Effects::burn(const Stage& stage) {
  const float seconds = std::min(0.1F, stage.clock - std::exchange(burntAt_, stage.clock));
  if (seconds <= 0 || stage.flames.empty()) return;
  const float area = static_cast<float>(stage.flames.size()) / (unit_ * unit_);
  const int tongues = static_cast<int>(seconds * std::min(1300.0F, 70 + 5 * area) + between(0, 1));
  // By the rules a flame reaches two cells up. From afar that would be too small to see.
  const float reach = std::max(2.2F, 2 * unit_);
  for (int tongue = 0; tongue < tongues; ++tongue) {
    const Flame& flame = stage.flames[static_cast<std::size_t>(
        random_.between(0, static_cast<int>(stage.flames.size()) - 1))];
    const glm::vec2 at = centreOf(flame.cell);
    if (isGrain(flame.fuel) && !calm_)
      add({Form::Bead, 0xFFE9A0, at, glm::vec2(between(-22, 22), between(-6, 26)) * unit_,
           0.3F * unit_, between(0.15F, 0.4F), 60 * unit_});
    const float life = between(0.25F, 0.5F);
    add({Form::Tongue, 0, at,
         glm::vec2(between(-0.15F, 0.15F), between(0.9F, 1.3F)) * (reach / life),
         std::max(0.8F, between(0.9F, 1.5F) * unit_), life});
    if (random_.chance(1, 12))
      smoke(at + glm::vec2(0, 3 * unit_), isOpen(flame.fuel) ? 0x16121A : 0x56505A, 2.4F);
  }
}

void Effects::react(const Cue& cue, Colour material) {
  const glm::vec2 rebound(-cue.amount * 16, 8);
  // From 0 for a crumb to 1 for a tenth of the view.
  const float weight = std::min(1.0F, std::sqrt(std::abs(cue.amount) * 10 / cellsInView_));
  switch (cue.kind) {
    case Cue::Kind::Shatter:
      add({Form::Ring, 0xD8FFFA, cue.at, {}, 3.2F * unit_, 0.25F});
      chips(cue.at, 16, material, -rebound * glm::vec2(0.6F, -1), 0.8F);
      chips(cue.at, 6, 0xA8703A, rebound, 1.5F);
      break;
    case Cue::Kind::Smash:
      smash(cue, material);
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
      chips(cue.at, static_cast<int>(weight * 14), material, {0, 16}, 0.6F);
      break;
    case Cue::Kind::Creak:
      creak(cue.at, material, weight);
      break;
    case Cue::Kind::Crash:
      crash(cue, material, weight);
      break;
    case Cue::Kind::Splash:
      splash(cue, material);
      break;
    case Cue::Kind::Steam:
      smoke(cue.at, 0xE8EEF6, 2.2F);
      break;
    case Cue::Kind::Fizz:
      smoke(cue.at, material, 1.1F);
      break;
    case Cue::Kind::Grow:
      grow(cue.at, material);
      break;
    case Cue::Kind::Blast:
      blast(cue);
      break;
    default:
      break;
  }
}

void Effects::react(const Stage& stage, const Camera& camera) {
  const auto rows = static_cast<float>(camera.canvas().y / camera.zoom());
  unit_ = rows / 100;
  cellsInView_ = rows * rows;
  const Looks& looks = looksOf(stage.materials());
  for (const Cue& cue : stage.cues) react(cue, looks.colourOf(cue.material, cue.dye));
  burn(stage);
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
  flash_ = flash_ < 0.02F ? 0 : flash_ * std::exp(-11 * step);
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
    const float size =
        std::clamp(particle.size * static_cast<float>(camera.zoom()), 1.0F,
                   std::max(1.0F, largest * (particle.form == Form::Ring ? 8.0F : 1.0F)));
    const float spent = particle.age / particle.life;
    const unsigned weight = weightOf(2 * (1 - spent));
    if (particle.form == Form::Chip) {
      const glm::vec2 half =
          glm::vec2(std::cos(particle.angle), std::sin(particle.angle)) * (size / 2);
      canvas.line(at - half, at + half, std::min(size / 2, largest / 14), particle.colour, weight);
    } else if (particle.form == Form::Puff) {
      canvas.puff(at, size * (0.6F + spent), particle.colour, weightOf(0.3F * (1 - spent)));
    } else if (particle.form == Form::Bead) {
      canvas.line(at, camera.toPixel(particle.place - particle.velocity / 70.0F), size,
                  particle.colour, weight);
    } else if (particle.form == Form::Tongue) {
      const Colour colour = spent < 0.4F
                                ? mixed(0xFFE070, 0xFF8C1C, weightOf(spent / 0.4F))
                                : mixed(0xFF8C1C, 0xC0240C, weightOf((spent - 0.4F) / 0.6F));
      canvas.puff(at, size * (1.3F - 0.8F * spent), colour, weightOf(0.95F - 0.8F * spent));
    } else if (particle.form == Form::Smoke) {
      canvas.puff(at, size * (0.7F + 1.1F * spent), particle.colour,
                  weightOf(std::min(3 * spent, 0.5F * (1 - spent))));
    } else if (particle.form == Form::Glint) {
      const float ray = size * std::abs(std::sin(particle.angle));
      canvas.puff(at, 1 + 0.7F * ray, particle.colour, weight * 2 / 3);
      for (const glm::vec2 arm : {glm::vec2(ray, 0), glm::vec2(0, ray)})
        canvas.line(at - arm, at + arm, 1, particle.colour, weight);
    } else if (particle.form == Form::Ring) {
      canvas.puff(at, size, particle.colour, weightOf(1 - 1.5F * spent));
      canvas.ring(at, size * std::sqrt(spent), 1.5F, particle.colour, weight * 2 / 3);
    } else {
      for (const glm::vec2 arm : {glm::vec2(size, size), glm::vec2(size, -size)})
        canvas.line(at - arm, at + arm, size / 2, particle.colour, weight);
    }
  }
  if (flash_ > 0) canvas.fill(canvas.bounds(), 0xFFF0D0, weightOf(flash_));
}

}  // namespace scree
