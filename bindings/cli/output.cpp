#include "output.hpp"

#include <cerrno>
#include <fstream>
#include <random>

#include "inputs.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

std::string system_reason() {
    return std::generic_category().message(errno);
}

// A new file that is removed again unless it is renamed.
struct TemporaryFile {
    explicit TemporaryFile(const fs::path& folder)
        : path(folder / (".sasbayes-" + std::to_string(std::random_device()()) + ".tmp")),
          stream(path, std::ios::binary) {}
    ~TemporaryFile() {
        stream.close();
        std::error_code ignored;
        fs::remove(path, ignored);
    }

    fs::path path;
    std::ofstream stream;
};

void require_writable(const fs::path& folder, const std::string& name) {
    const TemporaryFile probe(folder);
    if (!probe.stream) {
        throw Refusal("cannot write " + name + ": " + system_reason());
    }
}

// `-o *.dat` makes the first data file the output.
bool holds_curves(const std::string& name, const Reader& reader) {
    sasbayes_file* file = nullptr;
    sasbayes_file_read(name.c_str(), reader.get(), &file, nullptr);
    return File(file) != nullptr;
}

void require_replaceable(const std::string& name, const Options& options) {
    const auto refuse = [&name](const std::string& reason) {
        throw Refusal("cannot write " + name + ": " + reason);
    };
    if (!fs::is_regular_file(name)) {
        refuse("it is not a regular file");
    }
    Texts inputs = options.read.files;
    inputs.insert(inputs.end(), options.curve.buffers.begin(), options.curve.buffers.end());
    inputs.push_back(options.stored);
    if (options.csv) { // a result may replace the one that it continues, but a table may not
        inputs.push_back(options.previous.value_or(""));
    }
    for (const std::string& input : inputs) {
        std::error_code missing;
        if (fs::equivalent(name, input, missing)) {
            refuse("it is an input");
        }
    }
    if (holds_curves(name, nullptr) || holds_curves(name, make_reader(options.read))) {
        refuse("it holds a scattering curve");
    }
    if (!std::ofstream(name, std::ios::app)) {
        refuse(system_reason());
    }
}

} // namespace

void prepare_folder(const fs::path& folder) {
    const std::string name = "results in '" + folder.string() + "' (see --results)";
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw Refusal("cannot write " + name + ": " + error.message());
    }
    require_writable(folder, name);
}

OutputFile::OutputFile(const std::string& name, const Options& options) : name_(name) {
    if (!fs::path(name).has_filename()) {
        throw Refusal("cannot write '" + name + "': it names no file");
    }
    try {
        if (fs::exists(name)) {
            require_replaceable(name, options);
        }
        path_ = fs::weakly_canonical(fs::absolute(name)); // so that a link stays a link
    } catch (const fs::filesystem_error& error) {
        throw Refusal("cannot write " + name + ": " + error.code().message());
    }
    require_writable(path_.parent_path(), name);
}

bool OutputFile::replace(const std::function<void()>& action) const {
    try {
        if (interrupted() && fs::exists(path_)) {
            report("interrupted, so " + name_ + " is left as it was");
            return false;
        }
        action();
        return true;
    } catch (const std::runtime_error& error) {
        report(error.what());
        return false;
    }
}

bool OutputFile::save(const Result& result) const {
    return replace([&] { call(sasbayes_result_save, result.get(), path_.string().c_str()); });
}

bool OutputFile::write(const std::function<void(std::ostream&)>& fill) const {
    return replace([&] {
        TemporaryFile temporary(path_.parent_path());
        fill(temporary.stream);
        temporary.stream.close();
        if (!temporary.stream) {
            throw std::runtime_error("cannot write " + name_ + ": " + system_reason());
        }
        if (fs::exists(path_)) {
            fs::permissions(temporary.path, fs::status(path_).permissions());
        }
        fs::rename(temporary.path, path_);
    });
}

} // namespace cli
