#include "lexdrift/base/installation.hpp"

namespace lexdrift {

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::filesystem::path data_folder() {
  const std::filesystem::path here = program_path().parent_path();
  const bool in_build_folder = exists(here / "share/slurm");
  return (here / (in_build_folder ? "share" : LEXDRIFT_DATA_FROM_PROGRAM)).lexically_normal();
}

}  // namespace lexdrift
