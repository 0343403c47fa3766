#include "core/sql/lock_origin.h"

#include "core/sql/binding.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/program.h"
#include "core/sql/reach.h"

namespace lockscope::sql {
namespace {

/// A row that refers to its own table shares its parent, in the index in which it would also meet a duplicate.
bool checksOwnParent(const Lock& lock, const Statement& statement, const Table& table, const ForeignKey& key)
{
    const auto refersToIt = [&](const std::string& value) {
        return lock.key.fields.empty() || !isConstant(value) || constantValue(value) == lock.key.fields.front();
    };
    const auto* index = table.index(lock.index);
    if (!index || index->parts.front().column != key.parentColumns.front() || statement.nested)
        return false;
    if (const auto* assigned = statement.assignment(key.columns.front()))
        return refersToIt(assigned->value);
    return std::ranges::any_of(insertedValues(statement, table, key.columns.front()),
                               [&](const std::string& value) { return !sameName(value, "NULL") && refersToIt(value); });
}

std::vector<LockOrigin> foreignKeysBehind(const Lock& lock, const Statement& statement, const Reach& reach,
                                          const Catalog& catalog)
{
    std::vector<LockOrigin> origins;
    for (const auto& table : catalog.tables) {
        const auto child = reach.tables.find(table.name);
        for (const auto& key : table.foreignKeys) {
            const auto parent = reach.tables.find(key.parent);
            const bool ownParent = key.parent == table.name && statement.uses(table.name);
            if (sameName(key.parent, lock.table) && !lock.exclusive() && child != reach.tables.end() &&
                child->second.addsEntries() && (!ownParent || checksOwnParent(lock, statement, table, key)))
                origins.push_back({LockOrigin::Kind::ParentCheck, key.name});
            else if (sameName(table.name, lock.table) && !ownParent && parent != reach.tables.end() &&
                     parent->second.removesEntries() && (key.cascades || !lock.exclusive()))
                origins.push_back({LockOrigin::Kind::Children, key.name});
        }
    }
    // Of several keys to one parent, those whose value is not the record's are ruled out.
    const auto* written = catalog.table(statement.table());
    auto matching = origins;
    std::erase_if(matching, [&](const LockOrigin& origin) {
        const auto* key =
            !written ? nullptr
                     : findIf(written->foreignKeys, [&](const ForeignKey& each) { return each.name == origin.name; });
        const auto* parent = key ? catalog.table(key->parent) : nullptr;
        if (!parent || statement.insertRows.empty() || lock.key.fields.empty())
            return false;
        const auto values = insertedValues(statement, *written, key->columns.front());
        return !values.empty() && std::ranges::all_of(values, [&](const std::string& value) {
            return isConstant(value) && constantValue(value) != lock.key.fields.front();
        });
    });
    return matching.empty() ? origins : matching;
}

} // namespace

std::vector<LockOrigin> originsOf(const Lock& lock, const Statement& statement, const Catalog& catalog)
{
    using enum LockOrigin::Kind;
    if (!lock.onRecord() || statement.text.empty())
        return {};
    // A report shows the statement that a trigger was running in the place of the one that fired it.
    if (usesTriggerRow(statement.text)) {
        const auto* trigger = findIf(catalog.programs, [&](const StoredProgram& each) {
            return each.kind == ProgramKind::Trigger &&
                   contains(fingerprint(each.definition), fingerprint(statement.text));
        });
        return {{Trigger, trigger ? trigger->name : ""}};
    }
    const auto reach = reachOf(statement.text, catalog);
    auto origins = foreignKeysBehind(lock, statement, reach, catalog);
    if (statement.uses(lock.table)) {
        std::erase_if(origins,
                      [&](const LockOrigin& origin) { return origin.kind != ParentCheck || !statement.simple(); });
        return origins;
    }
    for (const auto* program : reach.programs) {
        const auto body = innerStatements(program->definition);
        const auto locksIt = [&](const BodyStatement& inner) {
            const auto parsed = analyze(inner.text);
            return parsed.uses(lock.table) &&
                   (lock.exclusive() ? parsed.locksRows() : !parsed.changes() || !parsed.simple());
        };
        if (program->kind == ProgramKind::View && namesAnyOf(program->definition, {lock.table}))
            return {};
        if (program->kind != ProgramKind::View && std::ranges::any_of(body, locksIt))
            origins.push_back({program->kind == ProgramKind::Trigger ? Trigger : Routine, program->name});
    }
    return origins;
}

std::string originText(const std::vector<LockOrigin>& origins)
{
    return join(mapped(origins,
                       [](const LockOrigin& origin) {
                           return origin.isForeignKey()                      ? say("foreign key {}", origin.name)
                                  : origin.kind == LockOrigin::Kind::Routine ? say("routine {}", origin.name)
                                  : origin.name.empty()                      ? say("a trigger")
                                                                             : say("trigger {}", origin.name);
                       }),
                say(" or "));
}

} // namespace lockscope::sql
