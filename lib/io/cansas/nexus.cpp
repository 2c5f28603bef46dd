#include "io/cansas/nexus.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "io/cansas/conventions.hpp"
#include "io/cansas/hdf5_file.hpp"
#include "io/strings.hpp"
#include "io/units.hpp"

namespace sasbayes::io {
namespace {

using Names = std::vector<std::string>;

// A list is an array of texts, or one text with separators.
Names listed_names(const Handle& object, std::initializer_list<const char*> attributes) {
    Names names;
    for (const std::string& text : attribute(object, attributes)) {
        for (const std::string_view name : split(text, ",:")) {
            if (!name.empty()) {
                names.emplace_back(name);
            }
        }
    }
    return names;
}

std::string first_or(const Names& names, const std::string& otherwise) {
    return names.empty() ? otherwise : names.front();
}

std::string unit_of(const Handle& dataset) {
    constexpr std::size_t longest = 64;
    return first_or(attribute(dataset, {"units", "unit"}), "").substr(0, longest);
}

std::string class_of(const Handle& group) {
    return lower(first_or(attribute(group, {"canSAS_class", "SAS_class", "NX_class"}), ""));
}

std::string parent_of(const std::string& path) {
    return path.substr(0, path.rfind('/'));
}

// One SASdata group. Its I is a curve, or a stack of curves over time or another parameter.
class DataGroup {
public:
    DataGroup(Hdf5File& file, std::string path)
        : file_(file), path_(std::move(path)), group_(file.open(path_)),
          signal_(first_or(attribute(group_, {"signal"}), "I")),
          axes_(listed_names(group_, {"I_axes", "axes"})), axis_(axis_name()) {}

    [[nodiscard]] bool is_two_dimensional() const {
        if (has("Qx") || has("Qy")) {
            return !has("Q") || extents(signal_).size() > 1;
        }
        const std::size_t rank = extents(signal_).size();
        const bool stack = rank == 2 && std::count(axes_.begin(), axes_.end(), axis_) == 1 &&
                           axes_.size() > 1 && axes_.back() == axis_;
        return rank > 1 && !stack;
    }

    void add_curves(RawFile& raw, const std::string& title, bool several,
                    const std::vector<DetectorSlit>& slits) {
        const Handle q = open(axis_);
        const Handle intensity = open(signal_);
        const std::string q_unit = unit_of(q);
        const std::string unit = unit_of(intensity);
        const std::vector<double> signal = file_.numbers(intensity, signal_);
        const std::vector<std::size_t> sizes = extents(signal_);
        points_ = sizes.empty() ? 1 : sizes.back();
        total_ = signal.size();

        const std::vector<double> axis = read_axis(q);
        const std::vector<double> sigma = field(uncertainty_name(intensity), unit);
        const std::vector<double> mask = field(mask_name(), "");
        const std::vector<double> scaling =
            field(first_or(attribute(intensity, {"scaling_factor"}), ""), "");
        const ResolutionFields resolution = read_resolution(q, q_unit);

        const std::string name = path_.substr(path_.rfind('/') + 1);
        for (std::size_t first = 0; first < total_; first += points_) {
            RawCurve& curve = raw.add_curve(points_);
            curve.title =
                total_ == points_
                    ? curve_title(title, name, several)
                    : curve_title(title, fmt::format("{} {}", name, first / points_ + 1), true);
            curve.q_unit = q_unit;
            curve.intensity_unit = unit;
            curve.q = slice(axis, first);
            curve.intensity = slice(signal, first);
            curve.sigma = slice(sigma, first);
            for (const double flag : slice(mask, first)) {
                curve.masked.push_back(flag != 0);
            }
            scale(curve, slice(scaling, first));
            finish_curve(curve,
                         {slice(resolution.pinhole, first), slice(resolution.slit_length, first),
                          slice(resolution.slit_width, first)},
                         slits, name);
        }
    }

private:
    [[nodiscard]] bool has(const std::string& name) const {
        return file_.has_link(path_ + "/" + name);
    }

    // The standard says Q. Some writers give it another name, such as q, and list that as the axis.
    [[nodiscard]] std::string axis_name() const {
        const bool renamed = !has("Q") && !axes_.empty() && lower(axes_.back()).starts_with('q');
        return renamed ? axes_.back() : "Q";
    }

    [[nodiscard]] Handle open(const std::string& name) const {
        Handle dataset = file_.open(name.starts_with('/') ? name : path_ + "/" + name);
        if (!dataset || H5Iget_type(*dataset) != H5I_DATASET) {
            refuse("the dataset {} is missing from {}, or lies in another file, which is not "
                   "followed",
                   quote(name), quote(path_));
        }
        return dataset;
    }

    // A dataset's shape without the dimensions of size 1.
    [[nodiscard]] std::vector<std::size_t> extents(const std::string& name) const {
        std::vector<std::size_t> shape = shape_of(open(name));
        std::erase(shape, 1);
        return shape;
    }

    // One value for all points, one for each q, or one for each I. An empty name gives none.
    std::vector<double> field(const std::string& name, const std::string& unit) {
        if (name.empty()) {
            return {};
        }
        const Handle dataset = open(name);
        return checked(scaled(file_.numbers(dataset, name), conversion(unit_of(dataset), unit)),
                       name);
    }

    [[nodiscard]] std::vector<double> checked(std::vector<double> values,
                                              const std::string& name) const {
        if (values.size() > 1 && values.size() != points_ && values.size() != total_) {
            refuse("in {}, {} has {} values, but the intensity has {}", quote(path_), quote(name),
                   values.size(), total_);
        }
        return values;
    }

