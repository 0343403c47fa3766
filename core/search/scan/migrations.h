#pragma once

#include "core/input/trace/query_log.h"

namespace lockscope::scan {

/// Keeps migrations out of a scan, since they run once and alone. A migration tool reads its own table, runs a
/// migration, and notes it in that table. So whatever comes before such a note on one connection is a migration's.
class MigrationFilter {
public:
    explicit MigrationFilter(trace::TransactionSink sink) : m_sink(std::move(sink)) {}

    void add(trace::Transaction&& transaction);
    /// Passes on what it still holds back, and gives the number of transactions that it has left out.
    std::uint64_t finish();

private:
    void release();

    trace::TransactionSink m_sink;
    std::optional<std::uint64_t> m_connection; ///< That may be migrating.
    std::vector<trace::Transaction> m_held;
    std::size_t m_heldStatements = 0;
    std::uint64_t m_leftOut = 0;
};

} // namespace lockscope::scan
