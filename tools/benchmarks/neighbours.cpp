// Times the exact search on vectors from a file of raw floats, and writes the neighbours' rows as
// raw 64-bit integers. neighbours.py drives it.

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <vector>

#include "lexdrift/base/log.hpp"
#include "lexdrift/kernels/instruction_set.hpp"
#include "lexdrift/measure/neighbours.hpp"
#include "raw_files.hpp"

int main(int argc, char** argv) {
  using namespace lexdrift;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 5) {
    fmt::print(stderr, "usage: bench_neighbours VECTORS DIM K THREADS OUTPUT\n");
    return 2;
  }
  kernels::choose_instruction_set();
  kernels::choose_instruction_set();
  const Matrix vectors = read_raw_matrix(arguments[0], std::stoul(arguments[1]));
  const Stopwatch clock;
  Threads threads(std::stoul(arguments[3]));
  const auto lists = measure::find_neighbours(vectors, std::stoul(arguments[2]), threads);
  fmt::print("{}\n", clock.seconds());

  std::vector<std::uint64_t> rows;
  rows.reserve(lists.size());
  for (const measure::Neighbour& neighbour : lists) rows.push_back(neighbour.row);
  write_raw(arguments[4], rows);
}
