#include "core/fix/advice/frameworks.h"

#include "core/fix/advice/lock_facts.h"
#include "core/sql/statement.h"

#include <QRegularExpression>
#include <array>
#include <map>

namespace lockscope::advice {
namespace {

constexpr std::array frameworkNames{"Django", "Rails", "Laravel", "Hibernate", "SQLAlchemy"};

/// Habits that each has and the others lack, in the order of the enumeration.
const std::array<QRegularExpression, frameworkNames.size()>& habits()
{
    static const std::array patterns{
        QRegularExpression(R"(LIMIT 21\b|SAVEPOINT `?s\d+_x\d+|` U0\b|framework='django|` = \(`\w+`\.`\w+` [-+] )"),
        QRegularExpression(
            R"(^SELECT +`\w+`\.\* FROM|active_record_\d|SELECT +1 AS one\b|` = COALESCE\(`[\w`.]+, 0\) [-+] |application[:=])"),
        QRegularExpression(
            R"(^(select .{1,200} from|update|insert into|delete from) `\w+` (where|set|\(|order|inner|left)|SAVEPOINT trans\d)"),
        QRegularExpression(R"(\b[a-z]{1,2}\d{1,2}_\d{1,2}\.\w|\b[a-z]+\d_\.\w| set \w+=[^ ]+ where \w+=)"),
        QRegularExpression(
            R"(\b(\w+)\.(\w+) AS \1_\2\b|sa_savepoint_\d|SET \w+=\(\w+\.\w+ [-+] |^UPDATE \w+ SET \w+=.* WHERE \w+\.\w+ = )")};
    return patterns;
}

/// In the order of the enumeration. `$Model`, `$table`, `$key`, and `$counter` are filled in. What stands in «» is
/// repeated for each `$lookup` column.
using Examples = std::array<std::string_view, frameworkNames.size()>;

const std::map<std::string, Examples>& examples()
{
    static const Examples lockRows{
        "with transaction.atomic():\n    rows = "
        "list($Model.objects.select_for_update().filter(pk__in=ids).order_by(\"pk\"))\n    ...",
        "$Model.transaction do\n  rows = $Model.where($key: ids).order(:$key).lock.to_a\n  ...\nend",
        "DB::transaction(function () use ($ids) {\n    $rows = "
        "$Model::whereKey($ids)->orderBy('$key')->lockForUpdate()->get();\n    ...\n});",
        "em.createQuery(\"from $Model e where e.$key in :ids order by e.$key\", $Model.class)\n  "
        ".setParameter(\"ids\", ids).setLockMode(LockModeType.PESSIMISTIC_WRITE).getResultList();",
        "rows = session.scalars(\n    "
        "select($Model).where($Model.$key.in_(ids)).order_by($Model.$key).with_for_update()\n).all()"};
    static const Examples lockRow{
        "row = $Model.objects.select_for_update().get(pk=pk)  # first in the atomic block",
        "row = $Model.lock.find(id) # first in the transaction",
        "$row = $Model::lockForUpdate()->findOrFail($id); // first in the transaction",
        "var row = em.find($Model.class, id, LockModeType.PESSIMISTIC_WRITE); // first in the transaction",
        "row = session.get($Model, pk, with_for_update=True)  # first in the transaction"};
    static const Examples findOrCreate{
        "# Meta.constraints: UniqueConstraint(fields=[«\"$lookup\"»], "
        "name=\"one_per_key\")\n$Model.objects.bulk_create([$Model(«$lookup=$lookup»)], ignore_conflicts=True)\nrow = "
        "$Model.objects.select_for_update().get(«$lookup=$lookup»)",
        "# add_index :$table, [«:$lookup»], unique: true\nrow = $Model.find_by(«$lookup: $lookup») || "
        "$Model.create_or_find_by!(«$lookup: $lookup»)",
        "// $table->unique([«'$lookup'»]);\n$row = $Model::firstOrCreate([«'$lookup' => $$lookup»]);",
        "// @UniqueConstraint(columnNames = {«\"$lookup\"»})\nem.createNativeQuery(\"INSERT IGNORE INTO $table "
        "(«$lookup») VALUES («:$lookup»)\").setParameter(...).executeUpdate();\n// then read the row",
        "# "
        "UniqueConstraint(«\"$lookup\"»)\nsession.execute(insert($Model).prefix_with(\"IGNORE\").values(«$lookup=$"
        "lookup»))\nrow = session.scalars(select($Model).filter_by(«$lookup=$lookup»).with_for_update()).one()"};
    static const Examples count{
        "$Model.objects.filter(pk=pk).update($counter=F(\"$counter\") + n)", "$Model.update_counters(id, $counter: n)",
        "$Model::whereKey($id)->increment('$counter', $n);",
        "em.createQuery(\"update $Model e set e.$counter = e.$counter + :n where e.$key = :id\")\n  "
        ".setParameter(\"n\", n).setParameter(\"id\", id).executeUpdate();",
        "session.execute(update($Model).where($Model.$key == pk).values($counter=$Model.$counter + n))"};
    static const Examples afterCommit{
        "transaction.on_commit(lambda: $Model.objects.filter(pk=pk).update($counter=F(\"$counter\") + n))",
        "after_commit { $Model.update_counters(id, $counter: n) }",
        "DB::afterCommit(fn () => $Model::whereKey($id)->increment('$counter', $n));",
        "// once the transaction has committed, in one of its own:\nem.createQuery(\"update $Model e set e.$counter = "
        "e.$counter + :n where e.$key = :id\")\n  .setParameter(\"n\", n).setParameter(\"id\", id).executeUpdate();",
        "session.commit()\nsession.execute(update($Model).where($Model.$key == pk).values($counter=$Model.$counter + "
        "n))\nsession.commit()"};
    static const std::map<std::string, Examples> all{
        {"lock-all-rows-first", lockRows},
        {"lock-up-front", lockRow},
        {"lock-parent-first", lockRow},
        {"lock-owner-first", lockRow},
        {"find-or-create", findOrCreate},
        {"unique-key-insert-ignore", findOrCreate},
        {"atomic-update", count},
        {"counter-last", count},
        {"counter-after-commit", afterCommit},
        {"trigger-write-out", afterCommit},
        {"one-lock-order",
         {"for pk in sorted(ids):\n    ...  # lock or change the $Model",
          "ids.sort.each do |id|\n  ... # lock or change the $Model\nend",
          "foreach (collect($ids)->sort() as $id) {\n    ... // lock or change the $Model\n}",
          "ids.stream().sorted().forEach(id -> ...); // lock or change the $Model\n// For the updates of a flush: "
          "hibernate.order_updates=true",
          "for pk in sorted(ids):\n    ...  # lock or change the $Model\n    session.flush()"}},
        {"sort-batch",
         {"$Model.objects.bulk_create(sorted(rows, key=attrgetter(«\"$lookup\"»)), ...)",
          "$Model.upsert_all(rows.sort_by { |row| row.values_at(«:$lookup») })",
          "$Model::upsert(collect($rows)->sortBy([«'$lookup'»])->values()->all(), ...);",
          "rows.sort(byKey); // by «$lookup», before they are persisted",
          "session.execute(insert($Model).values(sorted(rows, key=itemgetter(«\"$lookup\"»))))"}},
        {"skip-locked",
         {"$Model.objects.select_for_update(skip_locked=True).filter(...).first()",
          "$Model.where(...).lock(\"FOR UPDATE SKIP LOCKED\").first",
          "$Model::where(...)->lock('for update skip locked')->first();",
          "query.setLockMode(LockModeType.PESSIMISTIC_WRITE).setHint(\"jakarta.persistence.lock.timeout\", -2);",
          "select($Model).where(...).limit(1).with_for_update(skip_locked=True)"}},
        {"upsert",
         {"$Model.objects.bulk_create([row], update_conflicts=True, update_fields=[\"$counter\"])",
          "$Model.upsert(attributes)", "$Model::upsert([$attributes], [«'$lookup'»], ['$counter']);",
          "em.createNativeQuery(\"INSERT INTO $table ... ON DUPLICATE KEY UPDATE ...\").executeUpdate();",
          "# from sqlalchemy.dialects.mysql import "
          "insert\nsession.execute(insert($Model).values(...).on_duplicate_key_update($counter=...))"}},
        {"add-index",
         {"# Meta.indexes\nmodels.Index(fields=[«\"$lookup\"»])", "add_index :$table, [«:$lookup»]",
          "$table->index([«'$lookup'»]);", "@Table(indexes = @Index(columnList = \"«$lookup»\"))",
          "Index(None, «$Model.$lookup»)"}},
        {"read-committed",
         {"DATABASES[\"default\"][\"OPTIONS\"][\"isolation_level\"] = \"read committed\"",
          "$Model.transaction(isolation: :read_committed) { ... }",
          "// config/database.php, in the connection\n'isolation_level' => 'READ COMMITTED',",
          "hibernate.connection.isolation=READ_COMMITTED", "create_engine(url, isolation_level=\"READ COMMITTED\")"}},
        {"retry-transaction",
         {"for attempt in range(3):\n    try:\n        with transaction.atomic():\n            return work()\n    "
          "except OperationalError as error:\n        if error.args[0] != 1213 or attempt == 2:\n            raise",
          "attempts = 0\nbegin\n  $Model.transaction { work }\nrescue ActiveRecord::Deadlocked\n  (attempts += 1) < 3 "
          "? retry : raise\nend",
          "DB::transaction(fn () => work(), 3);",
          "// Catch LockAcquisitionException outside the transaction, and run it again in a new session.",
          "for attempt in range(3):\n    try:\n        with Session.begin() as session:\n            return "
          "work(session)\n    except OperationalError as error:\n        if error.orig.args[0] != 1213 or attempt == "
          "2:\n            raise"}}};
    return all;
}

/// What a fix is about, for an example in the application's terms.
struct Subject {
    std::string table;
    std::string key;     ///< The first column of its primary key.
    Strings lookup;      ///< The columns by which the row is looked for.
    std::string counter; ///< The column that is written.
};

/// The first of the statements that locks or alters a table decides.
Subject subjectOf(const std::vector<sql::Statement>& statements, const Catalog& catalog)
{
    const auto* leading = findIf(statements, [&](const sql::Statement& each) {
        return (each.locksRows() || each.verb == sql::Verb::Ddl) && catalog.table(each.table());
    });
    if (!leading)
        return {"model", "id", {"key"}, "value"};
    const auto& table = *catalog.table(leading->table());
    const auto key = table.clustered() ? table.clustered()->parts.front().column : "id";
    Subject subject{table.name, key};
    for (const auto& statement : statements) {
        if (!sameName(statement.table(), table.name))
            continue;
        if (const auto columns = equalityColumns(statement, table);
            subject.lookup.empty() && !columns.empty() && columns != Strings{key})
            subject.lookup = columns;
        if (subject.counter.empty() && !statement.assignments.empty())
            subject.counter = statement.assignments.front().column;
    }
    const auto* unique =
        findIf(table.indexes, [&](const Index& index) { return index.unique && !table.isClustered(index.name); });
    if (subject.lookup.empty())
        subject.lookup = unique ? unique->columns() : Strings{key};
    if (subject.counter.empty())
        subject.counter = table.columns.back().name;
    return subject;
}

std::string withLookups(std::string_view example, const Strings& columns)
{
    constexpr std::string_view opening = "«";
    constexpr std::string_view closing = "»";
    const auto open = example.find(opening);
    if (open == std::string_view::npos)
        return std::string(example);
    const auto close = example.find(closing);
    const auto repeated = example.substr(0, close).substr(open + opening.size());
    const auto items =
        mapped(columns, [&](const std::string& column) { return replaceAll(repeated, "$lookup", column); });
    return fmt::format("{}{}{}", example.substr(0, open), join(items, ", "),
                       withLookups(example.substr(close + closing.size()), columns));
}

/// The name that the framework's conventions would give the table's class.
std::string modelName(Framework framework, std::string table)
{
    if (framework == Framework::Django)
        table.erase(0, table.find('_') + 1);
    if ((framework == Framework::Rails || framework == Framework::Laravel) && table.ends_with("ies"))
        table.replace(table.size() - 3, 3, "y");
    else if ((framework == Framework::Rails || framework == Framework::Laravel) && table.ends_with('s'))
        table.pop_back();
    std::string name;
    for (const auto word : split(table, '_'))
        name += upper(word.substr(0, 1)) + std::string(word.substr(std::min<std::size_t>(1, word.size())));
    return name;
}

} // namespace

std::optional<Framework> frameworkOf(const Strings& statements)
{
    // A habit shows at a statement's two ends.
    constexpr std::size_t endLength = 300;
    std::array<int, frameworkNames.size()> votes{};
    for (const auto& statement : statements) {
        auto text = squeeze(statement);
        if (text.size() > 2 * endLength)
            text.erase(endLength, text.size() - 2 * endLength);
        for (std::size_t i = 0; i < votes.size(); ++i)
            votes[i] += habits()[i].match(QString::fromStdString(text)).hasMatch() ? 1 : 0;
    }
    const auto best = std::ranges::max_element(votes);
    return *best > 0 && std::ranges::count(votes, *best) == 1
               ? std::optional(static_cast<Framework>(best - votes.begin()))
               : std::nullopt;
}

std::optional<FrameworkAdvice> inFramework(const Fix& fix, const Strings& statements, const Catalog& catalog)
{
    const auto found = examples().find(fix.id);
    const auto known = found == examples().end() ? std::nullopt : frameworkOf(statements);
    if (!known)
        return std::nullopt;
    Strings changedFirst;
    for (const auto& line : fix.diff) {
        // A scenario's step starts with its session.
        const auto lead = line.session + ": ";
        if (line.change == Change::Added || line.change == Change::MovedHere)
            changedFirst.push_back(line.text.substr(line.text.starts_with(lead) ? lead.size() : 0));
    }
    changedFirst.insert(changedFirst.end(), statements.begin(), statements.end());
    const auto subject = subjectOf(mapped(changedFirst, sql::analyze), catalog);
    const auto framework = *known;
    const auto position = static_cast<std::size_t>(framework);
    // In Laravel's migrations `$table->` is PHP's own variable.
    auto code = replaceAll(withLookups(found->second[position], subject.lookup), "$table->", "\x1f");
    for (const auto& [name, value] : {std::pair("$Model", modelName(framework, subject.table)),
                                      {"$table", subject.table},
                                      {"$key", subject.key},

                                      {"$counter", subject.counter}})
        code = replaceAll(code, name, value);
    return FrameworkAdvice{frameworkNames[position], replaceAll(code, "\x1f", "$table->")};
}

} // namespace lockscope::advice
