#pragma once

#include "core/base/model/text.h"

#include <utility>

namespace lockscope::sql {

/// The names of GET_LOCK and the ids of XA transactions belong to the whole server. A prefix keeps those of a scenario
/// apart from the real application's, and from those of another run.
class SharedNames {
public:
    /// With an empty prefix, no statement is changed.
    explicit SharedNames(std::string prefix) : m_prefix(std::move(prefix)) {}

    const std::string& prefix() const { return m_prefix; }
    /// The statement as it is to be sent. It notes the XA transactions that the statement can prepare.
    std::string withPrefix(std::string statement);
    /// A statement or a definition as the user wrote it.
    std::string withoutPrefix(const std::string& statement) const;
    /// Their ids, as XA ROLLBACK takes them.
    Strings takePrepared() { return std::exchange(m_prepared, {}); }
    bool hasPrepared() const { return !m_prepared.empty(); }

private:
    std::string lockName(std::string_view expression) const;
    std::string transactionName(std::string_view bytes) const;

    std::string m_prefix;
    Strings m_prepared;
};

} // namespace lockscope::sql
