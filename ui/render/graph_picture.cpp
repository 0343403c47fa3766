#include "core/base/model/describe.h"
#include "core/base/model/wait_graph.h"
#include "core/present/graph/layout.h"
#include "core/present/outline/readable_sql.h"
#include "ui/render/picture.h"
#include "ui/render/qt_text.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

namespace lockscope::ui {
namespace {

class GraphPicture : public Picture {
    Q_DECLARE_TR_FUNCTIONS(GraphPicture)

public:
    GraphPicture(PictureContent scene, LockGraph graph) : m_content(std::move(scene)), m_graph(std::move(graph))
    {
        if (m_graph.sessions.empty())
            return;

        placeBoxes();
        for (std::size_t i = 0; i < m_graph.arrows.size(); ++i)
            m_lines.push_back(route(i));
        addTargets();
    }

    void paint(QPainter& painter, const Look& look) const override
    {
        const auto& theme = look.theme;
        painter.save();
        painter.translate(m_origin);
        const auto inSight = [visible = painter.clipBoundingRect().adjusted(-40, -40, 40, 40),
                              clipped = painter.hasClipping()](const QRectF& area) {
            return !clipped || visible.intersects(area.adjusted(-1, -1, 1, 1));
        };
        for (std::size_t i = 0; i < m_clusters.size(); ++i) {
            paintBox(painter, m_clusters[i], 10, theme.raised, theme.border);
            paintText(painter, QRectF(m_clusters[i].topLeft() + QPointF(padding + 2, 3), QSizeF(m_resourceWidth, 20)),
                      oneLine(m_graph.clusters[i]), textFont(11, QFont::DemiBold), theme.muted);
        }
        for (std::size_t i = 0; i < m_resources.size(); ++i)
            if (inSight(m_resources[i]))
                paintResource(painter, i, look);
        const bool anyCycle = std::ranges::any_of(m_graph.arrows, &LockGraph::Arrow::onCycle);
        for (const bool onCycle : {false, true}) {
            for (std::size_t i = 0; i < m_lines.size(); ++i) {
                if (m_graph.arrows[i].onCycle == onCycle && inSight(m_lines[i].controlPointRect() | m_labels[i]))
                    paintArrow(painter, i, look, anyCycle && !onCycle);
            }
        }

        for (std::size_t i = 0; i < m_sessions.size(); ++i)
            if (inSight(m_sessions[i]))
                paintSession(painter, i, look);
        paintText(painter, m_remark, remark(), textFont(12), theme.muted, Qt::AlignHCenter);
        painter.restore();
    }

private:
    static constexpr double padding = 8;
    static constexpr double clusterTitle = 25;
    static constexpr double numberWidth = 19;

    QString remark() const
    {
        if (m_graph.omitted > 0)
            return tr("%1 in the lock table").arg(qs(counted(m_graph.omitted, "more lock", "more locks")));
        if (!m_graph.resources.empty())
            return {};
        return m_content.options.exclusiveOnly ? tr("No exclusive locks") : tr("No row is locked");
    }

    const Lock* lockOf(std::size_t arrow) const { return m_content.frame->lock(m_graph.arrows[arrow].lock); }
    bool lit(std::size_t arrow, const Look& look) const
    {
        return lockOf(arrow) && look.selection.lights(*lockOf(arrow));
    }

    QString labelOf(std::size_t position) const
    {
        const auto& arrow = m_graph.arrows[position];
        auto label = oneLine(arrow.label);
        if (const auto* lock = lockOf(position); lock && lock->inferred)
            label = tr("%1, inferred").arg(label);
        if (const auto* lock = lockOf(position); lock && !lock->origin.empty() && arrow.count == 1)
            label = tr("%1, by %2").arg(label, oneLine(lock->origin, 26));
        return arrow.count > 1 ? QString("%1 ×%2").arg(label).arg(arrow.count) : label;
    }

    double labelWidth(std::size_t arrow) const
    {
        return chipWidth(labelOf(arrow)) + (m_graph.arrows[arrow].number > 0 ? numberWidth - 3 : 0);
    }

