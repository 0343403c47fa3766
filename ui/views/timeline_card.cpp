#include "ui/views/timeline_card.h"

#include "core/base/model/describe.h"
#include "core/copy/builder/builder.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"
#include "ui/views/timeline.h"

#include <QDateTime>

namespace lockscope::ui {
namespace {

std::pair<QString, Tone> endOf(const StepRecord& step)
{
    if (isDeadlockError(step.error))
        return {Timeline::tr("victim"), Tone::Danger};
    if (step.error != 0)
        return {step.error == lockTimeoutError ? Timeline::tr("timed out") : Timeline::tr("error %1").arg(step.error),
                Tone::Danger};
    if (step.status == StepStatus::Waiting)
        return {Timeline::tr("never ended"), Tone::Warning};
    return {qs(describeResult(step)), step.status == StepStatus::Skipped ? Tone::Neutral : Tone::Good};
}

/// How the step stood at the moment that is shown, which may be long before it ended.
std::pair<QString, Tone> statusOf(const StepRecord& step, const Document& document, const Debugger& debugger)
{
    if (debugger.slowStep() == step.number)
        return {Timeline::tr("running"), Tone::Accent};
    if (step.sentAt < 0 || step.sentAt > document.position())
        return {debugger.nextStep() == step.number ? Timeline::tr("next") : QString(), Tone::Accent};
    const auto* session = document.frame().session(step.session);
    const bool ended = step.isResume() || (step.endedAt >= 0 && step.endedAt <= document.position());
    if (ended || !session || session->step != step.number || document.moment().kind == MomentKind::End)
        return endOf(step);
    return {qs(activityName(*session)), toneOf(*session)};
}

} // namespace

TimelineCard stepCard(const StepRecord& step, const Document& document, const Debugger& debugger)
{
    const auto& selection = document.selection();
    QStringList title{QString::number(step.number)};
    if (step.isResume())
        title << "resume";
    if (const auto provenance = provenanceOf(step.note); provenance != Provenance::Unmarked)
        title << (provenance == Provenance::Seen ? Timeline::tr("seen") : Timeline::tr("guessed"));
    TimelineCard card{oneLine(step.session, 14), document.slot(step.session), title.join(" · "), shortLine(step.sql)};
    QStringList clauses;
    if (!step.condition.empty())
        clauses << "if " + oneLine(step.condition);
    if (!step.pause.empty())
        clauses << (step.pause.starts_with("before ") ? "pause " : "pause at ") + oneLine(step.pause);
    card.clauses = clauses.join(' ');
    // BEGIN and COMMIT need no line of their own.
    if (constexpr int oneWord = 8; !card.body.isEmpty() && card.body.size() <= oneWord)
        card.title += " · " + std::exchange(card.body, {});
    std::tie(card.status, card.tone) = statusOf(step, document, debugger);
    card.current = document.moment().step == step.number;
    card.picked =
        selection.kind == Selection::Kind::Session ? selection.session == step.session : selection.step == step.number;
    card.ahead = step.sentAt < 0 || step.sentAt > document.position();
    return card;
}

TimelineCard momentCard(int position, const Document& document)
{
    const auto& recording = document.recording();
    const auto& moment = recording.moment(position);
    const auto* deadlock =
        moment.deadlock < 0 ? nullptr : &recording.deadlocks.at(static_cast<std::size_t>(moment.deadlock));
    TimelineCard card{.body = oneLine(moment.headline), .current = position == document.position()};
    card.title = moment.time > 0 ? QDateTime::fromMSecsSinceEpoch(moment.time).toString("HH:mm:ss.zzz")
                 : deadlock && !deadlock->time.empty() ? qs(deadlock->time)
                                                       : QString::number(position + 1);
    // The title has the time already, so the room goes to what tells one deadlock from the next.
    if (deadlock && !deadlock->transactions.empty() && !deadlock->transactions.front().sql.empty())
        card.body = shortLine(deadlock->transactions.front().sql);
    if (deadlock)
        std::tie(card.status, card.tone) = std::pair(Timeline::tr("deadlock"), Tone::Danger);
    else if (moment.waiters > 0)
        std::tie(card.status, card.tone) = std::pair(Timeline::tr("%1 waiting").arg(moment.waiters), Tone::Warning);
    return card;
}

} // namespace lockscope::ui
