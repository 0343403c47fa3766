#pragma once

#include "core/fix/advice/fix.h"

#include <QListWidget>

namespace lockscope::ui {

/// The recommended fix, then the others. Refuted ones are folded away under a line that opens them.
class FixList : public QListWidget {
    Q_OBJECT

public:
    FixList();

    /// With `together`, the fixes are no alternatives, and all are to be made.
    void present(const std::vector<Fix>& fixes, const std::string& picked, bool together = false);

Q_SIGNALS:
    void picked(const std::string& id);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addCaption(const QString& text);
    void addFix(const Fix& fix, bool current);
    void showRefuted(bool shown);

    int m_refutedLine = -1;
    bool m_showsRefuted = false;
};

} // namespace lockscope::ui
