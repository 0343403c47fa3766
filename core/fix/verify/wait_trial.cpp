#include "core/fix/verify/wait_trial.h"

#include "core/copy/schema/reached_part.h"
#include "core/fix/advice/diff.h"
#include "core/fix/advice/frameworks.h"
#include "core/fix/advice/rewrite.h"
#include "core/fix/verify/round.h"
#include "core/fix/verify/row_locks.h"
#include "core/fix/verify/table_filler.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope {
namespace {

/// The note of a step whose time counts as waiting.
const std::string timedMark = "timed";

/// Sessions that run at once.
struct Load {
    Scenario scenario;
    int headStart = 0;
    bool lastRepeats = false;

    /// The statement at position `timed`, if there is one, is the one that waits.
    Load& add(const std::string& session, const Strings& statements, std::optional<std::size_t> timed = {})
    {
        for (std::size_t i = 0; i < statements.size(); ++i)
            scenario.steps.push_back({.session = session, .sql = statements[i], .note = timed == i ? timedMark : ""});
        return *this;
    }
};

struct Waiting {
    double total = 0; ///< In milliseconds.
    double longest = 0;
    std::uint64_t rowsChanged = 0; ///< By the first session.
    std::string failure;
};

class WaitTrial {
public:
    WaitTrial(Workbench& bench, const WaitKind& kind, const Scenario& captured, const Dump* dump)
        : m_bench(bench), m_kind(kind), m_captured(captured), m_dump(dump),
          m_premises(bench.standInFor(captured.server))
    {
        bench.requireContained(captured);
        bench.prepare(captured.setup);
        m_catalog = bench.catalog();
        // Reading a definition would have waited behind the DDL too. Metadata locks do not depend on it.
        if (const auto ddl = sql::analyze(kind.waiting);
            ddl.verb == sql::Verb::Ddl && !ddl.table().empty() && !m_catalog->table(ddl.table())) {
            const auto name = sql::quoteName(ddl.table());
            m_captured.setup.push_back({fmt::format("CREATE TABLE {} (id INT PRIMARY KEY)", name)});
            m_standInDdl = fmt::format("ALTER TABLE {} ADD COLUMN added INT", name);
            bench.prepare(m_captured.setup);
            m_catalog = bench.catalog();
        }
        m_blocking = asCaptured(kind.blocking);
        m_waiting = asCaptured(kind.waiting);
        auto runnable = kind;
        runnable.blocking = m_blocking.text;
        m_fixes = adviceFor(runnable, *m_catalog);
    }

    std::vector<Fix> run()
    {
        const auto& pattern = m_kind.cause.pattern;
        if (pattern == "hot-row" && m_waiting.writes())
            testHotRow();
        else if (pattern == "large-batch" && m_blocking.changes() && m_blocking.simple() &&
                 m_catalog->table(m_blocking.table()))
            testBatch(*m_catalog->table(m_blocking.table()));
        else if (pattern == "metadata-pile-up" && m_waiting.verb == sql::Verb::Ddl)
            testDefinition();
        else if (pattern == "idle-transaction" && m_blocking.locksRows())
            testEarlyCommit(m_blocking.text, Load{.lastRepeats = true}.add(
                                                 "waiter", {"BEGIN", m_waiting.text, "ROLLBACK", "DO SLEEP(0.01)"}, 1));
        m_bench.prepare({});
        return std::move(m_fixes);
    }

private:
    /// The scenario has the values that a prepared statement lacks.
    sql::Statement asCaptured(const std::string& sent) const
    {
        const auto text = sql::withoutSchemaNames(sent, *m_catalog);
        const auto* step = findIf(
            m_captured.steps, [&](const Step& each) { return sql::fingerprint(each.sql) == sql::fingerprint(text); });
        return sql::analyze(step ? step->sql : text);
    }

    Fix* fix(std::string_view id)
    {
        return findIf(m_fixes, [&](const Fix& each) { return each.id == id; });
    }

    Waiting time(const Load& load)
    {
        m_bench.requireContained(load.scenario);
        const auto sessions = load.scenario.sessions();
        Round round(m_bench, load.scenario, sessions);
        Waiting waiting;
        if (!round.runTimed(load.headStart, load.lastRepeats, std::chrono::seconds(60)))
            waiting.failure = say("The test did not end within a minute.");
        round.close();
        for (const auto& step : round.steps()) {
            const double milliseconds = step.note == timedMark ? 1000 * round.timeOf(step.number).count() : 0;
            waiting.total += milliseconds;
            waiting.longest = std::max(waiting.longest, milliseconds);
            waiting.rowsChanged += step.session == sessions.front() ? step.affected.value_or(0) : 0;
            if (step.error != 0 && step.error != lockTimeoutError && step.error != duplicateKeyError)
                waiting.failure = say("It fails on the copy: {} (error {})", step.errorMessage, step.error);
        }
        return waiting;
    }

