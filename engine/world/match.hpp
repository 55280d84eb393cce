// std::visit with one function for each alternative, so that the compiler finds a missing one.
#pragma once

#include <utility>
#include <variant>

namespace scree::detail {

template <class... Cases>
struct Overloads : Cases... {
  using Cases::operator()...;
};

template <class Variant, class... Cases>
decltype(auto) match(Variant&& variant, Cases... cases) {
  return std::visit(Overloads<Cases...>{cases...}, std::forward<Variant>(variant));
}

}  // namespace scree::detail
