// Choosing numbers and words, in the style that the plan gives their place.

namespace backwards {

inline Unsigned mix(Unsigned x) {
    for (int round = 0; round < 2; round++) x = (x ^ x >> 31) * 0x9e3779b97f4a7c15ULL + 1;
    return x ^ x >> 29;
}

inline Unsigned wrap(Unsigned x, Unsigned width) { return width == ULLONG_MAX ? x : x % (width + 1); }

// A number from 0 to `width`. Those of one line do not depend on any other, so that a line can be drawn again by itself.
inline Unsigned draw(Unsigned width) {
    static Unsigned line = ULLONG_MAX, state;
    const Run &r = run();
    if (line != (Unsigned)r.line) line = r.line, state = mix(mix(mix(r.seed) + line) + r.salt);
    return wrap(mix(++state), width);
}

// Number `k` of a shuffle of 0 to `width`. Each step maps the numbers below a power of two onto themselves.
inline Unsigned shuffled(Unsigned k, Unsigned width, Unsigned key) {
    int bits = 1;
    while (bits < 64 && width >> bits) bits++;
    Unsigned mask = ULLONG_MAX >> (64 - bits), x = wrap(k, width);
    do {
        for (int round = 0; round < 3; round++) {
            x = (x * 0x9e3779b97f4a7c15ULL + mix(key + round)) & mask;
            x ^= x >> (bits + 1) / 2;
        }
    } while (x > width);
    return x;
}

// The edges of a simple graph on the vertices 0 to `last`: first a tree, and then others. The lesser vertex comes first.
struct Graph {
    std::set<std::pair<Unsigned, Unsigned>> used;
    Unsigned count = 0, gap = 1, from = 0;

