#include "core/search/changes/candidates.h"

#include "core/fix/advice/diff.h"
#include "core/fix/advice/fix_kinds.h"
#include "core/fix/advice/frameworks.h"
#include "core/fix/advice/lock_facts.h"
#include "core/fix/advice/rewrite.h"
#include "core/search/scan/origin.h"
#include "core/sql/fingerprint.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::changes {
namespace {

/// The jobs of one kind.
using Runs = std::vector<const load::Job*>;

Fix described(std::string_view id)
{
    const auto kinds = advice::fixKinds();
    return std::ranges::find(kinds, id, &advice::FixKind::id)->describe();
}

std::string nameOfJob(const load::Job& job)
{
    constexpr std::size_t mostSteps = 4;
    Strings steps;
    for (const auto& text : job.statements) {
        if (const auto origin = scan::originOf(text); !origin.name.empty())
            return origin.text();
        if (const auto statement = sql::analyze(text); statement.locksRows())
            addOnce(steps, fmt::format("{} {}", statement.writes() ? statement.keyword() : "lock", statement.table()));
    }
    if (steps.size() > mostSteps) {
        steps.resize(mostSteps);
        steps.emplace_back("…");
    }
    return steps.empty() ? elide(job.kind, 40) : join(steps, ", ");
}

/// Only the lines that change, with two before and after.
std::vector<DiffLine> diffOfJob(const std::string& name, const Strings& before, const Strings& after,
                                const Captions& captions)
{
    constexpr std::ptrdiff_t context = 2;
    const auto shown = [&](const std::string& text) {
        return captions.contains(text) ? captions.at(text) : sql::withoutValues(text);
    };
    const auto lines = diffLines(name, mapped(before, sql::withoutValues), mapped(after, shown));
    std::vector<DiffLine> kept;
    for (std::ptrdiff_t i = 0; i < std::ssize(lines); ++i) {
        const bool isNear = std::any_of(lines.begin() + std::max<std::ptrdiff_t>(i - context, 0),
                                        lines.begin() + std::min(i + context + 1, std::ssize(lines)),
                                        [](const DiffLine& line) { return line.change != Change::Same; });
        if (isNear)
            kept.push_back(lines[static_cast<std::size_t>(i)]);
        else if (kept.empty() || kept.back().text != "…")
            kept.push_back({Change::Same, name, "…"});
    }
    return kept;
}

/// An ORM's optional statements make many templates of one piece of code. Its change is shown once.
std::vector<DiffLine> withEqualOnesFolded(const std::vector<std::vector<DiffLine>>& diffs)
{
    const auto essence = [](const std::vector<DiffLine>& diff) {
        Strings lines;
        for (std::size_t i = 0; i < diff.size(); ++i)
            if (diff[i].change != Change::Same || (i > 0 && diff[i - 1].change != Change::Same))
                lines.push_back(diff[i].change == Change::Same ? elide(diff[i].text, 40) : diff[i].written());
        return lines;
    };
    const auto essences = mapped(diffs, essence);
    std::vector<DiffLine> folded;
    for (auto each = essences.begin(); each != essences.end(); ++each) {
        if (std::find(essences.begin(), each, *each) != each)
            continue;
        const auto others = std::count(each + 1, essences.end(), *each);
        for (auto line : diffs[static_cast<std::size_t>(each - essences.begin())]) {
            if (others > 0)
                line.session = say("{} (and {} like it)", line.session, others);
            folded.push_back(std::move(line));
        }
    }
    return folded;
}

/// Rows refer to such a table as they do to their owner. But nearly all share one value, which a request can change.
bool isLookupTable(const Table& table)
{
    const auto name = lower(table.name);
    return std::ranges::any_of(
        std::array{"status",   "statuses",   "state",   "states",    "type",     "types",     "kind",   "kinds",
                   "priority", "priorities", "tracker", "trackers",  "role",     "roles",     "level",  "levels",
                   "currency", "currencies", "country", "countries", "language", "languages", "locale", "locales"},
        [&](std::string_view word) { return name == word || name.ends_with(fmt::format("_{}", word)); });
}

class CandidateMaker {
public:
    CandidateMaker(const Cause& cause, const scan::LoggedApplication& logged)
        : m_cause(cause), m_application(logged.application), m_catalog(*m_application.catalog)
    {
        std::map<std::string, Runs> byKind;
        for (const auto& job : logged.jobs)
            byKind[job.kind].push_back(&job);
        for (auto& [kind, runs] : byKind) {
            const auto statements = locksInTables(*runs.front());
            const bool waited =
                std::ranges::any_of(split(kind, '\n'), [&](auto shape) { return cause.hasWaited(std::string(shape)); });
            if (statements.empty())
                continue;
            m_lockers.push_back(runs);
            // A single statement that locks one row by its primary key can wait, but is never in a cycle.
            const auto* table = m_catalog.table(statements.front().table());
            const bool harmless =
                runs.front()->statements.size() == 1 && table && statements.front().simple() && !table->hasTriggers &&
                (statements.front().inserts() || !advice::primaryKeyValues(statements.front(), *table).empty());
            if (waited || !harmless)
                m_suspects.push_back(runs);
            if (waited)
                m_waiters.push_back(runs);
        }
    }

