#pragma once

#include "core/base/model/text.h"

#include <memory>

class QStringDecoder;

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

/// By the byte order mark of a file that starts with these bytes, else `named`. Empty for UTF-8.
std::string encodingOf(std::string_view start, const std::string& named);

/// Text in one of the server's character sets, without a last character that is cut. Nothing if it is not in that set.
std::optional<std::string> fromCharacterSet(std::string_view bytes, const std::string& characterSet);

/// For a piece of a log, which never fails: stray bytes become U+FFFD.
std::string bestEffortUtf8(std::string_view bytes);
/// The warning that goes with that; empty if the text is UTF-8.
std::string encodingWarning(std::string_view bytes);
/// For a whole file, as TextFile gave it. Throws Error for stray bytes, since a guess would change its data.
std::string decodeFile(std::string_view bytes);

} // namespace lockscope
