#pragma once

#include "core/base/model/error.h"
#include "core/base/model/table.h"

namespace lockscope::trace {

class DamagedEvent : public std::exception {};

/// Reads the fields of an event, and throws DamagedEvent sooner than go past its end.
class EventBytes {
public:
    explicit EventBytes(std::string_view bytes) : m_bytes(bytes) {}

    std::string_view take(std::size_t count);
    std::string_view rest() { return take(m_bytes.size()); }
    std::uint64_t number(std::size_t size);
    /// One whose first byte tells its length.
    std::uint64_t packedNumber();
    bool empty() const { return m_bytes.empty(); }

private:
    std::string_view m_bytes;
};

/// A column as a table map describes it.
struct LoggedColumn {
    unsigned type = 0;
    unsigned first = 0; ///< The bytes of its metadata.
    unsigned second = 0;
};

std::vector<LoggedColumn> readLoggedColumns(EventBytes& tableMap);

/// The next value of a row, as an SQL literal. `column` tells its sign and its members; it may be null.
std::string readLoggedValue(EventBytes& row, const LoggedColumn& logged, const Column* column);

/// A string literal, in hex unless the bytes are text.
std::string literalOfBytes(std::string_view bytes);

bool isJson(const LoggedColumn& column);

} // namespace lockscope::trace
