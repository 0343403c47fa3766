#include "app/output.h"

#include "app/command.h"
#include "core/base/model/describe.h"
#include "core/case/incidents/joining.h"
#include "core/fix/advice/diagnosis.h"
#include "core/input/trace/lock_taker.h"

namespace lockscope::app {
namespace {

Json keyJson(const Key& key)
{
    if (key.supremum)
        return "supremum";
    return key.known() ? Json(mapped(key.fields, [](const Value& value) { return value ? Json(*value) : Json(); }))
                       : Json();
}

Json positiveOrNull(int number)
{
    return number > 0 ? Json(number) : Json();
}

} // namespace

Json orNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json lockJson(const Lock& lock)
{
    return {{"session", orNull(lock.session)},
            {"schema", orNull(lock.schema)},
            {"table", orNull(lock.table)},
            {"partition", orNull(lock.partition)},
            {"index", orNull(lock.index)},
            {"page", lock.page ? Json(*lock.page) : Json()},
            {"mode", orNull(lock.mode)},
            {"kind", kindName(lock.kind)},
            {"key", keyJson(lock.key)},
            {"key_guessed", lock.key.guessed},
            {"key_cut", lock.key.cut},
            {"granted", lock.granted},
            {"paused", lock.paused},
            {"inferred", lock.inferred},
            {"step", positiveOrNull(lock.step)}};
}

Json groupJson(const DeadlockGroup& group)
{
    return {{"pattern", orNull(group.pattern)},      {"count", group.count},
            {"statements", group.statements},        {"tables", group.tables},
            {"first_seen", orNull(group.firstSeen)}, {"last_seen", orNull(group.lastSeen)}};
}

Json deadlockJson(const Deadlock& deadlock, const Catalog& catalog)
{
    const auto transactions = mapped(deadlock.transactions, [](const Transaction& each) {
        return Json{{"id", orNull(each.id)},
                    {"session", orNull(each.session)},
                    {"sql", orNull(each.sql)},
                    {"holds", mapped(each.holds, lockJson)},
                    {"waits", each.waits ? lockJson(*each.waits) : Json()},
                    {"earlier_statements", each.earlierStatements},
                    {"earlier_guessed", !each.earlierDeduced.empty()},
                    {"whole", each.logged.whole},
                    {"sent", orNull(each.logged.sent)},
                    {"later_statements", each.logged.later}};
    });
    return {{"time", orNull(deadlock.time)},
            {"pattern", orNull(deadlock.pattern)},
            {"other_causes", deadlock.transactions.empty() || deadlock.transactions.front().step > 0
                                 ? Strings()
                                 : diagnose(deadlock, catalog).otherCauses},
            {"victim", positiveOrNull(deadlock.victim)},
            {"transactions", transactions},
            {"caveats", deadlock.caveats}};
}

void printJson(const Json& fields)
{
    Json object{{"format", 1}};
    object.update(fields);
    print(replaceAll(object.dump(-1, ' ', false, Json::error_handler_t::replace), "\x7F", "\\u007f"));
}

void printParagraph(std::string_view text, std::size_t indent)
{
    constexpr std::size_t width = 100;
    std::string line(indent, ' ');
    for (const auto word : split(text, ' ')) {
        if (line.size() > indent && characterCount(line) + characterCount(word) >= width)
            print(std::exchange(line, std::string(indent, ' ')));
        line.append(line.size() > indent ? " " : "").append(word);
    }
    print(line);
}

void printLoggingAdvice(Dialect dialect)
{
    const auto advice = loggingAdvice(dialect);
    print("");
    printParagraph(advice.purpose, 0);
    for (const auto& statement : advice.turnOn)
        print(fmt::format("  {};", statement));
    printParagraph(say("Afterwards: {}; {}", join(advice.turnOff, "; "), advice.cost), 0);
}

static void printStatements(const Deadlock& deadlock, std::size_t position, const Catalog& catalog)
{
    const auto& member = deadlock.transactions[position];
    const auto contested = trace::contestedLock(deadlock, position);
    const auto taker = contested ? trace::takerOf(*contested, member, catalog) : std::nullopt;
    for (const auto& earlier : member.earlierStatements)
        print(say("    earlier: {}", squeeze(earlier)));
    if (!member.logged.sent.empty())
        print(say("    sent: {}", squeeze(member.logged.sent)));
    for (const auto& later : member.logged.later)
        print(say("    later: {}", squeeze(later)));
    if (const auto source = sourceOfStatements(member); !source.empty())
        printParagraph(source, 4);
    if (taker)
        printParagraph(say("Its statement {} took the lock that is waited for. {}", taker->position + 1, taker->how()),
                       4);
}

void printDeadlock(const Deadlock& deadlock, const Catalog& catalog)
{
    constexpr std::size_t mostHeld = 6;
    print(deadlock.time.empty() ? say("Deadlock") : say("Deadlock at {}", deadlock.time));
    int position = 0;
    for (const auto& member : deadlock.transactions) {
        print(fmt::format("  {}{}: {}", member.session, ++position == deadlock.victim ? say(" (rolled back)") : "",
                          squeeze(member.sql)));
        printStatements(deadlock, static_cast<std::size_t>(position) - 1, catalog);
        auto held = member.holds;
        std::erase_if(held, [](const Lock& lock) { return lock.routine(); });
        // What the others wait for is what matters.
        std::stable_partition(held.begin(), held.end(), [&](const Lock& lock) {
            return std::ranges::any_of(deadlock.transactions, [&](const Transaction& other) {
                return other.waits && other.waits->resource() == lock.resource();
            });
        });
        for (std::size_t i = 0; i < std::min(held.size(), mostHeld); ++i)
            print(say("    holds {}{}", lockName(held[i], catalog), held[i].inferred ? say(", inferred") : ""));
        if (held.size() > mostHeld)
            print(say("    and {} more", held.size() - mostHeld));
        if (member.waits)
            print(say("    waits for {}", lockName(*member.waits, catalog)));
    }
    for (const auto& caveat : deadlock.caveats)
        printParagraph(say("Note: {}", caveat), 2);
}

} // namespace lockscope::app