    void placeBoxes()
    {
        const BoxHeights heights{.clusterMargin = 19};
        const auto layout = layOut(m_graph, heights);
        const QFontMetricsF code(codeFont(12));
        double sessionWidth = 76;
        for (const auto& session : m_graph.sessions)
            sessionWidth =
                std::max({sessionWidth, chipWidth(qs(session.status)) + 14,
                          QFontMetricsF(textFont(15, QFont::Bold)).horizontalAdvance(oneLine(session.name, 18)) + 20});
        for (const auto& resource : m_graph.resources)
            m_resourceWidth = std::max({m_resourceWidth, code.horizontalAdvance(oneLine(resource.label, 70)) + 22,
                                        chipWidth(oneLine(m_graph.clusters[resource.cluster], 80))});
        for (std::size_t i = 0; i < m_graph.arrows.size(); ++i)
            m_labelWidth = std::max(m_labelWidth, labelWidth(i));
        // Where the room is narrow, long names give way, and their tool tips tell the rest.
        const double beside = 2 * (34 + m_labelWidth + 36 + sessionWidth + 14);
        m_resourceWidth = std::min(m_resourceWidth, std::max(170.0, m_content.room.width() - beside));
        const double labelCentre = m_resourceWidth / 2 + 34 + m_labelWidth / 2;
        const double sessionCentre = labelCentre + m_labelWidth / 2 + 36 + sessionWidth / 2;
        QRectF whole(-sessionCentre, layout.sessions.front(), 2 * sessionCentre, 1);
        const auto box = [&](double x, double y, double width, double height) {
            const QRectF area(x - width / 2, y - height / 2, width, height);
            whole |= area;
            return area;
        };
        const auto side = [](std::size_t session) { return standsLeft(session) ? -1 : 1; };
        for (std::size_t i = 0; i < layout.sessions.size(); ++i)
            m_sessions.push_back(box(side(i) * sessionCentre, layout.sessions[i], sessionWidth, heights.session));
        for (std::size_t i = 0; i < layout.labels.size(); ++i)
            m_labels.push_back(
                box(side(m_graph.arrows[i].session) * labelCentre, layout.labels[i], labelWidth(i), heights.label));
        m_clusters.resize(m_graph.clusters.size());
        for (std::size_t i = 0; i < layout.resources.size(); ++i) {
            m_resources.push_back(box(0, layout.resources[i], m_resourceWidth, heights.resource));
            whole |= m_clusters[m_graph.resources[i].cluster] |=
                m_resources[i].adjusted(-padding, -clusterTitle, padding, padding);
        }
        if (!remark().isEmpty())
            m_remark = box(0, m_resources.empty() ? whole.center().y() : whole.bottom() + 16, 260, 20);
        whole.adjust(-14, -12, 14, 12);
        m_origin = -whole.topLeft();
        size = whole.size();
    }

    /// Arrows that share an end fan out along its edge, in the order of their labels.
    double attachment(std::size_t arrow, const QRectF& box, std::size_t LockGraph::Arrow::*end) const
    {
        const auto& own = m_graph.arrows[arrow];
        int above = 0;
        int all = 0;
        for (std::size_t i = 0; i < m_labels.size(); ++i) {
            if (m_graph.arrows[i].*end != own.*end || standsLeft(m_graph.arrows[i].session) != standsLeft(own.session))
                continue;
            ++all;
            above += m_labels[i].y() < m_labels[arrow].y() ? 1 : 0;
        }
        return box.center().y() + (above - (all - 1) / 2.0) * std::min(12.0, (box.height() - 6) / all);
    }

    QPainterPath route(std::size_t position) const
    {
        const auto& arrow = m_graph.arrows[position];
        const double direction = standsLeft(arrow.session) ? 1 : -1;
        const auto edge = [&](const QRectF& box, double towards) {
            return box.center().x() + towards * box.width() / 2;
        };
        const auto& session = m_sessions[arrow.session];
        const auto& resource = m_resources[arrow.resource];
        const auto label = m_labels[position].center();
        QPainterPath path({edge(session, direction), attachment(position, session, &LockGraph::Arrow::session)});
        const auto curveTo = [&](QPointF to) {
            const double middle = (path.currentPosition().x() + to.x()) / 2;
            path.cubicTo({middle, path.currentPosition().y()}, {middle, to.y()}, to);
        };
        curveTo(label - QPointF(direction * m_labelWidth / 2, 0));
        path.lineTo(label + QPointF(direction * m_labelWidth / 2, 0));
        curveTo(
            {edge(resource, -direction) - direction * 9, attachment(position, resource, &LockGraph::Arrow::resource)});
        return path;
    }

