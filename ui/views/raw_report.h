#pragma once

#include "ui/state/document.h"

#include <QPlainTextEdit>

namespace lockscope::ui {

/// The server's own words behind the picture. The selection's lines are marked, and a click picks a line's lock.
class RawReport : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit RawReport(Document& document);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void mark();
    void pickAtCursor();

    Document& m_document;
    std::string m_text;
};

} // namespace lockscope::ui
