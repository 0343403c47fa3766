#include "core/capture/likely_cause.h"

#include "core/sql/statement.h"

namespace lockscope {
namespace {

bool namesValue(const sql::Statement& statement, const Value& value)
{
    return value && std::ranges::any_of(sql::tokenize(statement.text), [&](const sql::Token& token) {
               return token.isLiteral() && sameName(token.value(), *value);
           });
}

bool isChildOf(const std::string& child, const Lock& lock, const Catalog& catalog)
{
    const auto* table = catalog.table(child, lock.schema);
    return table && containsName(mapped(table->foreignKeys, &ForeignKey::parent), lock.table);
}

/// Higher is likelier; 0 rules the statement out.
int fitOnRecord(const sql::Statement& statement, const Lock& lock, const Catalog& catalog)
{
    const bool direct = statement.uses(lock.table);
    const bool shared = lock.granted && lock.mode == "S";
    if (direct ? !statement.locksRows() && !shared
               : !(statement.writes() && isChildOf(statement.table(), lock, catalog)))
        return 0;
    if (lock.granted && lock.exclusive() &&
        (!direct || (!statement.writes() && statement.readLock == sql::ReadLock::Shared)))
        return 0;
    int fit = statement.locksRows() ? 2 : 1;
    const auto fields = fieldsOf(lock, catalog);
    for (std::size_t i = 0; i < lock.key.fields.size(); ++i) {
        const auto wanted = direct && i < fields.size() ? statement.equality(fields[i].name) : std::nullopt;
        const bool compared = wanted && sql::isConstant(*wanted);
        if (compared && namesValue(sql::Statement{*wanted}, lock.key.fields[i]))
            fit += 4;
        else if (compared && lock.kind == LockKind::Record && fields[i].column &&
                 fields[i].column->type == ColumnType::Integer)
            return 0;
        else if (!compared && namesValue(statement, lock.key.fields[i]))
            fit += 2;
    }
    // A gap is locked by a search, hardly ever by an insert.
    return fit + (lock.kind != LockKind::Record && !statement.inserts() ? 1 : 0);
}

int fitOf(const sql::Statement& statement, const Lock& lock, const Catalog& catalog)
{
    if (lock.onRecord())
        return fitOnRecord(statement, lock, catalog);
    if (lock.kind == LockKind::User)
        return !sql::mentions(statement.text, {"GET_LOCK"}) ? 0 : namesValue(statement, lock.table) ? 2 : 1;
    const bool named = std::ranges::any_of(sql::tokenize(statement.text), [&](const sql::Token& token) {
        return token.isName() && sameName(token.value(), lock.table);
    });
    return !named                                                                                             ? 0
           : !lock.routine() && (statement.verb == sql::Verb::LockTables || statement.verb == sql::Verb::Ddl) ? 2
                                                                                                              : 1;
}

} // namespace

std::string likelyCause(const Lock& lock, const Strings& statements, const Catalog& catalog)
{
    std::string best;
    int bestFit = 0;
    // Of equals the first wins, since a later one found the lock taken.
    for (const auto& text : statements) {
        if (const int fit = fitOf(sql::analyze(text), lock, catalog); fit > bestFit) {
            best = text;
            bestFit = fit;
        }
    }
    return best;
}

void deduceCauses(Frame& frame, const Catalog& catalog)
{
    std::map<std::string, std::string> known;
    for (auto& wait : frame.waits) {
        const auto* blocker = frame.session(wait.blocker);
        const auto* lock = frame.lock(wait.obstacle >= 0 ? wait.obstacle : wait.request);
        if (!blocker || !lock)
            continue;
        const auto [entry, isNew] = known.try_emplace(wait.blocker + lock->mode + lock->resource());
        if (isNew)
            entry->second =
                wait.obstacle >= 0 && !lock->granted ? blocker->sql : likelyCause(*lock, blocker->statements, catalog);
        wait.likelyCause = entry->second;
    }
}

} // namespace lockscope
