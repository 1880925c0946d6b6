#pragma once

#include <filesystem>

namespace lexdrift {

// The running program, with links resolved.
std::filesystem::path program_path();

// The folder that holds its configs/ and slurm/.
std::filesystem::path data_folder();

}  // namespace lexdrift
