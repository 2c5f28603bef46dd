// The conditional posterior of parameters that enter a model linearly: a Gaussian, cut by their
// priors' limits. This is a proposal for it, with an exactly known density.
#pragma once

#include <array>
#include <cstddef>

#include "stats/prior.hpp"
#include "support/random.hpp"

namespace sasbayes {

// Each limit is stood in for by a Gaussian factor, the curvature of ln(distance to the limit) at
// its peak, refined in turn against all the others (Laplace propagation; Smola, Vishwanathan and
// Eskin, NIPS 2003). That keeps amplitudes that the data cannot tell apart within their joint
// bounds.
class Amplitudes {
public:
    static constexpr std::size_t most = 9;
    static constexpr std::size_t stride = most + 1;

    // Whether the prior is close enough to an exponential or a Gaussian.
    static bool suits(const Prior& prior);

    explicit Amplitudes(std::size_t count) : count_(count) {}

    // To be filled with the lower triangle of the weighted Gram matrix of the amplitudes' columns
    // and, as the last row, of the data.
    double* gram() { return gram_.data(); }
    // Amplitude k is `unit` times a draw of the prior.
    void set_prior(std::size_t k, const Prior& prior, double unit);

    // Draws the amplitudes and returns ln of the density that they were drawn with.
    double draw(Random& random, double* amplitudes);
    // Gives the peak in the logarithms of the amplitudes, and returns ln of the volume about it.
    double centre(double* amplitudes);
    // Gives the peak in the amplitudes themselves.
    void peak(double* amplitudes);

private:
    using Row = std::array<double, most>;

    // ln density = (power - 1) ln(x - lower) + slope x - precision x^2 / 2.
    struct Belief {
        double lower, upper, power, slope, precision, width;
    };
    // The stand-in for the limit `edge`, at `gap` inside it (negative for an upper limit).
    struct Barrier {
        double edge = 0, gap = 0, slope = 0, precision = 0;

        void place(double new_edge, double new_gap, double power);
    };

    [[nodiscard]] double coupling(std::size_t a, std::size_t b) const {
        return a > b ? gram_[a * stride + b] : gram_[b * stride + a];
    }
    [[nodiscard]] double pull(std::size_t k) const {
        return gram_[count_ * stride + k] + beliefs_[k].slope;
    }
    void start(double power_offset);
    double propagate(double power_offset, bool skip_distant);
    void settle(double power_offset, int sweeps, double* amplitudes);

    std::size_t count_;
    std::array<double, stride * stride> gram_;
    std::array<Belief, most> beliefs_;
    std::array<Barrier, most> barriers_;
    std::array<Row, most> covariance_;
    Row mean_;
    Row pivots_; // their product is the precision's determinant, up to the barriers' later moves
};

} // namespace sasbayes
