#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace lockscope::test {

/// A file that is removed again.
struct ScratchFile {
    explicit ScratchFile(std::string_view content = {}) { std::ofstream(path, std::ios::binary) << content; }
    ~ScratchFile()
    {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    const std::string path =
        std::filesystem::temp_directory_path() / ("lockscope-test-" + std::to_string(std::random_device()()));
};

} // namespace lockscope::test
