#include "game/view/ambience.hpp"

#include <numeric>

#include "game/view/backdrop.hpp"
#include "game/view/looks.hpp"
#include "game/view/piece_pose.hpp"

namespace scree {
namespace {

constexpr int heatCoarseness = 4;

/// A box blur along each row, written transposed; so two of them blur both ways.
Canvas blurredAndTurned(const Canvas& from, int radius) {
  const glm::ivec2 size = from.size();
  Canvas to({size.y, size.x});
  const unsigned share = 4096 / static_cast<unsigned>(2 * radius + 1);
  for (int y = 0; y < size.y; ++y) {
    const Colour* const row = from.row(y);
    if (std::accumulate(row, row + size.x, Colour{}, std::bit_or()) == 0) continue;
    Colour sum = 0;
    for (int x = -radius; x < size.x; ++x) {
      if (x + radius < size.x) sum += row[x + radius];
      if (x > radius) sum -= row[x - radius - 1];
      if (x >= 0 && sum != 0)
        to.row(x)[y] = ((sum >> 16) * share >> 12) << 16 | (sum & 0xFFFF) * share >> 12;
    }
  }
  return to;
}

Box differenceOf(const Canvas& a, const Canvas& b) {
  Box changed{a.size(), {}};
  for (int y = 0; y < a.size().y; ++y) {
    if (std::equal(a.row(y), a.row(y + 1), b.row(y))) continue;
    for (int x = 0; x < a.size().x; ++x) {
      if (a.row(y)[x] != b.row(y)[x])
        changed = {glm::min(changed.low, {x, y}), glm::max(changed.high, {x + 1, y + 1})};
    }
  }
  return changed;
}

}  // namespace

void Ambience::sample(const Stage& stage, const Camera& camera, Canvas& sources) const {
  const Grid& grid = stage.resting;
  std::array<Colour, 256> byCell{};
  for (const MaterialLook& look : looksOf(grid.materials()).all()) {
    byCell[static_cast<std::size_t>(look.cell)] = look.aura == Aura::Glow    ? 0x0000FF
                                                  : look.aura == Aura::Shade ? 0xFF0000
                                                                             : 0;
  }
  const auto sourceOf = [&](const Grid& cells, Index at) {
    const Colour source = byCell[static_cast<std::size_t>(cells[at])];
    return isStony(cells.dye(at)) ? source & 0xFF0000 : source;
  };
  std::vector<int> columns;
  for (int x = 0; x < sources.size().x; ++x) {
    columns.push_back(
        std::clamp(camera.cellAt({(x + 0.5) * coarseness, 0}).column.value, 0, grid.width() + 1));
  }
  for (int y = 0; y < sources.size().y; ++y) {
    const int height =
        std::clamp(camera.cellAt({0, (y + 0.5) * coarseness}).height.value, 0, grid.height() + 1);
    const Index first = grid.indexOf(pointAt(0, height));
    std::ranges::transform(columns, sources.row(y),
                           [&](int column) { return sourceOf(grid, first + column); });
  }
  for (const TurningPiece& piece : stage.turning) {
    const PiecePose pose(piece, camera);
    const Box box = pose.onCanvas(pose.sprite());
    const Box seen = Box{box.low / coarseness, box.high / coarseness + 1}.clipped(sources.bounds());
    for (int y = seen.low.y; y < seen.high.y; ++y) {
      for (int x = seen.low.x; x < seen.high.x; ++x) {
        const Point cell = pose.cellAt((glm::dvec2(x, y) + 0.5) * static_cast<double>(coarseness));
        if (piece.cells->bounds().contains(cell))
          sources.row(y)[x] |= sourceOf(*piece.cells, piece.cells->indexOf(cell));
      }
    }
  }
  if (!stage.lifted) return;
  for (const Piece& piece : stage.pieces) {
    for (const Span span : piece.spans) {
      const Colour source = sourceOf(*stage.lifted, span.begin);
      if (source == 0) continue;
      const Box box = camera.boxOf(grid.rectOf(span));
      sources.fill({(box.low + 1) / coarseness, (box.high + 1) / coarseness}, source);
    }
  }
}

Box Ambience::update(const Stage& stage, const Camera& camera, bool cameraMoved) {
  const glm::ivec2 size = camera.canvas() / coarseness + 2;
  if (haze_.size() != size) {
    haze_ = sources_ = sampled_ = light_ = Canvas(size);
    paintHaze(haze_);
  }
  if (cameraMoved) {
    cave_ = haze_;
    paintCave(cave_, camera, coarseness);
  }
  sample(stage, camera, sampled_);
  const Box changed = cameraMoved ? cave_.bounds() : differenceOf(sampled_, sources_);
  if (changed.empty()) return {};
  std::swap(sampled_, sources_);

  // Light reaches `reach` from its source, so the blur needs that much again around what it writes.
  const int radius = std::clamp(camera.canvas().y / 170, 2, 12);
  const int reach = 2 * radius;
  const Box written = changed.grown(reach).clipped(light_.bounds());
  const Box read = written.grown(reach).clipped(light_.bounds());
  Canvas field(read.size());
  for (int y = 0; y < read.size().y; ++y)
    std::copy_n(sources_.row(read.low.y + y) + read.low.x, read.size().x, field.row(y));
  for (int pass = 0; pass < 4; ++pass) field = blurredAndTurned(field, radius);

  for (int y = written.low.y; y < written.high.y; ++y) {
    const Colour* const near = field.row(y - read.low.y) + (written.low.x - read.low.x);
    std::transform(near, near + written.size().x, cave_.row(y) + written.low.x,
                   light_.row(y) + written.low.x, [](Colour source, Colour cave) {
                     const unsigned glowing = source & 0xFF;
                     const unsigned glow = glowing * (512 - glowing) >> 8;
                     return added(scaled(cave, 256 - (source >> 16) * 3 / 4),
                                  scaled(0x0E5468, glow));
                   });
  }
  return {(written.low - 1) * coarseness, written.high * coarseness};
}

Box Ambience::updateHeat(const Stage& stage, const Camera& camera, std::span<const Layer> layers) {
  constexpr int side = coarseness * heatCoarseness;
  const Looks& looks = looksOf(stage.materials());
  Canvas heat;
  const auto add = [&](const Rect& cells) {
    if (heat.size().x == 0) heat = Canvas(light_.size() / heatCoarseness + 2);
    const Box box = camera.boxOf(cells);
    heat.fill({box.low / side, box.high / side + 1}, 0xFF);
  };
  for (const Layer& layer : layers) {
    if (looks[layer.liquid].aura == Aura::Heat && layer.high - layer.low > 0.3F)
      add(rectAt(layer.column, static_cast<int>(layer.low) + 1, layer.column,
                 static_cast<int>(layer.high) + 1));
  }
  for (const Droplet& drop : stage.spray) {
    const Point cell =
        pointAt(static_cast<int>(drop.place.x) + 1, static_cast<int>(drop.place.y) + 1);
    if (looks[drop.liquid].aura == Aura::Heat && drop.volume > 0.1F) add({cell, cell});
  }
  for (std::size_t number = 0; number < stage.specks.size();
       number += 1 + stage.specks.size() / 4096) {
    const Speck& speck = stage.specks[number];
    const Point cell =
        pointAt(static_cast<int>(speck.place.x) + 1, static_cast<int>(speck.place.y) + 1);
    if (looks[speck.contents.material].aura == Aura::Heat) add({cell, cell});
  }
  for (std::size_t flame = 0; flame < stage.flames.size(); flame += 1 + stage.flames.size() / 4096)
    add({stage.flames[flame].cell, stage.flames[flame].cell});
  const int radius = std::clamp(camera.canvas().y / 200, 2, 8);
  for (int pass = 0; pass < 4 && heat.size().x > 0; ++pass) heat = blurredAndTurned(heat, radius);
  const Box changed =
      heat.size() == heat_.size() ? differenceOf(heat, heat_) : Box{{}, light_.size()};
  heat_ = std::move(heat);
  return changed.empty() ? Box{} : Box{(changed.low - 2) * side, (changed.high + 2) * side};
}

Colour Ambience::warmed(int x, int y) const {
  const auto within = [](int place) {
    return static_cast<unsigned>(place % heatCoarseness * 256 / heatCoarseness);
  };
  const auto along = [&](int row) {
    const Colour* const pair = heat_.row(row) + x / heatCoarseness;
    return mixed(pair[0], pair[1], within(x));
  };
  const unsigned heat =
      mixed(along(y / heatCoarseness), along(y / heatCoarseness + 1), within(y)) & 0xFF;
  return added(light_.row(y)[x], scaled(0xC8480C, heat * (512 - heat) >> 8));
}

void Ambience::paint(Canvas& canvas, const Box& box) const {
  static_assert(coarseness == 4, "halving twice is what makes this fast");
  const int first = box.low.x / coarseness;
  const int count = (box.high.x + coarseness - 1) / coarseness - first;
  std::vector<Colour> warm(heat_.size().x > 0 ? static_cast<std::size_t>(count) + 1 : 0);
  const auto stretch = [&](int y, std::vector<Colour>& wide) {
    const Colour* coarse = light_.row(y) + first;
    if (!warm.empty()) {
      for (int x = 0; x <= count; ++x) warm[static_cast<std::size_t>(x)] = warmed(first + x, y);
      coarse = warm.data();
    }
    Colour* const out = wide.data();
    for (int x = 0; x < count; ++x) {
      const Colour middle = average(coarse[x], coarse[x + 1]);
      out[4 * x] = coarse[x];
      out[4 * x + 1] = average(coarse[x], middle);
      out[4 * x + 2] = middle;
      out[4 * x + 3] = average(middle, coarse[x + 1]);
    }
  };
  std::vector<Colour> upper(static_cast<std::size_t>(count) * coarseness);
  std::vector<Colour> lower = upper;
  std::vector<Colour> middle = upper;
  const auto between = [&](const std::vector<Colour>& a, const std::vector<Colour>& b,
                           Colour* out) {
    std::transform(a.begin(), a.begin() + box.size().x, b.begin(), out,
                   [](Colour x, Colour y) { return average(x, y); });
  };
  stretch(box.low.y / coarseness, lower);
  for (int y = box.low.y; y < box.high.y; ++y) {
    Colour* const pixels = canvas.row(y) + box.low.x;
    if (y % coarseness == 0) {
      upper.swap(lower);
      stretch(y / coarseness + 1, lower);
      between(upper, lower, middle.data());
    }
    if (y % 2 == 0) {
      std::copy_n((y % coarseness == 0 ? upper : middle).begin(), box.size().x, pixels);
    } else {
      between(y % coarseness == 1 ? upper : lower, middle, pixels);
    }
  }
}

}  // namespace scree
