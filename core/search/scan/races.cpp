#include "core/search/scan/races.h"

#include "core/run/replay/replayer.h"
#include "core/search/scan/row_supplier.h"
#include "core/sql/fingerprint.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

/// A read by some columns, and a later INSERT with the same values in them.
struct LookThenInsert {
    load::Job job;
    std::size_t read = 0;
    std::size_t insert = 0;
    const Table* table = nullptr;
    Strings columns;
    Strings terms;
};

bool looksForRowOf(const sql::Statement& read, const sql::Statement& insert, const Table& table)
{
    const auto asInserted = [&](const sql::Condition& term) {
        const auto value =
            term.op == "=" && table.column(term.column) ? sql::insertedValue(insert, table, term.column) : std::nullopt;
        return value && sql::isConstant(*value) && sql::constantValue(*value) == sql::constantValue(term.value);
    };
    const auto columns = mapped(read.conditions, &sql::Condition::column);
    // A sorted read with no limit lists rows, and does not ask whether there is one.
    return read.verb == sql::Verb::Select && read.simple() && sameName(read.table(), table.name) && !columns.empty() &&
           (read.orderBy.empty() || !read.limit.empty()) && std::ranges::all_of(read.conditions, asInserted) &&
           !table.uniqueKeyAmong(columns);
}

std::vector<LookThenInsert> looksThenInserts(load::Job job, const Catalog& catalog)
{
    if (!job.readBefore.empty() && job.statements.size() == 1)
        job.statements.insert(job.statements.begin(), job.readBefore);
    std::vector<LookThenInsert> found;
    const auto statements = mapped(job.statements, sql::analyze);
    for (std::size_t i = 0; i < statements.size(); ++i) {
        const auto& insert = statements[i];
        const auto* table =
            insert.verb == sql::Verb::Insert && insert.insertRows.size() == 1 ? catalog.table(insert.table()) : nullptr;
        for (auto read = i; table && read-- > 0;) {
            const auto& conditions = statements[read].conditions;
            if (looksForRowOf(statements[read], insert, *table))
                found.push_back({job, read, i, table, mapped(conditions, &sql::Condition::column),
                                 mapped(conditions, [](const sql::Condition& each) {
                                     return fmt::format("{} = {}", sql::writeName(each.column), each.value);
                                 })});
            if (statements[read].uses(table->name))
                break;
        }
    }
    return found;
}

/// Two requests send the same job. B runs whole while A is about to send the statement at `pause`.
Scenario twinsOf(Workbench& bench, const Application& application, const load::Job& job, std::size_t pause)
{
    Scenario scenario{.setup = application.setupFor(job.statements), .server = application.server};
    trace::Run run{{.settings = job.settings}};
    for (const auto& text : job.statements) {
        run.places.push_back(run.places.size());
        run.transaction.statements.push_back({text});
    }
    bench.prepare(scenario.setup);
    RowSupplier rows(bench, application);
    auto needs =
        needsOf(makeRequest(run, *application.catalog, application.domains), *application.catalog, application.domains);
    std::erase_if(needs, [](const Need& need) { return need.kind == Need::Kind::SomeRow; });
    rows.supply(needs);
    for (const auto& change : rows.changes())
        scenario.setup.push_back({change});
    const auto send = [&](const std::string& session, std::size_t from, std::size_t to) {
        for (const auto& setting : from == 0 ? job.settings->statements() : Strings())
            scenario.steps.push_back({session, setting});
        for (auto i = from; i < to; ++i)
            scenario.steps.push_back({session, job.statements[i]});
    };
    send("A", 0, pause);
    send("B", 0, job.statements.size());
    send("A", pause, job.statements.size());
    return scenario;
}

Finding raceFinding(Diagnosis cause, const std::string& table, const Strings& statements, Scenario scenario)
{
    scenario.title = fmt::format("{}: {}", cause.title, table);
    Finding finding{findingId(mapped(statements, sql::fingerprint)), std::move(cause), {table}, statements};
    finding.scenario = std::move(scenario);
    finding.clashes = {{{}, {finding.id}}};
    if (const auto origin = originOf(statements.back()); origin != Origin{})
        finding.origins = {origin};
    return finding;
}

