#pragma once

#include <QWidget>

class QVBoxLayout;

namespace lockscope::ui {

/// The first thing that a user sees: the two incidents, the ways in, the lessons and the recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each way in becomes a tile, with its action's status tip for a description.
    explicit StartPage(const QList<QAction*>& waysIn);

Q_SIGNALS:
    /// A file, or `lesson:NAME`.
    void chosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeIncidents();
    QLayout* makeLessons();
    QWidget* makeLink(const QString& text, const QString& path);

    QVBoxLayout* m_recent;
};

} // namespace lockscope::ui
