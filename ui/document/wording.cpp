#include "ui/document/wording.h"

#include "core/base/error.h"
#include "core/scenario/edit.h"
#include "core/scenario/schema/parameter_lists.h"
#include "core/scenario/text.h"
#include "ui/document/text.h"

namespace shoal::ui {
namespace {

QString capitalized(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

std::optional<ParameterRef> parameterIfAny(const Scenario& scenario, std::string_view key) {
    try {
        return findParameter(scenario, key);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

QString keyWords(std::string_view key) {
    return toQt(wordsOfKey(std::string(key)));
}

QString Wording::inSentence(const ParameterRef& ref) const {
    std::string key = keyOf(scenario_, ref);
    for (const PageControl& control : controls_) {
        QString label = toQt(control.label).simplified();
        if (!label.isEmpty() && !control.isButton() && sameWord(control.command.key, key)) return label;
    }
    if (key.ends_with(".enabled")) key.erase(key.rfind('.'));
    if (!ref.table->perSpecies) return keyWords(key).simplified();
    key.erase(0, tableKey(scenario_, *tableNamed("", true), ref.species).size());
    return (toQt(scenario_.species[ref.species].name) + keyWords(key)).simplified();
}

QString Wording::parameter(const ParameterRef& ref) const {
    return capitalized(inSentence(ref));
}

QString Wording::parameter(std::string_view key) const {
    const auto ref = parameterIfAny(scenario_, key);
    return ref ? parameter(*ref) : toQt(key);
}

QString Wording::event(const ScheduledCommand& entry) const {
    const Command& command = entry.command;
    for (const PageControl& control : controls_) {
        QString label = toQt(control.label).simplified();
        if (!label.isEmpty() && control.isButton() && control.command == command && !entry.followsCurve())
            return label;
    }
    const auto ref = command.action == Action::Set ? parameterIfAny(scenario_, command.key) : std::nullopt;
    if (ref && ref->parameter->type == ValueType::Flag) {
        return (sameWord(command.value, "true") ? QObject::tr("Switch %1 on") : QObject::tr("Switch %1 off"))
            .arg(inSentence(*ref));
    }
    QString words = toQt(describe(entry));
    if (const QString key = toQt(command.key); ref)
        words.replace(words.indexOf(' ') + 1, key.size(), inSentence(*ref));
    return capitalized(words.simplified());
}

QString Wording::control(const PageControl& control) const {
    if (QString own = toQt(control.label).simplified(); !own.isEmpty()) return own;
    return control.isButton() ? command(control.command) : parameter(control.command.key);
}

std::vector<ParameterRef> Wording::search(const std::vector<ParameterRef>& among,
                                          const QString& words) const {
    const QStringList wanted = words.simplified().split(' ', Qt::SkipEmptyParts);
    if (wanted.isEmpty()) return among;
    std::multimap<std::pair<int, qsizetype>, ParameterRef> found;
    for (const bool inHelp : {false, true}) {
        for (const ParameterRef& ref : among) {
            const QString name = inSentence(ref);
            const std::string key = keyOf(scenario_, ref);
            const QString text = ' ' + name + ' ' + toQt(key) + ' ' + keyWords(key) + ' ' +
                                 toQt(inHelp ? ref.parameter->help : "");
            const auto lacks = [&](const QString& word) { return !text.contains(word, Qt::CaseInsensitive); };
            if (std::ranges::any_of(wanted, lacks)) continue;
            // Whole words count most, then their beginnings, and then the shortest name.
            int parts = 0;
            for (const QString& word : wanted)
                parts += lacks(' ' + word) ? 2 : lacks(' ' + word + ' ') ? 1 : 0;
            found.emplace(std::pair(parts, name.size()), ref);
        }
        if (!found.empty()) break;
    }
    std::vector<ParameterRef> best;
    best.reserve(found.size());
    for (const auto& [rank, ref] : found) best.push_back(ref);
    return best;
}

}  // namespace shoal::ui
