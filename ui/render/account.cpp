#include "ui/render/account.h"

#include "ui/render/qt_text.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace lockscope::ui {
namespace {

struct Account {
    Q_DECLARE_TR_FUNCTIONS(Account)
};

} // namespace

std::optional<Diagnosis> diagnosisAt(const Recording& recording, int position)
{
    const bool replay = recording.source == Source::Replay;
    for (int i = position; i >= (replay ? 0 : position); --i)
        if (const int deadlock = recording.moment(i).deadlock; deadlock >= 0)
            return diagnose(recording.deadlocks.at(static_cast<std::size_t>(deadlock)), *recording.catalog,
                            replay ? &recording : nullptr);
    if (replay && (position + 1 < recording.size() || !recording.finished))
        return std::nullopt;
    auto diagnosis = replay ? diagnose(recording) : diagnose(*recording.frame(position), *recording.catalog);
    return diagnosis.title.empty() ? std::nullopt : std::optional(std::move(diagnosis));
}

std::string causeInBrief(const Diagnosis& diagnosis, std::size_t characters)
{
    // A name such as `t.PRIMARY` has no space after its dot.
    static const QRegularExpression sentenceEnd(R"((?<=\.)(?= |$)|(?<=。))");
    const auto sentences = qs(join(diagnosis.explanation, " ")).split(sentenceEnd, Qt::SkipEmptyParts);
    const auto both = sentences.value(0) + sentences.value(1);
    return (std::cmp_greater(both.size(), characters) ? sentences.value(0) : both).toStdString();
}

std::string whenSeen(const DeadlockGroup& group)
{
    constexpr std::size_t dateLength = 11;
    if (group.firstSeen == group.lastSeen)
        return group.firstSeen;
    const bool oneDay =
        group.lastSeen.size() > dateLength && group.firstSeen.starts_with(group.lastSeen.substr(0, dateLength));
    return say("{} to {}", group.firstSeen, group.lastSeen.substr(oneDay ? dateLength : 0));
}

QStringList lessonText(const std::string& description, bool atEnd)
{
    const std::map<QString, QString> leads{{"Goal:", Account::tr("Goal:")},
                                           {"Takeaway:", Account::tr("Takeaway:")},
                                           {"Servers:", Account::tr("Servers:")}};
    static const QRegularExpression paragraphEnd("\n\n|\n(?=[A-Z]\\w+: )");
    QStringList paragraphs;
    for (const auto& paragraph : qs(description).split(paragraphEnd, Qt::SkipEmptyParts))
        if (const auto lead = paragraph.section(u' ', 0, 0); (lead == "Takeaway:") == atEnd)
            paragraphs << (leads.contains(lead) ? leads.at(lead) + paragraph.mid(lead.size()) : paragraph);
    return paragraphs;
}

std::string descriptionOf(const Recording& replay)
{
    try {
        return replay.scenario.empty() ? "" : parseScenario(replay.scenario).description;
    } catch (const ScenarioError&) {
        // A recording from a later release can have a scenario that this one cannot read.
        return {};
    }
}

MomentWords wordsAt(const Recording& recording, int position, const std::string& description,
                    const std::optional<Diagnosis>& cause, bool prefersNotes)
{
    constexpr std::size_t twoLines = 340;
    const auto& moment = recording.moment(position);
    const auto* step = recording.step(moment.step);
    const bool wrong = cause && cause->pattern != "none";
    const bool noted = step && !step->note.empty();
    const auto takeaway = moment.kind == MomentKind::End ? lessonText(description, true).value(0).toStdString() : "";
    const bool explains =
        wrong && (moment.kind == MomentKind::Deadlock || moment.kind == MomentKind::Waits) && !(noted && prefersNotes);
    const auto detail = moment.kind == MomentKind::Start ? lessonText(description, false).value(0).toStdString()
                        : explains                       ? causeInBrief(*cause, twoLines)
                        : !takeaway.empty()              ? takeaway
                        : noted                          ? step->note
                        : wrong                          ? cause->title + ". " + causeInBrief(*cause, twoLines - 80)
                                                         : "";
    const auto& headline = wrong && moment.kind == MomentKind::Deadlock                   ? cause->title
                           : moment.kind == MomentKind::Start && !recording.title.empty() ? recording.title
                                                                                          : moment.headline;
    return {oneLine(headline, 200), oneLine(detail, twoLines)};
}

