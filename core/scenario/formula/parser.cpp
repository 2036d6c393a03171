#include <fmt/format.h>

#include <algorithm>

#include "core/scenario/formula/builder.h"
#include "core/scenario/formula/tokens.h"
#include "core/scenario/text.h"

namespace shoal::formula {
namespace {

/// A term, and the bytes of the text that it came from.
struct Phrase {
    Term term;
    std::size_t begin = 0;
    std::size_t end = 0;
};

const Function* functionNamed(std::string_view name) {
    const auto found =
        std::ranges::find(functions(), name, [](const Function& each) { return each.word.name; });
    return found != functions().end() ? &*found : nullptr;
}

/// Recursive descent, with one method for each level of precedence, from the loosest.
class Parser {
public:
    Parser(std::string_view text, std::span<const Input> inputs)
        : text_(text), inputs_(inputs), tokens_(tokensOf(text)) {}

    Program parse(Type type) {
        while (peek().kind == Token::Kind::Name && tokens_[next_ + 1].is("=")) define();
        if (peek().kind == Token::Kind::End) {
            fail(peek(), locals_.empty()
                             ? "the formula is empty; write a value"
                             : "the formula has no result; end it with a value on a line of its own");
        }
        const Phrase result = disjunction();
        accept(";");
        if (peek().kind != Token::Kind::End) failAfterValue();
        Program program = make_.finish(as(type, result, "the result"));
        constexpr std::size_t kMostTerms = 8;
        const bool isTheSum = summands_.front().begin == result.begin && summands_.back().end == result.end &&
                              summands_.size() <= kMostTerms;
        for (const Phrase& term : isTheSum ? summands_ : std::vector{result}) {
            program.terms.emplace_back(text_.substr(term.begin, term.end - term.begin),
                                       std::make_shared<Program>(make_.finish(term.term)));
        }
        return program;
    }

private:
    const Token& peek() const { return tokens_[next_]; }

    bool accept(std::string_view symbol) {
        if (!peek().is(symbol)) return false;
        ++next_;
        return true;
    }

    [[noreturn]] void fail(const Token& token, const std::string& message) const {
        throw Error(text_, token.offset, token.length, message);
    }
    [[noreturn]] void fail(const Phrase& phrase, const std::string& message) const {
        throw Error(text_, phrase.begin, phrase.end - phrase.begin, message);
    }

    [[noreturn]] void failAfterValue() const {
        const Token& token = peek();
        if (token.is("=")) fail(token, "= names a value at the start of a line; compare with ==");
        if (token.is(")")) fail(token, "this ) closes nothing; remove it, or add a ( before it");
        if (token.is(","))
            fail(token, "a comma outside a call; write decimals with a point, and a vector as vec(x, y, z)");
        fail(token,
             fmt::format("expected an operator before {}; put one such as * or + there", cited(token.text)));
    }

    /// From `begin` to the last token read.
    Phrase phrase(const Term& term, std::size_t begin) const {
        const Phrase whole{term, begin, tokens_[next_ - 1].offset + tokens_[next_ - 1].length};
        if (make_.size() > kMostOperations)
            fail(whole,
                 fmt::format("the formula takes more than {} operations; simplify it", kMostOperations));
        return whole;
    }

    /// A plain 0 also stands for the zero vector.
    Term as(Type type, const Phrase& given, std::string_view role) const {
        if (given.term.type == type || make_.constantOf(given.term) == 0.0) return {type, given.term.axes};
        fail(given,
             fmt::format("{} must be {}", role,
                         type == Type::Number
                             ? "a number, not a vector; take its length(...), .x, .y or .z"
                             : "a vector, not a number; write vec(x, y, z), or multiply by a direction"));
    }

    void define() {
        const Token& name = peek();
        if (!isFreeName(name.text) || lookUp(name.text)) {
            fail(name, cited(name.text) + " cannot be given a value; choose a new name, or compare with ==");
        }
        next_ += 2;
        const Term value = disjunction().term;
        locals_.emplace(name.text, value);
        if (!accept(";") && !peek().startsLine && peek().kind != Token::Kind::End) failAfterValue();
    }

