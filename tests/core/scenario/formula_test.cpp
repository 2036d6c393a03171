#include "core/scenario/formula/formula.h"

#include <fmt/format.h>

#include <limits>
#include <random>
#include <set>

#include "tests/support/test.h"

namespace shoal::formula {
namespace {

const std::vector<Input>& sampleInputs() {
    static const std::vector<Input> inputs{{"a"},
                                           {"b"},
                                           {"position", Type::Vector},
                                           {"prey.offset", Type::Vector},
                                           {"prey.distance"},
                                           {"random", Type::Number, "", true}};
    return inputs;
}

/// a and b go through every pair of the values. position is (1, 2, 2), prey.offset is (a, b, 0), and random()
/// is the number of its draw.
struct Pairs : Source {
    explicit Pairs(std::vector<double> all) : values(std::move(all)) {}

    std::size_t rows() const { return values.size() * values.size(); }
    double a(std::size_t row) const { return values[row / values.size()]; }
    double b(std::size_t row) const { return values[row % values.size()]; }

    void gather(const Request& request) override {
        asked.insert(request.input);
        for (std::size_t index = 0; index < request.x.size(); ++index) {
            const std::size_t row = request.first + index;
            const std::array<glm::dvec3, 6> all{glm::dvec3(a(row)),  glm::dvec3(b(row)),
                                                glm::dvec3(1, 2, 2), glm::dvec3(a(row), b(row), 0),
                                                glm::dvec3(7),       glm::dvec3(request.draw)};
            request.x[index] = all.at(request.input).x;
            if (request.y.empty()) continue;
            request.y[index] = all.at(request.input).y;
            request.z[index] = all.at(request.input).z;
        }
    }

    std::vector<double> values;
    std::set<std::size_t> asked;
};

std::vector<double> resultsOf(std::string_view text, Pairs& source) {
    std::vector<double> results(source.rows());
    Formula(text, sampleInputs(), Type::Number).run(source, results);
    return results;
}

std::string refusalOf(std::string_view text, Type type = Type::Number) {
    try {
        const Formula accepted(text, sampleInputs(), type);
        return "accepted";
    } catch (const Error& error) {
        return error.what();
    }
}

std::string timesOver(std::string_view piece, std::size_t times) {
    std::string text;
    while (times-- > 0) text += piece;
    return text;
}

/// A well-typed formula.
std::string grown(std::mt19937& random, Type type, int depth) {
    static const std::vector<std::string> numbers{
        "a",        "b",          "0",          "1e30",     "0.5",     "N+N",          "N-N",
        "N*N",      "N/N",        "N%N",        "N^N",      "-N",      "N<N",          "N!=N",
        "N and N",  "not N",      "if(N,N,N)",  "sqrt(N)",  "log(N)",  "exp(N)",       "sin(N)",
        "cos(N)",   "tanh(N)",    "atan2(N,N)", "round(N)", "sign(N)", "clamp(N,N,N)", "length(V)",
        "dot(V,V)", "angle(V,V)", "V.y"};
    static const std::vector<std::string> vectors{"position",   "prey.offset", "up",          "up*a",
                                                  "up*b",       "V+V",         "V*N",         "V/N",
                                                  "vec(N,N,N)", "unit(V)",     "limit(V,N)",  "turn(V,N)",
                                                  "cross(V,V)", "mix(V,V,N)",  "if(N,V,0*up)"};
    const std::vector<std::string>& forms = type == Type::Number ? numbers : vectors;
    std::string text = "(";
    for (const char c : forms[random() % (depth == 0 ? 5 : forms.size())]) {
        text += c == 'N' || c == 'V' ? grown(random, c == 'N' ? Type::Number : Type::Vector, depth - 1)
                                     : std::string(1, c);
    }
    return text + ")";
}

}  // namespace

class FormulaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsAsArithmetic() {
        const std::vector<std::pair<std::string, double>> cases{
            {"1 + 2 * a ^ 2", 19},
            {"-a ^ 2", -9},
            {"2 ^ a ^ 2", 512},
            {"2 ** -a", 0.125},
            {"10 - a - 2", 5},
            {"36 / a / 2", 6},
            {"-7 % a", 2},
            {".5e1 + 2.", 7},
            {"a > 2 and not a >= 4 or false", 1},
            {"a != 3 || !(a <= 3) && true", 0},
            {"!(a - 3) * 3 + !a + 2 * !!a", 5},
            {"!a == 1", 0},
            {"not a * 0", 1},
            {"if(a - 3, 5, 6)", 6},
            {"a AND 2", 1},
            {"6 \u2212\u00a02 \u00d7 a", 0},
            {"length(position)", 3},
            {"unit(position).y", 2.0 / 3},
            {"limit(position, 1.5).z + limit(position, 9).z", 3},
            {"cross(position, prey.offset).x", -6},
            {"cross(position, prey.offset).y", 6},
            {"cross(position, prey.offset).z", -3},
            {"dot(level(position), prey.offset)", 3},
            {"turn(position, pi / 2).x", 2},
            {"turn(position, pi / 2).z", -1},
            {"angle(up, prey.offset) / pi", 0.25},
            {"mix(position, 0, 0.25).y", 1.5},
            {"clamp(a, 0, 2) + round(-a / 2) + floor(-0.5) + sign(-a)", -1},
            {"c = a + 1  # four\r\nv = c * position; w = v\n(w - up).y\n", 7},
            {"a / 0 + a % 0 + sqrt(-a) + log(0) + (-a) ^ 0.5 + 0 ^ -a + length(unit(0))", 0},
            {"exp(1000 * a) / 1e30", 1},
            {"random() + 10 * random() + 100 * random", 210}};
        for (const auto& [text, expected] : cases) {
            Pairs source({3});
            const double actual = resultsOf(text, source)[0];
            QVERIFY2(std::abs(actual - expected) < 1e-9, fmt::format("{} is {}", text, actual).c_str());
        }
    }

