// The calls of testlib that validators use. Where the real one reads a value and checks it, this one chooses it and prints it.

namespace backwards {

// A value's name, or a pattern.
struct Text {
    const char *text;
    Text(const char *text = "") : text(text) {}
    Text(const std::string &text) : text(text.c_str()) {}
};

template <class Number>
Number printed(Number value) {
    std::string digits = std::to_string(value);
    print(digits.data(), digits.size());
    return value;
}

}  // namespace backwards

struct pattern : std::string {
    pattern(const std::string &text) : std::string(text) {}
};

// The line of a call tells it from the others.
#define NAME_AND_LINE backwards::Text name = {}, int line = __builtin_LINE()

struct InStream {
    using Int = long long;

    Int readLong(Int low, Int high, NAME_AND_LINE) { return backwards::printed(backwards::number(line, name.text, low, high)); }
    int readInt(int low, int high, NAME_AND_LINE) { return readLong(low, high, name, line); }
    int readInteger(int low, int high, NAME_AND_LINE) { return readLong(low, high, name, line); }
    unsigned long long readUnsignedLong(unsigned long long low, unsigned long long high, NAME_AND_LINE) {
        return readLong(low, std::min<unsigned long long>(high, LLONG_MAX), name, line);
    }
    Int readLong(NAME_AND_LINE) { return readLong(0, 1000000000, name, line); }
    int readInt(NAME_AND_LINE) { return readLong(0, 1000000000, name, line); }

    double readStrictDouble(double low, double high, int fewest, int most, NAME_AND_LINE) {
        int places = std::max(fewest, std::min(most, 2));
        double unit = std::pow(10.0, places);
        double value = backwards::number(line, name.text, std::ceil(low * unit - 1e-6), std::floor(high * unit + 1e-6)) / unit;
        char digits[400];
        backwards::print(digits, std::snprintf(digits, sizeof digits, "%.*f", places, value));
        return value;
    }
    double readDouble(double low, double high, NAME_AND_LINE) { return readStrictDouble(low, high, 0, 2, name, line); }

    template <class Value, class Read>
    std::vector<Value> several(int count, Read read) {
        std::vector<Value> values;
        for (int at = 0; at < count; at++) {
            if (at > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }
    std::vector<int> readInts(int count, int low, int high, backwards::Text name = {}, int = 1, int line = __builtin_LINE()) {
        return several<int>(count, [&] { return readInt(low, high, name, line); });
    }
    std::vector<Int> readLongs(int count, Int low, Int high, backwards::Text name = {}, int = 1, int line = __builtin_LINE()) {
        return several<Int>(count, [&] { return readLong(low, high, name, line); });
    }
    std::vector<std::string> readTokens(int count, backwards::Text form = "[!-~]+", NAME_AND_LINE) {
        return several<std::string>(count, [&] { return readToken(form, name, line); });
    }

    std::string readToken(backwards::Text form = "[!-~]+", NAME_AND_LINE) { return backwards::word(line, name.text, form.text, false); }
    std::string readWord(backwards::Text form = "[!-~]+", NAME_AND_LINE) { return readToken(form, name, line); }
    std::string readLine(backwards::Text form = "[\\ -~]+", NAME_AND_LINE) {
        std::string text = backwards::word(line, name.text, form.text, true);
        readEoln();
        return text;
    }
    std::string readString(backwards::Text form = "[\\ -~]+", NAME_AND_LINE) { return readLine(form, name, line); }

    char readChar(NAME_AND_LINE) { return readToken("[!-~]", name, line)[0]; }
    char readChar(char sign) {
        backwards::print(&sign, 1);
        return sign;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() {
        readChar('\n');
        backwards::run().line++;
        backwards::start_line();
    }
    void readEof() { backwards::finish("legal"); }

    bool eof() {
        backwards::Run &r = backwards::run();
        return r.replays ? (std::cin >> std::ws).eof() : r.eof_calls++ >= r.rounds;
    }
    bool seekEof() { return eof(); }
    void skipBlanks() {}
    void setTestCase(int) {}
};

#undef NAME_AND_LINE

// A validator's own arguments, such as a test's group, are empty here.
struct Validator {
    std::string group() const { return ""; }
    std::string testset() const { return ""; }
};

inline InStream inf;
inline Validator validator;

inline void registerValidation(int = 0, char ** = nullptr) { backwards::start(); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}

inline std::string format(const char *form, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, form);
    std::vsnprintf(text, sizeof text, form, arguments);
    va_end(arguments);
    return text;
}

template <class Value>
std::string toString(const Value &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

#define vtos toString
#define ensure(condition) backwards::check(bool(condition))
#define ensuref(condition, ...) backwards::check(bool(condition))
#define quitf(...) backwards::finish("rejected")
#undef assert
#define assert(...) backwards::check(bool(__VA_ARGS__))
