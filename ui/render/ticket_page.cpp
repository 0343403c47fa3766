#include "ui/render/ticket_page.h"

#include "core/base/model/describe.h"
#include "core/case/casefile/answers.h"
#include "core/present/outline/lanes.h"
#include "core/present/outline/side_by_side.h"
#include "ui/render/account.h"
#include "ui/render/capture_report.h"
#include "ui/render/qt_text.h"
#include "ui/render/sql_text.h"

namespace lockscope::ui {
namespace {

void writeParagraphs(Writer& writer, const Strings& texts)
{
    for (const auto& text : texts)
        if (!text.empty())
            writer.paragraph(printable(text));
}

std::string maskingNote(const Recording& recording)
{
    return recording.masked ? say("This page is masked: every number and text in its statements is a stand-in, so copy "
                                  "none of them.")
                            : "";
}

std::string howOften(const Recording& recording, int deadlock)
{
    const auto* group = recording.source == Source::Replay ? nullptr : groupOf(recording, deadlock);
    if (!group)
        return recording.server.empty() ? "" : say("Seen on {}.", recording.server);
    std::size_t total = 0;
    for (const auto& each : recording.groups)
        total += each.count;
    Strings sentences{say("This kind: {} of {}.", group->count, counted(total, "deadlock", "deadlocks"))};
    if (!group->firstSeen.empty())
        sentences.push_back(say("When: {}, by the server's clock.", whenSeen(*group)));
    if (!group->tables.empty())
        sentences.push_back(say("Tables: {}.", join(group->tables, ", ")));
    return join(sentences, " ");
}

/// Only the words that this page uses.
Strings glossary(const Lanes& lanes, bool deadlock)
{
    const auto any = [&](auto test) { return std::ranges::any_of(lanes.bars, test, &Lanes::Bar::lock); };
    Strings words;
    if (deadlock)
        words.push_back(
            say("A transaction keeps its locks until it ends. In a deadlock, each one waits for a lock that another "
                "holds, so the server rolls one of them back, and the application gets error 1213."));
    if (any([](const Lock& lock) { return lock.mode == "S"; }))
        words.push_back(
            say("Many transactions can hold a shared (S) lock on one row, but none can then change it, which takes an "
                "exclusive (X) lock."));
    if (any([](const Lock& lock) { return lock.coversGap() || lock.kind == LockKind::InsertIntention; }))
        words.push_back(say(
            "A gap lock is a lock on the empty stretch between two entries of an index. A statement takes one where it "
            "looks for rows, even if it finds none, and it stops others from inserting there. A next-key lock "
            "covers an entry and the gap before it."));
    return words;
}

/// The lanes as a table, for where no picture can go.
void writeOrderOfLocks(Writer& writer, const Lanes& lanes, const Catalog& catalog)
{
    QList<QStringList> rows;
    for (int i = 0; i < std::ssize(lanes.rows); ++i) {
        const auto& row = lanes.rows[static_cast<std::size_t>(i)];
        if (row.kind == Lanes::Row::Kind::Fold) {
            rows << QStringList{"", qs(counted(row.steps.size(), "other statement", "other statements")), ""};
            continue;
        }
        Strings effects;
        for (const auto& bar : lanes.bars)
            if (const auto name =
                    lockName(bar.lock, catalog) + (bar.lock.origin.empty() ? "" : " [" + bar.lock.origin + "]");
                bar.asked == i && bar.lane == row.lane)
                effects.push_back(bar.waited()  ? say("waits for the {}", name)
                                  : bar.guessed ? say("probably takes the {}", name)
                                                : say("takes the {}", name));
        const auto text = row.sql.empty() ? row.remark
                          : row.guessed   ? say("{} (guessed)", shortSql(row.sql))
                                          : shortSql(row.sql);
        rows << QStringList{row.lane < 0 ? "" : oneLine(lanes.sessions[static_cast<std::size_t>(row.lane)]),
                            oneLine(text), oneLine(join(effects, "; "))};
    }
    writer.table({qs(say("Session")), qs(say("Statement")), qs(say("Lock"))}, rows);
}

void writeStatements(Writer& writer, const Deadlock& deadlock)
{
    writer.heading(2, qs(say("The statements")));
    for (const auto& member : deadlock.transactions) {
        Strings lines{"-- " + squeeze(member.session)};
        if (member.earlierStatements.empty() && !member.logged.whole)
            lines.push_back("-- " + say("Its earlier statements, if any, are not known."));
        for (int i = 0; i < std::ssize(member.earlierStatements); ++i)
            lines.push_back(member.earlierStatements[static_cast<std::size_t>(i)] + ";" +
                            (has(member.earlierDeduced, i) ? " -- " + say("guessed") : ""));
        lines.push_back("-- " + say("It waits here:") + "\n" +
                        (member.logged.sent.empty() ? member.sql : member.logged.sent) + ";");
        writer.code(printable(join(lines, "\n")), "sql");
    }
}

void writeFix(Writer& writer, const Fix& fix, const Finding& finding)
{
    writer.heading(2, oneLine(fix.verdict == Verdict::Proven ? say("The fix, proven: {}", fix.title)
                                                             : say("The fix, on conditions: {}", fix.title)));
    writer.paragraph(printable(fix.explanation));
    if (!fix.diff.empty())
        writer.code(printable(join(foldedDiff(fix.diff), "\n")), "diff");

    if (!fix.duties.empty())
        writer.heading(3, qs(say("What the application must do")));
    writeParagraphs(writer, fix.duties);
    if (!fix.cost.empty())
        writer.paragraph(printable(say("Cost: {}", fix.cost)));
    if (fix.inFramework) {
        writer.heading(3, oneLine(frameworkCaption(*fix.inFramework)));
        writer.code(printable(fix.inFramework->code), "");
    }
    writer.heading(3, qs(say("Evidence")));
    writeParagraphs(writer, evidenceOf(fix, &finding));
}

void writeFixes(Writer& writer, const Finding* finding, const Diagnosis& cause)
{
    const auto* proven = finding ? finding->recommended() : nullptr;
    if (proven) {
        writeFix(writer, *proven, *finding);
    } else {
        writer.heading(2, qs(say("No fix is proven")));
        writeParagraphs(writer, finding ? finding->missing : Strings{say("No fix has been tested for this kind.")});
    }
    for (const auto& fix : finding && !finding->report.fixes.empty() ? finding->report.fixes : adviceFor(cause)) {
        if (fix.verdict == Verdict::Refuted)
            writer.paragraph(printable(say("Tried, and refuted: {}. {}", fix.title, fix.reason)));
        else if (passed(fix.verdict) && proven && fix.id != proven->id)
            writer.paragraph(printable(fix.verdict == Verdict::Proven
                                           ? say("Also proven: {}.", fix.title)
                                           : say("Also passed, on conditions: {}.", fix.title)));
        else if (!proven)
            writer.paragraph(printable(say("Untested advice: {}. {}", fix.title, fix.explanation)));
    }
}

} // namespace

void writeWaitPage(Writer& writer, const Recording& recording, const WaitKind& kind, const Finding* finding)
{
    const auto frame = recording.frame(kind.moment);
    writer.heading(1, oneLine(say("Waits: {}", kind.cause.title)));
    writeParagraphs(writer, {join(factsOf(kind), " "), maskingNote(recording)});
    writer.heading(2, qs(say("What happens")));
    writeParagraphs(writer, kind.cause.paragraphs());
    if (writer.takesPictures())
        writer.picture(Sheet(recording, kind.moment, {.words = false, .lanes = false, .indexMap = false}));
    if (!kind.blocking.empty())
        writer.code(printable(fmt::format("-- {}\n{};", say("It holds the lock:"), kind.blocking)), "sql");
    writer.code(printable(fmt::format("-- {}\n{};", say("It waits here:"), kind.waiting)), "sql");
    writeFixes(writer, finding, kind.cause);
}

void writeTicketPage(Writer& writer, const Recording& recording, int position, const Finding* finding,
                     const Recording* replay)
{
    const auto& moment = recording.moment(position);
    const bool tested = finding && !finding->report.diagnosis.title.empty();
    const auto seen = diagnosisAt(recording, position).value_or(Diagnosis{.title = moment.headline});
    // The test server's rows are made up, so the report's own words are better wherever they name the same cause.
    const bool fromTestServer =
        tested && recording.source != Source::Replay && finding->report.diagnosis.pattern != seen.pattern;
    const auto cause =
        tested && (fromTestServer || recording.source == Source::Replay) ? finding->report.diagnosis : seen;
    const auto lanes = buildLanes(recording, position);
    const bool reproduced = finding && finding->missing.empty() && !finding->scenario.steps.empty();
    writer.heading(1, oneLine(moment.deadlock < 0 ? cause.title : say("Deadlock: {}", cause.title)));
    writeParagraphs(writer, {howOften(recording, moment.deadlock), maskingNote(recording)});
    writer.heading(2, qs(say("What happens")));
    writeParagraphs(writer, {join(glossary(lanes, moment.deadlock >= 0), " ")});
    if (fromTestServer)
        writer.paragraph(qs(say("LockScope has reproduced the deadlock on a test server, with rows and keys of its "
                                "own. There this happens:")));
    writeParagraphs(writer, cause.paragraphs());
    if (writer.takesPictures())
        writer.picture(Sheet(recording, position, {.words = false, .graph = false, .indexMap = false}));
    else
        writeOrderOfLocks(writer, lanes, *recording.catalog);
    writeFixes(writer, finding, cause);
    if (const auto question = reproduced && !finding->doubts.empty() ? questionOf(*finding) : ""; !question.empty()) {
        writer.heading(2, qs(say("What is guessed")));
        writer.paragraph(
            printable(say("The report does not show these statements, so compare them with your code. {}", question)));
        writer.code(printable(join(guessedStatements(finding->scenario), "\n")), "sql");
    }
    if (moment.deadlock >= 0 && recording.source != Source::Replay)
        writeStatements(writer, recording.deadlocks.at(static_cast<std::size_t>(moment.deadlock)));
    if (const auto* fix = finding ? finding->recommended() : nullptr; fix && !fix->sql.empty()) {
        writer.heading(2, qs(say("The statements with the fix")));
        writer.code(printable(fix->sql), "sql");
    }
    if (const auto scenario =
            reproduced ? writeScenario(finding->cutDown.value_or(finding->scenario)) : recording.scenario;
        !scenario.empty()) {
        writer.heading(2, qs(say("To see it happen")));
        if (constexpr int mostSlides = 100; replay && replay->size() <= mostSlides && writer.takesPlayer())
            writer.player(*replay);
        writer.paragraph(qs(say("Save this as deadlock.sql, and run: lockscope deadlock.sql")));
        writer.code(printable(trim(scenario)), "sql");
    }
}

} // namespace lockscope::ui
