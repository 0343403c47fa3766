#pragma once

#include "core/base/model/table.h"
#include "core/sql/statement.h"

namespace lockscope::sql {

/// Reads the definitions of triggers and routines, and their statements as logs and reports show them.

/// A statement of a trigger or a routine that reads, writes, calls or commits.
struct BodyStatement {
    std::size_t offset = 0;
    std::string text;
    bool isCursor = false;
};

/// Those of a CREATE TRIGGER, PROCEDURE or FUNCTION, in the order of its text.
std::vector<BodyStatement> innerStatements(std::string_view definition);
/// Those of them that read or write rows at once, as written.
Strings statementsInBody(const StoredProgram& program);
/// A trigger's statements, if it has nothing else: no conditions, loops or variables.
Strings plainBody(const StoredProgram& trigger);
/// Whether a procedure starts a transaction, and leaves it to its caller to end that.
bool leavesTransactionOpen(const StoredProgram& procedure, const Catalog& catalog);
/// The names of a routine's parameters.
Strings parametersOf(const StoredProgram& routine);
/// The tables and views in its statements, cursors and conditions.
Strings tablesNamedBy(const StoredProgram& program);

/// The names that a statement or a definition may call: those after CALL, and all before a bracket.
Strings routinesCalledBy(std::string_view code);

/// `NEW.name` or `OLD.name`.
struct RowColumn {
    bool isNew = false;
    std::string name;
};

/// Those of any code. There are none where an alias has such a name, as in `VALUES (1) AS new`.
std::vector<RowColumn> rowColumnsIn(std::string_view code);
/// The one that the expression is, if it is nothing more.
std::optional<RowColumn> asRowColumn(std::string_view expression);
/// Whether a statement is plainly a trigger's.
bool usesTriggerRow(std::string_view statement);

using RowValue = std::function<std::optional<std::string>(bool isNew, const std::string& column)>;
/// The statement with each `NEW.x` and `OLD.x` replaced where `valueOf` gives something for it.
std::string withTriggerRow(std::string_view statement, const RowValue& valueOf);

/// A server shows a program's variable as `NAME_CONST('x', 1)`, which no application sends.
bool hasProgramVariable(std::string_view statement);
/// Equal for a program's statement as it is written and as a server shows it.
std::string shapeInProgram(std::string_view statement);

} // namespace lockscope::sql
