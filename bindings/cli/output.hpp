// Output files: checked before the work starts, and replaced only by something whole.
#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

#include "library.hpp"
#include "options.hpp"

namespace cli {

// Creates the folder if need be, and refuses one in which no file can be made.
void prepare_folder(const std::filesystem::path& folder);

class OutputFile {
public:
    // Refuses a path that cannot be written, that is an input, or that holds curves.
    OutputFile(const std::string& name, const Options& options);

    // Each returns whether the file was written, and otherwise reports why not. What an
    // interrupted run leaves never replaces an existing file.
    bool save(const Result& result) const;
    bool write(const std::function<void(std::ostream&)>& fill) const;

private:
    bool replace(const std::function<void()>& action) const;

    std::string name_;
    std::filesystem::path path_;
};

} // namespace cli
