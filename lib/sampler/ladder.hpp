// The inverse temperatures, and the tuning of the moves at each.
#pragma once

#include <span>
#include <vector>

#include "sampler/climb.hpp"
#include "sampler/moves.hpp"

namespace sasbayes {

using Ladder = std::vector<Rung>; // from beta = 0 to 1

// A geometric first guess. `depth` is how far a typical ln W of the prior lies below the peak's.
std::vector<double> first_temperatures(double depth, std::size_t dimension);

// Temperatures with equal rejection between all neighbours, about two rungs for each unit of the
// total (Syed, Bouchard-Cote, Deligiannidis and Doucet, J. R. Stat. Soc. B 84, 321, 2022).
std::vector<double> equalised_temperatures(std::span<const double> betas,
                                           std::span<const double> rejection);

// Steps from the mode's curvature; archives are left empty.
Ladder make_ladder(std::span<const double> betas, const Space& space, const Mode& mode);

// Fills the archives with draws from the mode's tempered Gaussian.
void seed_archives(Ladder& ladder, const Space& space, const Mode& mode, Random& random);

std::vector<double> temperatures(const Ladder& ladder);
std::size_t nearest_rung(std::span<const double> betas, double beta);

} // namespace sasbayes
