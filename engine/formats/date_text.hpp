// Dates, written as YYYY-MM-DD.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace scree {

/// Throws InputError, with the cause.
std::chrono::year_month_day parseDate(std::string_view text);
std::string formatDate(std::chrono::year_month_day date);

}  // namespace scree
