#include "core/search/scan/workload.h"

#include "core/base/model/error.h"
#include "core/search/scan/migrations.h"
#include "core/search/scan/values.h"
#include "core/sql/fingerprint.h"
#include "core/sql/literal.h"

namespace lockscope::scan {
namespace {

constexpr std::size_t samplesEach = 64;

/// A named lock outlives the transaction that took it, and guards those that follow on its connection.
class NamedLocks {
public:
    void carryInto(trace::Transaction& transaction)
    {
        const auto known = m_held.find(transaction.connection);
        const auto before = known == m_held.end() ? Held{} : known->second;
        for (const auto& statement : transaction.statements)
            if (contains(lower(statement.sql), "_lock"))
                follow(transaction.connection, statement);
        const auto taking = mapped(before, &Held::value_type::second);
        transaction.statements.insert(transaction.statements.begin(), taking.begin(), taking.end());
    }

private:
    using Held = std::vector<std::pair<std::string, trace::Statement>>;

    void follow(std::uint64_t connection, const trace::Statement& statement)
    {
        constexpr std::size_t mostHeld = 4;
        auto& held = m_held[connection];
        for (const auto& call : sql::namedLockCalls(sql::analyze(statement.sql))) {
            std::erase_if(held, [&](const auto& each) { return each.first == call.argument || call.argument.empty(); });
            if (call.takes && held.size() < mostHeld)
                held.emplace_back(call.argument, statement);
        }
        if (held.empty())
            m_held.erase(connection);
    }

    std::map<std::uint64_t, Held> m_held;
};

/// Keeps the first runs in which a column's values rise, or fall. A sample could miss the one run that is not sorted.
class RareOrders {
public:
    void see(std::size_t position, const trace::Run& run)
    {
        constexpr int keptOfEach = 3;
        m_templates.resize(std::max(m_templates.size(), position + 1));
        auto& seen = m_templates[position];
        bool rare = false;
        for (const auto& move : movesIn(run))
            rare |= ++seen.moves[move] <= keptOfEach;
        if (rare && seen.runs.size() < samplesEach)
            seen.runs.push_back(run);
    }

    void addTo(trace::Template& shape, std::size_t position)
    {
        const auto identity = [](const trace::Run& run) {
            const auto& statements = run.transaction.statements;
            return std::tuple(run.transaction.connection, statements.front().began,
                              mapped(statements, &trace::Statement::sql));
        };
        const auto sampled = mapped(shape.samples, identity);
        for (auto& run : m_templates.at(position).runs)
            if (!has(sampled, identity(run)))
                shape.samples.push_back(std::move(run));
    }

private:
    /// For each constant of the statement: the column that it looks up or inserts, if any. Only the first statement of
    /// a shape is parsed, which would otherwise take most of the time of reading a log.
    const Strings& keyColumnsOf(std::string_view text, const std::vector<sql::Constant>& constants)
    {
        constexpr std::size_t mostShapes = 5000;
        if (m_keyColumns.size() > mostShapes)
            m_keyColumns.clear();
        auto& columns = m_keyColumns[sql::hashWithoutValues(text)];
        if (columns.size() == constants.size())
            return columns;
        columns.assign(constants.size(), "");
        const auto statement = sql::analyze(text);
        for (const auto& literal : sql::literalsOf(statement))
            if (const auto constant = std::ranges::lower_bound(constants, literal.span.end, {}, &sql::Constant::end);
                constant != constants.end() && (literal.use == Use::Lookup || literal.use == Use::Inserted))
                columns[static_cast<std::size_t>(constant - constants.begin())] =
                    statement.table() + '.' + literal.column;
        return columns;
    }

    Strings movesIn(const trace::Run& run)
    {
        Strings moves;
        std::map<std::string, std::string> last;
        for (std::size_t i = 0; i < run.places.size(); ++i) {
            const auto& text = run.transaction.statements[i].sql;
            auto constants = sql::constantsIn(text);
            const auto& columns = keyColumnsOf(text, constants);
            for (std::size_t k = 0; k < constants.size(); ++k) {
                if (columns[k].empty())
                    continue;
                auto& value = constants[k].value;
                auto& previous = last[columns[k]];
                if (!previous.empty() && previous != value)
                    addOnce(moves, fmt::format("{} {} {}", run.places[i], columns[k], sortsBefore(previous, value)));
                previous = std::move(value);
            }
        }
        return moves;
    }

    struct Seen {
        std::map<std::string, std::int64_t> moves;
        std::vector<trace::Run> runs;
    };
    std::vector<Seen> m_templates;
    std::map<std::uint64_t, Strings> m_keyColumns;
};

bool wrapsATest(const trace::Transaction& transaction, bool fromTests)
{
    const auto releasesSavepoint = [](const trace::Statement& each) {
        return sql::analyze(each.sql).keyword() == "release";
    };
    return transaction.ending == trace::Ending::Rollback &&
           (fromTests || std::ranges::any_of(transaction.statements, releasesSavepoint));
}

} // namespace

Workload readWorkload(const InputFiles& logs, const WorkloadOptions& options)
{
    Workload workload;
    trace::TemplateSet set(samplesEach);
    NamedLocks namedLocks;
    RareOrders rareOrders;
    set.onRun = [&](std::size_t position, const trace::Run& run) { rareOrders.see(position, run); };
    // Django wraps a class of tests in a transaction, and each test in a savepoint that is rolled back.
    constexpr int deepestWrapper = 2;
    const std::function<void(trace::Transaction&&, int)> add = [&](trace::Transaction&& transaction, int depth) {
        if (depth < deepestWrapper && wrapsATest(transaction, options.fromTests)) {
            for (auto& inner : trace::withoutTestWrapper(std::move(transaction)))
                add(std::move(inner), depth + 1);
            return;
        }
        if (transaction.settings->isolation.empty() && !options.isolation.empty()) {
            auto settings = *transaction.settings;
            settings.isolation = options.isolation;
            transaction.settings = std::make_shared<const trace::Settings>(std::move(settings));
        }
        if (options.onTransaction)
            options.onTransaction(transaction);
        namedLocks.carryInto(transaction);
        ++workload.transactions;
        // Nobody else can hold a row of a table that it has locked, and it can touch no other.
        if (!transaction.underTableLocks)
            set.add(std::move(transaction));
    };
    MigrationFilter migrations([&](trace::Transaction&& transaction) { add(std::move(transaction), 0); });
    workload.summary = trace::readQueryLogs(
        logs, [&](trace::Transaction&& transaction) { migrations.add(std::move(transaction)); }, options.log);
    if (const auto leftOut = migrations.finish(); leftOut > 0)
        workload.summary.warnings.push_back(say("Transactions that are left out as a migration tool's: {}.", leftOut));
    if (set.all().empty())
        throw Error(say("{} holds no transaction, so there is nothing to scan. Was the log on while the application "
                        "ran? A slow log needs long_query_time = 0.",
                        join(mapped(logs, &InputFile::path), ", ")));
    workload.leftOut = set.overflow();
    workload.templates = set.all();
    for (std::size_t i = 0; i < workload.templates.size(); ++i)
        rareOrders.addTo(workload.templates[i], i);
    std::ranges::stable_sort(workload.templates, std::greater(), &trace::Template::count);
    return workload;
}

} // namespace lockscope::scan
