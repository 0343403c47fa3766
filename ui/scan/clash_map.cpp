#include "ui/scan/clash_map.h"

#include "core/present/graph/graphviz.h"
#include "ui/widgets/parts.h"

#include <QPainter>
#include <QPainterPath>
#include <QToolTip>
#include <QtEvents>

#include <set>

namespace lockscope::ui {
namespace {

constexpr double boxHeight = 50;
constexpr double margin = 16;
constexpr double captionHeight = 26;
constexpr std::size_t mostFindings = 40;
constexpr std::size_t mostTemplatesOfEach = 8;

} // namespace

QString ClashMap::partiesOf(const scan::Finding& finding)
{
    const auto& sessions = finding.clashes.front().templates;
    if (finding.clashes.size() > 1)
        return tr("%1 combinations").arg(finding.clashes.size());
    return sessions.size() > 2          ? tr("three at once")
           : sessions[0] == sessions[1] ? tr("with itself")
                                        : tr("with each other");
}

ClashMap::ClashMap()
{
    setAccessibleName(tr("Which transactions deadlock with which"));
    setMouseTracking(true);
    setMinimumWidth(440);
    connect(&m_job, &Job::failed, this, &ClashMap::failed);
}

ClashMap::Layout ClashMap::layOut(std::shared_ptr<const scan::Report> report, const std::stop_token& stop)
{
    Layout layout{std::move(report)};
    const auto& findings = layout.report->findings;
    auto dot = fmt::format(
        R"(digraph{{rankdir=LR;splines=none;nodesep=0.2;node[shape=box,fixedsize=true,label="",height={}];)",
        boxHeight / 72);
    for (std::size_t i = 0; i < std::min(findings.size(), mostFindings); ++i) {
        std::vector<std::size_t> templates;
        for (const auto& clash : findings[i].clashes)
            for (const auto position : clash.templates)
                addOnce(templates, position);
        templates.resize(std::min(templates.size(), mostTemplatesOfEach));
        for (const auto position : templates) {
            layout.joins.emplace(i, position);
            dot += fmt::format("t{}->f{};", position, i);
        }
    }
    if (findings.empty())
        return layout;
    const auto nodes = placeNodes(dot + "}", stop);
    const auto [top, bottom] = std::ranges::minmax(mapped(nodes, [](const auto& node) { return node.second.y; }));
    // The likeliest finding belongs in the upper half.
    const bool flipped = nodes.at("f0").y > (top + bottom) / 2;
    const auto centreOf = [&, top = top, bottom = bottom](char kind, std::size_t number) {
        const double y = nodes.at(fmt::format("{}{}", kind, number)).y;
        return captionHeight + margin + boxHeight / 2 + (flipped ? bottom - y : y - top);
    };
    for (const auto& [finding, position] : layout.joins) {
        layout.findings[finding] = centreOf('f', finding);
        layout.templates[position] = centreOf('t', position);
    }
    layout.height = captionHeight + 2 * margin + boxHeight + bottom - top;
    return layout;
}

void ClashMap::present(std::shared_ptr<const scan::Report> report)
{
    m_job.start([this, shown = std::move(report)](const Job::Context& context) {
        context.deliver([this, layout = layOut(shown, context.stop())] {
            m_layout = layout;
            setMinimumHeight(static_cast<int>(layout.height));
            update();
        });
    });
}

void ClashMap::highlight(int finding)
{
    m_highlighted = finding;
    update();
}

QRectF ClashMap::boxOfTemplate(std::size_t position) const
{
    return {margin + 0.5, m_layout.templates.at(position) - boxHeight / 2, width() * 0.46, boxHeight};
}

QRectF ClashMap::boxOfFinding(std::size_t finding) const
{
    if (!m_layout.findings.contains(finding))
        return {};
    const double boxWidth = width() * 0.34;
    return {width() - margin - boxWidth, m_layout.findings.at(finding) - boxHeight / 2, boxWidth, boxHeight};
}

int ClashMap::findingAt(QPointF point) const
{
    const auto* found =
        findIf(m_layout.findings, [&](const auto& each) { return boxOfFinding(each.first).contains(point); });
    return found && !drawing() ? static_cast<int>(found->first) : -1;
}

void ClashMap::paintEvent(QPaintEvent*)
{
    if (m_layout.joins.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto& report = *m_layout.report;
    const auto paintCaption = [&](const QRectF& column, const QString& text) {
        paintText(painter, {column.left(), margin - 4, column.width(), 20}, text, textFont(12, QFont::DemiBold),
                  theme().muted);
    };
    paintCaption(boxOfTemplate(m_layout.joins.begin()->second), tr("These transactions"));
    paintCaption(boxOfFinding(0), report.findings.size() > mostFindings
                                      ? tr("deadlock over (first %1)").arg(mostFindings)
                                      : tr("deadlock over"));
    std::set<std::size_t> lit;
    for (const auto& [finding, position] : m_layout.joins) {
        const bool picked = std::cmp_equal(finding, m_highlighted);
        if (picked)
            lit.insert(position);
        const QPointF from(boxOfTemplate(position).right(), m_layout.templates.at(position));
        const QPointF to(boxOfFinding(finding).left(), m_layout.findings.at(finding));
        const double middle = (from.x() + to.x()) / 2;
        QPainterPath curve(from);
        curve.cubicTo({middle, from.y()}, {middle, to.y()}, to);
        painter.strokePath(curve, picked ? QPen(theme().danger, 2.5) : QPen(theme().tint(theme().danger, 0.5), 1.5));
    }
    const auto paintLines = [&](const QRectF& box, double indent, const QString& title, const QString& detail) {
        const QRectF line(box.left() + indent, box.top() + 6, box.width() - indent - 10, 20);
        paintText(painter, line, title, textFont(13, QFont::DemiBold), theme().text);
        paintText(painter, line.translated(0, 18), detail, textFont(12), theme().muted);
    };
    for (const auto& [position, centre] : m_layout.templates) {
        const auto& summary = report.templates[position];
        paintBox(painter, boxOfTemplate(position), 8, theme().raised,
                 lit.contains(position) ? QPen(theme().danger, 2) : QPen(theme().border));
        paintLines(boxOfTemplate(position), 12, oneLine(summary.name), tr("runs in the log: %1").arg(summary.count));
    }
    for (const auto& [finding, centre] : m_layout.findings) {
        const auto box = boxOfFinding(finding);
        paintBox(painter, box, 8, theme().tint(theme().danger, 0.08),
                 std::cmp_equal(finding, m_highlighted) ? QPen(theme().danger, 2)
                                                        : QPen(theme().tint(theme().danger, 0.5)));
        paintBadge(painter, {box.left() + 10, centre - 10, 28, 20}, QString::number(finding + 1), theme().danger,
                   theme());
        paintLines(box, 48, oneLine(join(report.findings[finding].tables, ", ")), partiesOf(report.findings[finding]));
    }
}

bool ClashMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* asked = static_cast<QHelpEvent*>(event);
    const auto* under =
        findIf(m_layout.templates, [&](const auto& each) { return boxOfTemplate(each.first).contains(asked->pos()); });
    const auto shorten = [](const std::string& statement) { return elide(statement, 160); };
    QToolTip::showText(
        asked->globalPos(),
        under ? plainTip(join(mapped(m_layout.report->templates[under->first].statements, shorten), "\n")) : QString(),
        this);
    return true;
}

void ClashMap::mouseMoveEvent(QMouseEvent* event)
{
    const int finding = findingAt(event->position());
    setCursor(finding < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    if (finding >= 0)
        Q_EMIT pointedAt(finding);
}

void ClashMap::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int finding = findingAt(event->position()); finding >= 0 && event->button() == Qt::LeftButton)
        Q_EMIT opened(finding);
}

} // namespace lockscope::ui