    Term truthOf(const Phrase& condition) {
        const Term value = as(Type::Number, condition, "a condition");
        return make_(Op::Less, make_.number(0), make_(Op::Abs, value));
    }

    Phrase joined(std::string_view symbol, Op op, Phrase (Parser::*operand)()) {
        Phrase left = (this->*operand)();
        while (accept(symbol)) {
            const Term first = truthOf(left);
            left = phrase(make_(op, first, truthOf((this->*operand)())), left.begin);
        }
        return left;
    }

    Phrase disjunction() { return joined("or", Op::Max, &Parser::conjunction); }
    Phrase conjunction() { return joined("and", Op::Min, &Parser::negation); }

    Phrase negation() {
        const std::size_t begin = peek().offset;
        if (!accept("not")) return comparison();
        return opposite(nested(&Parser::negation), begin);
    }

    Phrase opposite(const Phrase& condition, std::size_t begin) {
        const Term value = as(Type::Number, condition, "a condition");
        return phrase(make_(Op::Equal, value, make_.number(0)), begin);
    }

    bool atComparison() const {
        return std::ranges::any_of(std::array{"<", "<=", ">", ">=", "==", "!="},
                                   [&](const char* symbol) { return peek().is(symbol); });
    }

    Phrase comparison() {
        const Phrase left = sum();
        if (!atComparison()) return left;
        const std::string_view symbol = tokens_[next_++].text;
        Term a = as(Type::Number, left, "what is compared");
        Term b = as(Type::Number, sum(), "what is compared");
        if (atComparison()) fail(peek(), "comparisons do not chain; write a < b and b < c");
        if (symbol[0] == '>') std::swap(a, b);
        const Op op = symbol == "==" || symbol == "!=" ? Op::Equal
                      : symbol.size() == 2             ? Op::LessOrEqual
                                                       : Op::Less;
        const Term holds = make_(op, a, b);
        return phrase(symbol == "!=" ? make_(Op::Equal, holds, make_.number(0)) : holds, left.begin);
    }

    Phrase sum() {
        Phrase left = product();
        std::vector summands{left};
        while (peek().is("+") || peek().is("-")) {
            const std::size_t sign = peek().offset;
            const Op op = tokens_[next_++].is("+") ? Op::Add : Op::Subtract;
            const Phrase right = product();
            const Type type = std::max(left.term.type, right.term.type);
            const Term first = as(type, left, "a term of this sum");
            left = phrase(make_(op, first, as(type, right, "a term of this sum")), left.begin);
            summands.push_back(op == Op::Add ? right : phrase(make_(op, make_.number(0), right.term), sign));
        }
        summands_ = std::move(summands);
        return left;
    }

    Phrase product() {
        Phrase left = signedPower();
        while (peek().is("*") || peek().is("/") || peek().is("%")) {
            const Token& symbol = tokens_[next_++];
            const Phrase right = signedPower();
            const Op op = symbol.is("*") ? Op::Multiply : symbol.is("/") ? Op::Divide : Op::Modulo;
            if (op != Op::Multiply) as(Type::Number, right, "a divisor");
            if (left.term.type == Type::Vector && right.term.type == Type::Vector)
                fail(symbol, "two vectors cannot be multiplied with *; use dot(a, b) or cross(a, b)");
            left = phrase(make_(op, left.term, right.term), left.begin);
        }
        return left;
    }

    Phrase signedPower() {
        const std::size_t begin = peek().offset;
        if (accept("+")) return nested(&Parser::signedPower);
        // It binds as tightly as a sign does, as in every language that spells it so.
        if (accept("!"))
            return opposite(nested(peek().is("not") ? &Parser::negation : &Parser::signedPower), begin);
        if (accept("-")) {
            const Term value = nested(&Parser::signedPower).term;
            return phrase(make_(Op::Subtract, make_.number(0), value), begin);
        }
        const Phrase left = part();
        if (!accept("^")) return left;
        const Term base = as(Type::Number, left, "the base of a power");
        const Term exponent = as(Type::Number, nested(&Parser::signedPower), "an exponent");
        const bool square = make_.constantOf(exponent) == 2.0;
        return phrase(square ? make_(Op::Multiply, base, base) : make_(Op::Power, base, exponent), begin);
    }

