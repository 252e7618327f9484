//! Each shape here is held to all three of its jobs at once.

use super::*;
use std::convert::Infallible;

/// Every form of the language, and the ways in which forms get in each other's way.
const SHAPES: &[&str] = &[
    "n={3,9,27,81,243,729,2187}",
    "r,c=1..40; r times row=\".#\"*c",
    "n=1..99 q=1..99; a[n]=1..1e9; q times \"1\" i=1..n v=1..1e9 | \"2\" l=1..n r=l..n",
    "n=1..99; n-1 times tree(1..n) w=1..100",
    "n=2..14 m=n-1..min(1e5,n*(n-1)/2); m times edge(1..n) simple connected",
    "n=2..12 m=0..n*(n-1)/2; m times edge(0..n-1) simple acyclic",
    "n=2..30 m=n-1..60; m times w=1..9 edge(1..n) connected acyclic",
    "n=1..1e9 m=0..40; m times edge(1..n) simple",
    "n=1..9 m=1..20; m times edge(1..n) distinct",
    "t=1..30; t times { n=1..200; p[n]=1..n distinct } sum(n)<=200",
    "t=1..99; t times { n=5..9 m=1..99; n times a[m]=0..1 } sum(n*m)<=100",
    "t=1..9; t times { s='ab'*1..50; k=0..len(s) } sum(len(s))<=60",
    "1..100 times a,b=1..9 if a!=b; \"0 0\"",
    "0..30 times { n=0..3; a[n]=0..1 }; \"0\"",
    "t=1..4; t times { 1..5 times w=\"a-b\"*1..2; \"a\" }",
    "1..9 times a=1..9; b=1..9",
    "1..20 times x,y=-1.50..1.50",
    "n=0..30; a[n]=-5..40 distinct sorted; w[n]=\"a-c\"*1..4 sorted distinct",
    "n=1..60; n times r,c=1..8 distinct(r,c) d={\"L\",\"R\",\"turn back\"}",
    "n=1..50; n times { x=1..n distinct sorted; y=0..x }",
    "n=1..20; n times l=1..9 r=l..9 distinct sorted",
    "n=1..20; n times \"add\" s=\"x-z\"*1..3 distinct | \"wait\" t=1..1e18 sorted | \"\"",
    "n=1..300; n times s='a-z'*1..4 distinct",
    "n=1..300; a[n]='a-z'*1..4 distinct",
    "n=2..20 m=1..n*(n-1)/2; m times a=1..n b=a+1..n distinct",
    "t=1..99; t times { n=1..500; s='ab'*n } sum(len(s))<=500",
    "n=1..99; n times a,b=1..1e9 if a*b<=1e9",
    "n=10..1000 if n%10==0; a=1..9; b=1..9 if b>a",
    "n=1..9; k=2..n; a[k]=1..3 distinct",
    "n=1..20; n times h=0..23':'m=0..59 '('x=-9..9'-'w='a-c'*1..3')' distinct",
    "1..9 times a=1..9'/'b=1..9; '0''/0'",
    "r,c=1..1e5 if r*c<=300 and (r%2==1 or c>r); r times a[c]={0,1}",
    "n=1..5 line=\"a-z 가-나\"*0..20\nx=-2^63..2^64-1 e=2*n",
];

fn generate(shape: &str, scale: Scale, seed: u64) -> String {
    let shape = Shape::parse(shape).unwrap();
    let style = shape.style(scale, seed).unwrap();
    shape.generate(style).unwrap().text
}

/// The inputs of a usual search.
fn inputs(shape: &Shape, seed: u64) -> Vec<String> {
    let styles = shape.plan(USUAL_RUNS, seed, i128::MAX).unwrap().into_iter();
    let generate = |style| {
        shape
            .generate(style)
            .unwrap_or_else(|error| panic!("{error}\n{style:?}"))
    };
    styles.map(|style| generate(style).text).collect()
}

struct Bug<F> {
    is_in: F,
    smallest: String,
}

impl<F: FnMut(&str) -> bool> Shrinker for Bug<F> {
    type Stop = Infallible;

