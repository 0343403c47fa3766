#include "ui/render/capture_report.h"

#include "ui/render/account.h"
#include "ui/render/lettering.h"
#include "ui/render/qt_text.h"

#include <QDateTime>
#include <QPainter>

namespace lockscope::ui {
namespace {

std::string clockTime(std::int64_t time, const char* format = "yyyy-MM-dd HH:mm:ss t")
{
    return QDateTime::fromMSecsSinceEpoch(time).toString(format).toStdString();
}

/// A stretch of the capture's time.
struct Period {
    std::int64_t start = 0;
    int waiters = 0; ///< The most at once.
    int deadlocks = 0;
    int timeouts = 0;
};

std::vector<Period> periodsOf(const Recording& capture, std::int64_t most)
{
    const auto first = capture.moments.front().time;
    const auto length = 1000 * ((capture.moments.back().time - first) / 1000 / most + 1);
    std::vector<Period> periods;
    int standing = 0;
    for (const auto& moment : capture.moments) {
        while (periods.empty() || periods.back().start + length <= moment.time)
            periods.push_back({first + length * std::ssize(periods), standing});
        const bool isEvent = moment.kind == MomentKind::Deadlock || moment.kind == MomentKind::Timeout;
        standing = isEvent ? standing : moment.waiters;
        periods.back().waiters = std::max(periods.back().waiters, standing);
        periods.back().deadlocks += moment.kind == MomentKind::Deadlock ? 1 : 0;
        periods.back().timeouts += moment.kind == MomentKind::Timeout ? 1 : 0;
    }
    return periods;
}

class WaitChart : public Picture {
public:
    explicit WaitChart(std::vector<Period> periods) : m_periods(std::move(periods)) { size = {pageWidth, 170}; }

    void paint(QPainter& painter, const Look& look) const override
    {
        const auto& theme = look.theme;
        const QRectF plot(44, 34, size.width() - 60, 110);
        const int peak = std::max(1, std::ranges::max(m_periods, {}, &Period::waiters).waiters);
        const double step = plot.width() / static_cast<double>(m_periods.size());
        const auto label = [&](const QRectF& area, const std::string& text) {
            paintText(painter, area, qs(text), textFont(12), theme.muted);
        };
        label({plot.left(), 0, plot.width(), 18},
              say("Sessions that waited at once. A red dot marks a deadlock or a timeout."));
        label({10, plot.top() - 8, 32, 16}, std::to_string(peak));
        label({10, plot.bottom() - 10, 32, 16}, "0");
        label({plot.left(), plot.bottom() + 4, 80, 16}, clockTime(m_periods.front().start, "HH:mm:ss"));
        if (m_periods.size() > 1)
            label({plot.right() - std::max(step, 60.0), plot.bottom() + 4, 80, 16},
                  clockTime(m_periods.back().start, "HH:mm:ss"));
        painter.fillRect(QRectF(plot.bottomLeft(), QSizeF(plot.width(), 1)), theme.border);
        double left = plot.left();
        for (const auto& period : m_periods) {
            const double height = plot.height() * period.waiters / peak;
            painter.fillRect(QRectF(left, plot.bottom() - height, step * 0.85, height), theme.accent);
            if (period.deadlocks + period.timeouts > 0)
                paintBox(painter, {left + step * 0.42 - 4, plot.top() - 12, 8, 8}, 4, theme.danger, Qt::NoPen);
            left += step;
        }
    }

private:
    std::vector<Period> m_periods;
};

void writeChart(Writer& writer, const Recording& capture)
{
    if (writer.takesPictures())
        return writer.picture(Sheet(std::make_shared<WaitChart>(periodsOf(capture, 60))));
    QList<QStringList> rows;
    for (const auto& period : periodsOf(capture, 10))
        rows << QStringList{qs(clockTime(period.start, "HH:mm:ss")), QString::number(period.waiters),
                            QString::number(period.timeouts), QString::number(period.deadlocks)};
    writer.table({qs(say("From")), qs(say("Waiting at once")), qs(say("Timeouts")), qs(say("Deadlocks"))}, rows);
}

QString bestFixOf(const Finding* finding)
{
    const auto* fix = finding ? finding->recommended() : nullptr;
    return fix ? oneLine(fix->title) + " (" + verdictLabel(fix->verdict) + ")"
               : qs(finding ? say("None has passed") : say("Not tested"));
}

Strings whoTookPart(const Strings& accounts, const Strings& programs)
{
    constexpr std::size_t longestList = 300;
    Strings sentences;
    if (!accounts.empty())
        sentences.push_back(say("Accounts: {}.", elide(join(accounts, ", "), longestList)));
    if (!programs.empty())
        sentences.push_back(say("Programs: {}.", elide(join(programs, ", "), longestList)));
    return sentences;
}

} // namespace

Strings factsOf(const WaitKind& kind)
{
    auto facts = whoTookPart(kind.accounts, kind.programs);
    facts.insert(facts.begin(), kind.cost());
    if (kind.firstSeen > 0)
        facts.insert(facts.begin(),
                     say("From {} to {}.", clockTime(kind.firstSeen), clockTime(kind.lastSeen, "HH:mm:ss")));
    return facts;
}

void writeCaptureReport(Writer& writer, const Recording& capture, const std::vector<WaitKind>& kinds,
                        const Findings& findings)
{
    WaitKind all;
    QList<QStringList> rows;
    for (const auto& kind : kinds) {
        all.count += kind.count;
        all.seconds += kind.seconds;
        all.timeouts += kind.timeouts;
        all.mostWaiters = std::max(all.mostWaiters, kind.mostWaiters);
        all.longestSeconds = std::max(all.longestSeconds, kind.longestSeconds);
        for (const auto& account : kind.accounts)
            addOnce(all.accounts, account);
        for (const auto& program : kind.programs)
            addOnce(all.programs, program);
        rows << QStringList{
            qs(say("{:.1f} s in {}", kind.seconds, counted(kind.count, "wait", "waits"))), oneLine(kind.cause.title),
            oneLine(join(kind.tables, ", ")),
            bestFixOf(findIf(findings, [&](const Finding& each) { return each.incident == kind.key(); }))};
    }
    for (const auto& group : capture.groups) {
        if (group.examples.empty())
            continue;
        const auto* finding = findingFor(findings, capture, group.examples.front());
        const auto cause =
            finding && !finding->report.diagnosis.title.empty()
                ? finding->report.diagnosis
                : diagnose(capture.deadlocks.at(static_cast<std::size_t>(group.examples.front())), *capture.catalog);
        rows << QStringList{qs(counted(group.count, "deadlock", "deadlocks")), oneLine(cause.title),
                            oneLine(join(group.tables, ", ")), bestFixOf(finding)};
    }
    writer.heading(1, qs(say("Incident report")));
    writer.paragraph(printable(say("Captured on {}, from {} to {}.", capture.server,
                                   clockTime(capture.moments.front().time), clockTime(capture.moments.back().time))));
    writer.paragraph(printable(kinds.empty() ? say("No wait was seen.") : join(factsOf(all), " ")));
    writeChart(writer, capture);
    if (!rows.isEmpty())
        writer.table({qs(say("Cost")), qs(say("Cause")), qs(say("Tables")), qs(say("Fix"))}, rows);
    writer.paragraph(qs(say("A capture samples the server, so it misses the shortest waits.")));
}

} // namespace lockscope::ui
