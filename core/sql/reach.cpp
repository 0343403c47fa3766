#include "core/sql/reach.h"

#include "core/sql/lexer.h"
#include "core/sql/program.h"
#include "core/sql/statement.h"

namespace lockscope::sql {
namespace {

bool canMoveEntries(const Table& table, const Expressions& assigned)
{
    const auto changesUnasked = [&](const Column& column) {
        return table.isIndexed(column.name) &&
               (column.generated || (column.isTemporal() && contains(upper(table.definition), "ON UPDATE CURRENT")));
    };
    return table.hasTriggers || table.isIndexed("") || contains(table.definition, "SYSTEM VERSIONING") ||
           std::ranges::any_of(table.columns, changesUnasked) ||
           std::ranges::any_of(assigned, [&](const Expression& each) {
               return table.isIndexed(each.name) || containsName(table.partitionColumns, each.name);
           });
}

class ReachFinder {
public:
    explicit ReachFinder(const Catalog& catalog) : m_catalog(catalog) {}

    Reach run(std::string_view statement)
    {
        addStatement(statement, true);
        return std::move(m_reach);
    }

private:
    const StoredProgram* viewNamed(const std::string& name) const
    {
        return findIf(m_catalog.programs, [&](const StoredProgram& each) {
            return each.kind == ProgramKind::View && sameName(each.name, name);
        });
    }

    /// `spared` is the place of a name that stands for a table without searching it.
    void addNames(std::string_view text, std::size_t spared = std::string_view::npos)
    {
        const auto tokens = tokenize(text);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const auto& token = tokens[i];
            const auto next = i + 1 < tokens.size() ? tokens[i + 1] : Token{};
            m_reach.namedLocks |=
                token.isAny({"GET_LOCK", "RELEASE_LOCK", "RELEASE_ALL_LOCKS", "IS_FREE_LOCK", "IS_USED_LOCK"});
            m_reach.everything |= token.isAny({"NEXTVAL", "SETVAL", "LASTVAL"}) ||
                                  (token.is("VALUE") && next.is("FOR")) || token.isAny({"GLOBAL", "PERSIST"}) ||
                                  lower(token.text).starts_with("@@global.");
            m_reach.locksRows |=
                (token.is("FOR") && next.is("UPDATE")) || (token.isAny({"FOR", "IN"}) && next.is("SHARE"));
            m_reach.skipsLocks |= token.is("NOWAIT") || (token.is("SKIP") && next.is("LOCKED"));
            if ((!token.isName() && !token.text.starts_with('"')) || token.end() == spared)
                continue;
            const auto name = token.value();
            // A qualifier names a table only if that stands elsewhere too.
            for (const auto& table : m_catalog.tables)
                if (sameName(table.name, name) && !next.is("."))
                    use(table).searched = true;
            for (const auto& program : m_catalog.programs)
                if (program.kind != ProgramKind::Trigger && sameName(program.name, name))
                    addProgram(program);
        }
    }

    TableUse& use(const Table& table)
    {
        m_reach.everything |= !contains(table.definition, "ENGINE=InnoDB");
        return m_reach.tables[table.name];
    }

    void addProgram(const StoredProgram& program)
    {
        if (has(m_reach.programs, &program))
            return;
        m_reach.programs.push_back(&program);
        m_reach.everything |= program.definition.empty();
        const auto tokens = tokenize(program.definition);
        // A trigger's head names its table, which it does not search.
        const auto on = std::ranges::find_if(tokens, [](const Token& token) { return token.is("ON"); });
        addNames(program.definition,
                 program.kind == ProgramKind::Trigger && tokens.end() - on > 1 ? on[1].end() : std::string_view::npos);
        if (program.kind == ProgramKind::View)
            return;
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            const bool isFunction = i + 1 < tokens.size() && tokens[i + 1].is("(");
            m_reach.programsSelect |= tokens[i].is("SELECT");
            m_reach.handlesErrors |= tokens[i].is("HANDLER");
            m_reach.buildsStatements |= !isFunction && tokens[i].is("EXECUTE");
            m_reach.everything |= !isFunction && tokens[i].isAny({"PREPARE", "EXECUTE", "CREATE", "ALTER", "DROP",
                                                                  "TRUNCATE", "RENAME", "FLUSH", "XA"});
            m_reach.endsTransactions |= tokens[i].isAny({"COMMIT", "ROLLBACK", "TRANSACTION", "autocommit"});
        }
        for (const auto& inner : innerStatements(program.definition))
            addStatement(inner.text, false);
    }

