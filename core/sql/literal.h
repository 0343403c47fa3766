#pragma once

#include "core/base/model/key.h"
#include <functional>

namespace lockscope::sql {

/// The SQL literal for a value in the readable form that keys use.
std::string writeLiteral(const Value& value, const Column* column);

/// Whether the statement has a `?` in the place of a value, as a prepared one does.
bool isTemplate(std::string_view statement);

/// Drivers and dumps put binary values between quotes as raw bytes. In hex they mean the same, and are text.
std::string withBytesInHex(std::string_view statement);

/// The key as a list of literals, as `pause at` takes it.
Strings writeKey(const Key& key, const std::vector<RecordField>& fields);

struct Constant {
    std::string text;  ///< As written, with its sign.
    std::string value; ///< Without quotes and escapes.
    bool isString = false;
    bool cut = false;    ///< Its quote is never closed.
    std::size_t end = 0; ///< In the code.
};

/// The strings and numbers of any code, parsed or not.
std::vector<Constant> constantsIn(std::string_view code);
Strings valuesIn(std::string_view code);
/// The items of a list that the server has printed, such as a lock's key. A word, as NULL is, counts as one.
std::vector<Constant> printedConstants(std::string_view list);

/// Replaces each `?` for which `valueAt` gives something, when it is given its offset.
std::string withPlaceholdersFilled(std::string_view code,
                                   const std::function<std::optional<std::string>(std::size_t)>& valueAt);
/// Replaces each variable for which `valueOf` gives something, when it is given its name in lower case.
std::string withVariablesFilled(std::string_view code,
                                const std::function<std::optional<std::string>(const std::string&)>& valueOf);

} // namespace lockscope::sql
