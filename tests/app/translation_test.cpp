#include "core/present/resources/translations.h"
#include "tests/support/support.h"

#include <QFile>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <set>

namespace lockscope {
namespace {

/// The arguments that a text uses, whether it numbers them or not.
std::set<QString> argumentsOf(const QString& text)
{
    std::set<QString> used;
    int unnumbered = 0;
    for (const auto& match : QRegularExpression(R"(\{(\d*)(:[^}]*)?\}|%[\dn])").globalMatch(text))
        used.insert(match.captured().startsWith('%')
                        ? match.captured()
                        : (match.captured(1).isEmpty() ? QString::number(unnumbered++) : match.captured(1)) +
                              match.captured(2));
    return used;
}

TEST(Translation, IsWholeAndUsesTheSameArguments)
{
    QFile file(QString::fromStdString(test::casePath("../../resources/translations/lockscope_zh_CN.ts")));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    int messages = 0;
    QString source;
    for (QXmlStreamReader xml(&file); !xml.atEnd(); xml.readNext()) {
        if (xml.isStartElement() && xml.name() == u"source") {
            source = xml.readElementText();
        } else if (xml.isStartElement() && xml.name() == u"translation") {
            const auto translation = xml.readElementText(QXmlStreamReader::IncludeChildElements);
            EXPECT_FALSE(translation.trimmed().isEmpty()) << source.toStdString();
            EXPECT_TRUE(argumentsOf(source) == argumentsOf(translation)) << source.toStdString();
            ++messages;
        }
    }
    EXPECT_GT(messages, 0);
}

TEST(Translation, FilesNoClassUnderTwoNames)
{
    // Where lupdate loses track of a namespace, it files texts under a name that the program never looks up.
    const auto text = QString::fromStdString(test::readCase("../../resources/translations/lockscope_zh_CN.ts"));
    QStringList classes;
    for (const auto& match : QRegularExpression(R"(<name>(?:\w+::)*(\w+)</name>)").globalMatch(text)) {
        EXPECT_FALSE(classes.contains(match.captured(1))) << match.captured(1).toStdString();
        classes << match.captured(1);
    }
    EXPECT_TRUE(classes.contains("ClashMap"));
}

TEST(Translation, FollowsTheLanguage)
{
    installTranslations("zh_CN");
    EXPECT_EQ(say("{} waits for {} in step {}.", "A", "B", 3), "A 在步骤 3 中等待 B。");
    EXPECT_EQ(counted(2, "row", "rows"), "2 行");
    installTranslations("de_DE");
    EXPECT_EQ(counted(2, "row", "rows"), "2 rows");
}

} // namespace
} // namespace lockscope