    Phrase part() {
        const std::size_t begin = peek().offset;
        const Term whole = atom();
        if (!accept(".")) return phrase(whole, begin);
        const Token& axis = peek();
        const Term value = axisOf(whole, axis.text, axis);
        ++next_;
        return phrase(value, begin);
    }

    Term axisOf(const Term& whole, std::string_view axis, const Token& where) const {
        if (whole.type != Type::Vector)
            fail(where, "a number has no parts; remove the dot and what follows it");
        if (axis == "x" || axis == "y" || axis == "z") return whole[static_cast<std::size_t>(axis[0] - 'x')];
        fail(where, fmt::format("a vector has no part {}; use .x, .y, .z or length(...)", cited(axis)));
    }

    Phrase nested(Phrase (Parser::*level)()) {
        if (++depth_ > kDeepestNesting) {
            fail(peek(),
                 fmt::format(
                     "the formula nests more than {} deep; name a part on a line of its own, as in a = ...",
                     kDeepestNesting));
        }
        const Phrase inner = (this->*level)();
        --depth_;
        return inner;
    }

    void close(const Token& opening) {
        if (peek().kind == Token::Kind::End) fail(opening, "this ( is never closed; add a )");
        if (!accept(")")) failAfterValue();
    }

    Term atom() {
        const Token& token = peek();
        if (token.kind == Token::Kind::End) fail(token, "the formula ends too early; add a value");
        ++next_;
        if (token.kind == Token::Kind::Number) return make_.number(token.number);
        if (token.kind == Token::Kind::Name)
            return peek().is("(") && !peek().startsLine ? call(token) : named(token);
        if (!token.is("("))
            fail(token, fmt::format("expected a value before {}; add a number or a name", cited(token.text)));
        const Term inner = nested(&Parser::disjunction).term;
        close(token);
        return inner;
    }

    std::optional<Term> lookUp(std::string_view name) {
        if (const auto local = locals_.find(name); local != locals_.end()) return local->second;
        if (const auto input = std::ranges::find(inputs_, name, &Input::name); input != inputs_.end()) {
            return make_.load(static_cast<std::size_t>(input - inputs_.begin()), input->random ? draws_++ : 0,
                              input->type);
        }
        const Function* function = functionNamed(name);
        if (function != nullptr && function->takes.empty()) return function->build(make_, {});
        return std::nullopt;
    }

    Term named(const Token& token) {
        if (const std::optional<Term> whole = lookUp(token.text)) return *whole;
        if (const std::size_t dot = token.text.rfind('.'); dot != std::string_view::npos) {
            if (const std::optional<Term> whole = lookUp(token.text.substr(0, dot)))
                return axisOf(*whole, token.text.substr(dot + 1), token);
        }
        if (const Function* function = functionNamed(token.text))
            fail(token,
                 fmt::format("{0} is a function; write {0}({1})", token.text, function->word.arguments));
        fail(token, fmt::format("unknown name {}; {}", cited(token.text), remedyForName(token.text)));
    }

