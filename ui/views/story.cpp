#include "ui/views/story.h"

#include "core/base/model/describe.h"
#include "core/case/incidents/joining.h"
#include "core/input/trace/lock_taker.h"
#include "ui/render/account.h"
#include "ui/render/sql_text.h"

#include <QScrollBar>

namespace lockscope::ui {
namespace {

constexpr std::size_t mostSentences = 6;

QString storyParagraph(const QString& content)
{
    return content.isEmpty() ? QString() : "<p style='margin:0 0 7px 0; line-height:118%'>" + content + "</p>";
}

QString storyParagraphs(const Strings& texts, std::size_t most = mostSentences)
{
    QString content;
    for (std::size_t i = 0; i < std::min(texts.size(), most); ++i)
        content += storyParagraph(html(texts[i]));
    return texts.size() > most ? content + storyParagraph(Story::tr("And %1 more.").arg(texts.size() - most)) : content;
}

QString storyTitle(const std::string& title, const QColor& colour)
{
    return storyParagraph("<span style='font-size:15px; font-weight:600'>" + coloured(html(title), colour) + "</span>");
}

QString storySection(const QString& caption, const QString& content, Tone tone = Tone::Neutral)
{
    if (content.isEmpty())
        return {};
    const auto heading = "<p style='margin:0 0 3px 0; font-size:11px; font-weight:700'>" +
                         coloured(caption.toUpper(), theme().of(tone)) + "</p>";
    const auto background = tone == Tone::Neutral ? theme().raised : theme().tint(theme().of(tone), 0.09);
    return "<table width='100%' cellspacing='0' style='margin:2px 0 8px 0'><tr><td style='padding:8px 9px 8px 9px' "
           "bgcolor='" +
           background.name() + "'>" + heading + content + "</td></tr></table>";
}

QString describeLesson(const std::string& description, bool atEnd)
{
    return storyParagraphs(mapped(lessonText(description, atEnd), &QString::toStdString), 20);
}

/// Which statement took each lock and how that is known, or else how to get a log that tells.
QString describeSources(const Deadlock& deadlock, const Catalog& catalog)
{
    Strings sentences;
    for (std::size_t i = 0; i < deadlock.transactions.size(); ++i) {
        const auto& member = deadlock.transactions[i];
        if (const auto source = sourceOfStatements(member); !source.empty())
            sentences.push_back(member.session + ": " + source);
        const auto lock = trace::contestedLock(deadlock, i);
        if (const auto taker = lock ? trace::takerOf(*lock, member, catalog) : std::nullopt)
            sentences.push_back(say("{} took its lock with: {}", member.session, shortSql(taker->sql)) + " " +
                                taker->how());
    }
    if (!sentences.empty())
        return storyParagraphs(sentences, 20);
    const auto advice = loggingAdvice(deadlock.dialect);
    const auto code = [](const Strings& statements) {
        return storyParagraph(codeHtml(sqlHtml(join(statements, "\n"), theme())));
    };
    return storyParagraphs({advice.purpose}) + code(advice.turnOn) +
           storyParagraphs({advice.cost, say("To turn it off again:")}) + code(advice.turnOff);
}

} // namespace

Story::Story(Document& document) : m_document(document)
{
    setAccessibleName(tr("What happened"));
    document.follow(this, Document::Position, [this] { findCause(); });
    document.follow(this, Document::Picked | Document::Colours, [this] {
        tell();
        verticalScrollBar()->setValue(0);
    });
    connect(&m_job, &Job::ended, this, &Story::tell);
}

void Story::findCause()
{
    m_diagnosis.reset();
    if (m_document.empty()) {
        m_job.cancel();
        return tell();
    }
    m_job.start([this, recording = m_document.shared(), position = m_document.position()](const Job::Context& job) {
        job.deliver([this, found = diagnosisAt(*recording, position)] { m_diagnosis = found; });
    });
}

QString Story::aboutSelection() const
{
    const auto& selection = m_document.selection();
    const auto& frame = m_document.frame();
    const auto& recording = m_document.recording();
    if (selection.kind == Selection::Kind::Nothing)
        return {};
    Strings sentences;
    std::string sql;
    const auto* session = frame.session(selection.session);
    if (selection.kind == Selection::Kind::Session && session) {
        sentences.push_back(fmt::format("{}: {}. {}", session->name, activityName(*session), session->account));
        sql = session->statements.empty() ? session->sql : join(session->statements, ";\n");
    } else if (const auto* step = recording.step(selection.step)) {
        sql = step->sql;
    }
    std::size_t lit = 0;
    for (const auto& lock : frame.locks)
        if (selection.lights(lock) && ++lit <= mostSentences &&
            (selection.kind == Selection::Kind::Lock || selection.kind == Selection::Kind::Resource))
            sentences.push_back(describeLock(lock, *recording.catalog));
    if (selection.kind == Selection::Kind::Step)
        sentences.push_back(
            say("Step {} accounts for {} at this moment.", selection.step, counted(lit, "lock", "locks")));
    for (const auto& wait : frame.waits)
        for (const auto* lock : {frame.lock(wait.request), frame.lock(wait.obstacle)})
            if (lock && sentences.size() < mostSentences && selection.lights(*lock))
                addOnce(sentences, describeWait(wait, frame, *recording.catalog));
    return sentences.empty()
               ? QString()
               : storyParagraphs(sentences) +
                     (sql.empty() ? QString() : storyParagraph(codeHtml(sqlHtml(elide(sql, 2000), theme()))));
}

QString Story::aboutWaits() const
{
    const auto& frame = m_document.frame();
    Strings sentences;
    for (std::size_t i = 0; i < std::min(frame.waits.size(), mostSentences); ++i) {
        const auto& wait = frame.waits[i];
        sentences.push_back(describeWait(wait, frame, *m_document.recording().catalog));
        if (!wait.likelyCause.empty())
            sentences.back() += say(" Most likely taken by: {}", elide(wait.likelyCause, 300));
    }
    sentences.resize(frame.waits.size());
    return storyParagraphs(sentences);
}

void Story::tell()
{
    const auto& recording = m_document.recording();
    const auto& moment = m_document.moment();
    const auto selected = aboutSelection();
    auto content = storySection(tr("Selected"), selected, Tone::Accent);
    if (recording.source == Source::Replay && moment.kind == MomentKind::Start) {
        if (!recording.title.empty())
            content += storyTitle(recording.title, theme().text);
        content += describeLesson(m_description, false);
        if (!m_document.empty())
            content += storyParagraph(coloured(tr("<b>F10</b> runs the next step, <b>F11</b> runs it lock by lock, and "
                                                  "<b>F5</b> runs on to a deadlock or the end."),
                                               theme().muted));
    }
    if (const auto* step = recording.step(moment.step))
        content += storySection(tr("Note on step %1").arg(step->number), storyParagraph(html(step->note)));
    if (m_diagnosis)
        content += storyTitle(m_diagnosis->title, m_diagnosis->pattern == "none" ? theme().good : theme().danger) +
                   storyParagraphs(m_diagnosis->explanation, m_diagnosis->explanation.size());
    if (const auto waits = aboutWaits(); !selected.contains(waits))
        content += storySection(tr("Who waits, and why"), waits);
    if (m_document.deadlock() && recording.source == Source::Report)
        content +=
            storySection(tr("The earlier statements"), describeSources(*m_document.deadlock(), *recording.catalog));
    if (moment.kind == MomentKind::End) {
        QString checks;
        for (const auto& check : recording.checks)
            checks += storyParagraph(
                check.passed ? coloured("✓ ", theme().good) + html(check.name)
                             : coloured("✗ <b>" + html(check.name) + "</b>: " + html(check.detail), theme().danger));
        content += storySection(tr("Checks"), checks) + describeLesson(m_description, true);
    }
    if (content.isEmpty())
        content = storyParagraph(html(moment.headline));
    content += storySection(tr("What this cannot tell"), storyParagraphs(m_document.frame().notes, 20));
    content += storySection(tr("Warnings"), storyParagraphs(recording.warnings, 20), Tone::Warning);
    present(content);
}

} // namespace lockscope::ui
