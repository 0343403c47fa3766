#pragma once

#include "core/live/connect/client_options.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace lockscope::ui {

/// The fields that say where a server is and who to be there.
class ConnectionForm : public QWidget {
    Q_OBJECT

public:
    explicit ConnectionForm(QWidget* parent = nullptr);

    /// Throws Error for an address that cannot be read.
    ClientOptions options() const;
    void setOptions(const ClientOptions& options);
    void focusPassword();
    QFormLayout* rows() const { return m_rows; }

Q_SIGNALS:
    void changed();

private:
    QLineEdit* addField(const std::string& option, const QString& label, const QString& placeholder);
    void addFileField(const std::string& option, const QString& label, const QString& placeholder);
    void showWhatApplies();

    QFormLayout* m_rows;
    QComboBox* m_tls;
    QCheckBox* m_cleartext;
    std::map<std::string, QLineEdit*> m_fields;
    ClientOptions m_others; ///< Options that have no field.
};

} // namespace lockscope::ui
