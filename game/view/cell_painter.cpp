#include "game/view/cell_painter.hpp"

#include "engine/world/scan.hpp"

namespace scree {
namespace {

constexpr int texelsInACell = 16;

/// Calls `shade(Colour& pixel, u, v)` with the sprite texel of each pixel of `box` within `clip`.
template <class Shade>
void forEachPixel(Canvas& canvas, const Box& box, const Box& clip, Shade shade) {
  const Box inside = box.clipped(clip);
  if (inside.empty()) return;
  const glm::ivec2 step = (Sprite::side << 16) / box.size();
  const glm::ivec2 first = step / 2 + (inside.low - box.low) * step;
  for (int y = inside.low.y, v = first.y; y < inside.high.y; ++y, v += step.y) {
    Colour* const pixels = canvas.row(y);
    for (int x = inside.low.x, u = first.x; x < inside.high.x; ++x, u += step.x)
      shade(pixels[x], u >> 16, v >> 16);
  }
}

Sprite::Texel texelOf(const Sprite& sprite, int u, int v) {
  return sprite.texels[static_cast<std::size_t>(v)][static_cast<std::size_t>(u)];
}

/// What is clear shows most at its edges.
unsigned opacityOf(const MaterialLook& look, int light) {
  return std::min(256U, look.opacity + 2 * static_cast<unsigned>(std::abs(light)));
}

/// A wave from 0 to 255 and back, every 512 steps.
int wave(int step) { return std::abs((step & 511) - 256) * 255 / 256; }

}  // namespace

void paintGrain(Canvas& canvas, const Box& box, const Box& clip, const MaterialLook& look,
                Tone tone, Tint tint, int brightness, unsigned edges) {
  const GrainSprites& sprites = textures().spritesOf(look.shape);
  const Sprite& sprite = sprites.of(tint);
  // Small grains keep little of their relief, which would only show as a mesh.
  const int relief = std::clamp((box.size().y - 3) * sprites.boldness, 0, 256);
  if (relief == 0) {
    canvas.fill(box.clipped(clip), tone[brightness]);
    return;
  }
  const Colour crevice = tone[brightness - sprites.crevice * relief / 256];
  forEachPixel(canvas, box, clip, [&](Colour& pixel, int u, int v) {
    const Sprite::Texel texel = texelOf(sprite, u, v);
    const Colour colour = tone[brightness + (texel.light * relief >> 8)];
    if (texel.cover == 255) {
      pixel = colour;
      return;
    }
    const unsigned corner = (v < Sprite::side / 2 ? TopEdge : BottomEdge) |
                            (u < Sprite::side / 2 ? LeftEdge : RightEdge);
    pixel = mixed((edges & corner) != 0 ? pixel : crevice, colour, texel.cover);
  });
}

inline unsigned CellPainter::edgesOf(Index index) const {
  const Cell* const cell = grid_.cells() + index;
  const auto faces = [&](Index offset, Edge edge) {
    return (isGrain(*cell) ? isOpen(cell[offset]) : cell[offset] != *cell) ? unsigned{edge} : 0;
  };
  return faces(grid_.pitch(), TopEdge) | faces(1, RightEdge) | faces(-grid_.pitch(), BottomEdge) |
         faces(-1, LeftEdge);
}

inline Finish CellPainter::finishOf(Index index) const {
  const Finish finish = looks_[grid_[index]].finish;
  return finish == Finish::Crystal && isStony(grid_.dye(index)) ? Finish::Pumice : finish;
}

inline CellPainter::Shade CellPainter::shadeOf(Index index, glm::ivec2 cell,
                                               Distance distance) const {
  const Cell* const here = grid_.cells() + index;
  const Index pitch = grid_.pitch();
  if (isGrain(*here)) return {looks_.toneOf(grid_.contents(index)), isOpen(here[pitch]) ? 20 : 0};
  // Two cells in from the surface, the inside of a mass begins, and it is darker.
  const int height = cell.y - offset_.y;
  const bool deep = height > 2 && height < grid_.height() - 1 && here[-1] != Cell::Outside &&
                    here[1] != Cell::Outside && here[2 * pitch] == *here &&
                    here[-2 * pitch] == *here && here[2] == *here && here[-2] == *here;
  // This shading goes cell by cell, so up close it would show as squares.
  const auto shade = [&](int pattern, int depth) {
    return distance == Distance::Far      ? pattern + depth
           : distance == Distance::Middle ? pattern / 5 + depth
                                          : -6;
  };
  // Every term repeats after 256 rows, as a tint does.
  const int row = cell.y + (isRigid(*here) ? static_cast<int>(grid_.tints()[index]) : 0);
  if (const Finish finish = finishOf(index); finish != Finish::Crystal) {
    const int step = finish == Finish::Masonry ? 2 : 8;
    const int pattern = textures_.patternOf(finish).at(step * cell.x, -step * row);
    return {
        looks_.toneOf(*here, 0, grid_.dye(index)), shade(pattern, deep ? -16 : 6), {cell.x, -row}};
  }
  const int facet = textures_.patternOf(Finish::Crystal).at(2 * cell.x, -4 * row);
  const int hue =
      (wave(3 * cell.x + 4 * row) + wave(2 * cell.x - 2 * row + 90)) * Looks::hueCount / 512;
  return {
      looks_.toneOf(*here, hue, grid_.dye(index)), shade(facet, deep ? -14 : 4), {cell.x, -row}};
}

bool CellPainter::shadeRow(Point first, int count, int step, Colour* colours) const {
  glm::ivec2 cell = glm::ivec2(first.column.value, first.height.value) + offset_;
  Index index = grid_.indexOf(first);
  if (skipRight(grid_.cells(), {index, index + (count - 1) * step + 1}, Cell::Empty) >
      index + (count - 1) * step) {
    std::fill_n(colours, count, 0);
    return false;
  }
  for (int done = 0; done < count; ++done, index += step, cell.x += step) {
    const Cell material = grid_[index];
    if (isOpen(material)) {
      colours[done] = 0;
      continue;
    }
    const Shade shade = shadeOf(index, cell, Distance::Far);
    const MaterialLook& look = looks_[material];
    int light = 0;
    if (isGrain(material)) {
      light = look.brightnessOf(grid_.tints()[index]);
    } else if (const unsigned edges = edgesOf(index)) {
      light = (edges & TopEdge) != 0 ? 70 : edges == BottomEdge ? -10 : 40;
    }
    colours[done] = shade.tone[shade.brightness + light];
    if (look.opacity < 256 && !isGrain(material)) [[unlikely]]
      colours[done] = scaled(colours[done], opacityOf(look, light));
  }
  return true;
}

void CellPainter::paintRow(Canvas& canvas, const Camera& camera, const Rect& row, int lowered,
                           const Box& clip) const {
  glm::ivec2 cell = glm::ivec2(row.low.column.value, row.low.height.value) + offset_;
  Box box = camera.boxOf(rectAt(cell.x, cell.y, cell.x, cell.y)).moved({0, lowered});
  const int left = camera.origin().x;
  const Span span = grid_.rowOf(row, row.low.height);
  for (Index index = span.begin; index < span.end; ++index, ++cell.x) {
    const Cell material = grid_[index];
    if (isOpen(material)) continue;
    box.low.x = left + camera.pixelsFor(cell.x - 1);
    box.high.x = left + camera.pixelsFor(cell.x);
    const Shade shade = shadeOf(index, cell, camera.zoom() < 7 ? Distance::Middle : Distance::Near);
    const unsigned edges = edgesOf(index);
    const MaterialLook& look = looks_[material];
    if (isGrain(material)) {
      paintGrain(canvas, box, clip, look, shade.tone, grid_.tints()[index],
                 shade.brightness + look.brightnessOf(grid_.tints()[index]), edges);
      continue;
    }
    const Finish finish = finishOf(index);
    const bool masonry = finish != Finish::Crystal;
    const bool clear = look.opacity < 256;
    const Pattern& pattern = textures_.patternOf(finish);
    const int side = pattern.side;
    const std::int8_t* const texels =
        pattern.row(shade.texel.y * texelsInACell) + (shade.texel.x * texelsInACell & (side - 1));
    const auto brightnessAt = [&](int u, int v) {
      return shade.brightness + texels[(v >> 1) * side + (u >> 1)];
    };
    const Tone tone = shade.tone;
    if (edges == 0 && !clear) {
      forEachPixel(canvas, box, clip,
                   [&](Colour& pixel, int u, int v) { pixel = tone[brightnessAt(u, v)]; });
      continue;
    }
    const Sprite& bevel = (masonry ? textures_.stoneBevels : textures_.crystalBevels)[edges];
    forEachPixel(canvas, box, clip, [&](Colour& pixel, int u, int v) {
      const Sprite::Texel texel = texelOf(bevel, u, v);
      pixel = mixed(pixel, tone[brightnessAt(u, v) + texel.light],
                    (texel.cover + 1U) * (clear ? opacityOf(look, texel.light) : 256) >> 8);
    });
  }
}

}  // namespace scree
