#pragma once

#include "core/base/model/text.h"

#include <cstdint>
#include <map>
#include <memory>

/// What an application did: its connections' statements in order, cut into transactions.
namespace lockscope::trace {

/// Since 1970 on the source's own clock, whose time zone may be unknown. 0 stands for no time.
using Microseconds = std::int64_t;
inline constexpr Microseconds oneSecond = 1'000'000;

enum class LogFormat { General, Slow, Binary };

/// What a connection had chosen when a transaction began. Whatever is empty was not seen: the server's default.
struct Settings {
    std::string user;
    std::string database;
    std::string isolation; ///< Such as `READ COMMITTED`.
    /// Session variables that change what a statement does, such as `sql_mode`, each with its SQL expression.
    std::map<std::string, std::string> variables;
    bool isolationGuessed = false;

    bool operator==(const Settings&) const = default;
    /// The SET statements that give a new connection these settings, but for its user and database.
    Strings statements() const;
};

enum class Basis {
    Seen,
    Rebuilt,  ///< Written from the row that a binary log shows it to have changed.
    OtherRun, ///< Seen in another run of the same transaction.
    Guessed
};

struct Statement {
    std::string sql; ///< As it was sent, comments included; a prepared one with its values.
    Microseconds began = 0;
    Microseconds ended = 0;            ///< A general log does not tell.
    std::optional<std::uint64_t> rows; ///< Returned or changed, where the log tells.
    std::uint64_t insertId = 0;        ///< The id that it generated, where the log tells.
    int error = 0;                     ///< Where the log tells.
    bool cut = false;                  ///< Longer than `longestStatement`.
    Basis basis = Basis::Seen;
    std::uint64_t position = 0; ///< Of its entry in the log, which orders what the clock cannot.
    std::string note;           ///< Where it was seen or why it was guessed, for a scenario.
    bool hadRawBytes = false;   ///< Some of its bytes were not UTF-8. A string that had any now stands in hex.
};

enum class Ending {
    Commit,     ///< Also by a statement that commits implicitly.
    Rollback,   ///< Also by disconnecting, or by a restart.
    Autocommit, ///< One statement on its own.
    Unfinished  ///< The source ends first.
};

struct Transaction {
    std::uint64_t connection = 0;
    std::shared_ptr<const Settings> settings = std::make_shared<const Settings>();
    /// Without BEGIN, COMMIT, ROLLBACK and what `settings` holds. Savepoints are among them.
    std::vector<Statement> statements;
    Ending ending = Ending::Commit;
    Microseconds ended = 0;
    bool startSeen = true; ///< False when it may have begun before the source did.
    bool cut = false;      ///< It had more statements than are kept.
    LogFormat format = LogFormat::General;
    std::uint64_t endPosition = 0;
    bool underTableLocks = false; ///< Its connection had sent LOCK TABLES.
};

/// Transactions that ran side by side.
struct Trace {
    std::string server; ///< Family and version, such as `mysql 8.4`; empty when unknown.
    std::vector<Transaction> transactions;
};

/// `mysql 8.4` for `8.4.2-log`; empty for what is no version.
std::string serverNamedBy(std::string_view version);

inline constexpr std::size_t longestStatement = std::size_t{1} << 20U;
inline constexpr std::size_t longestTransaction = 10'000;

/// The sqlcommenter, marginalia or Rails tags in a statement's comments, such as `controller` and `file`.
std::map<std::string, std::string> queryTags(std::string_view statement);

/// Test frameworks run each test in one transaction that is rolled back, and turn the application's own into
/// savepoints. This gives what would have run outside a test: each outermost savepoint as a transaction, and each
/// statement between them on its own. Any transaction that was not rolled back is given back as it is.
std::vector<Transaction> withoutTestWrapper(Transaction transaction);

} // namespace lockscope::trace