    void addTargets()
    {
        const auto& frame = *m_content.frame;
        for (std::size_t i = 0; i < m_sessions.size(); ++i) {
            const auto& name = m_graph.sessions[i].name;
            if (const auto* state = frame.session(name))
                targets.push_back({m_sessions[i].translated(m_origin), Selection::ofSession(name),
                                   fmt::format("{}: {}\n{}", name, activityName(*state), state->sql)});
        }
        for (std::size_t i = 0; i < m_labels.size(); ++i)
            if (const auto* lock = lockOf(i))
                targets.push_back({m_labels[i].translated(m_origin), Selection::ofLock(*lock),
                                   describeLock(*lock, *m_content.catalog)});
        for (std::size_t i = 0; i < m_resources.size(); ++i)
            if (const auto& resource = m_graph.resources[i]; !resource.id.empty())
                targets.push_back({m_resources[i].translated(m_origin), Selection::ofResource(resource.id),
                                   fmt::format("{}: {}", m_graph.clusters[resource.cluster], resource.label)});
    }

    void paintResource(QPainter& painter, std::size_t position, const Look& look) const
    {
        const auto& theme = look.theme;
        const auto& resource = m_graph.resources[position];
        const auto& area = m_resources[position];
        if (!resource.id.empty() && look.selection == Selection::ofResource(resource.id))
            paintBox(painter, area.adjusted(-4, -4, 4, 4), 9, theme.tint(theme.accent, 0.35), Qt::NoPen);
        const auto colour = resource.onCycle     ? theme.danger
                            : resource.contested ? theme.warning
                                                 : theme.tint(theme.muted, 0.45);
        paintBox(painter, area, 6, resource.contested ? theme.tint(colour, 0.07) : theme.surface,
                 QPen(colour, resource.contested ? 1.6 : 1));
        const auto fitting = static_cast<std::size_t>((area.width() - 16) / textWidth("0", codeFont(12)));
        paintText(painter, area.adjusted(8, 0, -8, 0),
                  oneLine(resource.id.empty() ? resource.label : elideMiddle(resource.label, fitting)),
                  resource.id.empty() ? textFont(12) : codeFont(12), resource.id.empty() ? theme.muted : theme.text,
                  Qt::AlignHCenter);
    }

    /// An arrow that is `aside` has no part in the cycle, and steps back.
    void paintArrow(QPainter& painter, std::size_t position, const Look& look, bool aside) const
    {
        const auto& theme = look.theme;
        const auto& arrow = m_graph.arrows[position];
        const auto* lock = lockOf(position);
        const auto colour = theme.session(m_content.slot(m_graph.sessions[arrow.session].name));
        const auto ink = aside ? theme.tint(colour, 0.4) : colour;
        const bool exclusive = lock && lock->exclusive() && !aside;
        const auto& line = m_lines[position];
        if (lit(position, look))
            painter.strokePath(line, QPen(theme.tint(theme.accent, 0.35), 10, Qt::SolidLine, Qt::FlatCap));
        else if (arrow.onCycle)
            painter.strokePath(line, QPen(theme.tint(theme.danger, 0.17), 9, Qt::SolidLine, Qt::FlatCap));
        QPen pen(ink, exclusive ? 2.4 : 1.4, lock || arrow.waits ? Qt::SolidLine : Qt::DotLine, Qt::FlatCap);
        if (arrow.waits)
            pen.setDashPattern({5 / pen.widthF(), 3.5 / pen.widthF()});
        painter.strokePath(line, pen);
        const auto tail = line.currentPosition();
        painter.setPen(QPen(ink, 1.2));
        painter.setBrush(arrow.waits ? theme.surface : ink);
        painter.drawPolygon(QPolygonF(
            {tail + QPointF(0, -4.2), tail + QPointF(standsLeft(arrow.session) ? 8 : -8, 0), tail + QPointF(0, 4.2)}));

        auto area = m_labels[position];
        if (lit(position, look))
            paintBox(painter, area.adjusted(-4, -4, 4, 4), 15, theme.tint(theme.accent, 0.35), Qt::NoPen);
        const bool filled = exclusive && !arrow.waits;
        paintBox(painter, area, area.height() / 2, filled ? colour : theme.surface,
                 QPen(ink, 1.2, arrow.waits ? Qt::DashLine : Qt::SolidLine));
        if (arrow.number > 0) {
            const QRectF disc(area.x() + 3, area.y() + 3, 16, 16);
            paintBox(painter, disc, 8, filled ? theme.surface : colour, Qt::NoPen);
            paintText(painter, disc, QString::number(arrow.number), textFont(11, QFont::Bold),
                      filled ? colour : theme.surface, Qt::AlignHCenter);
            area.setLeft(area.left() + numberWidth - 3);
        }
        paintText(painter, area, labelOf(position), textFont(11, QFont::DemiBold), filled ? theme.surface : colour,
                  Qt::AlignHCenter);
    }

