#include "ui/render/documents.h"

#include "core/base/model/describe.h"
#include "core/base/model/error.h"
#include "core/fix/advice/fix.h"
#include "core/present/graph/lock_graph.h"
#include "ui/render/account.h"
#include "ui/render/qt_text.h"

#include <QCoreApplication>

namespace lockscope::ui {
namespace {

constexpr qsizetype mostTableRows = 200;

struct DocumentWords {
    Q_DECLARE_TR_FUNCTIONS(DocumentWords)
};

void writeLocks(Writer& writer, const Frame& frame, const Catalog& catalog, bool exclusiveOnly)
{
    const auto shown = shownLocks(frame, exclusiveOnly);
    QList<QStringList> rows;
    for (const bool granted : {false, true})
        for (std::size_t i = 0; i < shown.size() && rows.size() < mostTableRows; ++i)
            if (shown[i] && frame.locks[i].granted == granted)
                rows << lockRow(frame.locks[i], catalog);
    if (!rows.isEmpty())
        writer.table(lockColumns(), rows);
    if (const auto all = std::count(shown.begin(), shown.end(), true); all > rows.size())
        writer.paragraph(DocumentWords::tr("These are %1 of %2 locks.").arg(rows.size()).arg(all));
}

void writeMoment(Writer& writer, const Recording& recording, int position, const ExportOptions& options)
{
    const auto& moment = recording.moment(position);
    const auto frame = recording.frame(position);
    writer.heading(2, oneLine(moment.headline));
    const auto* step = recording.step(moment.step);
    if (step && step->sentAt == position && !step->note.empty())
        writer.paragraph(printable(step->note));
    if (step && step->sentAt == position && !step->isResume())
        writer.code(printable(fmt::format("{}: {}", step->session, step->sql)), "sql");
    if (!step || moment.kind == MomentKind::Deadlock)
        for (const auto& session : frame->sessions)
            if (session.activity == Activity::Waiting && !session.sql.empty())
                writer.code(printable(fmt::format("{}: {}", session.name, session.sql)), "sql");
    if (!frame->sessions.empty() && writer.takesPictures())
        writer.picture(
            Sheet(recording, position,
                  {false, options.moment || showsLanes(recording, position), true, true, options.exclusiveOnly}));
    for (std::size_t i = 0; i < frame->waits.size() && i < mostTableRows; ++i)
        writer.paragraph(printable(describeWait(frame->waits[i], *frame, *recording.catalog)));
    writeLocks(writer, *frame, *recording.catalog, options.exclusiveOnly);
    for (const auto& note : frame->notes)
        writer.paragraph(printable(note));
    const bool tells = moment.deadlock >= 0 || recording.source != Source::Replay ||
                       (moment.kind == MomentKind::End && recording.deadlocks.empty());
    if (const auto diagnosis = tells ? diagnosisAt(recording, position) : std::nullopt) {
        writer.heading(3, oneLine(diagnosis->title));
        for (const auto& paragraph : diagnosis->explanation)
            writer.paragraph(printable(paragraph));
        for (const auto& fix : adviceFor(*diagnosis))
            writer.paragraph(
                DocumentWords::tr("Untested advice: %1. %2").arg(printable(fix.title), printable(fix.explanation)));
    }
}

QString titleOf(const Recording& recording)
{
    return recording.title.empty() ? DocumentWords::tr("Locks") : oneLine(recording.title);
}

void writeDocument(Writer& writer, const Recording& recording, const std::vector<int>& moments,
                   const ExportOptions& options)
{
    writer.heading(1, titleOf(recording));
    const auto description = descriptionOf(recording);
    for (const auto& paragraph : lessonText(description, false))
        writer.paragraph(printable(paragraph.toStdString()));
    if (!recording.server.empty())
        writer.paragraph(DocumentWords::tr("Server: %1").arg(printable(recording.server)));
    for (const auto& warning : recording.warnings)
        writer.paragraph(printable(warning));
    if (!options.moment && std::ssize(moments) < recording.size())
        writer.paragraph(DocumentWords::tr("These are the %1 most important of %2 moments.")
                             .arg(moments.size())
                             .arg(recording.size()));
    if (!options.moment && recording.deadlocks.size() > 1 && !recording.groups.empty()) {
        QList<QStringList> rows;
        for (const auto& group : recording.groups)
            rows << QStringList{QString::number(group.count), qs(group.pattern), oneLine(join(group.tables, ", ")),
                                qs(group.firstSeen), qs(group.lastSeen)};
        writer.table({DocumentWords::tr("Count"), DocumentWords::tr("Pattern"), DocumentWords::tr("Tables"),
                      DocumentWords::tr("First seen"), DocumentWords::tr("Last seen")},
                     rows);
    }
    for (const int position : moments) {
        throwIfStopped(options.stop);
        writeMoment(writer, recording, position, options);
    }
    if (!options.moment && !recording.scenario.empty()) {
        for (const auto& paragraph : lessonText(description, true))
            writer.paragraph(printable(paragraph.toStdString()));
        writer.heading(2, DocumentWords::tr("Scenario"));
        writer.code(printable(trim(recording.scenario)), "sql");
    }
}

} // namespace

QByteArray writeMoments(Writer& writer, const Recording& recording, const std::vector<int>& moments,
                        const ExportOptions& options)
{
    writeDocument(writer, recording, moments, options);
    return writer.finish(titleOf(recording)).toUtf8();
}

} // namespace lockscope::ui