    void agreesWithTheStandardLibrary() {
        const std::vector<std::pair<std::string, double (*)(double, double)>> cases{
            {"sin(a) + cos(b)", [](double a, double b) { return std::sin(a) + std::cos(b); }},
            {"exp(a) * tanh(b)", [](double a, double b) { return std::exp(a) * std::tanh(b); }},
            {"log(abs(a))", [](double a, double) { return std::log(std::abs(a)); }},
            {"abs(a) ^ b", [](double a, double b) { return std::pow(std::abs(a), b); }},
            {"pow(a, floor(b))", [](double a, double b) { return std::pow(a, std::floor(b)); }},
            {"atan2(a, b)", [](double a, double b) { return std::atan2(a, b); }}};
        Pairs source({-9.5, -3, -1, -0.4, -1e-3, 1e-4, 0.3, 0.99, 1, 2, 2.7, 6.1, 12});
        for (const auto& [text, function] : cases) {
            const std::vector<double> results = resultsOf(text, source);
            for (std::size_t row = 0; row < source.rows(); ++row) {
                const double expected = function(source.a(row), source.b(row));
                if (std::abs(expected) > kLargest) continue;
                SHOAL_NEAR(results[row], expected, 1e-8 * (1 + std::abs(expected)));
            }
        }
    }

    void asksOnlyForWhatTheResultNeeds() {
        Pairs source({3});
        QCOMPARE(resultsOf("unused = prey.distance\nif(1 < 2, b, a) + position.z", source)[0], 5.0);
        QCOMPARE(source.asked, (std::set<std::size_t>{1, 2}));
        const Formula formula("b", sampleInputs(), Type::Number);
        QVERIFY(formula.reads(1) && !formula.reads(0));
    }

    void theTermsOfASumAddUpToIt() {
        Pairs source({3});
        std::vector<std::pair<std::string, double>> terms;
        for (const auto& [text, term] :
             Formula("c = a + 1\nc * random() - (random() + 1) + 5", sampleInputs(), Type::Number).terms())
            term.run(source, std::span(&terms.emplace_back(text, 0).second, 1));
        QCOMPARE(terms, (decltype(terms){{"c * random()", 0}, {"- (random() + 1)", -2}, {"5", 5}}));
        QCOMPARE(Formula("a + b > 1", sampleInputs(), Type::Number).terms().at(0).first, "a + b > 1");
    }

