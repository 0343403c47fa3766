#pragma once

#include "core/base/model/table.h"
#include "core/input/report/input_file.h"
#include "core/input/trace/trace.h"

#include <stop_token>

namespace lockscope::trace {

using TransactionSink = std::function<void(Transaction&&)>;

struct LogOptions {
    /// Names the columns of a binary log's rows, and tells a trigger's statements from the application's.
    std::shared_ptr<const Catalog> catalog;
    /// When set, a general or slow log gives only these connections' transactions. All statements are still counted.
    std::function<bool(std::uint64_t connection)> wanted;
    std::function<void(double)> progress; ///< From 0 to 1.
    std::stop_token stop;
};

struct LogSummary {
    std::vector<LogFormat> formats;
    std::string server;           ///< Such as `mysql 8.4`, when a log's header tells.
    std::uint64_t statements = 0; ///< Every Query and Execute entry.
    std::uint64_t transactions = 0;
    Microseconds first = 0;
    Microseconds last = 0;
    std::optional<Microseconds> quickest; ///< Of a slow log's statements.
    Strings warnings;

    bool mayBeUndecoded = false; ///< Some string is not UTF-8, and is not marked as binary.

    /// With one about such strings, for a reader that cannot ask the tables whether they hold text.
    Strings allWarnings() const;
    /// A slow log has every statement only with long_query_time=0.
    bool lacksQuickStatements() const { return quickest > oneSecond / 200; }
};

/// Recognises a general, slow or binary log by its content, in any of the wrappers that the reader knows.
std::optional<LogFormat> formatOfLog(const InputFile& file);
std::optional<LogFormat> formatOfText(std::string_view start);

/// Reads the logs in one pass and in bounded memory, and gives each transaction when it ends. Files of one format
/// are read oldest first, as one rotated log. Throws Error for a file that is no query log, and Cancelled.
LogSummary readQueryLogs(const InputFiles& files, const TransactionSink& sink, const LogOptions& options = {});

/// "general log", "slow log" or "binary log", in the user's language.
std::string formatName(LogFormat format);

} // namespace lockscope::trace
