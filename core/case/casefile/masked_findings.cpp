#include "core/case/casefile/masked_findings.h"

#include "core/present/masking/masking.h"

namespace lockscope {

void maskTogether(Recording& recording, Findings& findings)
{
    Attachments attached;
    const auto addSentences = [&](Strings& texts) {
        for (auto& text : texts)
            attached.sentences.push_back(&text);
    };
    auto scenarios = mapped(findings, [](const Finding& each) {
        return each.scenario.steps.empty() ? "" : writeScenario(each.cutDown.value_or(each.scenario));
    });
    for (auto& scenario : scenarios)
        attached.scenarios.push_back(&scenario);
    for (auto& finding : findings) {
        finding.cutDown.reset();
        addSentences(finding.missing);
        addSentences(finding.doubts);
        addSentences(finding.report.diagnosis.explanation);
        attached.sentences.push_back(&finding.report.diagnosis.question);
        finding.reported = {};
        finding.others.clear();
        attached.sentences.push_back(&finding.report.diagnosis.title);
        for (auto& fix : finding.report.fixes) {
            fix.scenario.reset();
            fix.counterexample.reset();
            // Code in another language can quote a value in ways that the masking does not know.
            fix.inFramework.reset();
            attached.sentences.insert(attached.sentences.end(), {&fix.title, &fix.explanation, &fix.cost, &fix.reason});
            addSentences(fix.duties);
            addSentences(fix.assumes);
            attached.statements.push_back(&fix.sql);
            for (auto& line : fix.diff)
                attached.statements.push_back(&line.text);
        }
    }
    recording = masked(recording, attached);
    for (std::size_t i = 0; i < findings.size(); ++i)
        findings[i].scenario = scenarios[i].empty() ? Scenario() : parseScenario(scenarios[i]);
}

} // namespace lockscope
