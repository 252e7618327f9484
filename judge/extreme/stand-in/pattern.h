// Reading one of testlib's patterns, such as "0|[1-9][0-9]{0,99}".

namespace backwards {

const Int LONGEST_WORD = 1000000;

// A set of letters or a choice among sequences, which comes from `least` to `most` times.
struct Part {
    std::string letters;
    std::vector<std::vector<Part>> choices;
    Int least = 1, most = 1;
};
using Sequence = std::vector<Part>;

inline Int length(const Sequence &sequence, bool longest);

// The least or the greatest length of one round of `part`.
inline Int length(const Part &part, bool longest) {
    Int best = part.choices.empty() ? 1 : length(part.choices[0], longest);
    for (const Sequence &choice : part.choices)
        best = longest ? std::max(best, length(choice, true)) : std::min(best, length(choice, false));
    return best;
}

inline Int length(const Sequence &sequence, bool longest) {
    Int sum = 0;
    for (const Part &part : sequence) sum += length(part, longest) * (longest ? part.most : part.least);
    return std::min(sum, 10 * LONGEST_WORD);
}

// The letters of a set such as [^a-z]. `at` starts after the bracket, and ends after the closing one.
inline std::string parse_set(const char *&at) {
    bool has[256] = {}, is_negated = *at == '^';
    auto next = [&] { at += *at == '\\' && at[1]; return (unsigned char)*at++; };
    for (at += is_negated; *at && *at != ']';) {
        int first = next(), last = first;
        if (*at == '-' && at[1] && at[1] != ']') at++, last = next();
        for (int letter = first; letter <= last; letter++) has[letter] = true;
    }
    at += *at == ']';
    std::string letters;
    for (int letter = ' '; letter <= '~'; letter++)
        if (has[letter] != is_negated) letters += (char)letter;
    return letters;
}

// Reads up to a closing parenthesis, or the end.
inline Part parse_choices(const char *&at) {
    Part all;
    all.choices.emplace_back();
    while (*at && *at != ')') {
        Sequence &sequence = all.choices.back();
        char sign = *at++;
        if (sign == '|') {
            all.choices.emplace_back();
        } else if (!sequence.empty() && std::strchr("?*+{", sign)) {
            Part &last = sequence.back();
            last.least = sign == '+';
            last.most = sign == '?' ? 1 : LONGEST_WORD;
            if (sign == '{') {
                char *end;
                last.least = last.most = std::strtoll(at, &end, 10);
                if (*end == ',') last.most = end[1] == '}' ? (end++, LONGEST_WORD) : std::strtoll(end + 1, &end, 10);
                at = end + (*end == '}');
            }
        } else if (sign == '(') {
            sequence.push_back(parse_choices(at));
            at += *at == ')';
        } else {
            sequence.emplace_back();
            sequence.back().letters = sign == '[' ? parse_set(at) : std::string(1, sign == '\\' && *at ? *at++ : sign);
        }
    }
    return all;
}

inline Part parse_pattern(const std::string &pattern) {
    // In a pattern, a space only counts after a backslash.
    std::string text;
    for (char sign : pattern)
        if (sign != ' ' || (!text.empty() && text.back() == '\\')) text += sign;
    const char *at = text.c_str();
    return parse_choices(at);
}

}  // namespace backwards