    /// `measure` is the figure that has to fall, and `setting` says how it was taken.
    void judge(Fix& tested, const Waiting& before, const Waiting& after, double Waiting::*measure,
               const std::string& setting, const std::string& assumption) const
    {
        constexpr double leastWait = 10;
        constexpr double mostLeft = 0.7;
        if (const auto failure = before.failure.empty() ? after.failure : before.failure;
            !failure.empty() || before.*measure < leastWait) {
            tested.reason =
                failure.empty()
                    ? say("On the copy the original hardly makes anybody wait, so there is nothing to measure.")
                    : failure;
            return;
        }
        auto coverage = m_premises;
        coverage.add(Assumption::Kind::Guess, assumption);
        tested.verdict = after.*measure > mostLeft * (before.*measure) ? Verdict::Refuted : coverage.verdict();
        tested.assumes = coverage.conditions();
        tested.reason =
            (measure == &Waiting::total
                 ? say("The waiting adds up to {:.0f} ms with it, and to {:.0f} ms without.", after.total, before.total)
                 : say("The longest wait is {:.0f} ms with it, and {:.0f} ms without.", after.longest,
                       before.longest)) +
            " " + setting + " " + say("It ran on {}.", m_bench.capabilities().version.name());
        tested.inFramework = advice::inFramework(tested, {m_waiting.text, m_blocking.text}, *m_catalog);
    }

    static void showOrder(Fix& tested, const Strings& before, const Strings& after)
    {
        tested.diff = diffLines(say("The transaction"), before, after);
        tested.sql = join(after, ";\n") + ";";
    }

    /// The tables that refer to the counter's, and that the rest of the transaction writes or, if it was not seen, may
    /// write.
    Strings childrenOfCounter(const Strings& rest) const
    {
        const auto statements = mapped(rest, sql::analyze);
        const bool seen = findIf(statements, std::mem_fn(&sql::Statement::writes));
        Strings names;
        for (const auto& table : m_catalog->tables)
            if (has(mapped(table.foreignKeys, &ForeignKey::parent), m_waiting.table()) &&
                (!seen || findIf(statements,
                                 [&](const sql::Statement& each) { return each.writes() && each.uses(table.name); })))
                names.push_back(table.name);
        // A capture defines only the tables in which somebody waited. A row that gets the counter's key most likely
        // refers to it.
        Strings keys;
        for (const auto& condition : m_waiting.conditions)
            if (condition.op == "=")
                keys.push_back(condition.value);
        for (const auto& each : statements)
            for (const auto& row : m_catalog->table(each.table()) ? std::vector<Strings>() : each.insertRows)
                if (std::ranges::find_first_of(row, keys) != row.end())
                    addOnce(names, each.table());
        return names;
    }

    /// The other statements have their keys frozen, so that clients which repeated them would collide. A pause stands
    /// in for them.
    void testHotRow()
    {
        constexpr int rounds = 4;
        const auto clients = std::clamp<std::size_t>(m_kind.mostWaiters + 1, 4, 12);
        const auto& counter = m_waiting.text;
        const auto timeOrder = [&](const Strings& order) {
            Load load;
            for (std::size_t client = 0; client < clients; ++client)
                for (int round = 0; round < rounds; ++round)
                    load.add(std::to_string(client), order, std::ranges::find(order, counter) - order.begin());
            return time(load);
        };
        const std::string work = "DO SLEEP(0.01)";
        const auto before = timeOrder({"BEGIN", counter, work, "COMMIT"});

        auto seen = mapped(m_kind.transaction,
                           [&](const std::string& each) { return sql::withoutSchemaNames(each, *m_catalog); });
        const auto at = std::ranges::find(seen, sql::fingerprint(counter), sql::fingerprint);
        Strings rest(at == seen.end() ? at : at + 1, seen.end());
        std::erase_if(rest, [](const std::string& each) { return sql::analyze(each).endsTransaction(); });
        if (rest.empty())
            rest = {"-- " + say("the rest of its work")};
        const auto shown = [&](Strings order) {
            order.insert(order.erase(std::ranges::find(order, work)), rest.begin(), rest.end());
            return order;
        };
        for (const auto& [id, order] : {std::pair("counter-last", Strings{"BEGIN", work, counter, "COMMIT"}),
                                        {"counter-after-commit", {"BEGIN", work, "COMMIT", counter}}}) {
            if (order.back() == counter && advice::guardsItsChange(m_waiting)) {
                fix(id)->reason =
                    say("The statement tests the value that it changes, so the transaction depends on its outcome.");
                continue;
            }
            if (const auto children = childrenOfCounter(rest); order.back() != counter && !children.empty()) {
                fix(id)->reason =
                    say("The transaction may insert into {}, and a foreign key from there would share-lock this row. "
                        "With the counter after that, two such transactions deadlock.",
                        listInWords(children));
                continue;
            }
            showOrder(*fix(id), shown({"BEGIN", counter, work, "COMMIT"}), shown(order));
            judge(*fix(id), before, timeOrder(order), &Waiting::total,
                  say("{} clients sent {} transactions each, with a pause of 10 ms for their other work.", clients,
                      rounds),
                  say("The transaction has other work after this statement, and none of that needs its result."));
        }
        if (auto& last = *fix("counter-last"); passed(last.verdict)) {
            last.assumes.push_back(say("That work inserts no row whose foreign key refers to this one. Otherwise the "
                                       "change causes deadlocks."));
            if (advice::guardsItsChange(m_waiting))
                last.duties.push_back(say("Roll the transaction back if the UPDATE changes no row."));
        }
    }

