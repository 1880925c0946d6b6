#pragma once

namespace lexdrift::kernels {

// The kernels use the CPU's widest vectors, or those that the variable LEXDRIFT_SIMD names. Each
// width rounds in its own way, so this gives a laptop's bits on a server. Call it before any
// kernel.
void choose_instruction_set();

}  // namespace lexdrift::kernels
