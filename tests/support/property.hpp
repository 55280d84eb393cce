// Seeded property tests. RC_PARAMS="seed=N max_success=N" in the environment runs other cases.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "tests/support/worlds.hpp"

namespace scree {

/// Runs `property`, which uses RC_ASSERT, on `cases` seeds.
inline void forSeeds(int cases, const std::function<void(Random&)>& property) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  if (std::getenv("RC_PARAMS") == nullptr) {
    params.seed = 2933'3025;
    params.maxSuccess = cases;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(_WIN32)
    // The plain build on Linux runs them all. Under a sanitizer each takes fifteen times as long.
    params.maxSuccess = (cases + 11) / 12;
#endif
  }
  const auto seeded = [&] {
    Random random(
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
    property(random);
  };
  const rc::detail::TestResult result =
      rc::detail::checkTestable(seeded, rc::detail::TestMetadata{}, params);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << report.str();
}

}  // namespace scree
