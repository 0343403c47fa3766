#pragma once

#include <QMainWindow>

namespace lockscope::ui {

/// A main window within the main window, whose docks are known by their contents and remember their places.
class Docks : public QMainWindow {
    Q_OBJECT

public:
    QList<QAction*> dockSwitches() const;
    void rememberPlaces() const;
    void resetPlaces();

protected:
    Docks();

    /// `across` and `down` are its first share of the whole size; 0 leaves one to the layout.
    void addDock(Qt::DockWidgetArea area, const QString& name, const QString& title, QWidget* content, double across,
                 double down);
    void addTab(QWidget* beside, const QString& name, const QString& title, QWidget* content);
    /// Brings a dock to the front, with at least this share of the size.
    void reveal(QWidget* content, double across = 0, double down = 0);
    /// Hides a dock for which there is no use, and brings it back when there is one again.
    void offer(QWidget* content, bool useful);
    void setDocksHidden(bool hidden);
    void showEvent(QShowEvent* event) override;

private:
    QDockWidget* makeDock(const QString& name, const QString& title, QWidget* content);
    void setShare(QDockWidget* dock, QSizeF share);
    void sizeDocks();
    void tidy();

    std::vector<std::pair<QDockWidget*, QSizeF>> m_shares;
    QByteArray m_firstPlaces;
    QByteArray m_beforeHiding;
    bool m_placed = false;
};

} // namespace lockscope::ui
