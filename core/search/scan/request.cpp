#include "core/search/scan/request.h"

#include "core/copy/schema/reached_part.h"
#include "core/sql/literal.h"
#include "core/sql/names.h"
#include "core/sql/quoting.h"
#include "core/sql/statement.h"

namespace lockscope::scan {
namespace {

Line makeLine(const trace::Statement& statement, std::size_t place, const trace::Transaction& transaction,
              const Catalog& catalog, const Domains& domains)
{
    Line line{.logged =
                  std::make_shared<const sql::Statement>(sql::analyze(sql::withoutSchemaNames(statement.sql, catalog))),
              .place = place,
              .origin = originOf(statement.sql),
              .meetsDuplicate = statement.error == duplicateKeyError,
              .insertId = statement.insertId};
    const auto& logged = *line.logged;

    for (const auto& source : logged.tables)
        if (const auto* table = catalog.table(source.name))
            addOnce(line.tables, table);
    const bool readsLock =
        transaction.settings->isolation == "SERIALIZABLE" && transaction.ending != trace::Ending::Autocommit;
    line.locks = logged.locksRows() || logged.verb == sql::Verb::Call || logged.verb == sql::Verb::LockTables ||
                 logged.kind == sql::StatementClass::Unknown || (readsLock && !line.tables.empty()) ||
                 logged.applies({"GET_LOCK"}) || sql::namesAnyOf(logged.text, catalog.routines) ||
                 (logged.opaque && sql::namesAnyOf(logged.text, {"UPDATE", "SHARE"}));
    line.plainConditions = !logged.nested && !logged.applies({"OR", "XOR", "||"});
    line.setsVariables =
        !logged.intoClause.empty() || logged.applies({":=", "INTO", "RELEASE_LOCK", "RELEASE_ALL_LOCKS"});
    // An UPDATE that changes nothing may still have found its row.
    line.findsNothing = statement.rows == 0U && (logged.verb == sql::Verb::Select || logged.verb == sql::Verb::Delete);
    int others = 0;
    for (auto& literal : sql::literalsOf(logged)) {
        Slot slot{.text = logged.at(literal.span)};
        slot.literal = std::move(literal);
        const auto bound = sql::columnOf(slot.literal, logged, catalog);
        std::tie(slot.table, slot.column) = std::pair(bound.table, bound.column);
        slot.name = slot.column ? fmt::format("{} {}.{}", place, slot.table->name, slot.column->name)
                                : fmt::format("{} {}", place, others++);
        slot.entity = {slot.literal.use == Use::LockName   ? namedLockDomain
                       : slot.literal.use == Use::Argument ? "CALL"
                                                           : domains.of(slot.column),
                       sql::constantValue(slot.text)};
        if (!slot.column || slot.column->type == ColumnType::Enum)
            slot.freedom = ValueFreedom::Fixed;
        line.slots.push_back(std::move(slot));
    }
    return line;
}

/// Keeps the quotes of a driver that quotes its numbers, and adds none.
void assign(Slot& slot, const std::string& literal)
{
    slot.entity.value = sql::constantValue(literal);
    const bool number = toNumber<std::int64_t>(slot.entity.value).has_value();
    const bool quoted =
        slot.text.starts_with('\'') || (slot.column && slot.column->isText() && !toNumber<double>(slot.text));
    slot.text = !number ? literal : quoted ? sql::quoteString(slot.entity.value) : slot.entity.value;
}

} // namespace

std::size_t findDelimited(std::string_view text, std::string_view part)
{
    const auto joins = [&](std::size_t at) { return at < text.size() && (isLetter(text[at]) || isDigit(text[at])); };
    auto at = part.empty() ? std::string_view::npos : text.find(part);
    while (at != std::string_view::npos && (joins(at - 1) || joins(at + part.size())))
        at = text.find(part, at + 1);
    return at;
}

std::string Line::sql() const
{
    std::string text;
    std::size_t copied = 0;
    for (const auto& slot : slots) {
        text.append(logged->text, copied, slot.literal.span.begin - copied).append(slot.text);
        copied = slot.literal.span.end;
    }
    return text.append(logged->text, copied);
}

std::string Line::expressionOf(const Slot& slot) const
{
    const auto& literal = slot.literal;
    return logged->at({literal.expression.begin, literal.span.begin}) + slot.text +
           logged->at({literal.span.end, literal.expression.end});
}

std::vector<Mention> Request::mentionsIn(std::string_view domain) const
{
    std::vector<Mention> found;
    std::map<Entity, ValueFreedom> freedoms;
    std::map<Entity, bool> listed;
    for (const auto& line : lines) {
        for (const auto& slot : line.slots) {
            if (!slot.isKey() || (!domain.empty() && slot.entity.domain != domain))
                continue;
            auto& freedom = freedoms[slot.entity];
            freedom = std::max(freedom, slot.freedom);
            if (line.matters() && !std::exchange(listed[slot.entity], true))
                found.push_back({slot.entity, slot.text, line.place});
        }
        for (const auto& entity : line.alsoLocks) {
            if ((domain.empty() || entity.domain == domain) && !std::exchange(listed[entity], true)) {
                freedoms[entity] = ValueFreedom::Fixed;
                found.push_back({entity, sql::quoteString(entity.value), line.place});
            }
        }
    }
    for (auto& mention : found)
        mention.freedom = freedoms[mention.entity];
    return found;
}

std::map<std::string, Direction> Request::directions() const
{
    std::map<std::string, Direction> found;
    std::map<std::string, std::string> last;
    for (const auto& mention : mentions()) {
        const auto& [domain, value] = mention.entity;
        if (const auto previous = last.find(domain); previous != last.end()) {
            const auto step = sortsBefore(previous->second, value) ? Direction::Ascending : Direction::Descending;
            auto& direction = found.try_emplace(domain, step).first->second;
            direction = direction == step ? step : Direction::Mixed;
        }
        last[domain] = value;
    }
    return found;
}

std::set<std::string> Request::peculiarities(const Catalog& catalog) const
{
    std::set<std::string> found;
    for (const auto& line : lines) {
        for (const auto& slot : line.slots) {
            if (!slot.column || !line.locks)
                continue;
            if (slot.literal.use == Use::Lookup && slot.column->isText() && toNumber<double>(slot.text))
                found.insert(slot.name);
            const auto branchesOnIt = [&](const StoredProgram& program) {
                return program.table == slot.table->name && sql::namesAnyOf(program.definition, {slot.column->name}) &&
                       has(sql::valuesIn(program.definition), slot.entity.value);
            };
            if (slot.table->hasTriggers && slot.literal.use != Use::Lookup && !slot.isKey() &&
                findIf(catalog.programs, branchesOnIt))
                found.insert(slot.name + " " + slot.entity.value);
        }
    }
    return found;
}

bool Request::keepsItsOrders() const
{
    return std::ranges::all_of(directions(), [&](const auto& each) {
        return !sorted.contains(each.first) || sorted.at(each.first) == each.second;
    });
}

void Request::rename(const std::string& domain, const std::map<std::string, std::string>& literals)
{
    const auto literalFor = [&](const Entity& entity) {
        const auto found = entity.domain == domain ? literals.find(entity.value) : literals.end();
        return found == literals.end() || sql::constantValue(found->second) == entity.value ? nullptr : &found->second;
    };
    const auto follow = [&](Entity& entity) {
        if (const auto* literal = literalFor(entity))
            entity.value = sql::constantValue(*literal);
    };
    forEachSlot([&](Slot& slot) {
        if (const auto* own = literalFor(slot.entity)) {
            altered = true;
            if (slot.echoes && slot.echoes->value == slot.entity.value)
                slot.echoes->value = sql::constantValue(*own);
            assign(slot, *own);
        } else if (const auto* echoed = slot.echoes ? literalFor(*slot.echoes) : nullptr) {
            auto value = slot.entity.value;
            if (const auto at = findDelimited(value, slot.echoes->value); at != std::string::npos)
                assign(slot,
                       sql::quoteString(value.replace(at, slot.echoes->value.size(), sql::constantValue(*echoed))));
            follow(*slot.echoes);
        }
    });
    for (auto& link : links) {
        follow(link.child);
        follow(link.parent);
    }
    for (auto& line : lines)
        for (auto& source : line.sources)
            for (auto& value : source.values)
                if (const auto* literal = literalFor({source.domain, value}))
                    value = sql::constantValue(*literal);
}

Request makeRequest(const trace::Run& run, const Catalog& catalog, const Domains& domains)
{
    const auto& transaction = run.transaction;
    Request request{.settings = transaction.settings, .ending = transaction.ending};
    for (std::size_t i = 0; i < transaction.statements.size(); ++i) {
        const auto& statement = transaction.statements[i];
        if (statement.error == 0 || statement.error == duplicateKeyError || isConflictError(statement.error))
            request.lines.push_back(makeLine(statement, run.places[i], transaction, catalog, domains));
    }
    auto* first = findIf(request.lines, [](const Line& line) { return !line.tables.empty(); });
    if (first && findIf(request.lines, [](const Line& line) { return line.logged->rollsBack(); }))
        first->opensTransaction = true;
    return request;
}

} // namespace lockscope::scan
