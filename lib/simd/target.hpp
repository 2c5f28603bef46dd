// Which vector instruction set the kernels run on.
#pragma once

#include <string>
#include <vector>

namespace sasbayes {

// Highway's name for the target in use; "AVX3" is AVX-512.
std::string vector_target();

// The targets that this build and this processor share, the best first.
std::vector<std::string> vector_targets();

// For tests and benchmarks only, as it acts on the whole process. An empty name restores the best
// target. Intensities that were made earlier keep theirs. Throws Error for an unusable name.
void force_vector_target(const std::string& name);

} // namespace sasbayes
