#include "game/media/marks.hpp"

#include <glm/geometric.hpp>
#include <set>

#include "engine/world/match.hpp"
#include "game/media/palette.hpp"
#include "game/media/patches.hpp"

namespace scree {
namespace {

/// Leaves them exact, if they are few enough already.
void reduceDyes(std::vector<Dye>& dyes, std::size_t most) {
  ColourCounts counts;
  std::set<Dye> some;
  for (const Dye dye : dyes) {
    if (dye == Dye::None) continue;
    counts.add(rgbOf(dye));
    if (some.size() <= most) some.insert(dye);
  }
  if (some.size() <= most) return;
  const ReducedPalette reduced(counts, most);
  for (Dye& dye : dyes) {
    if (dye != Dye::None) dye = dyeOf(reduced.colours()[reduced.entryOf(rgbOf(dye))]);
  }
}

}  // namespace

Canvas handyCopyOf(const Canvas& picture, const Pulse& pulse) {
  constexpr int longestSide = 768;
  const int longer = std::max(picture.size().x, picture.size().y);
  if (longer <= longestSide) return picture;
  Canvas copy(
      glm::max(glm::i64vec2(picture.size()) * Count{longestSide} / Count{longer}, Count{1}));
  for (int y = 0; y < copy.size().y; ++y) {
    if (pulse) pulse();
    for (int x = 0; x < copy.size().x; ++x) {
      const Dye dye = dyeOfOpaque(picture, patchOf(picture, {x, y}, copy.size()));
      if (dye != Dye::None) copy.row(y)[x] = opaque | rgbOf(dye);
    }
  }
  return copy;
}

DyeLayer::DyeLayer(const Rect& area, int step)
    : area_(area),
      step_(step),
      size_((glm::ivec2(area.width(), area.height()) + (step - 1)) / step),
      dyes_(static_cast<std::size_t>(Count{size_.x} * size_.y)) {}

Dye DyeLayer::at(Point cell) const {
  if (!area_.contains(cell)) return Dye::None;
  const Count row = (area_.high.height - cell.height) / step_;
  return dyes_[static_cast<std::size_t>(row * size_.x + (cell.column - area_.low.column) / step_)];
}

template <class Visit>
void DyeLayer::forEachPatch(const Canvas& picture, const Box& place, const Pulse& pulse,
                            Visit visit) {
  const Box seen = place.clipped({{}, size_});
  for (int y = seen.low.y; y < seen.high.y; ++y) {
    if (pulse) pulse();
    for (int x = seen.low.x; x < seen.high.x; ++x)
      visit(dyeAt({x, y}), patchOf(picture, glm::ivec2(x, y) - place.low, place.size()));
  }
}

void DyeLayer::layPicture(const Canvas& picture, const Box& place, std::size_t colours,
                          const Pulse& pulse) {
  std::vector<Dye> own;
  forEachPatch(picture, place, pulse,
               [&](Dye&, const Box& patch) { own.push_back(dyeOfOpaque(picture, patch)); });
  if (colours > 0) reduceDyes(own, colours);
  forEachPatch(picture, place, pulse, [next = own.begin()](Dye& dye, const Box&) mutable {
    if (const Dye laid = *next++; laid != Dye::None) dye = laid;
  });
}

void DyeLayer::stretch(const Canvas& picture, std::size_t colours, const Pulse& pulse) {
  layPicture(picture, {{}, size_}, colours, pulse);
}

void DyeLayer::layLine(glm::vec2 from, glm::vec2 to, float radius, Dye dye, const Pulse& pulse) {
  const Box reach =
      Box{glm::floor(glm::min(from, to) - radius), glm::ceil(glm::max(from, to) + radius)}.clipped(
          {{}, size_});
  const glm::vec2 way = to - from;
  const float squaredLength = std::max(glm::dot(way, way), 1e-6F);
  for (int y = reach.low.y; y < reach.high.y; ++y) {
    if (pulse && y % 16 == 0) pulse();
    for (int x = reach.low.x; x < reach.high.x; ++x) {
      const glm::vec2 middle = glm::vec2(x, y) + 0.5F - from;
      const glm::vec2 apart =
          middle - way * std::clamp(glm::dot(middle, way) / squaredLength, 0.0F, 1.0F);
      if (glm::dot(apart, apart) <= radius * radius) dyeAt({x, y}) = dye;
    }
  }
}

void DyeLayer::lay(const Mark& mark, const Rect& frame, const Pulse& pulse) {
  const auto step = static_cast<float>(step_);
  const glm::vec2 corner =
      glm::vec2(frame.low.column - area_.low.column, area_.high.height - frame.high.height) / step;
  const glm::vec2 extent = glm::vec2(frame.width(), frame.height()) / step;
  const auto placeOf = [&](const Canvas& picture, const Placing& placing, bool covers) {
    const glm::vec2 fits = extent / glm::vec2(picture.size());
    const glm::vec2 size = glm::vec2(picture.size()) * placing.size *
                           (covers ? std::max(fits.x, fits.y) : std::min(fits.x, fits.y));
    const glm::ivec2 whole = glm::max(glm::round(size), 1.0F);
    // A tall photograph loses more at its foot than at its top, where the faces are.
    const glm::vec2 lowered(0, covers ? 0.25F * (size.y - extent.y * placing.size) : 0);
    const glm::ivec2 low =
        glm::round(corner + placing.middle * extent + lowered - glm::vec2(whole) / 2.0F);
    return Box{low, low + whole};
  };
  detail::match(
      mark,
      [&](const BrushMark& brush) {
        // Any thinner, and a dab between the middles of four cells would miss them all.
        const float radius = std::max(0.71F, brush.width * std::max(extent.x, extent.y) / 2);
        for (const glm::vec2* last = brush.points.data(); const glm::vec2& point : brush.points) {
          layLine(corner + *last * extent, corner + point * extent, radius, brush.dye, pulse);
          last = &point;
        }
      },
      [&](const WordsMark& words) {
        const Canvas& letters = *words.lettering;
        forEachPatch(letters, placeOf(letters, words.placing, false), pulse,
                     [&](Dye& dye, const Box& patch) {
                       if (dyeOfOpaque(letters, patch, 2) != Dye::None) dye = words.dye;
                     });
      },
      [&](const PictureMark& laid) {
        layPicture(*laid.picture, placeOf(*laid.picture, laid.placing, true), coloursOfAMark,
                   pulse);
      });
}

}  // namespace scree