    [[nodiscard]] std::vector<double> slice(const std::vector<double>& values,
                                            std::size_t first) const {
        if (values.size() <= 1) {
            return values.empty() ? values : std::vector<double>(points_, values.front());
        }
        const auto start = values.begin() + (values.size() == total_ ? first : 0);
        return {start, start + points_};
    }

    // NeXus allows an axis to hold the edges of the bins.
    std::vector<double> read_axis(const Handle& q) {
        std::vector<double> values = file_.numbers(q, axis_);
        if (values.size() == points_ + 1) {
            for (std::size_t i = 0; i < points_; ++i) {
                values[i] = (values[i] + values[i + 1]) / 2;
            }
            values.pop_back();
        }
        if (values.size() < points_) {
            refuse("in {}, Q has {} values, but the intensity has {}", quote(path_), values.size(),
                   points_);
        }
        return checked(std::move(values), "Q");
    }

    [[nodiscard]] std::string first_present(std::initializer_list<std::string> names) const {
        const auto* found = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
            return !name.empty() && has(name);
        });
        return found == names.end() ? "" : *found;
    }

    // A name that the file gives must exist; the customary ones are optional.
    [[nodiscard]] std::string uncertainty_name(const Handle& intensity) const {
        return first_or(listed_names(intensity, {"uncertainties", "uncertainty"}),
                        first_or(listed_names(group_, {"I_uncertainties", "I_uncertainty"}),
                                 first_present({"Idev", signal_ + "_errors", "errors"})));
    }

    // Writers name a mask even where they store none.
    [[nodiscard]] std::string mask_name() const {
        return first_present({first_or(attribute(group_, {"mask"}), ""), "Mask", "mask"});
    }

    ResolutionFields read_resolution(const Handle& q, const std::string& unit) {
        Names names = listed_names(q, {"resolutions", "resolution"});
        if (names.empty()) {
            // Before @resolutions, these named the resolution.
            names = listed_names(group_, {"Q_resolutions", "Q_uncertainties", "Q_uncertainty"});
        }
        if (names.empty()) {
            names = listed_names(q, {"uncertainty"});
        }
        if (names.empty()) {
            names = {first_present({"Qdev"}), first_present({"dQw"}), first_present({"dQl"})};
        } else if (names.size() == 2 && lower(names[0]) != "dql" && lower(names[1]) != "dqw") {
            return {{}, field(names[1], unit), field(names[0], unit)}; // width, then length
        }
        ResolutionFields fields;
        for (const std::string& name : names) {
            std::vector<double>& target = lower(name) == "dql"   ? fields.slit_length
                                          : lower(name) == "dqw" ? fields.slit_width
                                                                 : fields.pinhole;
            if (target.empty()) {
                target = field(name, unit);
            }
        }
        return fields;
    }

    static void scale(RawCurve& curve, const std::vector<double>& factors) {
        for (std::size_t row = 0; row < factors.size(); ++row) {
            curve.intensity[row] *= factors[row];
            if (!curve.sigma.empty()) {
                curve.sigma[row] *= std::abs(factors[row]);
            }
        }
    }

    Hdf5File& file_;
    std::string path_;
    Handle group_;
    std::string signal_;
    Names axes_;
    std::string axis_;
    std::size_t points_ = 0; // of one curve
    std::size_t total_ = 0;
};

struct NexusEntry {
    Names data_groups;
    std::vector<DetectorSlit> slits;
};

// By the path of each SASentry.
std::map<std::string, NexusEntry> find_entries(Hdf5File& file) {
    std::map<std::string, NexusEntry> entries;
    for (const std::string& path : file.groups()) {
        const std::string kind = class_of(file.open(path));
        if (kind == "sasdata" ||
            (kind == "nxdata" && file.has_link(path + "/I") && file.has_link(path + "/Q"))) {
            entries[parent_of(path)].data_groups.push_back(path);
        } else if (kind == "sasdetector" || kind == "nxdetector") {
            if (const Handle slit = file.open(path + "/slit_length")) {
                const std::vector<double> lengths = file.numbers(slit, "slit_length");
                auto& slits = entries[parent_of(parent_of(path))].slits;
                check_limit(slits.size() + 1, max_detectors, "detectors in an entry");
                slits.push_back({lengths.empty() ? 0 : lengths.front(), unit_of(slit)});
            }
        }
    }
    return entries;
}

} // namespace

RawFile read_nexus(const char* path) {
    Hdf5File file(path);
    RawFile raw;
    raw.format = "NXcanSAS";
    std::size_t images = 0;
    for (const auto& [entry_path, entry] : find_entries(file)) {
        const std::string title = file.text(file.open(entry_path + "/title"));
        for (const std::string& data_path : entry.data_groups) {
            DataGroup data(file, data_path);
            if (data.is_two_dimensional()) {
                ++images;
            } else {
                data.add_curves(raw, title, entry.data_groups.size() > 1, entry.slits);
            }
        }
    }
    if (raw.curves.empty() && images > 0) {
        refuse_two_dimensional();
    }
    if (raw.curves.empty()) {
        refuse("this HDF5 file is not NXcanSAS: it has no SASdata group with a curve");
    }
    if (images > 0) {
        raw.remarks.push_back(fmt::format("2-D data sets left out: {}", images));
    }
    return raw;
}

} // namespace sasbayes::io