    void paintSession(QPainter& painter, std::size_t position, const Look& look) const
    {
        const auto& theme = look.theme;
        const auto& session = m_graph.sessions[position];
        const auto* state = session.folded ? nullptr : m_content.frame->session(session.name);
        const auto& area = m_sessions[position];
        const auto colour = theme.session(m_content.slot(session.name));
        if (look.selection.session == session.name)
            paintBox(painter, area.adjusted(-5, -5, 5, 5), 16, theme.tint(theme.accent, 0.35), Qt::NoPen);
        paintBox(painter, area, 12, theme.tint(colour, 0.08), QPen(colour, 2));
        paintText(painter, QRectF(area.x() + 6, area.y() + 6, area.width() - 12, 22), oneLine(session.name),
                  textFont(15, QFont::Bold), colour, Qt::AlignHCenter);
        const auto status = qs(session.status);
        const QRectF chip(area.center().x() - chipWidth(status) / 2, area.y() + 31, chipWidth(status), 18);
        if (state && state->victim) {
            paintBox(painter, chip, 9, theme.danger, Qt::NoPen);
            paintText(painter, chip, status, textFont(11, QFont::Bold), theme.surface, Qt::AlignHCenter);
        } else if (!status.isEmpty()) {
            paintChip(painter, chip, status, theme.of(state ? toneOf(*state) : Tone::Neutral), theme);
        }
    }

    PictureContent m_content;
    LockGraph m_graph;
    std::vector<QRectF> m_sessions;
    std::vector<QRectF> m_labels;
    std::vector<QRectF> m_resources;
    std::vector<QRectF> m_clusters;
    std::vector<QPainterPath> m_lines;
    QRectF m_remark;
    QPointF m_origin;
    double m_resourceWidth = 130;
    double m_labelWidth = 40;
};

/// The frame with only the locks of its cycle, or else with only those of its waits.
Frame reducedToWaits(const Frame& frame)
{
    const auto cycle = findCycle(frame.waits);
    Frame reduced{.sessions = frame.sessions};
    std::map<int, int> places;
    for (auto wait : frame.waits) {
        if (!cycle.empty() && !onCycle(wait, cycle))
            continue;
        for (int* position : {&wait.request, &wait.obstacle}) {
            if (*position >= 0 && places.emplace(*position, static_cast<int>(reduced.locks.size())).second)
                reduced.locks.push_back(*frame.lock(*position));
            *position = *position < 0 ? -1 : places[*position];
        }
        reduced.waits.push_back(wait);
    }
    std::erase_if(reduced.sessions, [&](const SessionState& session) {
        return std::ranges::none_of(reduced.waits, [&](const Wait& wait) {
            return wait.waiter == session.name || wait.blocker == session.name;
        });
    });
    return reduced;
}

} // namespace

std::shared_ptr<const Picture> drawLockGraph(const PictureContent& scene)
{
    const auto graph = buildLockGraph(*scene.frame, *scene.catalog, scene.options.exclusiveOnly);
    if (scene.room.height() <= 0 || scene.frame->waits.empty())
        return std::make_shared<GraphPicture>(scene, graph);
    // The middle column alone may tell that it cannot fit, which saves a layout.
    const BoxHeights heights;
    const double middle = heights.resource * static_cast<double>(graph.resources.size()) +
                          2 * heights.clusterMargin * static_cast<double>(graph.clusters.size());
    if (middle <= scene.room.height())
        if (auto whole = std::make_shared<GraphPicture>(scene, graph); whole->size.height() <= scene.room.height())
            return whole;
    auto reduced = scene;
    reduced.frame = std::make_shared<const Frame>(reducedToWaits(*scene.frame));
    auto smaller = buildLockGraph(*reduced.frame, *scene.catalog, scene.options.exclusiveOnly);
    const auto shown = shownLocks(*scene.frame, scene.options.exclusiveOnly);
    smaller.omitted += static_cast<std::size_t>(
        std::max<std::ptrdiff_t>(0, std::count(shown.begin(), shown.end(), true) - std::ssize(reduced.frame->locks)));
    return std::make_shared<GraphPicture>(reduced, smaller);
}

} // namespace lockscope::ui