    void addStatement(std::string_view text, bool outermost)
    {
        const auto statement = analyze(text);
        m_reach.replaces |= statement.verb == Verb::Replace;
        if (statement.kind == StatementClass::Transaction)
            return;
        if (statement.opaque || statement.kind != StatementClass::Data) {
            m_reach.everything |= statement.kind != StatementClass::Inspection || mentions(text, {"USE", "EXPLAIN"});
            return addNames(text);
        }
        const auto& syntax = *statement.tree;
        const auto assigned = assignedColumns(statement);
        for (const auto& scope : syntax.scopes)
            for (const auto& source : scope.sources)
                m_reach.everything |=
                    !source.name.empty() &&
                    (!source.schema.empty() || (!m_catalog.table(source.name) && !viewNamed(source.name)));
        const auto& sources = syntax.scopes.front().sources;
        const bool onlyAdds = statement.plainInsert();
        if (outermost)
            addNames(text, onlyAdds ? sources.front().end : std::string_view::npos);
        for (const auto& source : sources) {
            const bool target = statement.inserts() && &source == &sources.front();
            const auto* table = m_catalog.table(source.name);
            const auto assigns = [&](const Expression& each) {
                return each.qualifier.empty() ? !table || table->column(each.name)
                                              : sameName(each.qualifier, source.label());
            };
            const bool updates = statement.inserts() ? target && (statement.upsert || statement.verb == Verb::Replace)
                                                     : std::ranges::any_of(assigned, assigns);
            const bool deletes =
                containsName(syntax.deletedFrom, source.label()) || (target && statement.verb == Verb::Replace);
            if (!source.name.empty())
                addWrite(source.name, {target, deletes, updates,
                                       updates && (!table || deletes || canMoveEntries(*table, assigned))});
        }
    }

    void addWrite(const std::string& name, const TableUse& write, int depth = 0)
    {
        if (!write.writes())
            return;
        m_reach.locksRows = true;
        if (const auto* view = viewNamed(name); view && depth < deepestNesting)
            for (const auto& token : tokenize(view->definition))
                if (token.isName() && !sameName(token.value(), name) &&
                    (m_catalog.table(token.value()) || viewNamed(token.value())))
                    addWrite(token.value(), write, depth + 1);
        const auto* table = m_catalog.table(name);
        if (!table)
            return;
        auto& known = use(*table);
        const auto before = std::tuple(known.inserts, known.deletes, known.updates, known.movesEntries);
        known = {known.inserts || write.inserts, known.deletes || write.deletes, known.updates || write.updates,
                 known.movesEntries || write.movesEntries, known.searched};
        if (before != std::tuple(known.inserts, known.deletes, known.updates, known.movesEntries))
            addConsequences(*table, write);
    }

    void addConsequences(const Table& table, const TableUse& write)
    {
        for (const auto& program : m_catalog.programs)
            if (program.table == table.name && ((write.inserts && program.event.ends_with("INSERT")) ||
                                                (write.updates && program.event.ends_with("UPDATE")) ||
                                                (write.deletes && program.event.ends_with("DELETE"))))
                addProgram(program);
        for (const auto& key : table.foreignKeys)
            if (const auto* parent = m_catalog.table(key.parent); parent && write.addsEntries())
                use(*parent).searched = true;
        for (const auto& child : m_catalog.tables) {
            for (const auto& key : child.foreignKeys) {
                if (!sameName(key.parent, table.name) || !write.removesEntries())
                    continue;
                use(child).searched = true;
                if (key.cascades)
                    addWrite(child.name, {.deletes = write.deletes, .updates = true, .movesEntries = true});
            }
        }
    }

    const Catalog& m_catalog;
    Reach m_reach;
};

} // namespace

void Reach::add(const Reach& other)
{
    for (const auto& [name, theirs] : other.tables) {
        auto& mine = tables[name];
        mine = {mine.inserts || theirs.inserts, mine.deletes || theirs.deletes, mine.updates || theirs.updates,
                mine.movesEntries || theirs.movesEntries, mine.searched || theirs.searched};
    }
    for (const auto* program : other.programs)
        addOnce(programs, program);
    everything |= other.everything;
    namedLocks |= other.namedLocks;
    locksRows |= other.locksRows;
    skipsLocks |= other.skipsLocks;
    endsTransactions |= other.endsTransactions;
    programsSelect |= other.programsSelect;
    replaces |= other.replaces;
    handlesErrors |= other.handlesErrors;
    buildsStatements |= other.buildsStatements;
}

bool Reach::writes() const
{
    return std::ranges::any_of(tables, [](const auto& entry) { return entry.second.writes(); });
}

bool Reach::runsPrograms() const
{
    return std::ranges::any_of(programs, [](const StoredProgram* each) { return each->kind != ProgramKind::View; });
}

Reach reachOf(std::string_view statement, const Catalog& catalog)
{
    return ReachFinder(catalog).run(statement);
}

Expressions assignedColumns(const Statement& statement)
{
    return mapped(statement.tree->assignments, [](const Expression& each) { return each.operands.front(); });
}

} // namespace lockscope::sql
