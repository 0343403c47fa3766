#pragma once

#include "ui/render/picture.h"

#include <QObject>

namespace lockscope::ui {

/// What the window shows: a recording, a moment in it, and the selection. Every view follows this.
class Document : public QObject {
    Q_OBJECT

public:
    enum Change { Content = 1, Position = 2, Picked = 4, Filter = 8, Colours = 16, Breakpoints = 32, Anything = 63 };

    const Recording& recording() const { return *m_recording; }
    const std::shared_ptr<const Recording>& shared() const { return m_recording; }
    bool empty() const { return m_recording->size() == 0; }
    int position() const { return m_position; }
    bool atLast() const { return m_position + 1 >= m_recording->size(); }
    const Moment& moment() const;
    const Frame& frame() const { return *m_frame; }
    /// The deadlock that the moment shows, if any.
    const Deadlock* deadlock() const;
    PictureContent scene() const;
    int slot(std::string_view session) const { return sessionSlot(lastingSessions(*m_recording), *m_frame, session); }
    const Selection& selection() const { return m_selection; }
    bool exclusiveOnly() const { return m_exclusiveOnly; }
    const Locks& breakpoints() const { return m_breakpoints; }

    /// Shows something else altogether.
    void open(Recording recording, int position = 0);
    /// Shows a later state of the same recording.
    void update(Recording recording, int position);
    void moveTo(int position);
    void select(const Selection& selection);
    void setExclusiveOnly(bool only);
    void toggleBreakpoint(const Lock& record);
    void setBreakpoints(Locks records);
    void recolour() { Q_EMIT changed(Colours); }

    /// Calls `refresh` after each of these changes, but not before the view is visible.
    void follow(QWidget* view, int changes, std::function<void()> refresh) const;

Q_SIGNALS:
    void opened();
    void changed(int changes);
    void failed(const QString& message);

private:
    void load(int position);

    std::shared_ptr<const Recording> m_recording = std::make_shared<Recording>();
    std::shared_ptr<const Frame> m_frame = std::make_shared<Frame>();
    int m_position = 0;
    Selection m_selection;
    bool m_exclusiveOnly = false;
    Locks m_breakpoints;
};

} // namespace lockscope::ui