    void errorsGiveThePlaceAndARemedy() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"1 + postion.y", "column 5: unknown name \"postion.y\"; did you mean \"position.y\"?"},
            {"c = 1\n2 \u00d7 sqr(c)",
             "line 2 of the formula, column 5: unknown function \"sqr\"; did you mean \"sqrt\"?"},
            {"prey", "use prey.offset or prey.distance"},
            {"prey.ofset.x", "\"prey.offset.x\"?"},
            {"k * 2", "define it first"},
            {"zone.reserve", "no name in this scenario starts with \"zone.\""},
            {"position", "must be a number"},
            {"(up + 1).x", "column 7"},
            {"up * up", "dot(a, b)"},
            {"1 / up", "a divisor must be"},
            {"min(0,5, a)", "takes 2 arguments, not 3"},
            {"0,5", "with a point"},
            {"2 * (a", "column 5: this ( is never closed"},
            {"a)", "closes nothing"},
            {"2a", "expected an operator"},
            {"if(a = 1, 2, 3)", "compare with =="},
            {"a = 1", "compare with =="},
            {"0 < a < 1", "do not chain"},
            {"a ? 1 : 2", "if(condition"},
            {"[1, 2, 3]", "vec(x, y, z)"},
            {"a +", "column 4: the formula ends"},
            {"c = 1", "no result"},
            {" # nothing", "is empty"},
            {"position.w", ".x, .y, .z"},
            {"a.x", "no parts"},
            {"sin", "write sin(angle)"},
            {"a(2)", "no function"},
            {"random(5)", "no arguments"},
            {"1e31", "out of range"},
            {"\xff", "UTF-8"}};
        for (const auto& [text, expected] : cases) {
            const std::string refusal = refusalOf(text);
            QVERIFY2(refusal.find(expected) != std::string::npos,
                     qPrintable(QString("%1: %2").arg(text.c_str(), refusal.c_str())));
        }
        QVERIFY(refusalOf("a", Type::Vector).find("must be a vector") != std::string::npos);
    }

    void lengthAndNestingAreLimited() {
        QCOMPARE(refusalOf(timesOver("(", kDeepestNesting) + "a" + timesOver(")", kDeepestNesting)),
                 "accepted");
        for (const char* opener : {"(", "-", "not ", "2^", "abs("})
            QVERIFY(refusalOf(timesOver(opener, 2000) + "a").find("nests more than") != std::string::npos);
        QVERIFY(refusalOf(timesOver(" ", kMostCharacters) + "a").find("characters") != std::string::npos);
        QVERIFY(refusalOf("a" + timesOver("+a", kMostOperations)).find("operations") != std::string::npos);
        Pairs source({1, 2, 3});
        QCOMPARE(resultsOf("a" + timesOver("+a", kMostOperations - 1), source).back(), 3.0 * kMostOperations);
    }

    void anyTextIsRefusedOrGivesFiniteNumbers() {
        using Limits = std::numeric_limits<double>;
        Pairs source(
            {0, -1, 0.5, 65, -1e300, Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN(), 1e15});
        std::mt19937 random(13);
        int refused = 0;
        for (int round = 0; round < 3000; ++round) {
            std::string text = grown(random, Type::Vector, 4);
            const bool damaged = round % 2 == 1;
            for (int slip = 0; damaged && slip < 1 + round % 3; ++slip) {
                constexpr std::string_view kKeys = "().,;=-+*^<!#\n 1ex\xc3";
                const std::size_t at = random() % (text.size() + 1);
                const std::size_t lost = random() % 3;
                text.replace(at, lost, 1, kKeys[random() % kKeys.size()]);
            }
            try {
                std::vector<glm::dvec3> results(source.rows());
                Formula(text, sampleInputs(), Type::Vector).run(source, results);
                const auto isBounded = [](glm::dvec3 v) {
                    return std::abs(v.x) <= kLargest && std::abs(v.y) <= kLargest &&
                           std::abs(v.z) <= kLargest;
                };
                QVERIFY2(std::ranges::all_of(results, isBounded), text.c_str());
            } catch (const Error& error) {
                QVERIFY2(damaged && error.offset + error.length <= text.size(),
                         (text + error.what()).c_str());
                ++refused;
            }
        }
        QVERIFY(refused > 1000 && refused < 1500);
    }
};

SHOAL_TEST(FormulaTest)

}  // namespace shoal::formula

#include "formula_test.moc"
