#pragma once

#include "core/scenario/scenario.h"
#include "ui/state/document.h"
#include "ui/state/servers.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace lockscope::ui {

/// The original and the changed scenario, replayed next to each other as lanes, with one slider for both.
class BeforeAfter : public QWidget {
    Q_OBJECT

public:
    explicit BeforeAfter(Servers& servers);

    /// They are replayed once this is in sight.
    void compare(const Scenario& before, const Scenario& after, const ServerSource& server);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Side {
        Scenario scenario;
        Document document;
        QLabel* caption = nullptr;
    };

    void replay();
    void describe(const QString& status);
    void setPlaying(bool playing);

    std::array<Side, 2> m_sides;
    ServerSource m_server;
    bool m_outdated = false;
    const Theme* m_theme = nullptr;
    QPushButton* m_play;
    QSlider* m_slider;
    QTimer m_timer;
    Job m_job;
};

} // namespace lockscope::ui
