#include "core/input/trace/query_log.h"

#include "core/base/model/error.h"
#include "core/input/report/text_file.h"
#include "core/input/trace/binary_log.h"
#include "core/input/trace/cutter.h"
#include "core/input/trace/general_log.h"
#include "core/input/trace/slow_log.h"
#include "core/input/trace/text_log.h"
#include "core/input/trace/time_order.h"

#include <filesystem>

namespace lockscope::trace {
namespace {

std::unique_ptr<LineParser> parserFor(TextLayout layout, const EntrySink& sink, const Catalog* catalog)
{
    if (const auto columns = std::exchange(layout.csvColumns, {}); !columns.empty())
        return messageColumnParser(columns, parserFor(layout, sink, catalog));
    if (layout.table)
        return tableExportParser(*layout.table, sink);
    if (layout.format == LogFormat::Binary)
        return printedBinaryLogParser(sink, catalog);
    return layout.format == LogFormat::Slow ? slowLogParser(sink) : generalLogParser(sink);
}

/// A log that is ready to be read, and whose first piece has been looked at.
struct OpenLog {
    InputFile input;
    std::optional<TextLayout> layout; ///< Nothing for a binary log as the server writes it.
    Microseconds firstTime = 0;
    std::string start;
    std::unique_ptr<TextFile> file; ///< Kept open only for a pipe, which cannot be read again.
    double size = 0;
    bool newestFirst = false;

    LogFormat format() const { return layout ? layout->format : LogFormat::Binary; }
};

std::vector<Microseconds> timesIn(const TextLayout& layout, std::string_view start)
{
    std::vector<Microseconds> times;
    const EntrySink sink = [&](const Entry& entry) {
        if (entry.began != 0)
            times.push_back(std::max(entry.began, entry.ended));
    };
    TextLogReader reader(layout, parserFor(layout, sink, nullptr));
    reader.feed(start);
    reader.finish();
    return times;
}

TextLayout layoutOrRefusal(const std::string& name, std::string_view start)
{
    if (auto layout = textLayoutOf(start))
        return std::move(*layout);
    const auto lines = split(trim(start), '\n');
    if (std::ranges::all_of(lines, [](std::string_view line) {
            return trim(line).empty() || !versionInBanner(trim(line)).empty() || followsBanner(trim(line));
        }))
        throw Error(say("{} has no statements. Check that the log was on while the application ran.", name));
    if (contains(start, "RECORD LOCKS") || contains(start, "[Note]") || contains(start, "[System]"))
        throw Error(say("{} is an error log or a report, not a query log.", name));
    if (contains(start, std::string_view("\0", 1)))
        throw Error(
            say("{} is a binary file, but no binary log. Of archives, only gzip is read: unpack it first.", name));
    throw Error(say("{} is not a general, slow or binary log.", name));
}

OpenLog openLog(const InputFile& input)
{
    const auto& path = input.path;
    OpenLog log{input};
    std::error_code notAFile;
    log.size = static_cast<double>(std::filesystem::file_size(path, notAFile));
    if (notAFile) {
        log.size = 0;
    } else if (const auto time = startOfBinaryLog(path)) {
        log.firstTime = *time;
        return log;
    }
    auto file = std::make_unique<TextFile>(input);
    const auto start = file->read();
    log.layout = layoutOrRefusal(path, start);
    const auto times = timesIn(*log.layout, start);
    log.firstTime = times.empty() ? 0 : times.front();
    log.newestFirst = runsBackwards(times);
    if (notAFile) {
        log.start = start;
        log.file = std::move(file);
    }
    return log;
}

void readLog(OpenLog& log, const EntrySink& sink, const LogOptions& options, Strings& warnings,
             const std::function<void(std::size_t)>& reached)
{
    if (std::exchange(log.newestFirst, false)) {
        ReversedEntries entries;
        readLog(log, std::bind_front(&ReversedEntries::add, &entries), options, warnings, reached);
        return entries.giveTo(sink);
    }
    if (!log.layout)
        return readBinaryLog(log.input.path, sink, options.catalog.get(), warnings, reached);
    const auto file = log.file ? std::move(log.file) : std::make_unique<TextFile>(log.input);
    TextLogReader reader(*log.layout, parserFor(*log.layout, sink, options.catalog.get()));
    reader.feed(log.start);
    const auto nextPiece = [&]() -> std::string_view {
        try {
            return file->read();
        } catch (const Error& damage) {
            warnings.push_back(say("{} What comes before the damage was read.", damage.what()));
            return {};
        }
    };
    for (auto piece = nextPiece(); !piece.empty(); piece = nextPiece()) {
        reached(file->position());
        reader.feed(piece);
    }
    reader.finish();
    if (file->truncated())
        warnings.push_back(fmt::format("{}: {}", log.input.path,
                                       say("The gzip data ends early, so the rest of the file is missing.")));
}

} // namespace

std::optional<LogFormat> formatOfText(std::string_view start)
{
    const auto layout = textLayoutOf(start.substr(0, std::size_t{256} << 10U));
    return layout ? std::optional(layout->format) : std::nullopt;
}

Strings LogSummary::allWarnings() const
{
    auto all = warnings;
    if (mayBeUndecoded)
        all.push_back(
            say("Some strings of the log are not UTF-8, and are taken for binary values. If they are text, name "
                "its encoding with --encoding, or in the open dialog."));
    return all;
}

std::optional<LogFormat> formatOfLog(const InputFile& file)
{
    return startOfBinaryLog(file.path) ? LogFormat::Binary : formatOfText(TextFile(file).read());
}

LogSummary readQueryLogs(const InputFiles& files, const TransactionSink& sink, const LogOptions& options)
{
    std::vector<OpenLog> logs;
    double total = 0;
    for (const auto& file : files)
        if (!has(mapped(logs, &OpenLog::input), file))
            total += logs.emplace_back(openLog(file)).size;
    std::ranges::stable_sort(logs, {}, [](const OpenLog& log) { return std::pair(log.format(), log.firstTime); });
    LogSummary summary;
    double done = 0;
    const auto reached = [&](std::size_t position) {
        throwIfStopped(options.stop);
        if (options.progress && total > 0)
            options.progress(std::min((done + static_cast<double>(position)) / total, 1.0));
    };
    for (auto log = logs.begin(); log != logs.end();) {
        const auto format = summary.formats.emplace_back(log->format());
        TransactionCutter cutter(format, sink, options, summary);
        for (; log != logs.end() && log->format() == format; ++log) {
            readLog(
                *log, [&](const Entry& entry) { cutter.add(entry); }, options, summary.warnings, reached);
            done += log->size;
        }
        cutter.finish();
    }
    return summary;
}

std::string formatName(LogFormat format)
{
    return format == LogFormat::General ? say("general log")
           : format == LogFormat::Slow  ? say("slow log")
                                        : say("binary log");
}

} // namespace lockscope::trace