    std::vector<TemplateChange> run()
    {
        addIndexes();
        auto sorted = described("one-lock-order");
        if (anyStatement(&sql::Statement::inserts))
            sorted.cost += " " + say("Generated ids follow the new order.");
        offer(sorted, sortByKey(m_application, m_cause.tables), m_suspects);
        auto rowsFirst = described(m_cause.leading().group.pattern == "foreign-key-parent" ? "lock-parent-first"
                                                                                           : "lock-all-rows-first");
        rowsFirst.duties = {say("Know these keys at that point. The transaction uses each of them later anyway.")};
        offer(rowsFirst, lockNamedRowsFirst(m_application, m_cause.tables), m_suspects);
        // At READ COMMITTED a subquery in a write locks nothing, so a count that it stores can be stale.
        const bool recounts = anyStatement([](const sql::Statement& each) { return each.writes() && each.nested; });
        if (!recounts)
            addReadCommitted(false);
        addOwners();
        if (recounts)
            addReadCommitted(true);
        auto oneAtATime = described("one-at-a-time");
        oneAtATime.title = say("One writer of {} at a time", listInWords(m_cause.tables));
        oneAtATime.duties = {
            say("Check that GET_LOCK returned 1, and release the lock on every path, errors included.")};
        if (offer(oneAtATime, underNamedLock(join(m_cause.tables, "+")), m_lockers))
            m_found.back().stopsOthers = true;
        return std::move(m_found);
    }

    TemplateChange retry() const
    {
        constexpr int tries = 3;
        auto change = blank(described("retry-transaction"));
        change.tries = tries;
        change.fix.duties = {say("Run the whole transaction again after error 1213, {} times in all at most.", tries)};
        for (const auto& runs : m_lockers)
            enrol(change, runs);
        return change;
    }

private:
    std::vector<sql::Statement> locksInTables(const load::Job& job) const
    {
        auto statements = mapped(job.statements, sql::analyze);
        std::erase_if(statements, [&](const sql::Statement& each) {
            const auto reach = load::mayLock(each) ? sql::reachOf(each.text, m_catalog) : sql::Reach();
            return !reach.everything &&
                   !m_cause.concerns(mapped(reach.tables, [](const auto& table) { return table.first; }));
        });
        return statements;
    }

    bool anyStatement(const std::function<bool(const sql::Statement&)>& test) const
    {
        return std::ranges::any_of(
            m_suspects, [&](const Runs& runs) { return std::ranges::any_of(locksInTables(*runs.front()), test); });
    }

