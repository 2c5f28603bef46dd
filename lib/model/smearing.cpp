#include "model/smearing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "model/gauss_rule.hpp"

namespace sasbayes {
namespace {

// A pinhole's Gaussian runs between these multiples of its width.
constexpr double pinhole_from = -2.5;
constexpr double pinhole_to = 3;

// A window has a variable t in which its weight is smooth. Here q = centre + width t.
struct Pinhole {
    double centre;
    double width;

    [[nodiscard]] double q(double t) const { return centre + width * t; }
    [[nodiscard]] double t(double q) const { return (q - centre) / width; }
    [[nodiscard]] static double weight(double t) { return std::exp(-0.5 * t * t); }
    [[nodiscard]] double weight_in_q(double q) const { return weight(t(q)) / width; }
    [[nodiscard]] bool smooth_between(double low, double high) const { return high - low < width; }
};

// The mean of I(sqrt(centre^2 + (length t)^2)) from t = 0 to 1.
struct Slit {
    double centre;
    double length;

    [[nodiscard]] double q(double t) const { return std::hypot(centre, length * t); }
    [[nodiscard]] double t(double q) const {
        return std::sqrt(std::max(q - centre, 0.0) * (q + centre)) / length;
    }
    [[nodiscard]] static double weight(double /*t*/) { return 1; }
    [[nodiscard]] double weight_in_q(double q) const { return q / (length * length * t(q)); }
    [[nodiscard]] bool smooth_between(double low, double high) const {
        return low - centre > 2 * (high - low);
    }
};

class RowMaker {
public:
    explicit RowMaker(const Lattice& lattice) : lattice_(lattice), samples_(lattice.cells()) {
        for (const GaussNode& node : cell_rule_) {
            cell_weights_.push_back(Lattice::weights(node.x));
        }
    }

    BandedMatrix::Row row(const Window& window) {
        row_.first = lattice_.cell(window.low());
        last_cell_ = lattice_.cell(window.high());
        row_.weights.assign(last_cell_ - row_.first + Lattice::order, 0);
        if (window.resolution == Resolution::pinhole) {
            add_pinhole(window);
        } else if (window.resolution == Resolution::slit) {
            integrate(Slit{window.q, window.width}, 0, 1);
        } else {
            add_point(window.q, 1);
        }
        const double total = std::accumulate(row_.weights.begin(), row_.weights.end(), 0.0);
        for (double& weight : row_.weights) {
            weight /= total;
        }
        return row_;
    }

private:
    static constexpr std::size_t cell_samples = 4;
    // Quadrature points in q, with their weights, that all rows share.
    using Samples = std::array<GaussNode, cell_samples>;

    void add_pinhole(const Window& window) {
        const Pinhole pinhole{window.q, window.width};
        const double floor = std::max(pinhole.t(window.floor), pinhole_from);
        const double mirrored_floor = std::max(pinhole.t(-window.floor), pinhole_from);
        integrate(pinhole, floor, pinhole_to);
        if (floor > pinhole_from) {
            const auto integral = [](double t) {
                return std::sqrt(std::numbers::pi / 2) * std::erf(t / std::numbers::sqrt2);
            };
            add_point(window.floor, integral(floor) - integral(mirrored_floor));
        }
        if (mirrored_floor > pinhole_from) {
            integrate(Pinhole{-window.q, window.width}, -mirrored_floor, -pinhole_from);
        }
    }

    template <typename Kernel>
    void integrate(const Kernel& kernel, double from, double to) {
        const std::size_t first = cell_of(kernel.q(from));
        const std::size_t last = cell_of(kernel.q(to));
        for (std::size_t cell = first; cell <= last; ++cell) {
            const double low = lattice_.lower_edge(cell);
            const double high = lattice_.lower_edge(cell + 1);
            if (cell != first && cell != last && kernel.smooth_between(low, high)) {
                const Samples& samples = samples_of(cell);
                for (std::size_t i = 0; i < cell_samples; ++i) {
                    add(cell, cell_weights_[i],
                        samples[i].weight * kernel.weight_in_q(samples[i].x));
                }
            } else {
                integrate_piece(kernel, cell == first ? from : std::clamp(kernel.t(low), from, to),
                                cell == last ? to : std::clamp(kernel.t(high), from, to));
            }
        }
    }

    template <typename Kernel>
    void integrate_piece(const Kernel& kernel, double from, double to) {
        constexpr double longest_panel = 2;
        const int panels = static_cast<int>(std::ceil((to - from) / longest_panel));
        for (int panel = 0; panel < panels; ++panel) {
            const double length = (to - from) / panels;
            for (const GaussNode& node : piece_rule_) {
                const double t = from + length * (panel + node.x);
                add_point(kernel.q(t), length * node.weight * Kernel::weight(t));
            }
        }
    }

    const Samples& samples_of(std::size_t cell) {
        Samples& samples = samples_[cell];
        if (samples[0].x == 0) {
            for (std::size_t i = 0; i < cell_samples; ++i) {
                const double q = std::inner_product(
                    cell_weights_[i].begin(), cell_weights_[i].end(), &lattice_.nodes()[cell], 0.0);
                samples[i] = {q, cell_rule_[i].weight * q / lattice_.spacing().density(q)};
            }
        }
        return samples;
    }

    // Rounding must not take a point out of the row.
    [[nodiscard]] std::size_t cell_of(double q) const {
        return std::clamp(lattice_.cell(q), row_.first, last_cell_);
    }

    void add_point(double q, double weight) {
        const std::size_t cell = cell_of(q);
        add(cell, Lattice::weights(lattice_.position(q) - static_cast<double>(cell)), weight);
    }

    void add(std::size_t cell, const Lattice::Weights& weights, double factor) {
        double* const entries = &row_.weights[cell - row_.first];
        for (std::size_t i = 0; i < Lattice::order; ++i) {
            entries[i] += factor * weights[i];
        }
    }

    const Lattice& lattice_;
    std::vector<GaussNode> cell_rule_ = gauss_rule(cell_samples);
    std::vector<GaussNode> piece_rule_ = gauss_rule(6);
    std::vector<Lattice::Weights> cell_weights_;
    std::vector<Samples> samples_;
    BandedMatrix::Row row_;
    std::size_t last_cell_ = 0;
};

} // namespace

double Window::low() const {
    return resolution == Resolution::pinhole ? std::max(q + pinhole_from * width, floor) : q;
}

double Window::high() const {
    return resolution == Resolution::pinhole ? q + pinhole_to * width : std::hypot(q, width);
}

BandedMatrix smearing_matrix(const Lattice& lattice, std::span<const Window> windows) {
    RowMaker maker(lattice);
    BandedMatrix matrix;
    std::vector<BandedMatrix::Row> rows;
    for (const Window& window : windows) {
        rows.push_back(maker.row(window));
        if (rows.size() == BandedMatrix::block_rows || &window == &windows.back()) {
            matrix.append(rows);
            rows.clear();
        }
    }
    return matrix;
}

} // namespace sasbayes
