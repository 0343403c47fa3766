#include "core/search/attach/request_runner.h"

#include "core/base/model/recording.h"
#include "core/copy/builder/builder.h"
#include "core/copy/schema/reached_part.h"
#include "core/sql/fingerprint.h"
#include "core/sql/names.h"
#include "core/sql/statement.h"

namespace lockscope::attach {
namespace {

using namespace std::chrono_literals;

constexpr auto longestRequest = 60s;

} // namespace

RequestRunner::RequestRunner(Workbench& bench, Relay& relay, std::string schema, std::size_t requests, Starter start)
    : m_bench(bench), m_relay(relay), m_schema(std::move(schema)), m_start(std::move(start)), m_requests(requests)
{
    relay.holds = std::bind_front(&RequestRunner::hold, this);
}

void RequestRunner::awaitQuiet()
{
    const auto start = m_lastHeard = Clock::now();
    while (Clock::now() - m_lastHeard < 700ms && Clock::now() - start < (m_background.empty() ? longestRequest : 4s)) {
        throwIfStopped(m_bench.stop());
        m_relay.pump();
    }
    std::erase_if(m_background, [](const auto& each) { return each.second < 2; });
}

void RequestRunner::addStep(const Link& link, const std::string& statement, std::size_t request)
{
    // A session of a scenario is a request's use of a connection, since a pool hands one connection to several.
    const auto id = link.conversation.connectionId();
    auto& session = m_sessions[id * m_requests.size() + request];
    if (session.empty()) {
        const auto letter = usualSessionName(request);
        const auto own =
            std::ranges::count_if(m_sessions, [&](const auto& each) { return each.second.starts_with(letter); });
        session = own == 0 ? letter : letter + std::to_string(own + 1);
        for (const auto& setting : m_settings[id])
            m_played.steps.push_back({session, setting});
    }
    m_played.steps.push_back({session, sql::withoutSchemaNames(statement, m_catalog)});
}

bool RequestRunner::hold(Link& link, const std::string& statement)
{
    using State = Request::State;
    const auto parsed = sql::analyze(statement);
    const auto id = link.conversation.connectionId();
    const auto inState = [&](State state) {
        return findIf(m_requests, [&](const Request& each) { return each.state == state; });
    };
    auto* owner =
        link.entrance < m_requests.size() ? &m_requests[link.entrance]
        : link.conversation.inTransaction()
            ? findIf(m_requests, [&](const Request& each) { return each.link == &link && each.state != State::Ended; })
            : nullptr;
    for (const auto state : {State::Running, State::Silent})
        owner = owner ? owner : inState(state);
    const bool isFree = owner && (owner->state == State::Running || owner->state == State::Silent);
    const auto shape = sql::fingerprint(statement);
    const bool isBackground = m_background.contains(shape) && parsed.kind != sql::StatementClass::Transaction &&
                              parsed.verb != sql::Verb::Set;
    const bool invisible = isInvisible(parsed, m_catalog);
    if (isFree && !invisible && !isBackground) {
        owner->state = State::Held;
        noteEnd(*owner);
        owner->link = &link;
        return true;
    }
    if (parsed.verb == sql::Verb::Set)
        addOnce(m_settings[id], statement);
    m_transactions[id].note(parsed, m_catalog);
    if (std::ranges::all_of(m_requests, [](const Request& each) { return each.state == State::Unstarted; })) {
        m_lastHeard = Clock::now();
        m_background[shape] += parsed.kind == sql::StatementClass::Data && !parsed.inserts() ? 1 : 0;
    } else if (!invisible && parsed.kind != sql::StatementClass::Transaction && (!isBackground || parsed.locksRows())) {
        m_coverage.add(
            Gap::Kind::Input,
            say("“{}” came from no request, or beside another statement of its request, so it was not interleaved.",
                elide(shape, 80)));
    }
    return false;
}

bool RequestRunner::isBlocked(const Link& link)
{
    const Strings sessions{std::to_string(link.conversation.connectionId())};
    const auto snapshot = m_bench.locks().read(
        {.schema = m_schema,
         .catalog = &m_catalog,
         .sessions =
             mapped(m_relay.links(), [](const Link& each) { return std::to_string(each.conversation.connectionId()); }),
         .busy = sessions,
         .patient = true,
         .wantsDetail = false});
    return !snapshot.incomplete && snapshot.isWaiting(sessions.front());
}

void RequestRunner::noteEnd(Request& request)
{
    if (!request.link)
        return;
    const auto& conversation = request.link->conversation;
    auto& transaction = m_transactions[conversation.connectionId()];
    if (conversation.answer().error != 0)
        addOnce(m_played.errors, conversation.answer().error);
    if (conversation.inTransaction() && !request.link->closed && request.state != Request::State::Ended)
        return;
    // It has ended with no statement for that, as a deadlock's victim or by disconnecting.
    if (!m_played.moves.empty())
        m_played.moves.back().footprint.add(transaction.ending());
    transaction.end();
}

/// Returns when the request has sent its next statement, waits for a lock, has ended, or has fallen silent.
void RequestRunner::follow(Request& request)
{
    using State = Request::State;
    auto* const last = request.link;
    const auto start = Clock::now();
    auto nextLook = start + 1ms;
    const auto patience = m_alone ? longestRequest : std::max<Clock::duration>(1s, 4 * m_longestSilence);
    std::optional<Clock::time_point> exited;

    for (request.state = State::Running; request.state == State::Running; m_relay.pump()) {
        throwIfStopped(m_bench.stop());
        const auto now = Clock::now();
        const bool unanswered = last && !last->closed && last->conversation.awaitsAnswer();

        if (!exited && request.command->status())
            exited = now;
        // A server may go on with a request after it has answered it.
        if (exited && !unanswered &&
            (!last || last->closed || !last->conversation.inTransaction() || now - *exited > 200ms)) {
            request.state = State::Ended;
        } else if (last && !last->closed && now > nextLook && (unanswered || now - start > 50ms)) {
            nextLook = now + (now - start) / 2;
            last->keepsAnswer = isBlocked(*last);
            request.state = last->keepsAnswer ? State::Blocked : request.state;
        }
        if (request.state == State::Running && now - start > (unanswered ? longestRequest : patience))
            request.state = State::Silent;
        if (request.state != State::Running)
            break;
    }
    if (m_alone)
        m_longestSilence = std::max(m_longestSilence, Clock::now() - start);
    if (request.state == State::Ended)
        noteEnd(request);
}

/// What a statement has set free goes on to its own next statement, one request at a time.
void RequestRunner::wakeBlocked()
{
    for (bool woke = true; woke;) {
        woke = false;
        for (auto& request : m_requests) {
            auto* link = request.link;
            if (request.state != Request::State::Blocked ||
                (link->keptAnswer.empty() && !link->closed && isBlocked(*link)))
                continue;
            request.state = Request::State::Running;
            m_relay.passAnswer(*link);
            if (request.state == Request::State::Running)
                follow(request);
            woke |= request.state != Request::State::Blocked;
        }
    }
}

void RequestRunner::begin()
{
    m_played = {};
    m_sessions.clear();
}

void RequestRunner::start(std::size_t request)
{
    m_requests[request].command = m_start(request);
    follow(m_requests[request]);
}

void RequestRunner::playOut(const Scheduler& scheduler)
{
    using State = Request::State;
    const auto isUnderWay = [](const Request& each) {
        return each.state != State::Ended && each.state != State::Unstarted;
    };
    for (auto lastMove = Clock::now(); findIf(m_requests, isUnderWay) && !m_played.stuck; wakeBlocked()) {
        std::vector<Choice> choices;
        for (std::size_t i = 0; i < m_requests.size(); ++i) {
            auto& request = m_requests[i];
            if (request.state == State::Held && !request.link->held)
                follow(request);
            if (request.state == State::Silent && request.command->status())
                request.state = State::Ended;
            if (request.state == State::Silent && !m_alone)
                m_coverage.add(
                    Assumption::Kind::Reading,
                    say("A request that sent nothing while another was held waits for a lock outside the database."));
            if (request.state != State::Held || !request.link->held)
                continue;
            const auto& conversation = request.link->conversation;
            choices.push_back({i, sql::fingerprint(*request.link->held),
                               m_transactions[conversation.connectionId()].footprintOf(
                                   sql::analyze(*request.link->held), m_catalog,
                                   conversation.autocommits() && !conversation.inTransaction())});
        }
        if (choices.empty()) {
            throwIfStopped(m_bench.stop());
            m_relay.pump();
            m_played.stuck = Clock::now() - lastMove > (m_alone ? 0s : 15s);
            continue;
        }
        const auto chosen = m_played.moves.emplace_back(choices.at(scheduler(choices))).request;
        auto& link = *m_requests[chosen].link;
        const auto statement = sql::analyze(link.held.value_or(""));
        addStep(link, statement.text, chosen);
        auto& transaction = m_transactions[link.conversation.connectionId()];
        if (statement.verb == sql::Verb::Set)
            addOnce(m_settings[link.conversation.connectionId()], statement.text);
        if (statement.verb == sql::Verb::Begin)
            transaction.end();
        transaction.note(statement, m_catalog);
        m_relay.release(link);
        follow(m_requests[chosen]);
        lastMove = Clock::now();
    }
}

Played RequestRunner::finish()
{
    for (auto& request : m_requests) {
        m_played.statuses.push_back(request.command ? request.command->status().value_or(-1) : -1);
        m_played.outputs.push_back(m_played.statuses.back() > 0 ? request.command->lastOutput() : "");
        if (request.link && request.state != Request::State::Ended)
            m_bench.observer().attempt(fmt::format("KILL {}", request.link->conversation.connectionId()));
        request = {};
    }
    m_relay.rollBackOpen();
    m_relay.forgetClosed();
    std::erase_if(m_transactions, [&](const auto& each) {
        return !findIf(m_relay.links(),
                       [&](const Link& link) { return link.conversation.connectionId() == each.first; });
    });
    for (auto& [connection, transaction] : m_transactions)
        transaction.end();
    return std::move(m_played);
}

Played RequestRunner::runInTurn(const std::vector<std::size_t>& order)
{
    begin();
    m_alone = true;
    for (const auto request : order) {
        start(request);
        playOut([](const std::vector<Choice>&) { return std::size_t{0}; });
    }
    return finish();
}

Played RequestRunner::runInterleaved(const Scheduler& scheduler)
{
    begin();
    m_alone = false;
    for (std::size_t request = 0; request < m_requests.size(); ++request)
        start(request);
    playOut(scheduler);
    return finish();
}

} // namespace lockscope::attach
