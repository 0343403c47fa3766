#include "core/fix/preflight/row_changes.h"

#include "core/copy/schema/reached_part.h"
#include "core/copy/schema/whole_data.h"
#include "core/fix/advice/lock_facts.h"
#include "core/fix/advice/rewrite.h"
#include "core/input/report/parser.h"
#include "core/server/index_reader.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::preflight {
namespace {

bool hasToWait(Workbench& bench, Connection& other, const std::string& statement)
{
    other.query("START TRANSACTION READ WRITE");
    other.send(statement);
    bool waited = false;
    while (!other.poll()) {
        throwIfStopped(bench.stop());
        if (Connection::awaitAny({&other}, std::chrono::milliseconds(2)) || waited)
            continue;
        if (const auto transaction = countedTransaction(bench.observer(), other); transaction && transaction->waits) {
            waited = true;
            bench.interrupt(other);
        }
    }
    // The interruption can hit the next statement instead.
    while (other.inTransaction())
        other.attempt("ROLLBACK");
    return waited;
}

/// Listing every lock would take seconds. So the ends of the matching stretch, their neighbours and a few records from
/// all over the index are each tried from another session.
std::optional<Frame> sampleLocks(Workbench& copy, const Table& table, const sql::Statement& statement,
                                 const std::string& used)
{
    constexpr std::size_t stretches = 3;
    const auto* index = table.index(used) ? table.index(used) : table.clustered();
    if (!index || !statement.simple() || statement.inserts() || !table.partitions.empty() ||
        !IndexReader::canRead(table, index->name))
        return std::nullopt;
    const auto reading = copy.connect();
    IndexReader reader(*reading, false, copy.capabilities().version.mariaDb);
    IndexStrip strip{table.name, "", index->name};
    Lock record{.session = say("statement"),
                .table = table.name,
                .index = index->name,
                .mode = statement.readLock == sql::ReadLock::Shared ? "S" : "X"};
    const auto add = [&](const std::optional<Key>& key, std::size_t neighbours) {
        record.key = key.value_or(Key());
        if (key)
            mergeStretch(strip, reader.around(table, record, neighbours));
    };
    const auto rows = numberAt(reading->query("SELECT COUNT(*) FROM " + sql::quoteName(table.name)).at(0), 0);
    for (const bool backwards : {false, true})
        add(reader.firstKey(table, index->name,
                            statement.tables.front().alias.empty() ? statement.at(statement.where) : "", backwards),
            1);
    for (std::size_t i = 0; i <= stretches && rows > 0; ++i)
        add(reader.firstKey(table, index->name, "", false, (rows - 1) * i / stretches), 0);
    const auto fields = table.recordFields(index->name);
    reader.sort(strip.records, fields);

    Frame frame{.sessions = {{record.session}}};
    const auto other = copy.connect();
    for (const auto& each : strip.records) {
        Strings terms;
        const auto values = sql::writeKey(record.key = each.key, fields);
        for (std::size_t i = 0; i < values.size(); ++i)
            terms.push_back(fmt::format("{} <=> {}", sql::quoteName(fields[i].name), values[i]));
        if (hasToWait(copy, *other,
                      fmt::format("SELECT 1 FROM {} FORCE INDEX ({}) WHERE {} FOR UPDATE", sql::quoteName(table.name),
                                  sql::quoteName(index->name), join(terms, " AND "))))
            frame.locks.push_back(record);
    }
    frame.strips = {std::make_shared<const IndexStrip>(std::move(strip))};
    return frame;
}

void takePlan(const std::vector<TableAccess>& plan, const sql::Statement& statement, Forecast& forecast)
{
    const auto* own = findIf(plan, [&](const TableAccess& each) {
        return !statement.tables.empty() && each.table == statement.tables.front().label();
    });
    if (const auto* access = own ? own : plan.empty() ? nullptr : plan.data())
        forecast.index = access->index;
    forecast.wholeTable = statement.limit.empty() && has(mapped(plan, &TableAccess::readsAll), true);
}

} // namespace

