#pragma once

#include "core/model/text.h"

#include <memory>

struct gzFile_s;

namespace lockscope {

/// Reads a file in pieces, unpacking gzip and converting UTF-16 as it goes. `-` is standard input.
class TextFile {
public:
    explicit TextFile(const std::string& path);

    /// The next piece, valid until the next call; empty at the end. Throws Error.
    std::string_view read();
    /// Bytes of the file itself that were read so far.
    std::size_t position() const;
    /// Whether a gzip stream ended before its end mark.
    bool truncated() const { return m_truncated; }

private:
    std::string m_path;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    std::string m_buffer;
    std::string m_converted;
    std::string m_halfCharacter;
    const char* m_wideEncoding = nullptr;
    bool m_started = false;
    bool m_truncated = false;
};

/// The whole file, as TextFile gives it. Throws Error for one that is larger than `limit`.
std::string readWholeFile(const std::string& path, std::size_t limit);

} // namespace lockscope
