#pragma once

#include "core/base/model/frame.h"

#include <QTableView>

namespace lockscope::ui {

/// A read-only table whose rows are made only when they scroll into sight.
class TextTable : public QTableView {
    Q_OBJECT

public:
    struct Line {
        QStringList cells;
        QColor accent; ///< Of the first cell.
        QColor background;
        bool bold = false;
        bool muted = false;
        std::function<std::string()> tip; ///< Without one, a cell's tip is its text.
    };
    using LineAt = std::function<Line(int row)>;

    TextTable();

    void present(const QStringList& columns, int rows, LineAt lineAt);
    /// `marked` rows stand out.
    void present(const ResultSet& result, const std::vector<bool>& marked = {});
    /// Asks for the same rows again, since their looks have changed.
    void restyle();
    /// What to say while there are no rows.
    void setPlaceholder(const QString& text);

Q_SIGNALS:
    /// By the mouse or the keyboard, never by the program.
    void rowPicked(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    Model* m_model;
    QString m_placeholder;
};

} // namespace lockscope::ui
