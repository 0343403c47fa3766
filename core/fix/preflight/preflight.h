#pragma once

#include "core/base/model/frame.h"
#include "core/copy/schema/dump.h"
#include "core/input/trace/templates.h"
#include "core/server/server.h"

/// What a statement or a migration would lock, and whom it would block. Nothing is ever run on the user's server.
namespace lockscope::preflight {

/// Whatever is not known is empty.
struct Forecast {
    std::string sql;
    std::string index; ///< By which it finds its rows.
    std::optional<std::uint64_t> rowLocks;
    std::optional<std::uint64_t> rowsChanged;
    bool estimated = false; ///< The counts are the optimizer's, or from a part of the rows.
    std::optional<bool> wholeTable;
    std::string algorithm;            ///< Of DDL: INSTANT, INPLACE or COPY.
    std::optional<bool> blocksWrites; ///< All those to its table, for as long as it runs.
    std::optional<bool> blocksReads;
    std::vector<trace::Template> blocks; ///< The application's transactions that would wait.
    Strings advice;
    Strings unknown;            ///< What could not be told, and why.
    std::optional<Frame> range; ///< A sample of its index's records, with a lock on those that it holds.

    /// The answer, in one sentence.
    std::string headline() const;
};

struct Question {
    std::string script;
    const Dump* dump = nullptr;
    std::optional<Endpoint> server; ///< Without a dump. It is only read.
    std::string database;
    InputFiles logs;
    std::string sandbox; ///< Empty for the one most like the dump's or the user's server.
    std::stop_token stop;
    bool drawsRanges = false;
};

struct Answer {
    std::string server;
    std::vector<Forecast> statements;
    Strings warnings;
    Catalog catalog;
};

/// Throws Error, and Cancelled.
Answer check(const Question& question);

} // namespace lockscope::preflight
