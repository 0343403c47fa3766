#include "ui/state/open_dialog.h"

#include "core/report/encoding.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace lockscope::ui {

QStringList askForTextFiles(QWidget* parent, const QString& title)
{
    // As filters, since a desktop's own dialog has room for no other choice.
    const QStringList encodings{
        "", "GB18030", "Big5", "Shift_JIS", "EUC-KR", "windows-1252", "windows-1250", "windows-1251", "UTF-16LE"};
    QStringList filters;
    for (const auto& encoding : encodings)
        filters << QCoreApplication::translate("OpenDialog", "Any file, with text in %1 (*)")
                       .arg(encoding.isEmpty() ? "UTF-8" : encoding);
    QString filter;
    const auto paths = QFileDialog::getOpenFileNames(parent, title, {}, filters.join(";;"), &filter);
    for (const auto& path : paths)
        chooseEncoding(encodings.value(filters.indexOf(filter)).toStdString(), path.toStdString());
    return paths;
}

void showEncodingWarnings(QWidget* window)
{
    onEncodingWarning([window](const std::string& warning) {
        const auto show = [window, text = QString::fromStdString(warning)] {
            auto* box = new QMessageBox(QMessageBox::Warning, window->windowTitle(), text, QMessageBox::Ok, window);
            box->setTextFormat(Qt::PlainText);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        };
        QMetaObject::invokeMethod(window, show, Qt::QueuedConnection);
    });
    QObject::connect(window, &QObject::destroyed, [] { onEncodingWarning({}); });
}

} // namespace lockscope::ui
