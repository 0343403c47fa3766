#include "core/fix/advice/patterns.h"

#include <limits>

namespace lockscope::advice {
namespace {

/// A write, and the plain read of the same session that came before it.
struct Decision {
    const StepRecord* readStep;
    sql::Statement read;
    const StepRecord* writeStep;
    sql::Statement write;
    int visibleAt; ///< When other sessions could first see the write.
    bool usesRead;
};

int visibleAt(const Recording& replay, const StepRecord& write)
{
    const auto frame = replay.frame(write.endedAt);
    if (const auto* session = frame->session(write.session); !session || !session->inTransaction)
        return write.endedAt;
    for (const auto& step : replay.steps)
        if (step.session == write.session && step.number > write.number && step.status == StepStatus::Done &&
            sql::analyze(step.sql).endsTransaction())
            return sql::analyze(step.sql).verb == sql::Verb::Commit ? step.endedAt : -1;
    return std::numeric_limits<int>::max();
}

std::vector<Decision> decisionsIn(const Recording& replay)
{
    std::vector<Decision> decisions;
    std::map<std::string, std::vector<const StepRecord*>> reads;
    for (const auto& step : replay.steps) {
        const auto statement =
            step.status == StepStatus::Done && step.endedAt >= 0 ? sql::analyze(step.sql) : sql::Statement{};
        if (statement.verb == sql::Verb::Select && !statement.tables.empty())
            reads[step.session].push_back(&step);
        if (!statement.writes() ||
            (step.affected.value_or(0) == 0 && step.error != duplicateKeyError &&
             statement.verb != sql::Verb::Update) ||
            (step.error != 0 && step.error != duplicateKeyError && step.error != snapshotConflictError))
            continue;
        const auto used = sql::variablesIn(step.condition + " " + step.sql);
        for (auto read = reads[step.session].rbegin(); read != reads[step.session].rend(); ++read) {
            auto parsed = sql::analyze((*read)->sql);
            const bool feeds = std::ranges::find_first_of(parsed.into, used) != parsed.into.end();
            if (feeds || parsed.uses(statement.table())) {
                decisions.push_back({*read, std::move(parsed), &step, statement, visibleAt(replay, step), feeds});
                break;
            }
        }
    }
    return decisions;
}

/// Neither read saw the other's write.
bool overlap(const Decision& a, const Decision& b)
{
    return a.readStep->session != b.readStep->session && a.readStep->endedAt < b.visibleAt &&
           b.readStep->endedAt < a.visibleAt;
}

Finding checkThenInsert(const Decision& a, const Decision& b, const Table& table)
{
    const auto columns = equalityColumns(a.read, table);
    const auto sameKey = std::ranges::all_of(columns, [&](const std::string& column) {
        const auto value = insertedValue(a.write, table, column);
        return value && value == insertedValue(b.write, table, column) &&
               sql::constantValue(*value) == sql::constantValue(*a.read.equality(column));
    });
    if (!a.write.inserts() || !b.write.inserts() || !a.read.uses(table.name) || columns.empty() || !sameKey)
        return std::nullopt;
    const bool guarded = table.uniqueKeyAmong(columns) != nullptr;
    return Diagnosis{
        "check-then-insert",
        say("Two sessions look for a row, find none, and both insert it"),
        {say("{} (step {}) and {} (step {}) each looked in {} for {} before the other had inserted it. Nothing that "
             "they locked stops the other, so both went on to insert.",
             a.readStep->session, a.readStep->number, b.readStep->session, b.readStep->number, table.name,
             a.read.at(a.read.where)),
         guarded ? say("The unique key refused the second row, so that session has to handle a duplicate key error.")
                 : say("No unique key covers ({}), so the server accepted both rows, with no wait and no error. Only a "
                       "unique key can refuse the second.",
                       join(columns, ", "))}};
}

Finding lostUpdate(const Decision& a, const Decision& b, const Table& table)
{
    const auto* overwritten = findIf(b.write.assignments, [&](const sql::Assignment& each) {
        const bool wasRead =
            sql::readsColumn(join(b.read.selected, ","), each.column) || b.read.selected == Strings{"*"};
        return a.write.assignment(each.column) && wasRead && !sql::readsColumn(each.value, each.column) &&
               (b.usesRead ? !sql::variablesIn(each.value).empty() : !b.read.where.empty());
    });
    const bool sameRows = squeeze(a.write.at(a.write.where)) == squeeze(b.write.at(b.write.where)) ||
                          (!primaryKeyValues(a.write, table).empty() &&
                           primaryKeyValues(a.write, table) == primaryKeyValues(b.write, table));
    const bool guarded = overwritten && b.write.equality(overwritten->column) && b.writeStep->affected == 0;
    if (a.write.verb != sql::Verb::Update || b.write.verb != sql::Verb::Update || !overwritten || !sameRows ||
        guarded || (b.writeStep->affected == 0 && b.write.conditions.size() > b.read.conditions.size()))
        return std::nullopt;
    if (b.writeStep->error == snapshotConflictError)
        return Diagnosis{"lost-update",
                         say("The server refuses an update that would overwrite another"),
                         {say("{0} (step {1}) and {2} (step {3}) both read {4}.{5} before either had changed it. With "
                              "innodb_snapshot_isolation, the server refused the write of {2} in step {6} with error "
                              "1020, and rolled its transaction back.",
                              a.readStep->session, a.readStep->number, b.readStep->session, b.readStep->number,
                              table.name, overwritten->column, b.writeStep->number)}};
    return Diagnosis{"lost-update",
                     say("One update overwrites another"),
                     {say("{0} (step {1}) and {2} (step {3}) both read {4}.{5} before either had changed it. Each "
                          "computed a new value from what it had read, and wrote that back. The write of {2} in step "
                          "{6} replaced that of {0}, with no error.",
                          a.readStep->session, a.readStep->number, b.readStep->session, b.readStep->number, table.name,
                          overwritten->column, b.writeStep->number),
                      say("A plain SELECT takes no lock, in a transaction or not, so nothing kept the value from "
                          "changing between the read and the write.")}};
}

Finding writeSkew(const Decision& a, const Decision& b, const Recording& replay)
{
    const auto reaches = [&](const Decision& writer, const Decision& reader) {
        const auto* table = replay.catalog->table(writer.write.table());
        const auto read = table ? primaryKeyValues(reader.read, *table) : Strings();
        return table && reader.read.uses(table->name) && writer.writeStep->affected > 0 &&
               (read.empty() || read == primaryKeyValues(writer.write, *table) ||
                primaryKeyValues(writer.write, *table).empty());
    };
    const bool decided = (a.usesRead && b.usesRead) || !std::ranges::all_of(replay.checks, &CheckResult::passed);
    if (!decided || !reaches(a, b) || !reaches(b, a))
        return std::nullopt;
    return Diagnosis{"write-skew",
                     say("Write skew: each session changes what the other has just read"),
                     {say("{} decided from {}, and {} from its own read in step {}. Each then changed something that "
                          "the other had read. They wrote different rows, so no lock made either wait, and together "
                          "they did what neither would have done after seeing the other's change.",
                          a.readStep->session, quoted(a.read), b.readStep->session, b.readStep->number)}};
}

} // namespace

Finding staleRead(const Recording& replay)
{
    auto decisions = decisionsIn(replay);
    std::ranges::stable_sort(decisions, {}, [](const Decision& each) { return each.writeStep->endedAt; });
    for (auto b = decisions.begin(); b != decisions.end(); ++b) {
        for (auto a = decisions.begin(); a != b; ++a) {
            if (!overlap(*a, *b) || a->writeStep->error == snapshotConflictError)
                continue;
            const auto* table =
                sameName(a->write.table(), b->write.table()) ? replay.catalog->table(a->write.table()) : nullptr;
            for (const auto& found : {table ? checkThenInsert(*a, *b, *table) : std::nullopt,
                                      table ? lostUpdate(*a, *b, *table) : std::nullopt, writeSkew(*a, *b, replay)})
                if (found && (b->writeStep->error != snapshotConflictError || found->pattern == "lost-update"))
                    return found;
        }
    }
    return std::nullopt;
}

} // namespace lockscope::advice
