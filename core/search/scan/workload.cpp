#include "core/search/scan/workload.h"

#include "core/base/model/error.h"
#include "core/search/scan/migrations.h"
#include "core/search/scan/rare_runs.h"
#include "core/search/scan/values.h"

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
    RareRuns rareRuns;
    set.onRun = [&](std::size_t position, const trace::Run& run) { rareRuns.see(position, run); };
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
        rareRuns.addTo(workload.templates[i], i);
    std::ranges::stable_sort(workload.templates, std::greater(), &trace::Template::count);
    return workload;
}

} // namespace lockscope::scan