    std::string remedyForName(std::string_view name) const {
        std::vector<std::string_view> known;
        known.reserve(locals_.size() + inputs_.size() + functions().size());
        for (const auto& local : locals_) known.push_back(local.first);
        for (const Input& input : inputs_) known.emplace_back(input.name);
        for (const Function& function : functions()) {
            if (function.takes.empty()) known.push_back(function.word.name);
        }
        std::vector<std::string_view> family;
        const std::string prefix = std::string(name.substr(0, name.find('.'))) + ".";
        std::ranges::copy_if(known, std::back_inserter(family),
                             [&](std::string_view each) { return each.starts_with(prefix); });
        if (!family.empty()) known = family;
        const bool hasAxis = name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
        const std::string_view stem = name.substr(0, name.size() - (hasAxis ? 2 : 0));
        const bool isFamily = !family.empty() && stem.find('.') == std::string_view::npos;
        // Any name of one letter is one slip from any other.
        const std::string_view nearest = stem.size() > 1 && !isFamily ? nearestWord(stem, known) : "";
        if (!nearest.empty()) return fmt::format("did you mean \"{}{}\"?", nearest, name.substr(stem.size()));
        if (!family.empty()) return "use " + listOfChoices(family);
        // A name with a dot cannot be defined.
        if (stem.find('.') != std::string_view::npos)
            return fmt::format("no name in this scenario starts with {}", cited(prefix));
        return fmt::format("define it first, as a constant or on a line such as {} = 1", stem);
    }

    Term call(const Token& name) {
        const Token& opening = tokens_[next_++];
        const Function* function = functionNamed(name.text);
        const auto input = std::ranges::find(inputs_, name.text, &Input::name);
        if (input != inputs_.end() && input->random) {
            if (!accept(")"))
                fail(name, fmt::format("{0} takes no arguments; write {0}(), and scale that", name.text));
            return named(name);
        }
        if (function == nullptr || function->takes.empty()) failUnknownFunction(name);

        std::vector<Phrase> given;
        if (!peek().is(")")) {
            do given.push_back(nested(&Parser::disjunction));
            while (accept(","));
        }
        close(opening);
        const std::string_view takes = function->takes;
        if (given.size() != takes.size()) {
            fail(name,
                 fmt::format("{0} takes {1} argument{2}, not {3}; write {0}({4})", name.text, takes.size(),
                             takes.size() == 1 ? "" : "s", given.size(), function->word.arguments));
        }
        Type shared = Type::Number;
        for (std::size_t index = 0; index < takes.size(); ++index) {
            if (takes[index] == 's') shared = std::max(shared, given[index].term.type);
        }
        std::vector<Term> arguments;
        for (std::size_t index = 0; index < takes.size(); ++index) {
            const Type type = takes[index] == 's'   ? shared
                              : takes[index] == 'v' ? Type::Vector
                                                    : Type::Number;
            arguments.push_back(
                as(type, given[index], fmt::format("argument {} of {}", index + 1, name.text)));
        }
        return function->build(make_, arguments);
    }

    [[noreturn]] void failUnknownFunction(const Token& name) {
        if (lookUp(name.text))
            fail(name, cited(name.text) + " is no function; remove the brackets, or put * before them");
        std::vector<std::string_view> known;
        for (const Function& function : functions()) {
            if (!function.takes.empty()) known.push_back(function.word.name);
        }
        for (const Input& input : inputs_) {
            if (input.random) known.emplace_back(input.name);
        }
        const std::string_view meant = name.text == "normalize" ? "unit"
                                       : name.text == "norm"    ? "length"
                                                                : name.text;
        fail(name, fmt::format("unknown function {}; {}", cited(name.text), suggestion(meant, known)));
    }

    std::string_view text_;
    std::span<const Input> inputs_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int depth_ = 0;
    std::uint32_t draws_ = 0;
    std::map<std::string_view, Term> locals_;
    std::vector<Phrase> summands_;  ///< of the sum that was read last
    Builder make_;
};

}  // namespace

Formula::Formula(std::string_view text, std::span<const Input> inputs, Type type)
    : program_(std::make_shared<Program>(Parser(text, inputs).parse(type))) {}

std::vector<std::pair<std::string, Formula>> Formula::terms() const {
    std::vector<std::pair<std::string, Formula>> parts;
    parts.reserve(program_->terms.size());
    for (const auto& [text, program] : program_->terms) parts.emplace_back(text, Formula(program));
    return parts;
}

}  // namespace shoal::formula
