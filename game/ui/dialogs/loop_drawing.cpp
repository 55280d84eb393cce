// Reactions that could feed each other for ever, as a ring.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "game/ui/dialogs/material_dialog.hpp"

namespace scree {
namespace {

/// What step number `step` uses of what the one before it makes.
std::string linkInto(std::span<const Conversion> loop, std::size_t step) {
  const Conversion& own = loop[step];
  const Conversion& before = loop[(step + loop.size() - 1) % loop.size()];
  const auto link = std::ranges::find_first_of(own.uses, before.makes);
  // One that uses nothing up is written with its own material first.
  return link != own.uses.end() ? *link
         : !own.uses.empty()    ? own.uses.front()
                                : own.text.substr(0, own.text.find(' '));
}

}  // namespace

void drawLoop(Ui& ui, std::span<const Conversion> loop, const MaterialTable& materials,
              glm::vec2 size) {
  const glm::vec2 middle = vec(ImGui::GetCursorScreenPos()) + size / 2.0F;
  const float radius = size.x / 2 - ui.px(26);
  const float turn = 2 * std::numbers::pi_v<float> / static_cast<float>(loop.size());
  const auto onTheRing = [&](float angle) {
    return middle + radius * glm::vec2(std::sin(angle), -std::cos(angle));
  };
  const auto centred = [&](glm::vec2 place, const std::string& words, Colour colour) {
    const glm::vec2 extent = glm::min(ui.measure(words), size.x / 2);
    ImGui::GetWindowDrawList()->AddRectFilled(im(place - extent / 2.0F - ui.px(2)),
                                              im(place + extent / 2.0F + ui.px(2)),
                                              ink(theme::panel), ui.px(4));
    ui.label(place - extent / 2.0F, words, size.x / 2, colour);
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float clear = std::min(turn / 4, ui.px(30) / radius);
  for (std::size_t step = 0; step < loop.size(); ++step) {
    const float from = turn * static_cast<float>(step) + clear;
    const float to = from + turn - 2 * clear;
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    list.PathArcTo(im(middle), radius, from - quarter, to - quarter, 24);
    list.PathStroke(ink(palette::refusal), 0, ui.px(2));
    const glm::vec2 along = ui.px(6) * glm::vec2(std::cos(to), std::sin(to));
    const glm::vec2 across(-along.y, along.x);
    const glm::vec2 tip = onTheRing(to);
    list.AddTriangleFilled(im(tip + along), im(tip - along + across), im(tip - along - across),
                           ink(palette::refusal));
    centred(onTheRing((from + to) / 2), fmt::format("{}", step + 1), theme::text);
  }
  for (std::size_t step = 0; step < loop.size(); ++step) {
    const std::string name = linkInto(loop, step);
    const Material* const row = materials.named(name);
    centred(onTheRing(turn * static_cast<float>(step)), name,
            row != nullptr ? mixed(looksOf(materials)[row->cell].colour, theme::text, 70)
                           : theme::text);
  }
  ImGui::Dummy(im(size));
}

}  // namespace scree
