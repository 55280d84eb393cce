// The proof that a table's reactions end. If some use up a material that none makes, they can
// happen only so often. Set them aside, and look again. Whatever is left might go on for ever.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/world/material_checks.hpp"

namespace scree {
namespace {

/// What one event does to the number of cells of each material.
struct Balance {
  /// The number of its reaction; or after those, of the row that burns or shatters.
  std::size_t origin = 0;
  std::map<Cell, int> gains;

  static Balance of(std::size_t origin, std::array<Cell, 2> before, std::array<Cell, 2> after) {
    Balance balance{origin, {}};
    for (const Cell cell : before) --balance.gains[cell];
    for (const Cell cell : after) ++balance.gains[cell];
    std::erase_if(balance.gains,
                  [](const auto& gain) { return gain.first == Cell::Empty || gain.second == 0; });
    return balance;
  }
};
using Balances = std::vector<const Balance*>;

std::vector<Balance> balancesOf(const MaterialTable& table) {
  std::vector<Balance> all;
  for (std::size_t origin = table.reactions().size(); const Material& row : table.rows()) {
    for (const Material& other : table.rows()) {
      const Reaction* const reaction = table.reactionOf(row.cell, other.cell);
      if (reaction == nullptr || reaction->first != row.cell) continue;
      const auto number = static_cast<std::size_t>(reaction - table.reactions().data());
      const auto [first, firstHeld, second, secondHeld] = reaction->products();
      for (const Cell one : std::set{first, firstHeld}) {
        for (const Cell two : std::set{second, secondHeld})
          all.push_back(Balance::of(number, {row.cell, other.cell}, {one, two}));
      }
    }
    if (const Cell left = row.burns ? row.leaves : row.rubble; left != Cell::Empty)
      all.push_back(Balance::of(origin, {row.cell}, {left}));
    ++origin;
  }
  return all;
}

/// Takes out of `left` all that must end. Returns them in that order, each with what it uses up.
std::vector<std::pair<const Balance*, Cell>> setAside(Balances& left) {
  std::vector<std::pair<const Balance*, Cell>> ended;
  for (std::size_t before = 0; std::exchange(before, left.size()) != left.size();) {
    detail::MaterialSet made;
    for (const Balance* const balance : left) {
      for (const auto& [cell, gain] : balance->gains) {
        if (gain > 0) made.set(static_cast<std::size_t>(cell));
      }
    }
    std::erase_if(left, [&](const Balance* balance) {
      const auto scarce = std::ranges::find_if(balance->gains, [&](const auto& gain) {
        return !made[static_cast<std::size_t>(gain.first)];
      });
      if (scarce != balance->gains.end()) ended.emplace_back(balance, scarce->first);
      return scarce != balance->gains.end();
    });
  }
  return ended;
}

/// Leaves out each reaction without which the rest still might not end. Later ones go first, so a
/// level's own reactions are blamed before the built-in ones.
Balances smallestLoopIn(Balances loop) {
  std::set<std::size_t, std::greater<>> origins;
  for (const Balance* const balance : loop) origins.insert(balance->origin);
  const auto tryWithout = [&](auto isLeftOut) {
    Balances rest = loop;
    std::erase_if(rest, isLeftOut);
    setAside(rest);
    if (!rest.empty()) loop = std::move(rest);
  };
  for (const std::size_t origin : origins)
    tryWithout([&](const Balance* balance) { return balance->origin == origin; });
  for (const Balance* const one : Balances(loop))
    tryWithout([&](const Balance* balance) { return balance == one; });
  return loop;
}

Conversion conversionOf(const Balance& balance, const MaterialTable& table) {
  Conversion conversion;
  for (const auto& [cell, gain] : balance.gains)
    (gain < 0 ? conversion.uses : conversion.makes).push_back(table[cell].name);
  if (balance.origin < table.reactions().size()) {
    conversion.text = formatReaction(table.reactions()[balance.origin], table);
  } else {
    const Material& row = table.rows()[balance.origin - table.reactions().size()];
    conversion.text = fmt::format("{} {} to {}", row.name, row.burns ? "burns" : "shatters",
                                  conversion.makes.front());
  }
  return conversion;
}

MaterialError::Place placeOfOrigin(std::size_t origin, const MaterialTable& table) {
  if (origin < table.reactions().size()) return {.reaction = origin};
  const Material& row = table.rows()[origin - table.reactions().size()];
  return {row.name, row.burns ? "leaves" : "rubble"};
}

[[noreturn]] void refuseLoop(Balances loop, const MaterialTable& table) {
  std::ranges::sort(loop, {}, [](const Balance* step) { return std::pair(step->origin, step); });
  for (auto step = loop.begin(); step + 1 != loop.end(); ++step) {
    const auto next = std::find_if(step + 1, loop.end(), [&](const Balance* other) {
      return std::ranges::any_of((*step)->gains, [&](const auto& gain) {
        return gain.second > 0 && other->gains.contains(gain.first) &&
               other->gains.at(gain.first) < 0;
      });
    });
    if (next != loop.end()) std::rotate(step + 1, next, next + 1);
  }
  std::vector<Conversion> steps;
  std::string list;
  for (const Balance* const balance : loop) {
    steps.push_back(conversionOf(*balance, table));
    list += fmt::format("{}'{}'", list.empty() ? "" : "; ", steps.back().text);
  }
  const std::string cause = steps.size() == 1
                                ? list + " uses nothing up, so it could go on for ever"
                                : "these could feed each other for ever: " + list;
  throw MaterialError(cause, placeOfOrigin(loop.front()->origin, table), std::move(steps));
}

}  // namespace

void detail::checkThatReactionsEnd(const MaterialTable& table) {
  const std::vector<Balance> all = balancesOf(table);
  Balances left;
  for (const Balance& balance : all) left.push_back(&balance);
  auto ended = setAside(left);
  if (!left.empty()) refuseLoop(smallestLoopIn(left), table);

  // A chain in which each link doubles would end, but not in anyone's life. So going backwards,
  // each material gets the most events that one cell of it can cause.
  std::ranges::reverse(ended);
  std::map<Cell, int> mostEvents;
  for (const auto& [balance, scarce] : ended) {
    int caused = 1;
    for (const auto& [cell, gain] : balance->gains) {
      if (cell != scarce) caused += gain * mostEvents[cell];
    }
    if (caused > maxReactionsOfACell) {
      throw MaterialError(
          fmt::format("with '{}', one cell of '{}' could cause more than the limit of 1,000 "
                      "reactions",
                      conversionOf(*balance, table).text, table[scarce].name),
          placeOfOrigin(balance->origin, table));
    }
    mostEvents[scarce] = std::max(mostEvents[scarce], caused);
  }
}

}  // namespace scree
