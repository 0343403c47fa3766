#pragma once

#include "core/copy/schema/domains.h"
#include "core/input/trace/templates.h"
#include "core/search/scan/origin.h"
#include "core/search/scan/values.h"
#include <set>

namespace lockscope::scan {

/// One key value, wherever it stands: customer 7 is the same entity in `customer.id` and in `orders.customer_id`.
struct Entity {
    std::string domain;
    std::string value;

    bool operator==(const Entity&) const = default;
    bool operator<(const Entity& other) const { return std::tie(domain, value) < std::tie(other.domain, other.value); }
};

/// How far the log lets a value be changed.
enum class ValueFreedom {
    Free,
    Fixed,    ///< It follows from something else, or from an order that cannot be seen.
    Constant, ///< The same in every run.
    Fresh     ///< Made up for this run, such as a UUID, so that no other run has it.
};

/// A literal of a statement.
struct Slot {
    Literal literal;
    const Table* table = nullptr;
    const Column* column = nullptr;
    std::string name; ///< Equal for the slots that stand for each other in the runs of a template.
    std::string text; ///< As it is to be sent.
    Entity entity;    ///< Without a domain if it is no key, or has become a variable.
    ValueFreedom freedom = ValueFreedom::Free;
    std::optional<Entity> echoes; ///< The key that it repeats or contains, as a lock named `order:7` does.

    bool isKey() const { return !entity.domain.empty(); }
    bool isVariable() const { return text.starts_with('@'); }
};

/// Says that keys which the request goes on to use came out of a statement's result.
struct Source {
    std::size_t column = 0;
    std::string domain;
    Strings values;
    bool claims = false; ///< A locking read that picks rows, as from a queue.
};

/// A statement of a request.
struct Line {
    std::shared_ptr<const sql::Statement> logged;
    std::size_t place = 0; ///< In the template.
    Origin origin;
    std::vector<Slot> slots;
    std::vector<const Table*> tables;
    bool locks = false;
    bool plainConditions = true; ///< No OR, NOT or subquery, so that a row has to meet every lookup.
    bool setsVariables = false;
    bool opensTransaction = false; ///< A plain read before a savepoint. Without it, ROLLBACK TO would free all locks.
    bool findsNothing = false;     ///< According to the log.
    bool meetsDuplicate = false;   ///< An INSERT that fails, and that the application recovers from.
    std::uint64_t insertId = 0;
    std::string keepsIdIn; ///< The variable that takes the id which it generates.
    std::vector<Source> sources;
    std::vector<Entity> alsoLocks; ///< Rows that it was seen to lock without naming them.

    std::optional<std::uint64_t> rowsAlone; ///< What it returned when nothing else ran.

    /// Any other is a plain read, which takes no part in a deadlock.
    bool matters() const
    {
        return locks || !sources.empty() || logged->verb != sql::Verb::Select || setsVariables || opensTransaction;
    }
    std::string sql() const;
    std::string expressionOf(const Slot& slot) const;
};

/// Says that a row refers to another key of the same request, as a line does to its order.
struct Link {
    Entity child;
    const Column* column = nullptr;
    Entity parent;
};

/// Where a request first locks a key.
struct Mention {
    Entity entity;
    std::string text;
    std::size_t place = 0;
    ValueFreedom freedom = ValueFreedom::Free;
};

enum class Direction { Ascending, Descending, Mixed };

/// One logged transaction, with values that can be changed.
struct Request {
    std::vector<Line> lines;
    std::vector<Link> links;
    std::map<std::string, Direction> sorted; ///< The domains that every run of its template takes in one order.
    std::shared_ptr<const trace::Settings> settings;
    trace::Ending ending = trace::Ending::Commit;
    bool altered = false; ///< Some value is not as logged.

    bool autocommits() const { return ending == trace::Ending::Autocommit; }
    /// The keys of the statements that matter, in order, each once.
    std::vector<Mention> mentions() const { return mentionsIn({}); }
    /// Only those of one domain, unless that is empty.
    std::vector<Mention> mentionsIn(std::string_view domain) const;
    /// For each domain of which it takes several keys.
    std::map<std::string, Direction> directions() const;
    bool keepsItsOrders() const;
    /// What makes its statements lock otherwise than those of other runs with the same keys: a number that is compared
    /// with text, which no index serves, and a word that a trigger may branch on.
    std::set<std::string> peculiarities(const Catalog& catalog) const;
    /// Every slot in turn.
    template <typename Visit>
    void forEachSlot(Visit visit)
    {
        for (auto& line : lines)
            for (auto& slot : line.slots)
                visit(slot);
    }
    /// Replaces values of one domain, all at once, by these literals. Whatever echoes them follows.
    void rename(const std::string& domain, const std::map<std::string, std::string>& literals);
};

inline const std::string namedLockDomain = "GET_LOCK";

/// The request points into the catalog.
Request makeRequest(const trace::Run& run, const Catalog& catalog, const Domains& domains);

/// Where `part` stands in `text` with no letter or digit next to it, or npos.
std::size_t findDelimited(std::string_view text, std::string_view part);

} // namespace lockscope::scan
