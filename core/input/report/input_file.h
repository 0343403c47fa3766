#pragma once

#include "core/base/model/text.h"

namespace lockscope {

/// A file to read. Its text is decoded by its byte order mark, else by the encoding that the user named, else as UTF-8.
struct InputFile {
    InputFile(std::string name, std::string namedEncoding = {})
        : path(std::move(name)), encoding(std::move(namedEncoding))
    {
    }
    InputFile(const char* name) : path(name) {}
    bool operator==(const InputFile&) const = default;

    std::string path;
    std::string encoding;
};
using InputFiles = std::vector<InputFile>;

inline InputFiles inputFiles(const Strings& paths, const std::string& encoding = {})
{
    return mapped(paths, [&](const std::string& path) { return InputFile(path, encoding); });
}

} // namespace lockscope
