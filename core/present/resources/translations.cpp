#include "core/present/resources/translations.h"

#include "core/base/model/text.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace lockscope {

void installTranslations(const std::string& language)
{
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    setTranslator(nullptr);
    const auto locale = language.empty() ? QLocale::system() : QLocale(QString::fromStdString(language));
    const auto install = [&](const char* name, const QString& folder) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        return translator->load(locale, name, "_", folder) && QCoreApplication::installTranslator(translator);
    };
    // A user who lists English first and Chinese second wants English.
    if (!locale.uiLanguages().value(0).startsWith("zh") || !install("lockscope", ":/translations"))
        return;
    install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    setTranslator(
        [](const std::string& english) { return QCoreApplication::translate("core", english.c_str()).toStdString(); });
}

} // namespace lockscope
