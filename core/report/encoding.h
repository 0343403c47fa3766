#pragma once

#include "core/model/text.h"

#include <memory>

class QStringDecoder;

/// A file is decoded by its byte order mark, else by the encoding that the user has named, else as UTF-8.
namespace lockscope {

/// Turns bytes into UTF-8, piece by piece. What the encoding does not have becomes U+FFFD.
class Decoder {
public:
    /// Takes the usual names, and MySQL's for its character sets. Throws Error for any other.
    explicit Decoder(const std::string& encoding);
    ~Decoder();
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    /// A last character that is incomplete waits for the next piece.
    std::string decode(std::string_view bytes);
    bool damaged() const;

private:
    std::unique_ptr<QStringDecoder> m_decoder;
};

/// Names the encoding of a file, or without a path of all others. An empty name takes that back. Throws Error.
void chooseEncoding(const std::string& encoding, const std::string& path = {});
/// For a file that starts with these bytes; empty for UTF-8.
std::string encodingOf(const std::string& path, std::string_view start);

/// Text in one of the server's character sets, without a last character that is cut. Nothing if it is not in that set.
std::optional<std::string> fromCharacterSet(std::string_view bytes, const std::string& characterSet);

/// For a piece of a log, which never fails: stray bytes become U+FFFD. See `encodingWarning` for the exception.
std::string bestEffortUtf8(std::string_view bytes);
/// For a whole file, as TextFile gave it. Throws Error for stray bytes, since a guess would change its data.
std::string decodeFile(std::string_view bytes, const std::string& name = {});

/// What those two do with the text; empty if it is UTF-8. For compatibility, text that looks like GBK is read as that.
std::string encodingWarning(std::string_view bytes);
/// Who is told when `decodeFile` reads GBK, on whichever thread that is.
void onEncodingWarning(std::function<void(const std::string&)> warn);

} // namespace lockscope