void measure(Workbench& copy, Connection& own, const Catalog& catalog, const std::vector<trace::Template>& templates,
             bool drawsRange, Forecast& forecast)
{
    constexpr std::size_t runsTried = 8;
    const auto statement = sql::analyze(forecast.sql);
    const auto plan = planOf(own, forecast.sql);
    takePlan(plan, statement, forecast);
    own.query("START TRANSACTION READ WRITE");
    const auto result = own.attempt(forecast.sql);
    if (result.error != 0)
        return forecast.unknown.push_back(
            say("It fails on the copy: {} (error {})", copy.asWritten(result.message), result.error));
    forecast.rowsChanged = statement.verb == sql::Verb::Select ? 0 : result.affected;
    forecast.rowLocks = countedTransaction(copy.observer(), own).value_or(Transaction()).rowLocks;
    // With a LIMIT, only the count tells how far a scan went.
    if (const auto* scan = findIf(plan, std::mem_fn(&TableAccess::readsAll));
        scan && !statement.limit.empty() && catalog.table(statement.table()))
        forecast.wholeTable =
            *forecast.rowLocks >=
            toNumber<std::uint64_t>(copy.connect()->value("SELECT COUNT(*) FROM " + sql::quoteName(statement.table())));
    forecast.blocksWrites = forecast.wholeTable == true && forecast.rowLocks > 0U;
    forecast.blocksReads = false;
    try {
        if (const auto* table = drawsRange ? catalog.table(statement.table()) : nullptr)
            forecast.range = sampleLocks(copy, *table, statement, forecast.index);
    } catch (const SqlError& error) {
        forecast.unknown.push_back(say("The locked range cannot be drawn: {}", copy.asWritten(error.what())));
    }
    const auto other = copy.connect();
    for (const auto& shape : templates) {
        const auto waits = [&](const trace::Statement& each) {
            const auto text = sql::withoutSchemaNames(each.sql, catalog);
            return sql::analyze(text).locksRows() && hasToWait(copy, *other, text);
        };
        for (std::size_t run = 0; run < std::min(shape.samples.size(), runsTried); ++run) {
            if (findIf(shape.samples[run].transaction.statements, waits)) {
                forecast.blocks.push_back(shape);
                break;
            }
        }
    }
    own.query("COMMIT");
}

namespace {

/// While it plans, a server may run a function, or read rows of a join with the statement's own locks. A view may hide
/// either.
bool isSafeToPlan(const sql::Statement& statement, const Catalog& catalog)
{
    bool callsRoutine = false;
    sql::forEachPart(*statement.tree, [&](const sql::Expression& part) {
        callsRoutine |= part.kind == sql::Expression::Kind::Call &&
                        (!part.qualifier.empty() || containsName(catalog.routines, part.name));
    });
    return statement.simple() && !containsName(catalog.views, statement.table()) && !callsRoutine &&
           !statement.applies({"SLEEP", "GET_LOCK", "BENCHMARK", "NEXTVAL"});
}

/// A large DELETE that is rolled back leaves the server's count of rows near zero, and its estimates worthless. Then
/// the table takes far more room than that many of its widest rows could.
bool hasStaleStatistics(Connection& server, const std::string& table)
{
    constexpr double smallTable = 256 * 1024;
    constexpr double mostBloat = 10;
    const auto ask = [&](std::string_view what, std::string_view from) {
        return toNumber<double>(
                   server.value(fmt::format(
                       "SELECT {} FROM information_schema.{} WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = {}", what,
                       from, sql::quoteString(table))))
            .value_or(0);
    };
    const auto plan = planOf(server, "SELECT * FROM " + sql::quoteName(table));
    const auto bytes = ask("MAX(DATA_LENGTH)", "TABLES");
    const auto widestRow = ask("30 + SUM(IF(DATA_TYPE = 'json', 65535, IFNULL(CHARACTER_OCTET_LENGTH, 8)))", "COLUMNS");
    return !plan.empty() && bytes > smallTable && bytes > mostBloat * widestRow * std::max(plan.front().rows, 1.0);
}

Strings childrenOf(Connection& server, const std::string& table)
{
    return mapped(server.query("SELECT DISTINCT TABLE_NAME FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE "
                               "CONSTRAINT_SCHEMA = DATABASE() AND REFERENCED_TABLE_NAME = " +
                               sql::quoteString(table)),
                  [](const Row& row) { return textAt(row, 0); });
}

/// A merge locks the matching entries of each of its indexes, although the plan counts only the rows that meet all. The
/// primary key only filters them. FORCE INDEX would make MySQL 8 guess instead of looking into the index.
double rowsOfMerge(Connection& server, const sql::Statement& statement, const std::string& indexes)
{
    const auto& source = statement.tables.front();
    double rows = 0;
    for (const auto index : split(indexes, ','))
        for (const auto& access :
             planOf(server,
                    fmt::format("SELECT * FROM {} {} USE INDEX ({}) WHERE {}", sql::quoteName(source.name),
                                sql::quoteName(source.label()), sql::quoteName(index), statement.at(statement.where))))
            rows += access.readsAll || index == "PRIMARY" ? 0 : access.rows;
    return rows;
}

} // namespace

