#include "game/view/liquid_layer.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "game/playback/stage/stacks.hpp"
#include "game/view/textures.hpp"

namespace scree {
namespace {

/// A layer in one column of pixels.
struct Bar {
  int x = 0;
  float top = 0;
  float bottom = 0;
  /// The surface that its depth is measured from. Under a roof it is that of the liquid beside it.
  float surface = 0;
  bool open = true;
  Finish finish = Finish::Ripples;
  unsigned opacity = 256;
  Tone tone;
  float foam = 0;
};

bool isRoofed(const Layer& layer, const Grid& grid) {
  return isSolid(grid[pointAt(layer.column,
                              std::min(static_cast<int>(layer.high + 0.02F), grid.height()) + 1)]);
}

/// The layer that continues `layer` in a column beside it.
const Layer* continuationOf(const Layer& layer, std::span<const Layer> beside) {
  const Layer* best = nullptr;
  for (const Layer& other : beside) {
    if (other.liquid != layer.liquid || other.low > layer.high + 0.01F ||
        other.high < layer.low - 1)
      continue;
    if (best == nullptr || std::abs(other.high - layer.high) < std::abs(best->high - layer.high))
      best = &other;
  }
  return best;
}

class Shader {
 public:
  Shader(const Camera& camera, float clock)
      : origin_(camera.origin()),
        fade_(420 / static_cast<float>(camera.canvas().y)),
        rim_(std::max(1.5F, static_cast<float>(camera.canvas().y) / 330)),
        grain_(static_cast<int>(256 * std::clamp(7 / camera.zoom(), 0.6, 3.0))),
        drift_(static_cast<int>(clock * 14)) {}

  Colour operator()(const Bar& bar, int y, Colour under) const {
    const float depth = static_cast<float>(y) + 0.5F - bar.surface;
    const int u = (bar.x - origin_.x) * grain_ >> 8;
    const int v = (y - origin_.y) * grain_ >> 8;
    int light = 22 - static_cast<int>(std::min(depth * fade_, 150.0F) * 0.5F);
    light = (bar.finish == Finish::Crust ? light / 2 : light) + textureAt(bar.finish, u, v);
    unsigned opacity = bar.opacity;
    if (bar.open) {
      const float shine =
          std::max(0.0F, 1 - (static_cast<float>(y) - bar.top) / (rim_ * (1 + 5 * bar.foam)));
      light += static_cast<int>(std::min(shine, 1.0F) * (70 + 50 * bar.foam));
      opacity +=
          static_cast<unsigned>(std::min(shine, 1.0F) * static_cast<float>(256 - opacity) * 0.8F);
    }
    return mixed(under, bar.tone[light], opacity);
  }

 private:
  int textureAt(Finish finish, int u, int v) const {
    const auto at = [&](Finish of, int x, int y) { return textures_.patternOf(of).at(x, y); };
    switch (finish) {
      case Finish::Ripples:
        return at(finish, u / 2 + drift_, 2 * v) / 4;
      case Finish::Slick:
        return at(Finish::Ripples, u / 2 + drift_, 5 * v) / 2;
      case Finish::Crust:
        return at(Finish::Ripples, u / 2 - drift_, v / 2) - 10 -
               at(Finish::Masonry, u + drift_ / 2, v * 3 / 2) * 3 / 2;
      case Finish::Bubbles:
        return at(finish, u, v + 2 * drift_) - 14;
      case Finish::Glitter:
        return at(finish, u, v - drift_ / 2);
      case Finish::Mirror:
        return at(finish, u + 2 * drift_, v);
      case Finish::Wisps:
        return at(finish, u, v + drift_);
      default:
        // What is thick hardly drifts.
        return at(finish, u + drift_ / 4, v);
    }
  }