int momentOfStep(const Recording& recording, int number)
{
    const auto* step = recording.step(number);
    if (!step || step->sentAt < 0)
        return -1;
    const int settled = step->settledAt < 0 ? recording.size() - 1 : step->settledAt;
    for (int i = step->sentAt; i < settled; ++i)
        if (recording.moment(i).kind == MomentKind::Deadlock)
            return i;
    return settled;
}

int momentOfDeadlock(const Recording& recording, int deadlock)
{
    const auto found = std::ranges::find(recording.moments, deadlock, &Moment::deadlock);
    return found == recording.moments.end() ? 0 : static_cast<int>(found - recording.moments.begin());
}

int openingMoment(const Recording& recording)
{
    const bool grouped = !recording.groups.empty() && !recording.groups.front().examples.empty();
    return momentOfDeadlock(recording, grouped ? recording.groups.front().examples.front() : 0);
}

QString verdictLabel(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Proven: return Account::tr("✓ proven");
    case Verdict::Conditional: return Account::tr("✓ conditional");
    case Verdict::Refuted: return Account::tr("✗ refuted");
    case Verdict::Pending: return Account::tr("testing…");
    case Verdict::Untested: break;
    }
    return Account::tr("untested");
}

Strings evidenceOf(const Fix& fix, const Finding* finding)
{
    const auto figures = [](const RaceResult& race) {
        Strings parts{say("{} of {} rounds deadlocked", race.deadlocks, race.rounds)};
        if (race.timeouts > 0)
            parts.push_back(say("{} timed out", race.timeouts));
        if (race.failedChecks > 0)
            parts.push_back(say("{} failed a check", race.failedChecks));
        for (const auto& [code, count] : race.errors)
            if (!isDeadlockError(code) && !isTimeoutError(code))
                parts.push_back(say("error {} came {} times", code, count));
        parts.push_back(say("{:.0f} rounds a second", race.perSecond));
        return join(parts, ", ");
    };
    Strings evidence{fix.verdict == Verdict::Pending ? say("It is being tested.")
                     : fix.reason.empty()            ? say("The search stopped before it was tested.")
                                                     : fix.reason};
    if (fix.rowLocks)
        evidence.push_back(fix.rowLocks->sentence());
    if (finding && finding->report.race)
        evidence.push_back(say("Run freely, without the change: {}.", figures(*finding->report.race)));
    if (fix.race)
        evidence.push_back(say("Run freely, with the change: {}.", figures(*fix.race)));
    for (const auto& assumed : fix.assumes)
        evidence.push_back(say("It holds if: {}", assumed));
    if (finding && fix.verdict == Verdict::Proven)
        evidence.insert(evidence.end(), finding->doubts.begin(), finding->doubts.end());
    return evidence;
}

std::string frameworkCaption(const FrameworkAdvice& advice)
{
    return say("In {} (untested: only the SQL was tested)", advice.framework);
}

QStringList lockColumns()
{
    return {Account::tr("Session"), Account::tr("State"), Account::tr("Mode"), Account::tr("Kind"),
            Account::tr("Table"),   Account::tr("Index"), Account::tr("Step"), Account::tr("Key")};
}

QStringList lockRow(const Lock& lock, const Catalog& catalog)
{
    const auto state = lock.granted ? Account::tr("holds") : lock.paused ? Account::tr("paused") : Account::tr("waits");
    return {oneLine(lock.session),
            lock.inferred ? Account::tr("%1, inferred").arg(state) : state,
            oneLine(lock.mode),
            qs(kindName(lock.kind)),
            oneLine(lock.partition.empty() ? lock.table : fmt::format("{} [{}]", lock.table, lock.partition)),
            oneLine(lock.index),
            lock.step > 0 ? QString::number(lock.step) : QString(),
            lock.onRecord() ? oneLine(keyText(lock.key, fieldsOf(lock, catalog), true)) : QString()};
}

} // namespace lockscope::ui
