#pragma once

#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace lockscope::ui {

/// The first thing that a user sees: the two incidents, the ways in, the lessons and the recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each way in becomes a tile, with its action's status tip for a description.
    StartPage(const QList<QAction*>& waysIn, QAction* ownTrack);

Q_SIGNALS:
    /// A file, a folder, `lesson:NAME` or `track:NAME`.
    void chosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeIncidents();
    QLayout* makeLessons();
    void listTracks();
    QWidget* makeLink(const QString& text, const QString& path);

    QVBoxLayout* m_recent;
    QHBoxLayout* m_tracks;
};

} // namespace lockscope::ui
