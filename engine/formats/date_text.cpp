#include "engine/formats/date_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/formats/text.hpp"
#include "engine/world/error.hpp"

namespace scree {

std::chrono::year_month_day parseDate(std::string_view text) {
  text = trimmed(text);
  const auto fits = [](char letter, char wanted) {
    return wanted == '-' ? letter == '-' : letter >= '0' && letter <= '9';
  };
  if (!std::ranges::equal(text, std::string_view("YYYY-MM-DD"), fits))
    throw InputError(quoted(text) + " is no date; write it as YYYY-MM-DD, such as 2027-01-31");
  const auto numberAt = [&](std::size_t first, std::size_t digits) {
    unsigned number = 0;
    std::from_chars(text.data() + first, text.data() + first + digits, number);
    return number;
  };
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(numberAt(0, 4))),
                                         std::chrono::month(numberAt(5, 2)),
                                         std::chrono::day(numberAt(8, 2))};
  if (!date.ok()) throw InputError("the calendar has no day " + quoted(text));
  return date;
}

std::string formatDate(std::chrono::year_month_day date) {
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

}  // namespace scree
