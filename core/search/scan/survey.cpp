#include "core/search/scan/survey.h"

#include "core/sql/control.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

Strings lackingTables(const Profile& profile, const Catalog& catalog)
{
    Strings lacking;
    for (std::size_t i = 0; !profile.runs.empty() && i < profile.runs.front().lines.size(); ++i)
        if (const auto& line = profile.runs.front().lines[i]; line.locks)
            for (const auto& table : line.logged->tables)
                if (!catalog.table(table.name) && !containsName(catalog.views, table.name) &&
                    !sameName(table.name, "dual"))
                    addOnce(lacking, table.name);
    return lacking;
}

/// Such a routine may lock anything, even in a SELECT.
std::optional<Gap> gapOfLackingRoutine(const trace::Template& shape, const Application& application)
{
    for (const auto& name : application.lackingRoutines)
        if (findIf(shape.samples.front().transaction.statements, [&](const trace::Statement& each) {
                return contains(upper(each.sql), name) && has(sql::analyze(each.sql).calls(), name);
            }))
            return Gap{shape.statements, lackOfRoutine(name)};
    return std::nullopt;
}

std::string nameOf(const Profile& profile)
{
    if (profile.runs.empty())
        return elide(profile.shape->statements.front(), 40);
    const auto& lines = profile.runs.front().lines;
    if (const auto* tagged = findIf(lines, [](const Line& line) { return !line.origin.name.empty(); }))
        return tagged->origin.name;
    Strings steps;
    for (const auto& line : lines) {
        const auto& statement = *line.logged;
        const auto names = line.locks ? sql::namesIn(statement.text) : Strings();
        if (names.size() > 1)
            addOnce(steps, fmt::format("{} {}", statement.verb == sql::Verb::Select ? "lock" : statement.keyword(),
                                       statement.tables.empty() ? names[1] : statement.table()));
    }
    return join(steps, ", ");
}

void noteExampleRows(const Profile& profile, Application& application)
{
    for (std::size_t i = 0; !profile.runs.empty() && i < profile.runs.front().lines.size(); ++i) {
        const auto& line = profile.runs.front().lines[i];
        for (const auto& slot : line.slots)
            if (slot.literal.use == Use::Inserted && slot.column && !slot.isVariable())
                application.exampleRows[slot.table].try_emplace(slot.column->name, line.expressionOf(slot));
    }
}

const std::string& databaseOf(const trace::Template& shape)
{
    return shape.samples.front().transaction.settings->database;
}

/// A dump or an import locks each table once, and is no part of the application.
bool locksTablesAsARule(const trace::Template& shape)
{
    return shape.count > 1 && sql::opensWith(shape.statements.front(), {"LOCK"});
}

} // namespace

std::string lackOfRoutine(const std::string& name)
{
    return say("The dump does not define the routine {}. mysqldump leaves routines out unless it gets --routines.",
               lower(name));
}

bool takesLocks(const trace::Template& shape, const Catalog& written)
{
    const auto startsWith = [&](std::initializer_list<std::string_view> words) {
        return findIf(shape.statements, [&](const std::string& each) { return sql::opensWith(each, words); }) !=
               nullptr;
    };
    const auto callsFunction = [&](const StoredProgram& program) {
        return program.kind == ProgramKind::Function &&
               findIf(shape.statements, [&](const std::string& each) { return sql::namesAnyOf(each, {program.name}); });
    };
    const bool namesLocks = shape.statements.size() > 1 && findIf(shape.statements, [](const std::string& each) {
                                return sql::namesAnyOf(each, {"GET_LOCK"});
                            });
    const auto isOpaque = [](const trace::Statement& each) {
        return sql::analyze(each.sql).kind == sql::StatementClass::Unknown;
    };
    const auto readsLock = [](const trace::Run& run) {
        return run.transaction.settings->isolation == "SERIALIZABLE" &&
               run.transaction.ending != trace::Ending::Autocommit;
    };
    return !startsWith({"ALTER", "CREATE", "DROP", "RENAME", "TRUNCATE", "LOAD"}) &&
           (shape.locksRows || locksTablesAsARule(shape) || namesLocks ||
            findIf(shape.samples.front().transaction.statements, isOpaque) || findIf(written.programs, callsFunction) ||
            (!shape.tables.empty() && findIf(shape.samples, readsLock)));
}

std::vector<Profile> survey(const Workload& workload, Application& application, const Catalog& written, Report& report)
{
    std::vector<Profile> all;
    std::set<std::string> ownDatabases;
    Strings temporaryTables;
    for (const auto& shape : workload.templates) {
        if (locksTablesAsARule(shape))
            std::ranges::copy(shape.tables, std::back_inserter(application.lockedWhole));
        for (const auto& statement : shape.statements)
            if (sql::opensWith(statement, {"CREATE"}) && sql::namesAnyOf(statement, {"TEMPORARY"}))
                temporaryTables.push_back(sql::analyze(statement).object());
    }
    for (const auto& shape : workload.templates) {
        if (!takesLocks(shape, written)) {
            if (shape.locksRows)
                report.coverage.gaps.push_back(
                    {shape.statements, say("It changes the schema or loads a file, so it is not run.")});
            continue;
        }
        const auto& profile = all.emplace_back(makeProfile(shape, application));
        if (!profile.reach.whole.tables.empty())
            ownDatabases.insert(databaseOf(shape));
    }
    const auto isOfOtherDatabase = [&](const trace::Template& shape) {
        const auto& database = databaseOf(shape);
        return !database.empty() && !ownDatabases.empty() && !ownDatabases.contains(database) &&
               !ownDatabases.contains("");
    };
    for (const auto& shape : workload.templates)
        if (auto gap = gapOfLackingRoutine(shape, application); gap && !isOfOtherDatabase(shape))
            report.coverage.gaps.push_back(std::move(*gap));
    std::vector<Profile> profiles;
    Strings otherDatabases;
    for (auto& profile : all) {
        const auto lacking = lackingTables(profile, *application.catalog);
        if (!lacking.empty() && isOfOtherDatabase(*profile.shape)) {
            addOnce(otherDatabases, databaseOf(*profile.shape));
            continue;
        }
        for (const auto& table : lacking)
            if (containsName(temporaryTables, table))
                profile.problem = say("It uses the temporary table {}, which a scan does not set up.", table);
            else
                addOnce(report.lackingTables, table);
        if (!lacking.empty() && profile.problem.empty())
            profile.problem = say("The dump does not define {}.", listInWords(lacking));
        noteExampleRows(profile, application);
        if (const auto* opaque =
                profile.runs.empty() ? nullptr : findIf(profile.runs.front().lines, [](const Line& line) {
                    return line.locks && line.logged->opaque;
                }))
            report.coverage.gaps.push_back(
                {profile.shape->statements,
                 say("LockScope cannot parse “{}”, so it was tried only with the values that the log has.",
                     elide(sql::fingerprint(opaque->logged->text), 80))});
        report.templates.push_back({nameOf(profile), profile.shape->statements, profile.shape->count});
        profiles.push_back(std::move(profile));
    }
    if (ownDatabases.empty() && !report.lackingTables.empty())
        throw Error(
            say("The dump defines none of the tables that the log writes, such as {}. Is it of another database?",
                report.lackingTables.front()));
    if (!otherDatabases.empty())
        report.warnings.push_back(say("The transactions in {} are left out, since the dump is of another database.",
                                      listInWords(otherDatabases)));
    if (all.empty() && application.lackingRoutines.empty())
        report.warnings.push_back(say("No transaction of the log writes or locks anything."));
    return profiles;
}

} // namespace lockscope::scan
