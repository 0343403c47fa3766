#pragma once

#include "core/input/report/input_file.h"

#include <QDialog>

#include <optional>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lockscope::ui {

struct ScanInput {
    InputFiles logs;
    InputFile dump = "";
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

    InputFiles m_logs;
    std::string m_dumpEncoding;
    QLineEdit* m_logField;
    QLineEdit* m_dumpField;
    QComboBox* m_isolation;
    QCheckBox* m_fromTests;
};

} // namespace lockscope::ui