    TemplateChange blank(Fix fix) const
    {
        const auto& leading = m_cause.leading();
        return {std::move(fix), leading.group.pattern, fmt::format("{}: {}", leading.title, join(m_cause.tables, ", ")),
                m_cause.tables};
    }

    static void enrol(TemplateChange& change, const Runs& runs)
    {
        const auto& kind = runs.front()->kind;
        auto name = nameOfJob(*runs.front());
        if (has(mapped(change.templates, &ChangedTemplate::name), name))
            name += fmt::format(" ({})", change.templates.size() + 1);
        change.kinds.insert(kind);
        change.templates.push_back(
            {name, mapped(split(kind, '\n'), [](auto shape) { return std::string(shape); }), runs.size()});
    }

    /// Says whether it changes anything.
    bool offer(Fix fix, const Rule& rule, std::vector<Runs> scope)
    {
        constexpr std::size_t mostRunsTried = 200;
        auto change = blank(std::move(fix));
        change.rule = rule;
        std::ranges::stable_sort(scope, std::greater(), &Runs::size);
        std::vector<std::vector<DiffLine>> diffs;
        for (const auto& runs : scope) {
            for (std::size_t i = 0; i < std::min(runs.size(), mostRunsTried); ++i) {
                auto after = runs[i]->statements;
                Captions captions;
                rule(after, captions);
                if (after == runs[i]->statements)
                    continue;
                enrol(change, runs);
                diffs.push_back(diffOfJob(change.templates.back().name, runs[i]->statements, after, captions));
                break;
            }
        }
        if (change.kinds.empty())
            return false;
        change.fix.diff = withEqualOnesFolded(diffs);
        change.fix.inFramework = advice::inFramework(change.fix, scope.front().front()->statements, m_catalog);
        m_found.push_back(std::move(change));
        return true;
    }

    void addIndexes()
    {
        auto change = blank(described("add-index"));
        for (const auto& runs : m_suspects) {
            for (const auto& statement : locksInTables(*runs.front())) {
                const auto* table = statement.inserts() ? nullptr : m_catalog.table(statement.table());
                const auto columns = table ? advice::equalityColumns(statement, *table) : Strings();
                const auto serves = [&](const Index& index) {
                    return sql::conditionReads(statement, index.parts.front().column);
                };
                if (!columns.empty() && has(m_cause.tables, table->name) && !findIf(table->indexes, serves))
                    addOnce(change.setup, fmt::format("ALTER TABLE {} ADD INDEX ({})", sql::writeName(table->name),
                                                      advice::indexParts(*table, columns)));
            }
        }
        change.fix.diff = mapped(change.setup, [](const std::string& statement) {
            return DiffLine{Change::Added, "", statement + ";"};
        });
        if (!change.setup.empty())
            m_found.push_back(std::move(change));
    }

    bool mayMeetDuplicate(const sql::Statement& insert) const
    {
        const auto* table = m_catalog.table(insert.table());
        const auto isGiven = [&](const Index& index) {
            return index.unique && sql::insertedValue(insert, *table, index.parts.front().column);
        };
        return table && insert.plainInsert() && findIf(table->indexes, isGiven);
    }

