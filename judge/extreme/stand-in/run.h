// One run: the plan that comes on standard input, the input that is printed, and the report on standard error.
// plan.rs writes the first and trial.rs reads the last.

#include <algorithm>
#include <cassert>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <exception>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace backwards {

using Int = long long;
using Unsigned = unsigned long long;

// In the order of `PlaceStyle` in plan.rs, which describes them.
enum Style { RANDOM, LEAST, GREATEST, EQUAL, NARROW, RISING, FALLING, COUNTING, SHUFFLED, UNUSED, SLOPE, ONCE,
             ABOVE, BELOW, SAME, OTHER, TREE, PATH, STAR, PAIRS, PALINDROME, LITERAL };

// `PlaceRule` in plan.rs.
struct Rule {
    int style = RANDOM, length_style = RANDOM;
    Int shift = 0, step = 1, rest = 0, cap = -1, length_times = 1, length_plus = 0;
    std::string length_of, letters;
};

// A place in the validator that reads a value.
struct Place {
    int line;
    std::string name, key;
    Rule rule;
    bool is_word = false, is_size = false;
    // `round` starts again when a size that comes earlier is read, as in each test of several.
    Int count = 0, round = 0, low = 0, high = 0, last = 0, greatest = 0, last_line = 0, letters = 0;
};

struct Run {
    Int seed = 0, prints = 0, checks = 0, replays = 0, rounds = 0, terminator = 0, most_values = 0;
    Rule usual;
    std::map<std::string, Place> planned;
    std::map<Int, Int> redrawn_lines;
    std::vector<std::string> literals;

    std::deque<Place> places;
    Int values = 0, checks_passed = 0, line = 0, column = 0, bytes = 0, eof_calls = 0, previous = 0, greatest_size = 1, salt = 0;
    bool is_ending = false;
};

inline Run &run() {
    static Run *only = new Run;
    return *only;
}

[[noreturn]] inline void finish(const char *status) {
    const Run &r = run();
    std::fflush(stdout);
    std::fprintf(stderr, "\nbackwards %s %lld %lld %lld %lld\n", status, r.values, r.checks_passed, r.line - (r.column == 0), r.bytes);
    for (const Place &p : r.places)
        std::fprintf(stderr, "%s %d %lld %lld %lld %lld %lld\n", p.key.c_str(), p.is_word, p.count, p.low, p.high, p.greatest, p.last_line);
    std::_Exit(0);
}

inline void check(bool holds) {
    if (!holds && run().checks) finish("rejected");
    run().checks_passed++;
}

inline void print(const char *text, size_t size) {
    Run &r = run();
    r.bytes += size;
    // A long word counts as many values.
    if (r.values > r.most_values || r.bytes > 16 * r.most_values || r.bytes > (64 << 20)) finish("large");
    if (r.prints) std::fwrite(text, 1, size, stdout);
}

inline void start_line() {
    Run &r = run();
    auto redrawn = r.redrawn_lines.find(r.line);
    r.salt = redrawn == r.redrawn_lines.end() ? 0 : redrawn->second;
    r.column = 0;
}

// Text in a plan has a mark before it, so that it may be empty.
inline std::string read_text() {
    std::string text;
    std::cin >> text;
    return text.substr(!text.empty());
}

inline Rule read_rule() {
    Rule rule;
    std::cin >> rule.style >> rule.length_style >> rule.shift >> rule.step >> rule.rest >> rule.cap >> rule.length_times >> rule.length_plus;
    rule.length_of = read_text();
    rule.letters = read_text();
    return rule;
}

inline void start() {
    Run &r = run();
    std::ios::sync_with_stdio(false);
    Int rules, redraws, literals;
    std::cin >> r.seed >> r.prints >> r.checks >> r.replays >> r.rounds >> r.terminator >> r.most_values >> rules >> redraws >> literals;
    r.usual = read_rule();
    while (rules-- > 0) {
        Place &place = r.planned[read_text()];
        std::cin >> place.is_size;
        place.rule = read_rule();
    }
    for (Int line; redraws-- > 0 && std::cin >> line;) std::cin >> r.redrawn_lines[line];
    while (literals-- > 0) r.literals.push_back(read_text());
    start_line();
    std::set_terminate([] { finish("rejected"); });
}

// Whether `name` is `known` but for its digits and signs, as a[7] is a.
inline bool is_called(const char *name, const char *known) {
    for (; *name; name++)
        if (std::isalpha((unsigned char)*name) && *name != *known++) return false;
    return !*known;
}

// The place on this `line` of the validator that has this `name`. It is about to read a value.
inline Place &enter(int line, const char *name) {
    Run &r = run();
    size_t at = 0;
    while (at < r.places.size() && !(r.places[at].line == line && is_called(name, r.places[at].name.c_str()))) at++;
    if (at == r.places.size()) {
        std::string letters, label;
        for (; *name; name++) {
            if (std::isalpha((unsigned char)*name)) letters += *name;
            if (std::isalpha((unsigned char)*name) || *name == '_') label += *name;
        }
        std::string key = std::to_string(line) + ":" + label;
        auto planned = r.planned.find(key);
        Place place = planned == r.planned.end() ? Place() : planned->second;
        if (planned == r.planned.end()) place.rule = r.usual;
        place.line = line, place.name = letters, place.key = key;
        r.places.push_back(place);
    }
    Place &place = r.places[at];
    if (place.is_size && !place.is_word)
        for (size_t later = at + 1; later < r.places.size(); later++) r.places[later].round = 0;
    // An input that ends with a line such as "0 0" gets that after so many rounds.
    r.is_ending |= at == 0 && r.terminator <= 0 && place.count >= r.rounds;
    return place;
}

// Records that `place` has read a number, or a word of this length.
inline void leave(Place &place, Int low, Int high, Int value) {
    Run &r = run();
    if (place.count == 0) place.low = low, place.high = high, place.greatest = value;
    place.high = std::max(place.high, high);
    place.greatest = std::max(place.greatest, value);
    place.last = r.previous = value;
    place.last_line = r.line;
    if (place.is_size) r.greatest_size = std::max(r.greatest_size, value);
    place.count++, place.round++, r.values++, r.column++;
}

}  // namespace backwards
