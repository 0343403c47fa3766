#include "ui/window/start_page.h"

#include "core/present/resources/scenario_file.h"
#include "ui/state/progress.h"
#include "ui/state/recent_files.h"
#include "ui/widgets/parts.h"

#include <QAction>
#include <QFileInfo>
#include <QPainter>
#include <QRegularExpression>

namespace lockscope::ui {
namespace {

class Glyph : public QWidget {
public:
    Glyph(QIcon shown, int side) : m_icon(std::move(shown)) { setFixedSize(side, side); }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

/// A button that is as large as the widgets in it.
class Tile : public QPushButton {
public:
    Tile(std::initializer_list<QWidget*> header, const QString& title, const QString& description)
    {
        withRole(this, "tile");
        setCursor(Qt::PointingHandCursor);
        setAccessibleName(title);
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        auto* column = makeColumn(this, 13, 4);
        column->addLayout(makeRow(header));
        if (!title.isEmpty() &&
            std::ranges::none_of(header, [](QWidget* each) { return qobject_cast<QLabel*>(each) != nullptr; }))
            column->addWidget(makeLabel(title, "heading"));
        column->addWidget(makeLabel(description, "muted"));
        column->addStretch(1);
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

} // namespace

StartPage::StartPage(const QList<QAction*>& waysIn, QAction* ownTrack)
    : m_recent(new QVBoxLayout), m_tracks(new QHBoxLayout)
{
    setObjectName("startPage");
    auto* page = new QWidget;
    page->setMaximumWidth(1060);
    auto* centred = new QHBoxLayout;
    centred->addWidget(page);
    makeScrollingColumn(this, tr("Start page"), 0, 0)->addLayout(centred);
    auto* column = makeColumn(page, 20, 8);
    auto* name = new QVBoxLayout;
    name->setSpacing(0);
    name->addWidget(makeLabel("LockScope", "title"));
    name->addWidget(
        makeLabel(tr("See the locks of MySQL and MariaDB, step through a deadlock, and prove its fix."), "muted"));
    auto* brand = makeRow({new Glyph(icon("lockscope"), 60)});
    brand->setSpacing(16);
    brand->addLayout(name, 1);
    column->addLayout(brand);
    const auto section = [column](const QString& caption, QLayout* content) {
        column->addSpacing(10);
        column->addWidget(makeLabel(caption, "caption"));
        column->addLayout(content);
    };
    section(tr("Step through an incident, on a real server"), makeIncidents());
    // Chinese puts a shortcut in brackets after the words.
    static const QRegularExpression decoration(R"(\(&.\)|[&…])");
    constexpr int waysInARow = 4;
    auto* ways = new QGridLayout;
    for (auto* action : waysIn) {
        const auto title = action->text().remove(decoration);
        auto* tile =
            named(new Tile({new Glyph(action->icon(), 20), makeLabel(title, "heading")}, title, action->statusTip()),
                  action->objectName() + "Tile");
        connect(tile, &QPushButton::clicked, action, &QAction::trigger);
        ways->setColumnStretch(ways->count() % waysInARow, 1);
        ways->addWidget(tile, ways->count() / waysInARow, ways->count() % waysInARow);
    }
    section(tr("Bring your own"), ways);
    section(tr("Courses"), m_tracks);
    column->addWidget(named(makeButton(
                                ownTrack->text().remove('&'), ownTrack, [ownTrack] { ownTrack->trigger(); }, "row"),
                            "ownTrack"));
    m_recent->setSpacing(0);
    column->addLayout(m_recent);
    section(tr("Lessons"), makeLessons());
    column->addStretch(1);
}

QLayout* StartPage::makeIncidents()
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& lesson, Chip* chip, const QString& title, const QString& description) {
        auto* tile = named(new Tile({chip, nullptr}, title, description), "incident:" + lesson);
        connect(tile, &QPushButton::clicked, this, [this, lesson] { Q_EMIT chosen("lesson:" + lesson); });
        row->addWidget(tile, 1);
    };
    add("delayed-task", new Chip(tr("deadlock"), Tone::Danger), tr("The delayed task"),
        tr("Two single UPDATE statements, with no transaction around them, deadlock on one row. Watch each take one "
           "index record and ask for the other."));
    add("duplicate-insert", new Chip(tr("wrong data"), Tone::Warning), tr("The duplicate insert"),
        tr("Two requests look for a row, find none, and both insert it. No lock stops them, and the obvious cure turns "
           "the duplicate into a deadlock."));
    return row;
}

QLayout* StartPage::makeLessons()
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    const auto count = static_cast<int>(lessons().size());
    const int rows = (count + 1) / 2;
    for (int i = 0; i < count; ++i) {
        const auto& lesson = lessons()[static_cast<std::size_t>(i)];
        auto* link =
            makeLink(QString("%1.  %2").arg(i + 1).arg(oneLine(lesson.title, 70)), "lesson:" + qs(lesson.name));
        link->setToolTip(plainTip(lesson.title));
        grid->addWidget(link, i % rows, i / rows);
    }
    return grid;
}

QWidget* StartPage::makeLink(const QString& text, const QString& path)
{
    auto* link = named(makeButton(
                           withoutMnemonic(text), this, [this, path] { Q_EMIT chosen(path); }, "row"),
                       path);
    link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return link;
}

void StartPage::listTracks()
{
    clearLayout(m_tracks);
    for (const auto& track : knownTracks()) {
        const auto place = placeIn(track);
        const auto length = place > 0 ? tr("Go on with lesson %1 of %2").arg(place + 1).arg(track.lessons.size())
                                      : tr("%1 lessons, %2 minutes").arg(track.lessons.size()).arg(track.minutes);
        auto* tile = named(new Tile({new Chip(length, place > 0 ? Tone::Accent : Tone::Neutral), nullptr},
                                    oneLine(track.title), qs(track.goal)),
                           qs(track.path));
        connect(tile, &QPushButton::clicked, this, [this, path = qs(track.path)] { Q_EMIT chosen(path); });
        m_tracks->addWidget(tile, 1);
    }
}

void StartPage::showEvent(QShowEvent*)
{
    listTracks();
    clearLayout(m_recent);
    const auto paths = recentFiles();
    if (paths.isEmpty())
        return;
    m_recent->addSpacing(16);
    m_recent->addWidget(makeLabel(tr("Recent files"), "caption"));
    m_recent->addSpacing(8);
    for (const auto& path : paths)
        m_recent->addWidget(makeLink(QFileInfo(path).fileName() + "   ·   " + QFileInfo(path).path(), path));
}

} // namespace lockscope::ui
