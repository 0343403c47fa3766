#pragma once

#include "core/input/report/encoding.h"
#include "core/input/report/input_file.h"

struct gzFile_s;

namespace lockscope {

/// Reads a file in pieces, unpacking gzip and decoding it as it goes. `-` is standard input.
/// With no byte order mark and no chosen encoding, its bytes come as they are.
class TextFile {
public:
    explicit TextFile(const InputFile& file);

    /// The next piece, valid until the next call; empty at the end. Throws Error.
    std::string_view read();
    /// Bytes of the file itself that were read so far.
    std::size_t position() const;
    /// Whether a gzip stream ended before its end mark.
    bool truncated() const { return m_truncated; }
    /// Whether it had bytes that its encoding does not have.
    bool damaged() const { return m_decoder && m_decoder->damaged(); }

private:
    std::string m_path;
    std::string m_namedEncoding;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    std::string m_buffer;
    std::string m_converted;
    std::unique_ptr<Decoder> m_decoder;
    bool m_endsLinesWithCr = false;
    bool m_started = false;
    bool m_truncated = false;
};

/// The whole file, as TextFile gives it. Throws Error for one that is larger than `limit`, or damaged.
std::string readWholeFile(const InputFile& input, std::size_t limit);

} // namespace lockscope
