#pragma once

#include "ui/state/document.h"
#include "ui/widgets/parts.h"

namespace lockscope::ui {

/// The whole text of the picked statement, or else of those of the moment, formatted and coloured.
class StatementPane : public TextPane {
    Q_OBJECT

public:
    explicit StatementPane(Document& document);

private:
    QString describe(const std::string& session, const std::string& sql) const;
    QString content() const;

    Document& m_document;
};

} // namespace lockscope::ui