    std::pair<Unsigned, Unsigned> next(int style, Unsigned last) {
        Unsigned k = count++;
        if (last == 0) return {0, 0};
        if (k < last) return *used.insert({style == PATH ? k : style == STAR ? 0 : draw(k), k + 1}).first;
        for (int tries = 0; style == TREE && tries < 8; tries++) {
            Unsigned a = draw(last), b = draw(last);
            if (a != b && used.insert({std::min(a, b), std::max(a, b)}).second) return {std::min(a, b), std::max(a, b)};
        }
        // Short edges come first, so that a path stays deep.
        for (; gap <= last; gap++, from = 0)
            for (; from + gap <= last; from++)
                if (used.insert({from, from + gap}).second) return {from, from + gap};
        return {k % last, k % last + 1};
    }
};

// Whether the value numbered `k` is the last of a table whose sides are the sizes.
inline bool is_last_cell(Unsigned k) {
    Unsigned cells = 1, side = run().greatest_size;
    for (const Place &place : run().places) cells *= place.is_size ? place.last : 1;
    return k + 1 == side * side || (k + 1 == cells && cells > side);
}

// A number from 0 to `width`, for the value numbered `k` of `place`. `previous` is the value before, on the same scale.
inline Unsigned in_style(int style, const Place &place, Unsigned k, Unsigned width, Unsigned previous) {
    static Unsigned unused;
    const Run &r = run();
    Unsigned shift = std::min<Unsigned>(place.rule.shift, width), key = mix(r.seed + 1000 * place.line + place.rule.shift);
    Unsigned stride = std::max<Unsigned>(1, width / r.greatest_size);
    Unsigned rising = k * stride > width ? width : std::min(width, k * stride + draw(stride - 1));
    switch (r.salt && !place.is_size ? RANDOM : style) {
        case LEAST: return shift;
        case GREATEST: return width - shift;
        case EQUAL: return wrap(key, width);
        case NARROW: return draw(std::min<Unsigned>(width, 1 + shift));
        case RISING: return rising;
        case FALLING: return width - rising;
        case COUNTING: return wrap(k + shift, width);
        case SHUFFLED: return shuffled(k, width, key);
        case UNUSED: return shuffled(unused++, width, r.seed);
        case SLOPE: return is_last_cell(k) ? width : width - std::min<Unsigned>(width, r.line + r.column);
        case ONCE: return k < width ? k + (k >= shift) : shift;
        case ABOVE: return previous >= width ? width : previous + 1 + draw(width - previous - 1);
        case BELOW: return previous == 0 ? 0 : draw(std::min(width, previous - 1));
        case SAME: return std::min(width, previous - std::min(previous, shift));
        case OTHER: return width == 0 ? 0 : wrap(previous + 1 + draw(width - 1), width);
        default: return draw(width);
    }
}

// `value` rounded down as `rule` asks, or up if that would leave the bounds.
inline Int rounded(const Rule &rule, Int value, Int low, Int high) {
    if (rule.step < 0) {
        Int power = std::max<Int>(low, 1);
        while (power <= value / -rule.step) power *= -rule.step;
        return std::min(power, high);
    }
    Int excess = (value % rule.step - rule.rest + 2 * rule.step) % rule.step;
    if ((Unsigned)value - low >= (Unsigned)excess) return value - excess;
    return (Unsigned)high - value >= (Unsigned)(rule.step - excess) ? value + rule.step - excess : value;
}

inline Int choose(Place &place, int style, Int low, Int high) {
    static std::map<const Place *, Graph> graphs;
    // The second vertex of an edge, for whichever place reads next.
    static std::vector<Int> partner;
    // Likewise the second value of a pair, counted from its lower bound.
    static std::vector<Unsigned> second;
    const Run &r = run();
    auto clamped = [&](Int value) { return std::max(low, std::min(high, value)); };
    if (r.is_ending) return clamped(r.terminator);
    if (!partner.empty()) {
        Int vertex = partner.back();
        partner.clear();
        return clamped(vertex);
    }
    if (!second.empty()) {
        Unsigned offset = second.back();
        second.clear();
        return low + wrap(offset, (Unsigned)high - low);
    }
    if (place.rule.cap >= 0) high = clamped(place.rule.cap);
    Unsigned width = (Unsigned)high - low;
    if (style == TREE || style == PATH || style == STAR) {
        if (place.round == 0) graphs[&place] = Graph();
        auto edge = graphs[&place].next(style, width);
        if (place.rule.shift % 2) std::swap(edge.first, edge.second);
        partner.push_back(low + edge.second);
        return low + edge.first;
    }
    if (style == PAIRS && width < ULLONG_MAX) {
        Unsigned first = shuffled(place.round, width, r.seed);
        second.push_back(first + place.rule.shift + place.round / (width + 1));
        return low + first;
    }
    Unsigned previous = r.previous < low ? 0 : (Unsigned)r.previous - low;
    return rounded(place.rule, low + in_style(style, place, place.round, width, previous), low, high);
}

inline Int number(int line, const char *name, Int low, Int high) {
    Place &place = enter(line, name);
    check(low <= high);
    high = std::max(low, high);
    std::string given;
    if (run().replays) std::cin >> given;
    Int value = run().replays ? std::max(low, std::min(high, std::atoll(given.c_str()))) : choose(place, place.rule.style, low, high);
    leave(place, low, high, value);
    return value;
}

// Adds one round of `part` to `word`. `spare` is how many letters the word is still to get beyond the least.
inline void spell(const Part &part, Place &place, bool is_line, Int &spare, std::string &word) {
    int style = place.rule.style;
    const Sequence *choice = &part.choices[in_style(style == NARROW ? RANDOM : style, place, place.round, part.choices.size() - 1, 0)];
    for (const Sequence &other : part.choices)
        if (spare > 12 && length(other, true) > length(*choice, true)) choice = &other;
    for (const Part &inner : *choice) {
        Int each = std::max<Int>(1, length(inner, false)), more = std::min(inner.most - inner.least, spare / each);
        if (inner.most == 1 && inner.least == 0) more = draw(1);
        spare = std::max<Int>(0, spare - more * each);
        std::string letters;
        // Where nearly any letter is allowed, the validator most likely checks them itself.
        std::string wanted = place.rule.letters.empty() && inner.letters.size() > 90 ? "abcdefghijklmnopqrstuvwxyz" : place.rule.letters;
        for (char letter : inner.letters)
            if (wanted.empty() ? is_line || letter != ' ' : wanted.find(letter) != std::string::npos) letters += letter;
        if (letters.empty()) letters = inner.letters;
        for (Int round = 0; round < inner.least + more; round++) {
            if (!inner.choices.empty()) spell(inner, place, is_line, spare, word);
            else if (!letters.empty()) word += letters[in_style(style, place, place.letters++, letters.size() - 1, 0)];
        }
    }
}

inline std::string word(int line, const char *name, const std::string &pattern, bool is_line) {
    static std::map<std::string, Part> patterns;
    Run &r = run();
    if (!patterns.count(pattern)) patterns[pattern] = parse_pattern(pattern);
    const Part &part = patterns[pattern];
    Place &place = enter(line, name);
    place.is_word = true;
    if (place.round == 0) place.letters = 0;
    Int least = length(part, false), most = length(part, true);
    std::string word;
    if (r.replays) {
        is_line ? std::getline(std::cin >> std::ws, word) : std::cin >> word;
        check(!word.empty());
    } else if ((place.rule.style == LITERAL || r.is_ending) && !r.literals.empty() && most >= LONGEST_WORD) {
        word = r.literals[place.rule.shift || r.is_ending ? place.rule.shift % r.literals.size() : draw(r.literals.size() - 1)];
    } else {
        // A word that is no size is short, unless it has to be long.
        Int wanted = choose(place, place.rule.length_style, least, place.is_size || place.rule.cap >= 0 ? most : std::min(most, least + 8));
        for (const Place &other : r.places)
            if (other.key == place.rule.length_of && other.count > 0) wanted = std::min(other.last, most) * place.rule.length_times + place.rule.length_plus;
        Int spare = std::max<Int>(0, std::min(wanted, most) - least);
        spell(part, place, is_line, spare, word);
        if (place.rule.style == PALINDROME) std::copy(word.begin(), word.begin() + word.size() / 2, word.rbegin());
    }
    check(is_line || !word.empty());
    leave(place, least, most, word.size());
    print(word.data(), word.size());
    return word;
}

}  // namespace backwards
