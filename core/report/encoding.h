#pragma once

#include "core/model/text.h"

namespace lockscope {

/// Converts to UTF-8 from an encoding that iconv knows. A last character that is incomplete is left out, and its
/// bytes are counted in `unused`. Gives nothing for bytes that the encoding does not have.
std::optional<std::string> convertToUtf8(std::string_view bytes, const char* encoding, std::size_t* unused = nullptr);

/// `UTF-16LE` or `UTF-16BE` when a file starts like that, with or without a byte order mark; otherwise null.
const char* wideEncodingOf(std::string_view start);

/// Text that servers log is in whatever the client sent: UTF-8, GBK or Windows-1252.
std::string bestEffortUtf8(std::string_view bytes);

/// A whole file in UTF-8, UTF-16 or GBK. Throws Error for anything else, since a guess would change its data.
std::string decodeFile(std::string_view bytes);

} // namespace lockscope