void estimate(Connection& server, const Catalog& catalog, Forecast& forecast)
{
    const auto statement = sql::analyze(forecast.sql);
    forecast.estimated = true;
    forecast.blocksReads = false;

    if (statement.inserts() && !statement.nested) {
        forecast.rowsChanged = forecast.rowLocks = std::max<std::size_t>(statement.insertRows.size(), 1);
        forecast.blocksWrites = forecast.wholeTable = false;
        return;
    }
    if (!isSafeToPlan(statement, catalog))
        return forecast.unknown.push_back(say("Even planning it could lock rows on your server, so it was not asked. A "
                                              "dump, with --schema, can answer."));
    auto plan = statement.changes() ? planOf(server, forecast.sql) : std::vector<TableAccess>();
    if (plan.empty()) {
        const auto clause = [&](std::string_view keyword, sql::Span span) {
            return span.empty() ? "" : fmt::format(" {} {}", keyword, statement.at(span));
        };
        const auto& source = statement.tables.front();
        plan = planOf(server, fmt::format("SELECT * FROM {} {}{}{}{}", sql::quoteName(source.name),
                                          sql::quoteName(source.label()), clause("WHERE", statement.where),
                                          clause("ORDER BY", statement.orderBy), clause("LIMIT", statement.limit)));
        if (!plan.empty() && statement.changes())
            forecast.unknown.push_back(say("This account may not ask for the plan of a write, so this is the plan of a "
                                           "SELECT with the same condition. The write may use another index."));
    }
    if (plan.empty())
        return forecast.unknown.push_back(
            say("The server gives no plan for it: it matches no row, or it has a mistake."));
    takePlan(plan, statement, forecast);
    const auto& access = plan.front();
    const auto limit = toNumber<double>(statement.at(statement.limit)).value_or(access.rows);
    if (hasStaleStatistics(server, statement.table()))
        return forecast.unknown.push_back(
            say("The server's statistics of {0} seem out of date, so its estimates are of "
                "no use. Run ANALYZE TABLE {0}, and ask again.",
                statement.table()));
    const auto read = contains(access.index, ",") ? std::max(access.rows, rowsOfMerge(server, statement, access.index))
                      : access.sorts              ? access.rows
                                     : std::min(access.rows, limit * access.rows / std::max(access.matching, 1.0));
    // A search in a secondary index locks the entry and the row.
    const auto* table = catalog.table(statement.table());
    forecast.rowLocks = static_cast<std::uint64_t>(read) *
                        (access.index.empty() || (table && table->isClustered(access.index)) ? 1 : 2);
    forecast.wholeTable = access.readsAll && (statement.limit.empty() || access.sorts);
    forecast.blocksWrites = forecast.wholeTable;
    if (!access.readsAll && statement.conditions.size() <= 1 && statement.changes())
        forecast.rowsChanged = static_cast<std::uint64_t>(std::min(access.matching, limit));
    else if (statement.changes())
        forecast.unknown.push_back(
            say("How many rows it changes is unknown, since counting them would load your server."));
    if (const auto children = statement.verb == sql::Verb::Delete ? childrenOf(server, statement.table()) : Strings();
        !children.empty())
        forecast.unknown.push_back(
            say("Through foreign keys it also locks rows of {}, which are not counted.", listInWords(children)));
    if (table && table->hasTriggers && statement.changes())
        forecast.unknown.push_back(say("The table has triggers, whose locks are not counted."));
    if (access.readsAll && !statement.limit.empty() && !access.sorts)
        forecast.unknown.push_back(
            say("It scans until it has found enough rows, so it may lock up to the whole table."));
}

void advise(const Catalog& catalog, Forecast& forecast)
{
    constexpr std::uint64_t rowsOfAChunk = 1000;
    const auto statement = sql::analyze(forecast.sql);
    const auto* table = statement.simple() && !statement.inserts() ? catalog.table(statement.table()) : nullptr;
    if (!table || forecast.rowLocks <= 2 * rowsOfAChunk)
        return;
    const auto index = advice::indexFor(statement, *table);
    if (const auto* mismatch = advice::mismatchedCondition(statement, *table))
        forecast.advice.push_back(
            say("The text column {} is compared with a number, so its index is of no use. Quote the value.",
                mismatch->column));
    else if (const auto bare = advice::withBareColumns(statement, *table); !bare.empty())
        forecast.advice.push_back(
            say("DATE() keeps it from using the column's index. A range matches the same rows: {}", bare));
    else if (!index.empty() && forecast.rowsChanged.value_or(0) * 4 < forecast.rowLocks)
        forecast.advice.push_back(say("It locks every row that it reads. An index lets it read fewer: {}", index));
    if (const auto chunk = advice::inChunks(statement, *table, rowsOfAChunk); !chunk.empty())
        forecast.advice.push_back(
            say("Run it in chunks, each a transaction of its own, and raise @first by {} each time: {}", rowsOfAChunk,
                chunk));
}

} // namespace lockscope::preflight
