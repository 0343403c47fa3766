#pragma once

#include "core/base/platform/files.h"
#include "core/base/platform/private_folder.h"
#include "core/input/trace/query_log.h"

namespace lockscope::test {

/// One line for each transaction: its connection, its ending, its isolation level and its statements.
inline std::string lineOf(const trace::Transaction& transaction)
{
    const auto ending =
        Strings{"commit", "rollback", "alone", "unfinished"}.at(static_cast<std::size_t>(transaction.ending));
    const auto& level = transaction.settings->isolation;
    return fmt::format("{} {}{}: {}", transaction.connection, ending, level.empty() ? "" : " " + level,
                       join(mapped(transaction.statements, &trace::Statement::sql), "; "));
}

inline std::vector<trace::Transaction> transactionsIn(std::string_view log, const trace::LogOptions& options = {})
{
    std::vector<trace::Transaction> all;
    const platform::PrivateFolder folder;
    const std::string path = folder.path() / "query.log";
    platform::writeFile(path, log);
    trace::readQueryLogs(
        {InputFile(path)}, [&](trace::Transaction&& each) { all.push_back(std::move(each)); }, options);
    return all;
}

inline Strings linesIn(std::string_view log, const trace::LogOptions& options = {})
{
    return mapped(transactionsIn(log, options), lineOf);
}

inline Strings linesInFiles(const Strings& paths, trace::LogSummary* summary = nullptr,
                            const trace::LogOptions& options = {})
{
    Strings lines;
    const auto read = trace::readQueryLogs(
        inputFiles(paths), [&](trace::Transaction&& each) { lines.push_back(lineOf(each)); }, options);
    if (summary)
        *summary = read;
    return lines;
}

/// A general log of entries such as `7 Query\tBEGIN`. A bare statement is a query of connection 7.
inline std::string generalLog(const Strings& entries, int minute = 15)
{
    std::string log;
    int micro = 0;
    for (const auto& entry : entries)
        log += fmt::format("2026-03-04T10:{:02}:02.{:06}Z\t    {}{}\n", minute, ++micro,
                           isDigit(entry[0]) ? "" : "7 Query\t", entry);
    return log;
}

} // namespace lockscope::test
