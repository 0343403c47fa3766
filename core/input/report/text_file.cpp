#include "core/input/report/text_file.h"

#include "core/base/model/error.h"

#include <cerrno>
#include <system_error>
#include <zlib.h>

namespace lockscope {
namespace {
constexpr unsigned pieceSize = 256 * 1024;
}

TextFile::TextFile(const InputFile& file)
    : m_path(file.path), m_namedEncoding(file.encoding),
      m_file(m_path == "-" ? gzdopen(0, "rb") : gzopen(m_path.c_str(), "rbe"), gzclose), m_buffer(pieceSize, '\0')
{
    if (!m_file)
        throw Error(say("Cannot open {}: {}.", m_path, std::generic_category().message(errno)));
}

std::string_view TextFile::read()
{
    const int count = gzread(m_file.get(), m_buffer.data(), pieceSize);
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    if (count < 0)
        throw Error(say("Cannot read {}: {}.", m_path,
                        status == Z_ERRNO ? std::generic_category().message(errno) : say("its gzip data is damaged")));
    m_truncated = m_truncated || status == Z_BUF_ERROR;
    std::string_view piece(m_buffer.data(), static_cast<std::size_t>(count));
    const bool first = !std::exchange(m_started, true);
    if (const auto encoding = first ? encodingOf(piece, m_namedEncoding) : ""; !encoding.empty())
        m_decoder = std::make_unique<Decoder>(encoding);
    if (m_decoder)
        piece = m_converted = m_decoder->decode(piece);
    // Some editors end lines with CR alone.
    if (first && !contains(piece, "\n"))
        m_endsLinesWithCr = contains(piece, "\r");
    if (m_endsLinesWithCr)
        piece = m_converted = replaceAll(piece, "\r", "\n");
    return first && piece.starts_with("\uFEFF") ? piece.substr(3) : piece;
}

std::size_t TextFile::position() const
{
    return static_cast<std::size_t>(std::max<z_off_t>(gzoffset(m_file.get()), 0));
}

std::string readWholeFile(const InputFile& input, std::size_t limit)
{
    const auto& path = input.path;
    TextFile file(input);
    std::string text;
    for (auto piece = file.read(); !piece.empty(); piece = file.read())
        if (text.append(piece).size() > limit)
            throw Error(say("{} is larger than {} MB, the limit for this kind of file.", path, limit >> 20U));
    if (file.damaged())
        throw Error(
            say("{} has bytes that its encoding does not have. Name another with --encoding, or in the open dialog.",
                path));
    return text;
}

} // namespace lockscope
