#include "lexdrift/kernels/instruction_set.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <string_view>

#include "lexdrift/base/error.hpp"

namespace lexdrift::kernels {

void choose_instruction_set() {
  const char* text = std::getenv("LEXDRIFT_SIMD");
  const std::string_view name = text != nullptr ? text : "";
  if (name.empty()) return;
  if (name != "avx2" && name != "sse4") {
    throw UsageError(fmt::format("LEXDRIFT_SIMD is '{}'; unset it, or give avx2 or sse4", name));
  }
  const std::int64_t target = name == "avx2" ? HWY_AVX2 : HWY_SSE4;
  if ((hwy::SupportedTargets() & target) == 0) {
    throw UsageError(fmt::format("this CPU has no {}; unset LEXDRIFT_SIMD", name));
  }
  hwy::DisableTargets(target - 1);  // the better a target, the lower its bit
}

}  // namespace lexdrift::kernels