    void addReadCommitted(bool recounts)
    {
        // Without a unique key, only the gap lock of such a read keeps a second request from inserting the row too.
        const auto guardsAnInsert = [&](const sql::Statement& read) {
            const auto* table = m_catalog.table(read.table());
            return read.verb == sql::Verb::Select && table && read.limit.empty() &&
                   !advice::namesOneRow(read, *table) && anyStatement([&](const sql::Statement& each) {
                       return each.inserts() && sameName(each.table(), table->name);
                   });
        };
        auto fix = described("read-committed");
        if (recounts)
            fix.assumes.push_back(
                say("A value that a write computes with a subquery may miss what others have not yet committed."));
        if (anyStatement(guardsAnInsert))
            fix.assumes.push_back(say("Your code does not rely on a locking read to keep others from inserting a "
                                      "missing row. Where it does, add a unique key."));
        for (const auto& runs : m_suspects) {
            Strings searched;
            for (const auto& statement : locksInTables(*runs.front())) {
                if (!statement.inserts())
                    searched.push_back(statement.table());
                else if (mayMeetDuplicate(statement) && containsName(searched, statement.table()))
                    addOnce(fix.duties, say("Catch error 1062 from the INSERT into {}, and run the transaction again. "
                                            "Two requests for the same key get that error in place of the deadlock.",
                                            statement.table()));
            }
        }
        auto scope = m_suspects;
        std::erase_if(scope, [](const Runs& runs) { return runs.front()->settings->isolation == "READ COMMITTED"; });
        offer(fix, atReadCommitted(), scope);
    }

    /// The tables that most of the waiting transactions can name a row of, and that the contested ones refer to. Of
    /// equals, the one that more of the schema hangs on.
    void addOwners()
    {
        constexpr std::size_t mostOwners = 2;
        const auto& domains = m_application.domains;
        std::multimap<std::array<std::ptrdiff_t, 3>, const Table*, std::greater<>> ranked;
        for (const auto& owner : m_catalog.tables) {
            const auto* key = soleKeyOf(owner);
            const auto refers = [&](const Table& table) {
                return &table != &owner &&
                       findIf(table.columns, [&](const Column& each) { return domains.of(&each) == domains.of(key); });
            };
            const auto referring =
                !key || isLookupTable(owner) ? 0 : std::ranges::count_if(m_catalog.tables, [&](const Table& table) {
                    return has(m_cause.tables, table.name) && refers(table);
                });
            const auto reached = referring == 0 ? 0 : std::ranges::count_if(m_waiters, [&](const Runs& runs) {
                auto statements = runs.back()->statements;
                Captions captions;
                lockOwnerFirst(m_application, owner)(statements, captions);
                return !captions.empty();
            });
            if (reached > 0 && 2 * reached >= std::ssize(m_waiters))
                ranked.emplace(std::array{reached, referring, std::ranges::count_if(m_catalog.tables, refers)}, &owner);
        }
        std::size_t offered = 0;
        for (const auto& [rank, owner] : ranked)
            if (offered++ < mostOwners)
                offer({.id = "lock-owner-first",
                       .title = say("Lock the row of {} first", owner->name),
                       .explanation =
                           say("Each of these transactions starts by locking the row of {} to which its work belongs. "
                               "A second one waits there, while it holds nothing that the first needs.",
                               owner->name),
                       .cost = say("They run one at a time for each row of {}.", owner->name),
                       .duties = {say("Take this lock in every transaction that writes {}, new code included.",
                                      listInWords(m_cause.tables))}},
                      lockOwnerFirst(m_application, *owner), m_suspects);
    }

    const Cause& m_cause;
    const scan::Application& m_application;
    const Catalog& m_catalog;
    std::vector<Runs> m_lockers;  ///< They lock in the cause's tables.
    std::vector<Runs> m_suspects; ///< Those of them that could be in a cycle.
    std::vector<Runs> m_waiters;  ///< Those with a statement that has been in one.
    std::vector<TemplateChange> m_found;
};

} // namespace

void TemplateChange::applyTo(load::Job& job) const
{
    if (!kinds.contains(job.kind))
        return;
    job.tries = std::max(job.tries, tries);
    if (Captions unused; rule)
        rule(job.statements, unused);
}

std::vector<TemplateChange> candidatesFor(const Cause& cause, const scan::LoggedApplication& logged)
{
    return CandidateMaker(cause, logged).run();
}

TemplateChange retrying(const Strings& tables, const scan::LoggedApplication& logged)
{
    const Cause rest{{{.group = {"unknown"}, .title = say("What is left")}}, tables};
    return CandidateMaker(rest, logged).retry();
}

} // namespace lockscope::changes
