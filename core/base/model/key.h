#pragma once

#include "core/base/model/table.h"

namespace lockscope {

/// A value as readable text; nothing stands for SQL NULL.
using Value = std::optional<std::string>;
using Row = std::vector<Value>;

/// What names one record of an index. It has no fields when its source did not give them.
struct Key {
    Row fields;
    bool supremum = false;
    bool guessed = false;
    bool cut = false;

    bool known() const { return supremum || !fields.empty(); }
    /// A string that is equal for equal keys.
    std::string identity() const;
};

/// Whether a key that a server printed with losses (cut short, or `?` for a four-byte character) can be `whole`.
bool couldBe(const Key& printed, const Key& whole);

/// Gives the server's sort key for a text value, or nothing when it is unknown.
using TextWeight = std::function<const std::string*(const Column&, const std::string&)>;

/// Compares keys in index order. Without `weight`, text compares by its letters, ignoring case.
int compareKeys(const Key& a, const Key& b, const std::vector<RecordField>& fields, const TextWeight& weight = {});

bool looksNumeric(std::string_view text);

/// The key's values, such as `'otter', 11`; with `named`, `nick='otter', id=11`.
std::string keyText(const Key& key, const std::vector<RecordField>& fields, bool named);

} // namespace lockscope
