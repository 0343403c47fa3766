#include "core/reproduce/evidence.h"

#include "core/model/wait_graph.h"
#include "core/report/key_decoder.h"
#include "core/reproduce/repair.h"
#include "core/reproduce/values.h"
#include "core/schema/definitions.h"
#include "core/sql/insert_columns.h"
#include "core/sql/keywords.h"
#include "core/sql/literal.h"

namespace lockscope::reproduction {
namespace {

constexpr std::size_t mostRowsOfStatement = 12;

Strings obstaclesIn(const Deadlock& deadlock)
{
    if (deadlock.kind != DeadlockKind::Cycle)
        return {say("This report shows no cycle of waits, so there is none to reproduce.")};
    if (deadlock.transactions.size() < 2)
        return {say("The report shows only one transaction of the deadlock.")};
    Strings missing;
    for (const auto& member : deadlock.transactions) {
        if (member.sql.empty())
            missing.push_back(say("The statement of {} is not in the report.", member.session));
        if (!member.waits)
            missing.push_back(say("The lock that {} waited for is not in the report.", member.session));
    }
    return missing;
}

/// A foreign key to a table that is not defined would make every insert fail.
std::string withoutDanglingKeys(const Table& table, const Catalog& catalog, Strings& notes)
{
    auto definition = table.definition;
    for (const auto& key : table.foreignKeys) {
        const auto start = definition.find(",\n  CONSTRAINT " + sql::quoteName(key.name));
        if (catalog.table(key.parent) || start == std::string::npos)
            continue;
        const auto end = std::min(definition.find('\n', start + 2), definition.size());
        definition.erase(start, end - start - (definition[end - 1] == ',' ? 1 : 0));
        notes.push_back(say("The foreign key {} is left out, since {} has no definition.", key.name, key.parent));
    }
    return definition;
}

/// The tables that the report names, their children, and the parents of both.
Strings tablesThatMatter(Strings names, const Catalog& catalog)
{
    const auto named = names;
    for (const auto& table : catalog.tables)
        for (const auto& key : table.foreignKeys)
            if (containsName(named, key.parent))
                addOnce(names, table.name);
    for (std::size_t i = 0; i < names.size(); ++i)
        for (const auto& key : catalog.table(names[i])->foreignKeys)
            if (const auto* parent = catalog.table(key.parent))
                addOnce(names, parent->name);
    return names;
}

void defineTables(Workbench& bench, const Deadlock& deadlock, Catalog catalog, Evidence& evidence)
{
    // Of two tables with one name, that of the report's schema is found first.
    std::stable_partition(catalog.tables.begin(), catalog.tables.end(), [&](const Table& table) {
        return findIf(deadlock.transactions,
                      [&](const Transaction& member) { return member.waits->schema == table.schema; });
    });
    Strings names;
    const auto want = [&](const std::string& name, bool needed) {
        if (const auto* table = catalog.table(name))
            addOnce(names, table->name);
        else if (needed)
            addOnce(evidence.missing, say("The definition of the table {} is missing.", name));
    };
    for (const auto& member : deadlock.transactions) {
        want(member.waits->table, true);
        const auto statement = sql::analyze(member.sql);
        // A name in a query may also be that of a common table expression.
        for (const auto& table : statement.tables)
            want(table.name, !statement.nested);
        for (const auto& earlier : member.earlierStatements)
            for (const auto& table : sql::analyze(earlier).tables)
                want(table.name, false);
    }
    if (!evidence.missing.empty())
        return;
    std::string definitions;
    for (const auto& name : tablesThatMatter(names, catalog))
        definitions += withoutDanglingKeys(*catalog.table(name), catalog, evidence.notes) + ";\n";
    evidence.catalog = parseDefinitions(bench, definitions, evidence.notes);
    for (const auto& member : deadlock.transactions) {
        const auto& lock = *member.waits;
        const auto* table = evidence.catalog.table(lock.table);
        if (!table || (lock.onRecord() && table->recordFields(lock.index).empty()))
            addOnce(evidence.missing, say("The definition of {} has no index {}.", lock.table, lock.index));
    }
}

void addMember(Evidence& evidence, const Transaction& reported, const Strings& schemas)
{
    auto text = localized(reported.sql, evidence.catalog, schemas);
    if (reported.sqlCut) {
        text = completed(text, evidence.catalog);
        evidence.notes.push_back(
            say("The statement of {} is cut short in the report, so its end is a guess.", reported.session));
    }
    // An insert waits before the record that the report shows, not for it.
    auto known = evidence.valuesOf(*reported.waits);
    const auto* table = evidence.catalog.table(reported.waits->table);
    for (auto& [column, value] : known)
        if (reported.waits->kind == LockKind::InsertIntention)
            value = shiftedValue(value, *table->column(column), -1 - static_cast<int>(evidence.members.size()));
    const auto filled = withoutPlaceholders(text, evidence.catalog, known);
    if (filled != text)
        evidence.notes.push_back(say("The values for the placeholders of {} are guesses.", reported.session));
    Member member{reported, sql::analyze(filled)};
    if (!member.statement.locksRows() && member.statement.verb != sql::Verb::Select)
        evidence.missing.push_back(say("The statement of {} is not one that reads or writes rows: {}", reported.session,
                                       elide(squeeze(reported.sql), 60)));
    for (const auto& earlier : reported.earlierStatements)
        if (const auto parsed = sql::analyze(earlier);
            parsed.locksRows() && earlier != reported.sql && evidence.catalog.table(parsed.table()))
            member.earlier.push_back(
                withoutPlaceholders(localized(earlier, evidence.catalog, schemas), evidence.catalog, {}));
    evidence.members.push_back(std::move(member));
}

void linkMembers(Evidence& evidence, const Deadlock& deadlock)
{
    const auto count = evidence.members.size();
    const auto positionOf = [&](const std::string& session) {
        const auto sessions = mapped(deadlock.transactions, &Transaction::session);
        return static_cast<std::size_t>(std::ranges::find(sessions, session) - sessions.begin());
    };
    const auto cycle = findCycle(frameOfDeadlock(deadlock).waits);
    for (std::size_t i = 0; i < count; ++i) {
        const auto next = (i + 1) % count;
        if (cycle.size() == count)
            evidence.members.at(positionOf(cycle[next])).blocks = positionOf(cycle[i]);
        else
            evidence.members[next].blocks = i;
    }
}

/// The constant that starts at a token; empty when none does.
std::string constantAt(const sql::Tokens& tokens, std::size_t i)
{
    if (i + 1 < tokens.size() && tokens[i + 1].isLiteral() && (tokens[i].is("-") || tokens[i].text.starts_with('_')))
        return fmt::format("{}{}", tokens[i].is("-") ? "-" : "", tokens[i + 1].text);
    if (i < tokens.size() && tokens[i].isAny({"TRUE", "FALSE"}))
        return tokens[i].is("TRUE") ? "1" : "0";
    return i < tokens.size() && tokens[i].isLiteral() ? std::string(tokens[i].text) : "";
}

/// Values that meet the comparison that follows a column's name at `i`.
Strings valuesMeeting(const sql::Tokens& tokens, std::size_t i, const Column& column)
{
    const auto& comparison = tokens[i];
    const auto value = constantAt(tokens, i + 1);
    Strings values;
    if (comparison.is("IN") && tokens[i + 1].is("(")) {
        for (++i; i < tokens.size() && !tokens[i].isAny({")", "SELECT"}); ++i)
            if (const auto listed = constantAt(tokens, i + 1); tokens[i].isAny({"(", ","}) && !listed.empty())
                values.push_back(listed);
    } else if (comparison.is("IS") && tokens[i + 1].is("NULL")) {
        values = {"NULL"};
    } else if (value.empty()) {
        // A join: both sides get the same value.
        if (comparison.is("=") && tokens[i + 1].isName() && !sql::isReserved(tokens[i + 1].text))
            values = {freshValue(column, {}, false)};
    } else if (comparison.isAny({"=", "<=>", "<=", ">="})) {
        values = {value};
    } else if (comparison.isAny({"<", ">", "<>", "!="})) {
        values = {shiftedValue(value, column, comparison.is("<") ? -1 : 1)};
    } else if (comparison.is("LIKE")) {
        values = {replaceAll(value, "%", "")};
    } else if (comparison.is("BETWEEN")) {
        values = {value};
        if (const auto last = constantAt(tokens, i + (value.starts_with('-') ? 4 : 3)); !last.empty())
            values.push_back(last);
    }
    return values;
}

std::vector<Values> rowsMeeting(const sql::Statement& statement, const Table& table)
{
    const auto tokens = sql::tokenize(statement.text);
    std::map<std::string, Strings> choices;
    std::size_t count = 1;
    bool inCondition = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        inCondition = (inCondition || tokens[i].isAny({"WHERE", "ON"})) && !tokens[i].isAny({"SET", "DUPLICATE"});
        const auto* column = inCondition && tokens[i].isName() ? table.column(tokens[i].value()) : nullptr;
        if (!column)
            continue;
        auto values = i + 2 < tokens.size() ? valuesMeeting(tokens, i + 1, *column) : Strings();
        if (values.empty() && i > 2 && tokens[i - 1].is(".") && tokens[i - 3].is("="))
            values = {freshValue(*column, {}, false)};
        for (const auto& value : values) {
            addOnce(choices[column->name], value);
            count = std::max(count, choices[column->name].size());
        }
    }
    std::vector<Values> rows(std::min(count, mostRowsOfStatement));
    for (std::size_t i = 0; i < rows.size(); ++i)
        for (const auto& [column, values] : choices)
            rows[i][column] = values[std::min(i, values.size() - 1)];
    return rows;
}

} // namespace

