#include "core/input/trace/lock_taker.h"

#include "core/base/model/recording.h"
#include "core/base/model/wait_graph.h"
#include "core/input/trace/inner_statements.h"
#include "core/sql/binding.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope::trace {
namespace {

bool namesValue(std::string_view code, const Value& value)
{
    return value && containsName(sql::valuesIn(code), *value);
}

/// How well a statement accounts for a lock. A score of 0 rules it out.
struct Fit {
    int score = 0;
    bool namesKey = false;
    std::string origin;
};

/// The constants that the statement asks a column to have, or inserts in it.
Strings constantsFor(const sql::Statement& statement, const Table& table, const std::string& column)
{
    auto values = sql::insertedValues(statement, table, column);
    for (const auto& condition : statement.conditions)
        if (sameName(condition.column, column) && (condition.op == "=" || condition.op == "IN"))
            std::ranges::copy(sql::bracketedList(condition.value), std::back_inserter(values));
    return std::ranges::all_of(values, sql::isConstant) ? values : Strings();
}

Fit fitByForeignKey(const sql::Statement& statement, const Lock& lock, const Catalog& catalog)
{
    const auto* child = statement.writes() ? catalog.table(statement.table(), lock.schema) : nullptr;
    if (!child || (lock.granted && lock.exclusive()))
        return {};
    Fit best;
    for (const auto& key : child->foreignKeys) {
        if (!sameName(key.parent, lock.table) || key.columns.empty())
            continue;
        const auto* assigned = statement.assignment(key.columns.front());
        const auto values = statement.inserts() ? constantsFor(statement, *child, key.columns.front())
                            : assigned          ? Strings{assigned->value}
                                                : Strings();
        const bool named = !lock.key.fields.empty() && namesValue(join(values, ","), lock.key.fields.front());
        const bool unknown = lock.key.fields.empty() || (values.empty() && statement.inserts());
        if (const int score = named ? 5 : unknown ? 1 : 0; score > best.score)
            best = {score, named, "foreign key " + key.name};
    }
    return best;
}

Fit fitOnRecord(const sql::Statement& statement, const Lock& lock, const Catalog& catalog)
{
    const bool shared = lock.granted && lock.mode == "S";
    if (!statement.uses(lock.table) || (!statement.locksRows() && !shared) ||
        (lock.granted && lock.exclusive() && !statement.writes() && statement.readLock == sql::ReadLock::Shared))
        return {};
    // A plain read locks only at SERIALIZABLE, so whatever else fits at all fits better.
    if (!statement.locksRows())
        return {1};
    Fit fit{2};
    const auto* table = catalog.table(lock.table, lock.schema);
    const auto fields = fieldsOf(lock, catalog);
    for (std::size_t i = 0; i < lock.key.fields.size(); ++i) {
        const auto* column = table && i < fields.size() ? fields[i].column : nullptr;
        const auto wanted = column ? constantsFor(statement, *table, column->name) : Strings();
        const auto where = statement.where.empty() ? statement.text : statement.at(statement.where);
        if (namesValue(wanted.empty() ? where : join(wanted, ","), lock.key.fields[i])) {
            fit.score += wanted.empty() ? 1 : 4;
            fit.namesKey |= !wanted.empty() || !column;
        } else if (!wanted.empty() && lock.kind == LockKind::Record && column->type == ColumnType::Integer &&
                   statement.simple() && !statement.upsert && statement.verb != sql::Verb::Replace) {
            return {};
        }
    }
    // A gap is locked by a search, hardly ever by an insert.
    if (lock.kind == LockKind::Gap || lock.kind == LockKind::InsertIntention || lock.key.supremum)
        return {statement.insertRows.empty() ? 3 : 1};
    return fit;
}

Fit fitOf(const std::string& text, const Lock& lock, const Catalog& catalog)
{
    const auto statement = sql::analyze(text);
    if (lock.kind == LockKind::User)
        return {!statement.applies({"GET_LOCK"}) ? 0 : namesValue(text, lock.table) ? 2 : 1};
    if (!lock.onRecord()) {
        const bool named = sql::namesAnyOf(text, {lock.table});
        const bool onWholeTable = statement.verb == sql::Verb::LockTables || statement.verb == sql::Verb::Ddl;
        return {!named ? 0 : !lock.routine() && onWholeTable ? 2 : 1};
    }
    auto best = std::max(fitOnRecord(statement, lock, catalog), fitByForeignKey(statement, lock, catalog),
                         [](const Fit& a, const Fit& b) { return a.score < b.score; });
    for (const auto& inner : statementsRunFor(statement, catalog)) {
        if (auto fit = fitOnRecord(sql::analyze(inner.sql), lock, catalog); fit.score > best.score) {
            fit.origin =
                (inner.program->kind == ProgramKind::Trigger ? "trigger " : "procedure ") + inner.program->name;
            best = fit;
        }
    }
    return best;
}

} // namespace

std::string Taker::how() const
{
    const auto reason = namesKey  ? say("It is the first statement of the transaction that names this key.")
                        : certain ? say("No other statement of the transaction can take this lock.")
                                  : say("A guess: several statements can take this lock, and this one fits best.");
    return origin.empty() ? reason : say("Through the {}. {}", origin, reason);
}

std::optional<Taker> takerOf(const Lock& lock, const Strings& statements, const Catalog& catalog)
{
    std::optional<Taker> taker;
    int best = 0;
    int rivals = 0;
    // Of equals the first wins, since a later one found the lock taken.
    for (std::size_t i = 0; i < statements.size(); ++i) {
        const auto fit = fitOf(statements[i], lock, catalog);
        rivals += fit.score > 1 ? 1 : 0;
        if (fit.score > best) {
            best = fit.score;
            taker = Taker{i, statements[i], fit.origin, fit.namesKey};
        }
    }
    if (taker)
        taker->certain = taker->namesKey || (best > 1 && rivals == 1);
    return taker;
}

std::optional<Taker> takerOf(const Lock& lock, const lockscope::Transaction& transaction, const Catalog& catalog)
{
    const auto& logged = transaction.logged;
    if (transaction.earlierStatements.empty() && !logged.whole)
        return std::nullopt;
    auto statements = transaction.earlierStatements;
    statements.push_back(logged.sent.empty() ? transaction.sql : logged.sent);
    auto taker = takerOf(lock, statements, catalog);
    // A statement that waits for a record did not take the lock that it already has there.
    const bool waitsThere = transaction.waits && transaction.waits->resource() == lock.resource();
    if (taker && waitsThere && taker->position + 1 == statements.size() && !transaction.earlierStatements.empty())
        taker = takerOf(lock, transaction.earlierStatements, catalog);
    if (taker && (!logged.whole || logged.source == LogSource::OtherRun))
        taker->certain &= taker->namesKey && logged.source != LogSource::OtherRun;
    return taker;
}

std::optional<Lock> contestedLock(const Deadlock& deadlock, std::size_t member)
{
    const auto frame = frameOfDeadlock(deadlock);
    const auto* wait =
        findIf(frame.waits, [&](const Wait& each) { return each.blocker == deadlock.transactions.at(member).session; });
    if (!wait)
        return std::nullopt;
    const auto* obstacle = frame.lock(wait->obstacle);
    const auto* lock = obstacle && obstacle->granted && !obstacle->inferred ? obstacle : frame.lock(wait->request);
    return lock ? std::optional(*lock) : std::nullopt;
}

} // namespace lockscope::trace