    /// Gives the table's rows, or nothing if the statement does not lock about as many of them as in production.
    std::optional<RowLocks> growLikeProduction(const Table& table)
    {
        constexpr std::uint64_t mostRows = 400'000;
        const bool dumped = m_dump && !fillFromDump(m_bench, *m_dump, {table.name}, m_captured.setup).empty();
        const auto wanted = std::min(m_kind.rowsLocked, mostRows);
        // Only a condition on a bare column tells which values match.
        const auto range = advice::withBareColumns(m_blocking, table);
        if (!dumped)
            fillTable(m_bench, table, wanted, range.empty() ? m_blocking : sql::analyze(range),
                      m_kind.rowsChanged * wanted / std::max<std::uint64_t>(m_kind.rowsLocked, 1));
        const RowLocks size{
            countRowLocks(m_bench, {{"batch", m_blocking.text}}), 0,
            numberAt(m_bench.connect()->query("SELECT COUNT(*) FROM " + sql::quoteName(table.name)).at(0), 0), dumped};
        if (size.before * 3 >= wanted)
            return size;
        for (auto& each : m_fixes)
            each.reason = say("The statement locks {} rows on the copy, against {} on your server, so it has another "
                              "query plan there. A dump, with --schema, would give it the real one.",
                              size.before, m_kind.rowsLocked);
        return std::nullopt;
    }

    void testBatch(const Table& table)
    {
        constexpr std::int64_t rowsOfAChunk = 1000;
        constexpr std::int64_t mostChunks = 2000;
        const auto size = growLikeProduction(table);
        if (!size)
            return;
        // Everything is rolled back, so that each run meets the same rows.
        const auto timeBatch = [&](const Strings& batch) {
            return time(Load{.headStart = 1, .lastRepeats = true}
                            .add("batch", batch)
                            .add("waiter", {"BEGIN", m_waiting.text, "ROLLBACK", "DO SLEEP(0.002)"}, 1));
        };
        const Strings whole{"BEGIN", m_blocking.text, "ROLLBACK"};
        const auto before = timeBatch(whole);
        const auto conclude = [&](Fix& tested, const Waiting& after, const std::vector<Step>& oneTransaction,
                                  const std::string& assumption) {
            tested.rowLocks = size;
            tested.rowLocks->after = countRowLocks(m_bench, oneTransaction);
            judge(tested, before, after, &Waiting::longest, say("One client repeated the waiting statement meanwhile."),
                  assumption);
            if (after.rowsChanged != before.rowsChanged) {
                tested.verdict = Verdict::Refuted;
                tested.reason =
                    say("It changes {} rows, where the original changes {}.", after.rowsChanged, before.rowsChanged);
            }
        };

        if (auto* range = fix("compare-bare-column"))
            conclude(*range, timeBatch({"BEGIN", range->sql, "ROLLBACK"}), {{"batch", range->sql}},
                     say("The statement matches as small a share of your rows as of the copy's."));
        if (auto* chunks = fix("batch-in-chunks"); !chunks->sql.empty()) {
            const auto ends = m_bench.connect()
                                  ->query(fmt::format("SELECT MIN({0}), MAX({0}) FROM {1}",
                                                      sql::quoteName(table.clustered()->parts.front().column),
                                                      sql::quoteName(table.name)))
                                  .at(0);
            const auto [first, last] = std::pair(numberAt<std::int64_t>(ends, 0), numberAt<std::int64_t>(ends, 1));
            Strings loop;
            for (auto from = first; from <= last && (last - first) / rowsOfAChunk < mostChunks; from += rowsOfAChunk)
                loop.insert(loop.end(), {fmt::format("SET @first = {}", from), "BEGIN", chunks->sql, "ROLLBACK"});
            chunks->duties = {
                say("Commit after each chunk, and raise @first by {} until it is past the last key.", rowsOfAChunk)};
            if (!loop.empty())
                conclude(*chunks, timeBatch(loop), {{"batch", loop.front()}, {"batch", chunks->sql}},
                         say("The job does not have to be one transaction."));
        }
        if (const auto index = advice::indexFor(m_blocking, table);
            !index.empty() && m_bench.connect()->attempt(index).error == 0) {
            m_bench.connect()->query("ANALYZE TABLE " + sql::quoteName(table.name));
            auto& indexed = *fix("add-index");
            indexed.diff = {{Change::Added, "", indexed.sql = index + ";"}};
            conclude(indexed, timeBatch(whole), {{"batch", m_blocking.text}},
                     say("The statement matches as small a share of your rows as of the copy's."));
        }
    }