std::optional<Finding> duplicateOf(Workbench& bench, const Application& application, const LookThenInsert& pattern)
{
    const auto& texts = pattern.job.statements;
    const auto table = sql::writeName(pattern.table->name);
    const auto columns = join(mapped(pattern.columns, sql::writeName), ", ");
    auto scenario = twinsOf(bench, application, pattern.job, pattern.insert);
    // Where the dump has several rows with the same values, they are no key.
    if (!bench.connect()
             ->query(fmt::format("SELECT 1 FROM {0} GROUP BY {1} HAVING COUNT(*) > 1 LIMIT 1", table, columns))
             .empty())
        return std::nullopt;
    const auto where = join(pattern.terms, " AND ");
    if (bench.connect()->attempt(fmt::format("DELETE FROM {} WHERE {}", table, where)).affected > 0)
        scenario.setup.push_back({fmt::format("DELETE FROM {} WHERE {}", table, where)});
    scenario.checks = {
        {say("the row is created once"), fmt::format("SELECT COUNT(*) <= 1 FROM {} WHERE {}", table, where)}};
    const auto replay = replayOf(bench, scenario, {.frames = false});
    // A request that had to wait would have seen the other's row, and not have sent its INSERT.
    if (has(mapped(replay.steps, &StepRecord::blocked), true) ||
        std::ranges::all_of(replay.checks, &CheckResult::passed))
        return std::nullopt;
    auto finding =
        raceFinding({"check-then-insert",
                     say("Two requests look for a row, find none, and both insert it"),
                     {say("No unique key of {0} lies within ({1}), and the read locks nothing, so both INSERTs "
                          "succeed. Add a unique key on {0} ({1}), and read the row again after error 1062.",
                          table, columns)}},
                    pattern.table->name, {texts[pattern.read], texts[pattern.insert]}, std::move(scenario));
    finding.assumptions = {
        say("The application inserts the row only if that read finds none, and two requests come for the same {}.",
            listInWords(pattern.columns))};
    return finding;
}

std::optional<Finding> snapshotConflictOf(Workbench& bench, const Application& application, const load::Job& job,
                                          std::size_t position)
{
    const auto firstLock =
        std::ranges::find_if(job.statements, [](const std::string& each) { return sql::analyze(each).locksRows(); });
    auto scenario = twinsOf(bench, application, job,
                            std::min(position, static_cast<std::size_t>(firstLock - job.statements.begin())));
    const auto replay = replayOf(bench, scenario, {.frames = false});
    const auto* failed =
        findIf(replay.steps, [](const StepRecord& step) { return step.error == snapshotConflictError; });
    if (!failed)
        return std::nullopt;
    auto finding = raceFinding(snapshotConflict(failed->error), sql::analyze(failed->sql).table(), {failed->sql},
                               std::move(scenario));
    finding.assumptions = {say("Two such requests come for the same row.")};
    return finding;
}

} // namespace

std::vector<Finding> findRaces(Workbench& bench, const Application& application, const load::Jobs& jobs,
                               const std::vector<load::Place>& snapshotConflicts)
{
    struct Uses {
        LookThenInsert first;
        std::set<Strings> keys;
        std::size_t count = 0;
    };
    std::map<std::pair<std::string, Strings>, Uses> byKey;
    for (const auto& job : jobs) {
        for (const auto& found : contains(job.kind, "insert") ? looksThenInserts(job, *application.catalog)
                                                              : std::vector<LookThenInsert>()) {
            auto& uses = byKey.try_emplace({found.table->name, found.columns}, Uses{found}).first->second;
            uses.keys.insert(found.terms);
            ++uses.count;
        }
    }
    std::vector<Finding> races;
    const auto add = [&](std::optional<Finding> finding, std::size_t runs) {
        if (finding && !has(mapped(races, &Finding::id), finding->id))
            races.emplace_back(std::move(*finding)).runs = runs;
    };
    // An application that often inserts the same values again does not mean them to be unique.
    for (const auto& [key, uses] : byKey)
        if (uses.keys.size() * 4 >= uses.count * 3)
            add(duplicateOf(bench, application, uses.first), uses.count);
    for (const auto& [job, statement] : snapshotConflicts)
        add(snapshotConflictOf(bench, application, jobs[job], statement),
            static_cast<std::size_t>(std::ranges::count(jobs, jobs[job].kind, &load::Job::kind)));
    return races;
}

} // namespace lockscope::scan
