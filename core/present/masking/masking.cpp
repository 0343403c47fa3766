#include "core/present/masking/masking.h"

#include "core/base/model/describe.h"
#include "core/input/report/writer.h"
#include "core/present/masking/disguise.h"
#include "core/present/masking/sentences.h"
#include "core/scenario/scenario.h"

namespace lockscope {
namespace {

/// Passes every text of a recording through a Disguise. Raw text comes in too many forms to be patched safely, so it
/// is written anew; notes and comments may say anything, so they are left out.
class Masker {
public:
    void settle() { m_disguise.settle(); }

    void mask(Recording& recording)
    {
        recording.title = recording.source == Source::Replay    ? say("Masked replay")
                          : recording.source == Source::Capture ? say("Masked capture")
                                                                : say("Masked report");
        // The product and its version.
        recording.server.erase(
            std::min(recording.server.find(' ', recording.server.find(' ') + 1), recording.server.size()));
        recording.raw.clear();
        recording.preview.reset();
        recording.masked = true;
        for (const auto& session : recording.sessions)
            m_disguise.allow(session);
        recording.scenario = maskedScenario(recording.scenario);
        auto catalog = std::make_shared<Catalog>(*recording.catalog);
        maskEach(catalog->tables);
        maskEach(catalog->programs);
        recording.catalog = catalog;
        maskEach(recording.steps);
        maskEach(recording.deadlocks);
        for (auto& cost : recording.costlyRanges) {
            // A named lock stands in quotes, and its name often holds a key.
            if (cost.name.starts_with('\''))
                cost.name = fmt::format("'{}'", m_disguise.value(cost.name.substr(1, cost.name.size() - 2)));
            sentence(cost.detail);
        }
        for (auto& check : recording.checks) {
            check.name = m_disguise.value(check.name);
            check.detail.clear();
        }
        for (auto& moment : recording.moments) {
            // This headline is a statement on one line and cut short, where comments can no longer be told from code.
            const auto* step = recording.step(moment.step);
            if (recording.source == Source::Capture && moment.kind == MomentKind::Step)
                moment.headline = step ? statementHeadline(step->session, step->sql) +
                                             (step->error != 0 ? say(" (error {})", step->error) : "")
                                       : "";
            else
                sentence(moment.headline);
        }
        for (auto& warning : recording.warnings) {
            // A report's warnings start with its path.
            if (const auto colon = warning.find(": ");
                recording.source == Source::Report && colon != std::string::npos && !warning.starts_with("Line "))
                warning.erase(0, colon + 2);
            sentence(warning);
        }
    }

    void mask(Frame& frame)
    {
        maskEach(frame.locks);
        maskEach(frame.sessions);
        for (auto& lock : frame.locks)
            lock.line = 0;
        for (auto& wait : frame.waits)
            statement(wait.likelyCause);
        for (auto& note : frame.notes)
            sentence(note);
        for (auto& strip : frame.strips) {
            auto copy = std::make_shared<IndexStrip>(*strip);
            for (auto& record : copy->records)
                mask(record.key.fields);
            strip = copy;
        }
        for (auto& data : frame.data) {
            auto copy = std::make_shared<TableData>(*data);
            maskEach(copy->content.rows);
            data = copy;
        }
    }

    void mask(const Attachments& attachments, bool inPlace)
    {
        const auto apply = [&](const std::vector<std::string*>& texts, const auto& disguised) {
            for (auto* text : texts)
                if (auto result = disguised(*text); inPlace)
                    *text = std::move(result);
        };
        apply(attachments.statements, [this](const std::string& text) { return m_disguise.statement(text); });
        apply(attachments.scenarios, [this](const std::string& text) { return maskedScenario(text); });
        apply(attachments.sentences, [this](const std::string& text) { return maskSentence(text, m_disguise); });
    }

private:
    template <typename Item>
    void maskEach(std::vector<Item>& items)
    {
        for (auto& item : items)
            mask(item);
    }

