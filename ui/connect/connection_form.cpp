#include "ui/connect/connection_form.h"

#include "core/base/model/error.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QStyle>

namespace lockscope::ui {

ConnectionForm::ConnectionForm(QWidget* parent)
    : QWidget(parent), m_rows(new QFormLayout(this)), m_tls(new QComboBox),
      m_cleartext(new QCheckBox(tr("Allow cleartext, which IAM tokens and PAM need")))
{
    m_rows->setContentsMargins({});
    auto* host = addField("host", tr("&Host"), tr("localhost, or paste mysql://user@host:3306"));
    addField("port", tr("P&ort"), "3306");
    addField("socket", tr("Soc&ket"), tr("For localhost, instead of the port"));
    addField("user", tr("&User"), {});
    addField("password", tr("&Password"), {})->setEchoMode(QLineEdit::Password);
    m_cleartext->setObjectName("enable-cleartext-plugin");
    m_rows->addRow(QString(), m_cleartext);
    connect(m_cleartext, &QCheckBox::toggled, this, &ConnectionForm::changed);
    addField("ssh", tr("SSH tu&nnel"), tr("None, or user@gateway"));
    m_tls->setObjectName("ssl-mode");
    m_tls->addItems({tr("Off"), tr("Preferred: if the server has it"), tr("Required"),
                     tr("Required; verify the authority"), tr("Required; verify the certificate and the host's name")});
    m_tls->setCurrentIndex(static_cast<int>(TlsMode::Preferred));
    m_rows->addRow(tr("T&LS"), m_tls);
    addFileField("ssl-ca", tr("&Authority"), tr("The system's authorities"));
    addFileField("ssl-cert", tr("Client ce&rtificate"), tr("None"));
    addFileField("ssl-key", tr("Client ke&y"), tr("None"));
    connect(m_tls, &QComboBox::currentIndexChanged, this, &ConnectionForm::changed);
    connect(this, &ConnectionForm::changed, this, &ConnectionForm::showWhatApplies);
    connect(host, &QLineEdit::editingFinished, this, [this, host] {
        try {
            if (host->text().contains("://"))
                setOptions(options());
        } catch (const Error&) {
            // The text stays, and connecting says what is wrong with it.
            host->selectAll();
        }
    });
    showWhatApplies();
}

QLineEdit* ConnectionForm::addField(const std::string& option, const QString& label, const QString& placeholder)
{
    auto* field = m_fields[option] = new QLineEdit;
    field->setObjectName(QString::fromStdString(option));
    field->setPlaceholderText(placeholder);
    m_rows->addRow(label, field);
    connect(field, &QLineEdit::textChanged, this, &ConnectionForm::changed);
    return field;
}

void ConnectionForm::addFileField(const std::string& option, const QString& label, const QString& placeholder)
{
    auto* field = addField(option, label, placeholder);
    auto* browse = field->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this, field] {
        if (const auto path = QFileDialog::getOpenFileName(this, tr("Choose a file"), field->text()); !path.isEmpty())
            field->setText(path);
    });
}

void ConnectionForm::showWhatApplies()
{
    const auto mode = static_cast<TlsMode>(m_tls->currentIndex());
    m_rows->setRowVisible(m_fields["ssl-ca"], mode >= TlsMode::VerifyCa);
    m_fields["ssl-ca"]->setPlaceholderText(mode == TlsMode::VerifyCa ? QString() : tr("The system's authorities"));
    for (const auto* name : {"ssl-cert", "ssl-key"})
        m_rows->setRowVisible(m_fields[name], mode != TlsMode::Disabled);
    const auto host = m_fields["host"]->text().trimmed();
    m_fields["socket"]->setEnabled(host.isEmpty() || host == "localhost");
}

ClientOptions ConnectionForm::options() const
{
    auto options = m_others;
    for (const auto& [name, field] : m_fields)
        if (const auto text = name == "password" ? field->text() : field->text().trimmed(); !text.isEmpty())
            options[name] = text.toStdString();
    options["ssl-mode"] = tlsModeNames.at(static_cast<std::size_t>(m_tls->currentIndex()));
    if (m_cleartext->isChecked())
        options["enable-cleartext-plugin"] = "1";
    if (options.contains("port") && !options.contains("socket"))
        options["protocol"] = "TCP";
    if (const auto host = options.find("host"); host != options.end() && contains(host->second, "://")) {
        const auto pasted = optionsOfUri(host->second);
        for (const auto* name : {"host", "port", "socket", "protocol"})
            options.erase(name);
        overlay(options, pasted);
    }
    return options;
}

void ConnectionForm::setOptions(const ClientOptions& options)
{
    auto rest = options;
    const auto take = [&rest](const std::string& name) {
        const auto entry = rest.extract(name);
        return entry ? QString::fromStdString(entry.mapped()) : QString();
    };
    for (const auto& [name, field] : m_fields)
        field->setText(take(name));
    if (take("protocol").toUpper() == "TCP") {
        m_fields["socket"]->clear();
        if (m_fields["port"]->text().isEmpty())
            m_fields["port"]->setText(m_fields["port"]->placeholderText());
    }
    // An unknown mode throws, and leaves the strictest one.
    m_tls->setCurrentIndex(static_cast<int>(TlsMode::VerifyIdentity));
    m_tls->setCurrentIndex(static_cast<int>(tlsModeFor(options)));
    m_cleartext->setChecked(isOn(options, "enable-cleartext-plugin"));
    rest.erase("ssl-mode");
    std::erase_if(rest, [](const auto& option) { return !option.first.starts_with("ssl-"); });
    m_others = std::move(rest);
}

void ConnectionForm::focusPassword()
{
    m_fields["password"]->setFocus();
}

} // namespace lockscope::ui