    fn fails(&mut self, input: &str) -> Result<bool, Infallible> {
        let fails = (self.is_in)(input);
        if fails {
            self.smallest = input.into();
        }
        Ok(fails)
    }

    fn go_on(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

fn shrunk(shape: &Shape, input: String, is_in: impl FnMut(&str) -> bool) -> String {
    let mut bug = Bug {
        is_in,
        smallest: input.clone(),
    };
    let Ok(()) = shape.shrink(shape.recognise(input).unwrap(), Effort::Whole, &mut bug);
    bug.smallest
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().flat_map(str::parse).collect()
}

#[test]
fn a_shape_recognises_all_that_it_generates_and_shrinks() {
    for text in SHAPES {
        let shape = Shape::parse(text).unwrap_or_else(|error| panic!("{error}"));
        let fits = |input: &str| {
            if let Err(misfit) = shape
                .recognise(input.into())
                .and(shape.skeleton(input.into()))
            {
                panic!("{text}\n{input}\nline {}: {misfit}", misfit.line);
            }
        };
        let mut random = fastrand::Rng::with_seed(7);
        for (number, input) in [1, 1000]
            .iter()
            .flat_map(|&seed| inputs(&shape, seed))
            .enumerate()
        {
            fits(&input);
            if number % 24 == 23 {
                let words = input.split_whitespace().count();
                let smallest = shrunk(&shape, input, |smaller| {
                    fits(smaller);
                    random.bool()
                });
                assert!(smallest.split_whitespace().count() <= words, "{text}");
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_input_on_every_system() {
    let shape = "n=4..1e5 s=\"a-z\"*n; x=-1e30..1e30; p[n]=1..n distinct; n-1 times tree(1..n) w=0.00..9.99";
    let input = "6 wjktiq\n184719890793261674173066499323\n2 3 5 6 4 1\n\
        1 3 7.92\n4 1 9.71\n2 4 4.53\n1 6 1.43\n6 5 3.66\n";
    assert_eq!(generate(shape, Scale::Tiny, 5), input);
    assert_ne!(
        generate(shape, Scale::Tiny, 6),
        generate(shape, Scale::Tiny, 5)
    );
}

#[test]
fn sizes_reach_what_their_bounds_conditions_and_sums_allow() {
    let first_line = |shape, scale| numbers(generate(shape, scale, 1).lines().next().unwrap());
    assert_eq!(first_line("n=1..1e4; a[n]=0..9", Scale::Max), [10_000]);
    assert_eq!(first_line("n=1..1e4; a[n]=0..9", Scale::Medium), [400]);
    assert_eq!(
        first_line("r,c=1..1e5 if r*c<=1e4; r times s='.'*c", Scale::Max),
        [100, 100]
    );
    assert_eq!(
        first_line("n=1..1e4 if n%2==1; a[n]=0..9", Scale::Max)[0] / 10,
        999
    );

    let shape = Shape::parse("t=1..100; t times { n=1..2000; a[n]=0..9 } sum(n)<=2000").unwrap();
    let all = inputs(&shape, 1);
    for start in ["1\n1\n0\n", "45\n44\n", "1\n2000\n", "100\n1\n"] {
        assert!(all.iter().any(|input| input.starts_with(start)), "{start}");
    }
    assert_eq!(
        shape.greatest_size(i128::MAX).unwrap().unwrap().to_string(),
        "n = 2,000"
    );
}

#[test]
fn without_a_count_the_size_is_a_first_integer_that_cannot_be_negative() {
    let size = |shape| {
        let greatest = Shape::parse(shape).unwrap().greatest_size(i128::MAX);
        greatest.unwrap().map(|size| size.to_string())
    };
    assert_eq!(size("n=1..900 k=1..5").unwrap(), "n = 900");
    assert_eq!(size("x=-1..900"), None);
}

#[test]
fn limits_that_only_follow_from_promises_are_reached() {
    let rounds = |body| format!("t=1..100; t times {{ {body} }}");
    for (shape, start) in [
        (
            "n=1..20 m=1..1e5; m times edge(1..n) simple".into(),
            "20 190\n",
        ),
        (
            "n=2..1e5 m=1..99; m times edge(1..n) connected".into(),
            "100 99\n",
        ),
        ("n=1..1e5; a[n]=1..300 distinct".into(), "300\n"),
        (
            "n,m=1..500 if 2*n<=m; a[n]=0..0; b[m]=0..0".into(),
            "250 500\n",
        ),
        (
            rounds("r,c=1..1e9; r times s='.'*c") + " sum(r*c)<=900",
            "1\n1 900\n",
        ),
        (
            rounds("r,c=1..1e9; r times s='.'*c") + " sum(r*c)<=900",
            "1\n30 30\n",
        ),
        (
            rounds("n=1..900; q=1..900; a[n]=0..0; b[q]=0..0") + " sum(n+q)<=900",
            "1\n450\n450\n",
        ),
    ] {
        let all = inputs(&Shape::parse(&shape).unwrap(), 1);
        assert!(
            all.iter().any(|input| input.starts_with(start)),
            "{shape}: {start}"
        );
    }
}

#[test]
fn a_search_has_each_type_of_query_alone_and_wide_ranges() {
    let all = inputs(
        &Shape::parse("q=1..4; q times 'add' | l=1..99 r=l..99").unwrap(),
        1,
    );
    for queries in [
        "add\n".repeat(4),
        "2 98\n".repeat(4),
        "add\nadd\n2 98\n2 98\n".into(),
    ] {
        assert!(all.contains(&format!("4\n{queries}")), "{queries}");
    }
    let all = inputs(&Shape::parse("a[9]=1..1e9").unwrap(), 1);
    let has_far_twins = |input: &String| {
        let mut values = numbers(input);
        values.sort_unstable();
        values.dedup();
        values.len() == 3 && values[0] > 1 && values[2] - values[0] > 1000
    };
    assert!(all.iter().any(has_far_twins));
}

#[test]
fn a_search_has_extreme_and_ordered_values_and_paths_and_stars() {
    let all = inputs(&Shape::parse("n=1..5; a[n]=-8..8").unwrap(), 1);
    for values in ["8 8 8 8 8", "-8 -8 -8 -8 -8", "-8 -4 0 4 8", "8 4 0 -4 -8"] {
        assert!(all.contains(&format!("5\n{values}\n")), "{values}");
    }
    let all = inputs(&Shape::parse("n=1..4; n-1 times tree(1..n)").unwrap(), 1);
    for tree in ["4\n1 2\n2 3\n3 4\n", "4\n1 2\n1 3\n1 4\n"] {
        assert!(all.contains(&tree.into()), "{tree}");
    }
}

#[test]
fn expressions_follow_the_rules_of_arithmetic() {
    let shape = "a=2+3*4 b=(2 + 3)*4 c=-2^2 d=2^3^2 e=7-2-1 f=-7/2 g=-7%3 h=max(1, a,3) i=1.5e3 s='x'*3 j=len(s)";
    assert_eq!(
        generate(shape, Scale::Tiny, 1),
        "14 20 -4 512 4 -4 2 14 1500 xxx 3\n"
    );
}

#[test]
fn an_input_that_does_not_fit_is_told_where_and_why() {
    let array = "n=1..3; a[n]=1..9";
    let graph = |promise| format!("m=1..9; m times edge(1..3) {promise}");
    for (shape, input, line, expected) in [
        (
            array,
            "4\n1 2 3 4\n",
            1,
            "n, an integer in 1..3, but found \"4\"",
        ),
        (
            array,
            "3\n1 2\n",
            2,
            "value 3 of 3 in a, an integer in 1..9, but found the line \"1 2\"",
        ),
        (array, "1\n1 2\n", 2, "the end of the line, but found \"2\""),
        (array, "1\n", 2, "but found the end of the input"),
        (array, "1\n\n1\n", 2, "but found an empty line"),
        (
            array,
            "1\n1\n\nx\n",
            4,
            "the end of the input, but found \"x\"",
        ),
        (array, "1\n1.0\n", 2, "an integer"),
        ("x=0.00..1.00", "0.125\n", 1, "a decimal in 0.00..1.00"),
        (
            "s='a-c'*2",
            "ad\n",
            1,
            "s, a word of 2 of the shape's letters",
        ),
        (
            "'1' x=1..5 | '2'",
            "3\n",
            1,
            "\"1\" or \"2\", but found \"3\"",
        ),
        (
            "'1' x=1..5 | '2'",
            "1 6\n",
            1,
            "expected x, an integer in 1..5",
        ),
        ("a,b=1..9 if a<b", "2 2\n", 1, "values for which a<b"),
        ("a[3]=1..9 distinct", "2 1 2\n", 1, "distinct"),
        ("a[3]=1..9 sorted", "1 3 2\n", 1, "sorted, but found \"2\""),
        (
            "3 times a,b=1..9 distinct(a)",
            "1 1\n2 1\n1 2\n",
            3,
            "distinct",
        ),
        ("3 times a=1..19 sorted", "9\n10\n9\n", 3, "sorted"),
        ("2 times { n=1..9 } sum(n)<=9", "5\n5\n", 2, "sum(n)<=9"),
        ("2..3 times a=1..9; '0'", "1\n0\n", 2, "at least 2"),
        (
            "1..2 times a=1..9; '0'",
            "1\n1\n1\n0\n",
            3,
            "expected \"0\"",
        ),
        (
            "3 times tree(1..4)",
            "1 2\n2 1\n3 4\n",
            2,
            "closes no cycle",
        ),
        (&graph("simple"), "2\n1 2\n2 1\n", 3, "simple"),
        (&graph("connected"), "2\n1 2\n2 1\n", 3, "connect all"),
        (&graph("acyclic"), "3\n1 2\n2 3\n3 1\n", 4, "cycle"),
    ] {
        let shape = Shape::parse(shape).unwrap();
        let misfit = shape.recognise(input.into()).err().expect(input);
        assert_eq!(misfit.line, line, "{input}: {misfit}");
        assert!(misfit.to_string().contains(expected), "{input}: {misfit}");
    }
    let shape = Shape::parse("n=0..3 x=0.00..1.00; a[n]=1..9").unwrap();
    for input in [" 1\t0.5 \n7 \n\n", "0 1\n"] {
        assert!(shape.recognise(input.into()).is_ok(), "{input}");
    }
}

#[test]
fn a_mistake_has_a_caret_under_it() {
    // The @ marks the caret's place.
    for (marked, expected) in [
        ("@", "expected a value"),
        ("n=1..@", "a number or a name"),
        ("n=1@.x", "two dots"),
        ("n@ = 1..9", "expected ="),
        ("n=1..9; a[@m]=1..9", "m has no value yet"),
        ("별=1..9; a[별]=1..별 @- 1", "no spaces"),
        ("2 times k=1..9; a[@k]=1..9", "outside its repetition"),
        ("a=1..9 | b=1..@a", "its side of the |"),
        ("n=1..9 @n=1..9", "has a value already"),
        ("s='a'*3 n=1..@s", "len(s)"),
        ("s=@\"a-z*3", "not closed"),
        ("s=@'z-a'*3", "backwards"),
        ("2 times @{ a=1..9", "not closed"),
        ("a=1..9 @}", "closes nothing"),
        ("a=1..9 if a@", "a comparison"),
        ("a,b=1..9 @distinct", "if a<b"),
        ("@tree(1..5)", "repetition of its own"),
        ("4 times @tree(1..5) | 'x'", "every round"),
        ("2 times @1..3 times a=1..9", "where this repetition ends"),
        ("n=1..@1e40", "too many digits"),
        ("n=@5..1", "range is empty"),
        ("n=@1..1/0", "divides by zero"),
        ("n=@1..9^99", "beyond 1e37"),
        ("a=1..9 if @a>9", "never holds"),
        ("a[5]=@1..4 distinct", "too few values"),
        ("5 times a=1..4 @distinct", "too few values"),
        ("9 times s='ab'*2 @distinct", "too few values"),
        ("n=2..9; n times @tree(1..n)", "one edge fewer"),
        ("4 times @edge(1..3) simple", "more edges than pairs"),
        ("t=3..9; t times { n=2..9 } @sum(n)<=5", "within this sum"),
        ("n=1..1e9; a[@n]=1..9", "over 512MB"),
        ("t=1..1e4; @t times { n=1..2e5; a[n]=1..9 }", "sum(n)<=2e5"),
        ("t=1..1e5; @t times '1' | '2' | s='a'*1e5", "over 512MB"),
        ("@1e6 times 1e6 times 0 times a=1..9", "over 512MB"),
    ] {
        let text = marked.replace('@', "");
        let error =
            Shape::parse(&text).and_then(|shape| shape.generate(shape.style(Scale::Max, 1)?));
        let error = error.map(|input| input.text);
        let error = error.expect_err(marked).to_string();
        let column = unicode_width::UnicodeWidthStr::width(marked.split('@').next().unwrap());
        let picture = format!("\n  {text}\n  {}^", " ".repeat(column));
        assert!(
            error.contains(expected) && error.ends_with(&picture),
            "{marked}: {error}"
        );
    }
    for deep in [
        "2 times ".repeat(9999),
        format!("a={}", "(".repeat(9999)),
        format!("a={}", "1+".repeat(9999)),
    ] {
        let error = Shape::parse(&deep).unwrap_err().to_string();
        assert!(
            error.contains("nests too deep") && error.len() < 300,
            "{error}"
        );
    }
}

#[test]
fn no_text_makes_the_parser_or_the_generator_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut generated = 0;
    for _ in 0..1500 {
        let mut text = Vec::from_iter(random.choice(SHAPES).unwrap().chars());
        let other = Vec::from_iter(random.choice(SHAPES).unwrap().chars());
        let from = random.usize(..other.len());
        let piece = other[from..].iter().take(random.usize(..3)).copied();
        let at = random.usize(..text.len());
        text.splice(at..at + random.usize(..2), piece);
        let Ok(shape) = Shape::parse(&String::from_iter(text)) else {
            continue;
        };
        if let Ok(input) = shape
            .style(Scale::Tiny, 1)
            .and_then(|style| shape.generate(style))
        {
            assert!(shape.recognise(input.text).is_ok(), "{}", shape.text);
            generated += 1;
        }
    }
    assert!(generated > 100, "{generated}");
}

#[test]
fn shrinking_ends_at_the_smallest_input_with_the_bug() {
    let overflows = |input: &str| numbers(input)[1..].iter().sum::<i128>() > i32::MAX.into();
    let has_a_tie = |input: &str| {
        let mut values = numbers(input).split_off(1);
        values.sort_unstable();
        values
            .windows(2)
            .any(|pair| pair[0] == pair[1] && pair[0] > 5)
    };
    let has_a_hub = |input: &str| {
        let ends = numbers(input.split_once('\n').unwrap().1);
        ends.iter()
            .any(|vertex| ends.iter().filter(|end| *end == vertex).count() > 2)
    };
    let falls = |input: &str| !numbers(input)[1..].is_sorted();
    let are_apart =
        |input: &str| matches!(numbers(input)[..], [a, b] if a > 5 && a.abs_diff(b) >= 2);
    let has_wall = |input: &str| input.contains("#.#");
    type Test<'a> = &'a dyn Fn(&str) -> bool;
    let bugs: [(&str, Test, &str); 8] = [
        ("a[2]=1..1e9", &are_apart, "6 "),
        ("n=1..999; a[n]=1..1e9", &overflows, "3\n"),
        ("n=1..999; n times a=1..9999", &has_a_tie, "2\n6\n6\n"),
        ("n=1..999; p[n]=1..n distinct", &falls, "2\n2 1\n"),
        ("n=1..99; n times p=1..n distinct", &falls, "2\n2\n1\n"),
        ("r,c=1..30; r times s='.#'*c", &has_wall, "1 3\n#.#\n"),
        ("n=1..200; n-1 times tree(1..n)", &has_a_hub, "4\n"),
        (
            "n=2..30 m=n-1..min(90,n*(n-1)/2); m times edge(1..n) simple connected",
            &has_a_hub,
            "4 3\n",
        ),
    ];
    for (text, is_in, start) in bugs {
        let shape = Shape::parse(text).unwrap();
        for seed in 1..=3 {
            let input = generate(text, Scale::Max, seed);
            assert!(is_in(&input), "{text}");
            let smallest = shrunk(&shape, input, is_in);
            if overflows(&smallest) {
                assert_eq!(numbers(&smallest)[1..].iter().sum::<i128>(), 1 << 31);
            }
            assert!(
                smallest.starts_with(start),
                "{text}, seed {seed}:\n{smallest}"
            );
        }
    }
}

#[test]
fn a_bug_that_needs_two_of_a_thousand_rounds_ends_with_two() {
    let shape = Shape::parse("t=1..1000; t times { n=1..3; a[n]=0..99 }").unwrap();
    let round = |number| match number {
        123 => "3\n5 77 5\n",
        700 => "2\n88 5\n",
        _ => "2\n5 6\n",
    };
    let input = format!("1000\n{}", String::from_iter((0..1000).map(round)));
    let mut runs = 0;
    let smallest = shrunk(&shape, input, |input| {
        runs += 1;
        [77, 88].iter().all(|wanted| {
            input
                .lines()
                .skip(2)
                .step_by(2)
                .any(|line| numbers(line).contains(wanted))
        })
    });
    assert_eq!(smallest, "2\n1\n77\n1\n88\n");
    assert!(runs < 120, "{runs}");
}

#[test]
fn a_search_has_a_slope_a_palindrome_a_half_length_word_and_a_deep_graph() {
    let has = |shape: &str, is_it: &dyn Fn(&str) -> bool| {
        inputs(&Shape::parse(shape).unwrap(), 1)
            .iter()
            .any(|input| is_it(input))
    };
    assert!(has("r,c=2..3; r times h[c]=1..99", &|input| input
        == "3 3\n99 98 97\n98 97 96\n97 96 99\n"));
    assert!(has("s='a-z'*1..99", &|input| {
        let word = input.trim();
        word.len() == 99
            && word.chars().rev().eq(word.chars())
            && word.chars().any(|c| !word.starts_with(c))
    }));
    assert!(has("t='a-z'*1..40; w='a-z'*1..40", &|input| input
        == format!("{}\n{}\n", "a".repeat(40), "a".repeat(20))));
    assert!(has(
        "n=2..4 m=1..5; m times edge(1..n) w=1..9",
        &|input| input == "4 5\n1 2 1\n2 3 1\n3 4 1\n1 2 1\n2 3 1\n"
    ));
    assert!(has(
        "n=2..4 m=1..5; m times edge(1..n) simple",
        &|input| input == "4 5\n1 2\n2 3\n3 4\n1 3\n2 4\n"
    ));
}

#[test]
fn a_rare_condition_reaches_the_sizes_or_is_refused() {
    let input = generate("n=1..2000; n times x=1..1e9 if x%100==0", Scale::Max, 1);
    let lines = std::collections::HashSet::<&str>::from_iter(input.lines());
    assert_eq!(
        (input.lines().next(), lines.len() > 1900),
        (Some("2000"), true)
    );

    let shape = Shape::parse("n=0..2000; n times x=1..1e9 if x%1000003==77777").unwrap();
    let made = shape
        .style(Scale::Max, 1)
        .and_then(|style| shape.generate(style));
    assert!(made.is_err_and(|error| error.to_string().contains("too rarely")));
}

#[test]
fn items_that_touch_have_no_space_between_them() {
    let shape = Shape::parse("h=-9..23':'m=0..59").unwrap();
    let fits = |input: &str| shape.skeleton(input.into()).is_ok();
    assert_eq!(
        ["23:59", "-1:05", "23 :59", "23: 59", "23:60", "23", ":5"].map(fits),
        [true, true, false, false, false, false, false]
    );
    assert_eq!(generate("a=7'.'b=8 c=9", Scale::Tiny, 1), "7.8 9\n");
    for unclear in [
        "a=1..9'0'b=1..9",
        "w='a-z'*1..9'x'",
        "n=1..9; a[n]=1..9','",
        "w={'a','b'}', 'x=1",
        "w='ab'*2'a b'",
    ] {
        assert!(
            Shape::parse(unclear)
                .unwrap_err()
                .to_string()
                .contains("may touch"),
            "{unclear}"
        );
    }
}