    /// `others` is what meets the open transaction.
    Load behind(const Strings& holder, const Load& others) const
    {
        Load load{.headStart = 2, .lastRepeats = true};
        load.add("holder", holder);
        load.scenario.steps.insert(load.scenario.steps.end(), others.scenario.steps.begin(),
                                   others.scenario.steps.end());
        return load;
    }

    Waiting testEarlyCommit(const std::string& held, const Load& others, double seconds = 0.5)
    {
        const auto idle = fmt::format("DO SLEEP({})", seconds);
        auto before = time(behind({"BEGIN", held, idle, "COMMIT"}, others));
        m_bench.prepare(m_captured.setup);
        auto& early = *fix("no-idle-transaction");
        const auto shown = "-- " + say("the application does something else");
        early.explanation = say("Commit before the application turns to anything else, such as a call to another "
                                "service or a wait for its user.");
        early.cost = say("What it does afterwards is no longer part of that transaction.");
        const auto work = held == m_blocking.text ? held : "-- " + say("its statements, which were not seen");
        showOrder(early, {"BEGIN", work, shown, "COMMIT"}, {"BEGIN", work, "COMMIT", shown});
        judge(early, before, time(behind({"BEGIN", held, "COMMIT", "DO SLEEP(0.2)"}, others)), &Waiting::longest,
              say("In the test, the open transaction idled for {} s.", seconds),
              say("Nothing that the application does meanwhile has to be in that transaction."));
        m_bench.prepare(m_captured.setup);
        return before;
    }

    void testDefinition()
    {
        constexpr double idleSeconds = 2.5;
        constexpr int retries = 3;
        const auto read = fmt::format("SELECT * FROM {} LIMIT 1", sql::writeName(m_waiting.table()));
        const auto& ddl = m_standInDdl.empty() ? m_waiting.text : m_standInDdl;
        const auto held =
            m_standInDdl.empty() && m_blocking.uses(m_waiting.table()) && m_blocking.kind == sql::StatementClass::Data
                ? m_blocking.text
                : read;
        const auto withReader = [&](Load load) { return load.add("reader", {read, "DO SLEEP(0.01)"}, 0); };
        const auto before = testEarlyCommit(held, withReader(Load().add("migration", {ddl})), idleSeconds);

        auto& patient = *fix("ddl-short-timeout");
        Load retrying;
        retrying.add("migration", {patient.sql, ddl});
        for (int retry = 0; retry < retries; ++retry)
            retrying.scenario.steps.insert(retrying.scenario.steps.end(),
                                           {{"migration", "SET @again = (@error = 1205)"},
                                            {"migration", "DO SLEEP(0.1)", "@again"},
                                            {"migration", ddl, "@again"}});
        const auto timeout = patient.sql;
        patient.duties = {say("After error 1205, wait a little and send the DDL again.")};
        showOrder(patient, {m_waiting.text}, {timeout, m_waiting.text});
        judge(patient, before,
              time(behind({"BEGIN", held, fmt::format("DO SLEEP({})", idleSeconds), "COMMIT"}, withReader(retrying))),
              &Waiting::longest, say("In the test, the open transaction idled for {} s.", idleSeconds),
              say("The open transaction ends before the retries do."));
    }

    Workbench& m_bench;
    const WaitKind& m_kind;
    Scenario m_captured;
    std::string m_standInDdl; ///< Runs in the place of the real one if the capture lacks the table's definition.
    const Dump* m_dump;
    Coverage m_premises;
    std::shared_ptr<const Catalog> m_catalog;
    sql::Statement m_blocking;
    sql::Statement m_waiting;
    std::vector<Fix> m_fixes;
};

} // namespace

std::vector<Fix> timeWaitFixes(Workbench& bench, const WaitKind& kind, const Scenario& captured, const Dump* dump)
{
    return WaitTrial(bench, kind, captured, dump).run();
}

} // namespace lockscope
