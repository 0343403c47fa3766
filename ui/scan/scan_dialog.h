#pragma once

#include <QDialog>

#include <optional>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lockscope::ui {

struct ScanInput {
    QStringList logs;
    QString dump;
    QString isolation;
    bool fromTests = false;
};

/// Asks for the logs and the dump to scan.
class ScanDialog : public QDialog {
    Q_OBJECT

public:
    static std::optional<ScanInput> ask(QWidget* parent, const ScanInput& last);

private:
    ScanDialog(QWidget* parent, const ScanInput& last);

    QStringList m_logs;
    QLineEdit* m_logField;
    QLineEdit* m_dumpField;
    QComboBox* m_isolation;
    QCheckBox* m_fromTests;
};

} // namespace lockscope::ui
