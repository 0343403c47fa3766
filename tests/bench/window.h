#pragma once

#include "ui/views/picture_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTemporaryDir>

namespace lockscope::bench {

/// The real window, with settings of its own.
class Screen {
public:
    Screen(int& argc, char** argv)
    {
        qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
        if (qEnvironmentVariableIsEmpty("DISPLAY"))
            qputenv("QT_QPA_PLATFORM", "offscreen");
        application = std::make_unique<QApplication>(argc, argv);
        window = std::make_unique<ui::MainWindow>("8.4");
        window->resize(1366, 768);
        window->show();
        QApplication::processEvents();
        window->repaint();
    }

    /// Returns once the picture of the moment is on the screen.
    void settle() const
    {
        const auto views = window->findChildren<ui::PictureView*>();
        while (window->document().empty() || window->debugger().busy() ||
               std::ranges::any_of(
                   views, [](const auto* view) { return view->isVisible() && (view->drawing() || !view->picture()); }))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    }

    void open(const QString& path) const
    {
        QEventLoop loop;
        for (auto* each : {&window->openCase().incidents, &window->openCase().replay})
            QObject::connect(each, &ui::Document::opened, &loop, &QEventLoop::quit);
        window->open({path});
        loop.exec();
        settle();
    }

    void step() const
    {
        window->debugger().move(ui::Debugger::Move::Step);
        settle();
    }

    QTemporaryDir home;
    std::unique_ptr<QApplication> application;
    std::unique_ptr<ui::MainWindow> window;
};

} // namespace lockscope::bench
