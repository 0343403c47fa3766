#pragma once

#include "core/input/report/input_file.h"
#include "core/server/endpoint.h"

#include <QWidget>

class QLineEdit;
class QRadioButton;

namespace lockscope::ui {

/// Asks where the tables are: in a dump, or in a database on a server.
class DataSource : public QWidget {
    Q_OBJECT

public:
    DataSource(const QString& dumpLabel, const QString& serverLabel);

    /// Nothing if the server is chosen, or no file is named.
    std::optional<InputFile> dump() const;
    /// Nothing if the dump is chosen.
    std::optional<Endpoint> server() const;
    std::string database() const;

private:
    void askForServer();

    QRadioButton* m_fromDump;
    QRadioButton* m_fromServer;
    QLineEdit* m_dump;
    QLineEdit* m_database;
    QString m_serverLabel;
    std::string m_encoding;
    std::optional<Endpoint> m_server;
};

} // namespace lockscope::ui
