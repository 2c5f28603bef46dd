// The paper's Algorithm 1 in plain scalar code, on two_clear.dat: `bench_algorithm_1 K SECONDS`.
// The paper gives no ladder or steps. Here the ladder is geometric, and each step is tuned during
// the burn-in, which takes half of the time. Prints F, the sweeps sampled, and the CPU seconds.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "plain_spheres.hpp"
#include "sampler/evidence.hpp"
#include "support/reference_curve.hpp"

using namespace sasbayes;

namespace {

constexpr std::size_t rungs = 40;
constexpr std::size_t papers_sweeps = 100'000;

struct Replica {
    std::vector<double> values;
    double log_likelihood = 0;
};

double seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    const Curve curve = reference_curve("two_clear.dat");
    const PlainSpheres model(curve.q, curve.intensity);
    const std::vector<Rule> rules = paper_rules();
    std::vector<Prior> priors;
    for (int sphere = 0; sphere < std::atoi(argv[1]); ++sphere) {
        priors.insert(priors.end(), {rules[0].prior, rules[1].prior});
    }
    priors.push_back(rules[2].prior);
    const double allowed = std::atof(argv[2]);

    Random random{1};
    std::vector<double> betas(rungs);
    std::vector<Replica> replicas(rungs);
    std::vector<std::vector<double>> steps(rungs);
    for (std::size_t rung = 0; rung < rungs; ++rung) {
        betas[rung] = rung == 0 ? 0 : std::pow(1.55, static_cast<double>(rung) - (rungs - 1));
        for (const Prior& prior : priors) {
            replicas[rung].values.push_back(prior.draw(random));
            steps[rung].push_back(prior.b());
        }
        replicas[rung].log_likelihood = model.log_likelihood(replicas[rung].values);
    }

    const auto sweep = [&](bool tuning) {
        for (std::size_t rung = 0; rung < rungs; ++rung) {
            auto& [values, log_likelihood] = replicas[rung];
            for (std::size_t i = 0; i < values.size(); ++i) {
                const double old = values[i];
                values[i] += steps[rung][i] * (2 * random.uniform() - 1);
                const double proposed = values[i] > 0 ? model.log_likelihood(values) : 0;
                const bool accepted =
                    std::log(random.uniform()) < betas[rung] * (proposed - log_likelihood) +
                                                     priors[i].log_density(values[i]) -
                                                     priors[i].log_density(old);
                values[i] = accepted ? values[i] : old;
                log_likelihood = accepted ? proposed : log_likelihood;
                steps[rung][i] *= !tuning ? 1 : accepted ? 1.05 : 0.97;
            }
        }
        for (std::size_t rung = 0; rung + 1 < rungs; ++rung) {
            const double gap = replicas[rung].log_likelihood - replicas[rung + 1].log_likelihood;
            if (std::log(random.uniform()) < (betas[rung + 1] - betas[rung]) * gap) {
                std::swap(replicas[rung], replicas[rung + 1]);
            }
        }
    };
    for (std::size_t done = 0; done < papers_sweeps && seconds() < allowed / 2; ++done) {
        sweep(true);
    }
    std::vector<LogSum> stones(rungs - 1);
    std::size_t sweeps = 0;
    for (; sweeps < papers_sweeps && seconds() < allowed; ++sweeps) {
        sweep(false);
        for (std::size_t rung = 0; rung + 1 < rungs; ++rung) {
            stones[rung].add((betas[rung + 1] - betas[rung]) * replicas[rung].log_likelihood);
        }
    }
    double free_energy = 0;
    for (const LogSum& stone : stones) {
        free_energy -= stone.value() - std::log(static_cast<double>(sweeps));
    }
    std::printf("%.3f %zu %.2f\n", free_energy, sweeps, seconds());
}
