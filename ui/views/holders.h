#pragma once

#include "ui/state/document.h"

#include <QWidget>

namespace lockscope::ui {

/// Who holds what: each session's locks in a few lines, and the switch that hides all but the exclusive ones.
class Holders : public QWidget {
    Q_OBJECT

public:
    explicit Holders(Document& document);

private:
    QString describe(const SessionState& session, std::size_t position) const;

    Document& m_document;
};

} // namespace lockscope::ui