    void statement(std::string& text) { text = m_disguise.statement(text); }
    void sentence(std::string& text) { text = maskSentence(text, m_disguise); }
    void statements(Strings& texts)
    {
        for (auto& text : texts)
            statement(text);
    }

    void mask(Row& row)
    {
        for (auto& value : row)
            if (value)
                value = m_disguise.value(*value);
    }

    void mask(Lock& lock)
    {
        mask(lock.key.fields);
        lock.dump.clear();
        sentence(lock.origin);
        if (lock.kind == LockKind::User)
            lock.table = m_disguise.value(lock.table);
        for (const auto* name : {&lock.session, &lock.schema, &lock.table, &lock.partition, &lock.index, &lock.mode})
            m_disguise.allow(*name);
    }

    void mask(SessionState& session)
    {
        statement(session.sql);
        statements(session.statements);
        sentence(session.explanation);
        m_disguise.allow(session.name);
        session.account = m_disguise.account(session.account);
        session.program.clear();
    }

    void mask(Table& table)
    {
        statement(table.definition);
        table.rows.clear();
        for (auto& column : table.columns) {
            if (!column.members.empty())
                statement(column.declaration);
            for (auto& member : column.members)
                member = m_disguise.value(member);
        }
    }

    void mask(StoredProgram& program) { statement(program.definition); }

    void mask(StepRecord& step)
    {
        statement(step.sql);
        statement(step.condition);
        statement(step.pause);
        // These have fixed texts, or quote their one value.
        if (isConflictError(step.error) || step.error == duplicateKeyError)
            sentence(step.errorMessage);
        else
            step.errorMessage = m_disguise.serverText(step.errorMessage);
        step.note.clear();
        if (step.result) {
            // The server names a column after the value that was selected.
            for (auto& column : step.result->columns)
                sentence(column);
            maskEach(step.result->rows);
        }
    }

    void mask(Deadlock& deadlock)
    {
        deadlock.forEachLock([this](Lock& lock) { mask(lock); });
        for (auto& member : deadlock.transactions) {
            statement(member.sql);
            statements(member.earlierStatements);
            statement(member.logged.sent);
            statements(member.logged.later);
            member.account = m_disguise.account(member.account);
        }
        for (auto& caveat : deadlock.caveats)
            sentence(caveat);
        if (!deadlock.raw.empty())
            rewriteRawText(deadlock);
    }

    std::string maskedScenario(const std::string& text)
    {
        if (text.empty())
            return {};
        auto scenario = parseScenario(text);
        scenario.title.clear();
        scenario.description.clear();
        for (auto& setup : scenario.setup)
            statement(setup.sql);
        for (auto& step : scenario.steps) {
            statement(step.sql);
            statement(step.condition);
            step.note.clear();
            if (step.pause)
                statements(step.pause->key);
        }
        for (auto& check : scenario.checks) {
            check.name = m_disguise.value(check.name);
            statement(check.sql);
        }
        return writeScenario(scenario);
    }

    Disguise m_disguise;
};

} // namespace

Recording masked(const Recording& recording)
{
    return masked(recording, {});
}

Recording masked(const Recording& recording, const Attachments& attachments)
{
    const auto masker = std::make_shared<Masker>();
    const auto original = std::make_shared<const Recording>(recording);
    const auto maskedFrame = [masker, original](const Recording&, int position) {
        auto frame = *original->frame(position);
        masker->mask(frame);
        return std::make_shared<const Frame>(std::move(frame));
    };
    // The first pass only shows the disguise all that there is.
    auto result = recording;
    for (int i = 0; i < recording.size(); ++i)
        maskedFrame(recording, i);
    masker->mask(result);
    masker->mask(attachments, false);
    masker->settle();
    masker->mask(attachments, true);

    result = recording;
    masker->mask(result);
    result.frames.assign(result.moments.size(), nullptr);
    result.loadFrame = maskedFrame;
    return result;
}

} // namespace lockscope