  const Textures& textures_ = textures();
  glm::ivec2 origin_;
  float fade_;
  float rim_;
  int grain_;
  int drift_;
};

/// Row by row, a few columns at a time, to stay in the cache.
void paintBars(Canvas& canvas, std::span<const Bar> bars, const Shader& shader) {
  if (bars.empty()) return;
  const auto first = static_cast<int>(std::ranges::min(bars, {}, &Bar::top).top);
  const auto last = static_cast<int>(std::ranges::max(bars, {}, &Bar::bottom).bottom);
  constexpr int band = 32;
  for (int from = std::max(first, 0); from <= std::min(last, canvas.size().y - 1); from += band) {
    for (const Bar& bar : bars) {
      const int end =
          std::min({from + band, static_cast<int>(std::ceil(bar.bottom)), canvas.size().y});
      for (int y = std::max(from, static_cast<int>(bar.top)); y < end; ++y) {
        Colour& pixel = canvas.row(y)[bar.x];
        const float cover = std::min(bar.bottom, static_cast<float>(y + 1)) -
                            std::max(bar.top, static_cast<float>(y));
        const Colour shaded = shader(bar, y, pixel);
        pixel = cover >= 1 ? shaded : mixed(pixel, shaded, weightOf(cover));
      }
    }
  }
}

/// The room for a drop's width, from left to right, as far as `columns` from its own. It stops
/// short of what the drop would react with, since that is not touched.
std::pair<float, float> roomAround(const Droplet& drop, int columns, const Grid& grid) {
  constexpr float clearance = 0.7F;
  const auto edge = [&](int side) {
    for (int away = 1; away <= columns; ++away) {
      const int column = drop.column + side * away;
      if (column < 1 || column > grid.width()) break;
      for (const int below : {0, columns / 2}) {
        const int height = std::clamp(static_cast<int>(drop.place.y) + 1 - below, 1, grid.height());
        const Cell cell = grid[pointAt(column, height)];
        const bool reacts = grid.materials().mayReact(drop.liquid, cell);
        if (isSolid(cell) && (below == 0 || reacts))
          return static_cast<float>(away) - 0.5F - (reacts && away > 1 ? clearance : 0);
      }
    }
    return static_cast<float>(columns);
  };
  const float middle = static_cast<float>(drop.column) - 0.5F;
  return {middle - edge(-1), middle + edge(1)};
}

/// Drops are laid on a mask first, so that those which overlap make one body.
void paintSpray(Canvas& canvas, const Camera& camera, std::span<const Droplet> spray, Cell liquid,
                const Grid& grid) {
  const Looks& looks = looksOf(grid.materials());
  const auto zoom = static_cast<float>(camera.zoom());
  struct Streak {
    glm::vec2 head;
    glm::vec2 tail;
    float width;
  };
  std::vector<Streak> streaks;
  Box bounds{canvas.size(), {}};
  for (const Droplet& drop : spray) {
    if (drop.liquid != liquid) continue;
    const float length = std::max(glm::length(drop.velocity) / 60, std::sqrt(drop.volume) / 2);
    const float wanted = std::clamp(drop.volume / length, 1 / zoom, 40 / zoom);
    const float aside = std::abs(drop.place.x + 0.5F - static_cast<float>(drop.column));
    const auto [left, right] = roomAround(drop, 1 + static_cast<int>(wanted + aside), grid);
    const float half = std::min(wanted, right - left) / 2;
    const glm::vec2 place(std::min(std::max(drop.place.x, left + half), right - half),
                          drop.place.y);
    const float width = std::max(1.0F, 2 * half * zoom);
    const glm::vec2 head = camera.toPixel(place);
    const glm::vec2 tail = camera.toPixel(place - drop.velocity / 32.0F);
    const Box box =
        Box{glm::min(head, tail) - width - 2.0F, glm::max(head, tail) + width + 2.0F}.clipped(
            canvas.bounds());
    if (box.empty() || drop.volume * zoom < 0.02F) continue;
    streaks.push_back({head, tail, width});
    bounds = {glm::min(bounds.low, box.low), glm::max(bounds.high, box.high)};
  }
  if (bounds.empty()) return;
  Canvas mask(bounds.size());
  const glm::vec2 corner = bounds.low;
  for (const Streak& streak : streaks)
    mask.line(streak.head - corner, streak.tail - corner, streak.width + 0.5F, 0x0000FF);
  for (const Streak& streak : streaks) {
    if (speckle(static_cast<int>(streak.width * 512), 1) < 70)
      mask.line(streak.head - corner, streak.tail - corner, std::max(1.0F, streak.width / 4),
                0xFF00FF, 150);
  }
  const Tone tone = looks.toneOf(liquid);
  const unsigned opacity = (looks[liquid].opacity + 256) / 2;
  const auto cellAt = [&](int x, int y) {
    const Point cell = camera.cellAt({bounds.low.x + x + 0.5, bounds.low.y + y + 0.5});
    return Point{std::clamp(cell.column, Column(1), Column(grid.width())),
                 std::clamp(cell.height, Height(1), grid.top())};
  };
  std::vector<Column> columns;
  columns.reserve(static_cast<std::size_t>(mask.size().x));
  for (int x = 0; x < mask.size().x; ++x) columns.push_back(cellAt(x, 0).column);
  for (int y = 0; y < mask.size().y; ++y) {
    const Height height = cellAt(0, y).height;
    Colour* const pixels = canvas.row(bounds.low.y + y) + bounds.low.x;
    for (int x = 0; x < mask.size().x; ++x) {
      // A thick stream is wider than its column, but must not be seen inside a wall.
      const Colour cover = mask.row(y)[x];
      if (cover != 0 && !isSolid(grid[Point{columns[static_cast<std::size_t>(x)], height}]))
        pixels[x] = mixed(pixels[x], tone[34 + static_cast<int>(cover >> 16) / 3],
                          (cover & 255) * opacity >> 8);
    }
  }
}

}  // namespace

void LiquidLayer::readColumn(const Grid& grid, int column) {
  std::vector<Layer>& layers = byColumn_[static_cast<std::size_t>(column)];
  layers.clear();
  const std::span<const Cell> liquids = grid.materials().liquids();
  for (std::size_t liquid = 0; liquid < liquids.size(); ++liquid) {
    const ColumnBits& bits = resting_[liquid];
    for (int low = 0, high = 0;
         bits.used() && (low = bits.next(column, high, grid.height(), true)) < grid.height();) {
      high = bits.next(column, low, grid.height(), false);
      layers.push_back(
          {column, static_cast<float>(low), static_cast<float>(high), liquids[liquid]});
    }
  }
  std::ranges::sort(layers, {}, &Layer::low);
}

void LiquidLayer::levelPools(const Grid& grid) {
  level_.clear();
  std::vector<Stack> stacks;
  for (const std::vector<Layer>& layers : byColumn_) {
    // Only a liquid from this place on can go on the last stack.
    std::size_t lighter = mostLiquids;
    for (const Layer& layer : layers) {
      const int low = static_cast<int>(layer.low);
      const std::size_t liquid = placeOf(layer.liquid, grid.materials());
      if (!isOpen(grid[pointAt(layer.column, low)])) {
        stacks.push_back({layer.column, low});
      } else if (liquid < lighter || stacks.back().surface() != layer.low) {
        // In edit mode, liquid may hang in the air, or lie on a lighter one.
        level_.push_back(layer);
        lighter = mostLiquids;
        continue;
      }
      lighter = liquid + 1;
      Stack& stack = stacks.back();
      stack.volume[liquid] = layer.high - layer.low;
      for (stack.high = static_cast<int>(layer.high);
           static_cast<float>(stack.high) < layer.high + 2 &&
           isOpen(grid[pointAt(layer.column, stack.high + 1)]);)
        ++stack.high;
    }
  }
  levelTopRows(stacks, grid);
  for (const Stack& stack : stacks) {
    for (std::size_t liquid = 0; const Cell kind : grid.materials().liquids()) {
      if (stack.topOf(liquid) > stack.floorOf(liquid))
        level_.push_back({stack.column, stack.floorOf(liquid), stack.topOf(liquid), kind});
      ++liquid;
    }
  }
  std::ranges::sort(level_, {},
                    [](const Layer& layer) { return std::pair(layer.column, layer.low); });
}

const std::vector<Layer>& LiquidLayer::update(const Stage& stage) {
  const Grid& grid = stage.resting;
  std::vector<bool> changed(static_cast<std::size_t>(grid.width()) + 2);
  watch_.forEachChanged(grid,
                        [&](const Rect& tile) { readLiquids(resting_, grid, tile, changed); });
  const bool moves = std::exchange(showedMotion_, !stage.layers.empty()) || showedMotion_;
  const bool rested = std::ranges::find(changed, true) != changed.end();
  if (!moves && !rested) return all_;
  byColumn_.resize(changed.size());
  for (int column = 0; column < std::ssize(byColumn_); ++column) {
    if (changed[static_cast<std::size_t>(column)]) readColumn(grid, column);
  }
  if (rested) levelPools(grid);
  auto resting = level_.begin();
  all_.clear();
  starts_.clear();
  auto moving = stage.layers.begin();
  for (int column = 0; column < std::ssize(byColumn_); ++column) {
    starts_.push_back(all_.size());
    for (; resting != level_.end() && resting->column == column; ++resting)
      all_.push_back(*resting);
    for (; moving != stage.layers.end() && moving->column == column; ++moving) {
      const bool joins = all_.size() > starts_.back() && all_.back().liquid == moving->liquid &&
                         all_.back().high > moving->low - 0.3F && all_.back().low <= moving->low;
      if (joins)
        all_.back() = {column, all_.back().low, std::max(all_.back().high, moving->high),
                       moving->liquid, moving->foam};
      if (!joins) all_.push_back(*moving);
    }
  }
  starts_.push_back(all_.size());
  return all_;
}

std::span<const Layer> LiquidLayer::layersOf(int column) const {
  const auto number = static_cast<std::size_t>(column);
  return std::span(all_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
}

void LiquidLayer::paint(Canvas& canvas, const Camera& camera, const Stage& stage) const {
  const Grid& grid = stage.resting;
  const Looks& looks = looksOf(grid.materials());
  const Shader shader(camera, stage.clock);
  const Box world = camera.boxOf(grid.bounds()).clipped(canvas.bounds());
  const std::vector<float> surfaces = surfacesOver(grid);
  const auto toPixel = [&](float height) {
    return static_cast<float>(camera.origin().y - height * camera.zoom());
  };
  std::vector<Bar> bars;
  for (int x = world.low.x; !all_.empty() && x < world.high.x; ++x) {
    const double across = camera.toPlace({x + 0.5, 0}).x;
    const int column = std::clamp(static_cast<int>(across) + 1, 1, grid.width());
    const auto aside = static_cast<float>(across - (column - 0.5));
    for (const Layer& layer : layersOf(column)) {
      const bool roofed = isRoofed(layer, grid);
      float high = layer.high;
      if (const Layer* const next = continuationOf(layer, layersOf(column + (aside < 0 ? -1 : 1)));
          next != nullptr && !roofed && std::abs(next->high - high) < 6 && !isRoofed(*next, grid))
        high += (next->high - high) * std::abs(aside);
      const float surface = surfaces[static_cast<std::size_t>(&layer - all_.data())];
      // Solids end on whole pixels.
      const float bottom = layer.low == std::floor(layer.low)
                               ? static_cast<float>(camera.origin().y -
                                                    camera.pixelsFor(static_cast<int>(layer.low)))
                               : toPixel(layer.low);
      bars.push_back({x, std::min(toPixel(high), bottom - 0.8F), bottom,
                      toPixel(roofed ? surface : high), !roofed, looks[layer.liquid].finish,
                      looks[layer.liquid].opacity, looks.toneOf(layer.liquid), layer.foam});
    }
    if (x % 16 == 15) paintBars(canvas, std::exchange(bars, {}), shader);
  }
  paintBars(canvas, bars, shader);
  for (const Cell liquid : grid.materials().liquids())
    paintSpray(canvas, camera, stage.spray, liquid, grid);
}

/// For each layer, the height of the nearest open surface that it is joined to sideways.
std::vector<float> LiquidLayer::surfacesOver(const Grid& grid) const {
  std::vector<float> surfaces(all_.size());
  std::ranges::transform(all_, surfaces.begin(), &Layer::high);
  const auto pass = [&](std::size_t number, int from) {
    const Layer& layer = all_[number];
    if (!isRoofed(layer, grid)) return;
    for (const Layer& other : layersOf(layer.column + from)) {
      if (other.liquid == layer.liquid && other.low < layer.high && other.high > layer.low)
        surfaces[number] =
            std::max(surfaces[number], surfaces[static_cast<std::size_t>(&other - all_.data())]);
    }
  };
  for (std::size_t number = 0; number < all_.size(); ++number) pass(number, -1);
  for (std::size_t number = all_.size(); number-- > 0;) pass(number, 1);
  return surfaces;
}

}  // namespace scree