Values Evidence::valuesOf(const Lock& lock) const
{
    const auto* table = catalog.table(lock.table);
    if (!table || lock.key.guessed || lock.key.supremum)
        return {};
    auto columns = decodeColumns(lock, *table);
    const auto fields = table->recordFields(lock.index);
    for (std::size_t i = 0; i < std::min(fields.size(), lock.key.fields.size()); ++i)
        columns.emplace_back(fields[i].column, lock.key.fields[i]);
    Values values;
    for (auto& entry : columns) {
        auto& value = entry.second;
        const auto* column = entry.first;
        constexpr std::size_t shortestCut = 27;
        if (!column || column->generated || column->type == ColumnType::Other)
            continue;
        const auto* field = findIf(fields, [&](const RecordField& each) { return each.column == column; });
        if (value && (value->size() >= shortestCut || (field && field->prefix > 0)))
            if (const auto* whole = findIf(literals, [&](const std::string& each) { return each.starts_with(*value); }))
                value = *whole;
        values.try_emplace(column->name, sql::writeLiteral(value, column));
    }
    return values;
}

Evidence gatherEvidence(Workbench& bench, Deadlock deadlock, const Catalog& catalog)
{
    Evidence evidence{.missing = obstaclesIn(deadlock)};
    if (evidence.missing.empty())
        defineTables(bench, deadlock, catalog, evidence);
    if (!evidence.missing.empty())
        return evidence;
    decodeKeys(deadlock, evidence.catalog);
    Strings schemas;
    deadlock.forEachLock([&](const Lock& lock) { addOnce(schemas, lock.schema); });
    for (const auto& member : deadlock.transactions)
        for (const auto& token : sql::tokenize(member.sql))
            if (token.kind == sql::TokenKind::String)
                evidence.literals.push_back(token.value());
    for (const auto& member : deadlock.transactions)
        addMember(evidence, member, schemas);
    linkMembers(evidence, deadlock);
    return evidence;
}

std::vector<Values> rowsNamedBy(const sql::Statement& statement, const Table& table)
{
    if (!statement.uses(table.name))
        return {};
    if (statement.insertRows.empty() || !sameName(statement.table(), table.name))
        return rowsMeeting(statement, table);
    const auto names = sql::columnsFilledBy(statement, table);
    std::vector<Values> rows;
    for (const auto& inserted : statement.insertRows) {
        auto& row = rows.emplace_back();
        for (std::size_t i = 0; i < std::min(names.size(), inserted.size()); ++i)
            if (const auto* column = table.column(names[i]);
                column && sql::isConstant(inserted[i]) && !(column->autoIncrement && inserted[i] == "0"))
                row[column->name] = inserted[i];
    }
    return rows;
}

} // namespace lockscope::reproduction
