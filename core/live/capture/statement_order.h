#pragma once

#include "core/live/capture/statement_log.h"

namespace lockscope {

/// A transaction's statements, with what was missed filled in as far as it can be.
struct RecalledStatements {
    Strings texts;
    std::vector<int> deduced; ///< Positions of those that were not seen.
};

/// Which statement an application runs before which. A busy session overwrites its history within milliseconds, but
/// it runs the same transactions again and again, and each look at any session shows a piece of one.
class StatementOrder {
public:
    /// `before` is empty for the first statement of a transaction. Says whether that was news.
    bool learn(const std::string& before, const std::string& statement);

    /// Fills the gaps with the templates that nearly always stand there.
    RecalledStatements recall(const TransactionStatements& seen) const;

private:
    struct Succession {
        std::string text;
        std::map<std::string, std::uint64_t> before; ///< Counts by fingerprint; an empty one for none.
        std::uint64_t count = 0;
    };

    std::optional<std::string> usuallyBefore(const std::string& fingerprint) const;
    /// What usually runs after `first`, or from the start if that is empty, and before `last`.
    Strings usuallyBetween(const std::string& first, const std::string& last) const;

    std::map<std::string, Succession> m_usualOrder;
};

} // namespace lockscope
