#pragma once

#include "core/search/load/job.h"
#include "core/server/connection.h"
#include "core/sql/tree.h"

namespace lockscope::load {

/// A log has frozen the ids that the server generated. Under load the rows get other ids, so a transaction that goes on
/// with its logged one would lock another's new row, and deadlock as the application never can. This puts the ids that
/// the rows really got in their place.
class GeneratedIds {
public:
    /// `tables` is a connection to the tables as they are before the first job.
    GeneratedIds(const Jobs& jobs, const Catalog& catalog, Connection& tables);

    void startRound() { std::ranges::fill(m_actual, 0); }
    void noteInserted(const Place& insert, std::uint64_t id);
    std::string textOf(const Place& place) const;
    /// The latest other job that inserts a row which this one names.
    std::optional<std::size_t> makerOf(std::size_t job) const { return m_makers[job]; }

private:
    class Finder;
    struct Mention {
        sql::Span span;
        std::size_t id = 0; ///< A position in `m_actual`.
    };

    const Jobs& m_jobs;
    std::map<Place, std::vector<Mention>> m_mentions;
    std::map<Place, std::size_t> m_inserts;
    std::vector<std::uint64_t> m_actual; ///< Zero until the row is inserted.
    std::vector<std::optional<std::size_t>> m_makers;
};

} // namespace lockscope::load
