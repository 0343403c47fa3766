#include "ui/state/document.h"

#include "core/base/model/error.h"

#include <QEvent>
#include <QWidget>

namespace lockscope::ui {
namespace {

class Follower : public QObject {
public:
    Follower(QWidget* view, std::function<void()> refresh) : QObject(view), m_view(view), m_refresh(std::move(refresh))
    {
        view->installEventFilter(this);
    }

    void outdate()
    {
        m_outdated = !m_view->isVisible();
        if (!m_outdated)
            m_refresh();
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Show && std::exchange(m_outdated, false))
            m_refresh();
        return false;
    }

private:
    QWidget* m_view;
    std::function<void()> m_refresh;
    bool m_outdated = true;
};

} // namespace

const Moment& Document::moment() const
{
    static const Moment none;
    return empty() ? none : m_recording->moment(m_position);
}

const Deadlock* Document::deadlock() const
{
    return moment().deadlock < 0 ? nullptr : &m_recording->deadlocks.at(static_cast<std::size_t>(moment().deadlock));
}

PictureContent Document::scene() const
{
    auto scene = PictureContent::of(*m_recording, m_frame);
    scene.options.exclusiveOnly = m_exclusiveOnly;
    return scene;
}

void Document::open(Recording recording, int position)
{
    m_recording = std::make_shared<const Recording>(std::move(recording));
    m_selection = {};
    load(position);
    Q_EMIT opened();
    Q_EMIT changed(Anything);
}

void Document::update(Recording recording, int position)
{
    m_recording = std::make_shared<const Recording>(std::move(recording));
    load(position);
    Q_EMIT changed(Content | Position);
}

void Document::moveTo(int position)
{
    if (position == m_position || position < 0 || position >= m_recording->size())
        return;
    load(position);
    Q_EMIT changed(Position);
}

void Document::load(int position)
{
    const int before = std::exchange(m_position, std::clamp(position, 0, std::max(0, m_recording->size() - 1)));
    // A picked step decides which result and plan are shown, and must not outstay its moment.
    if (before != m_position && m_selection.kind == Selection::Kind::Step)
        m_selection = {};
    try {
        m_frame = empty() ? std::make_shared<const Frame>() : m_recording->frame(m_position);
    } catch (const Error& error) {
        m_frame = std::make_shared<const Frame>(Frame{.notes = {error.what()}});
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
}

void Document::select(const Selection& selection)
{
    if (std::exchange(m_selection, selection) != selection)
        Q_EMIT changed(Picked);
}

void Document::setExclusiveOnly(bool only)
{
    if (std::exchange(m_exclusiveOnly, only) != only)
        Q_EMIT changed(Filter);
}

void Document::toggleBreakpoint(const Lock& record)
{
    auto records = m_breakpoints;
    if (std::erase_if(records, [&](const Lock& each) { return sameRecord(each, record); }) == 0)
        records.push_back(record);
    setBreakpoints(std::move(records));
}

void Document::setBreakpoints(Locks records)
{
    m_breakpoints = std::move(records);
    Q_EMIT changed(Breakpoints);
}

void Document::follow(QWidget* view, int changes, std::function<void()> refresh) const
{
    auto* follower = new Follower(view, std::move(refresh));
    connect(this, &Document::changed, follower, [follower, changes](int happened) {
        if ((happened & changes) != 0)
            follower->outdate();
    });
}

} // namespace lockscope::ui
