#pragma once

#include "ui/state/servers.h"

#include <QToolButton>

namespace lockscope::ui {

/// Names the server on which scenarios run, and offers the others.
class ServerButton : public QToolButton {
    Q_OBJECT

public:
    explicit ServerButton(Servers& servers);

private:
    void describe();

    Servers& m_servers;
};

} // namespace lockscope::ui
