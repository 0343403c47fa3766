#pragma once

#include "ui/state/document.h"

#include <QDialog>

namespace lockscope::ui {

/// How to read the pictures, and which locks wait for which, with the conflicts of the moment marked.
class Legend : public QDialog {
    Q_OBJECT

public:
    Legend(Document& document, QWidget* parent);

private:
    QString compatibilityTable() const;

    Document& m_document;
};

} // namespace lockscope::ui
