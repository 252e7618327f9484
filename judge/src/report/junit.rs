//! `--junit`: a suite for each problem and a test for each case.

use super::terminal::{escape, excerpt};
use super::view::{CaseView, ResultView, SolutionView, View, is_class};
use super::{class, evidence, words};
use crate::model::Verdict;
use anstream::adapter::strip_str;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use std::time::Duration;

type Xml = Writer<Vec<u8>>;

struct Test {
    name: String,
    time: Duration,
    failure: Option<TestFailure>,
}

/// All of its text is escaped, which leaves only characters that XML allows.
struct TestFailure {
    /// `failure` for a verdict, `error` where the judge could not judge, `skipped` for an output that nothing checked.
    element: &'static str,
    kind: String,
    message: String,
    text: String,
}

struct Suite {
    name: String,
    properties: Vec<(&'static str, String)>,
    tests: Vec<Test>,
}

/// In a class there is a suite for each solution.
pub fn document(view: &View) -> io::Result<Vec<u8>> {
    let is_class = is_class(&view.solutions);
    let suite_name = |problem: &str, source: &Option<String>| match source {
        Some(source) if is_class => format!("{problem}: {source}"),
        _ => problem.into(),
    };
    let mut suites = Vec::new();
    for (solution, result) in view.results() {
        let mut properties = Vec::new();
        properties.extend(solution.source.clone().map(|source| ("source", source)));
        properties.extend(solution.language.map(|name| ("language", name.into())));
        suites.push(Suite {
            name: suite_name(&solution.problem, &solution.source),
            properties,
            tests: tests(solution, result),
        });
    }
    for check in &view.failed_checks {
        let test = failed_step(&check.name, "failure", "check", &check.message);
        add_test(&mut suites, check.problem.clone(), test);
    }
    // A doubt is an error in the suite of each solution that it keeps from AC.
    let of_solutions = view.solutions.iter().flat_map(|solution| {
        solution
            .errors
            .iter()
            .map(|error| (error, &solution.source))
    });
    let of_problems = view.doubts.iter().map(|error| (error, &error.source));
    for (error, source) in of_solutions.chain(of_problems) {
        let test = failed_step("judge", "error", "error", &error.message);
        add_test(&mut suites, suite_name(&error.id, source), test);
    }
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(xml.into_inner())
}

fn add_test(suites: &mut Vec<Suite>, name: String, test: Test) {
    match suites.iter_mut().find(|suite| suite.name == name) {
        Some(suite) => suite.tests.push(test),
        None => suites.push(Suite {
            name,
            properties: Vec::new(),
            tests: vec![test],
        }),
    }
}

fn tests(solution: &SolutionView, result: &ResultView) -> Vec<Test> {
    if let Some(message) = &result.compiler_message {
        return vec![failed_build(result, message)];
    }
    let Some(declared) = &solution.declared else {
        return result.cases.iter().map(|each| case(result, each)).collect();
    };
    // In `verify` a failing case may be just what is wanted, so the one test is of the whole solution.
    let mut test = failed_step(
        &declared.name,
        "failure",
        "verify",
        &class::verdict(solution),
    );
    if result.is_as_hoped {
        test.failure = None;
    } else if let Some(failure) = test
        .failure
        .as_mut()
        .filter(|_| result.conclusion.is_incomplete())
    {
        failure.element = "skipped";
    }
    vec![test]
}

fn case(result: &ResultView, case: &CaseView) -> Test {
    let verdict = case.verdict;
    let reason = case
        .reason
        .as_deref()
        .unwrap_or(if verdict == Verdict::Ran {
            "it kept within the limits"
        } else {
            ""
        });
    let evidence = match &result.failure {
        Some(failure) if failure.evidence.case.name == case.name => {
            evidence::cause(failure) + &evidence::outputs(failure, &str::to_owned)
        }
        _ => String::new(),
    };
    let failure = (verdict != Verdict::Accepted).then(|| TestFailure {
        element: if verdict.is_failure() {
            "failure"
        } else {
            "skipped"
        },
        kind: verdict.to_string(),
        message: format!("{verdict}: {reason}"),
        // Many viewers show this text alone, so it repeats the message.
        text: format!(
            "{verdict}, {}: {reason}\n{}",
            words::verdict(verdict),
            strip_str(&evidence)
        ),
    });
    Test {
        name: escape(&case.name),
        time: case.usage.wall,
        failure,
    }
}

fn failed_build(result: &ResultView, message: &str) -> Test {
    let mut message = message.trim_end().to_owned();
    for diagnostic in &result.diagnostics {
        message += &format!("\nnote: {diagnostic}");
    }
    let mut test = failed_step("build", "failure", "CE", &message);
    if let Some(failure) = &mut test.failure {
        let meaning = words::verdict(Verdict::CompileError);
        failure.text = format!("CE, {meaning}:\n{}", failure.text);
    }
    test
}

/// A failed test that is no case.
fn failed_step(name: &str, element: &'static str, kind: &str, message: &str) -> Test {
    let lines = excerpt(message.as_bytes(), 200);
    Test {
        name: escape(name),
        time: Duration::ZERO,
        failure: Some(TestFailure {
            element,
            kind: kind.into(),
            message: lines.first().cloned().unwrap_or_default(),
            text: lines.join("\n"),
        }),
    }
}

fn write_suite(
    xml: &mut Xml,
    Suite {
        name,
        properties,
        tests,
    }: &Suite,
) -> io::Result<()> {
    let id = &*escape(name);
    let failures = || tests.iter().filter_map(|test| test.failure.as_ref());
    let count = |element| {
        failures()
            .filter(|failure| failure.element == element)
            .count()
            .to_string()
    };
    let suite = xml.create_element("testsuite").with_attributes([
        ("name", id),
        ("tests", &tests.len().to_string()),
        ("failures", &count("failure")),
        ("errors", &count("error")),
        ("skipped", &count("skipped")),
        (
            "time",
            &format!(
                "{:.3}",
                tests
                    .iter()
                    .map(|test| test.time)
                    .sum::<Duration>()
                    .as_secs_f64()
            ),
        ),
    ]);
    suite.write_inner_content(|xml| {
        if !properties.is_empty() {
            xml.create_element("properties")
                .write_inner_content(|xml| {
                    properties
                        .iter()
                        .try_for_each(|property| write_property(xml, property))
                })?;
        }
        tests.iter().try_for_each(|test| write_test(xml, id, test))
    })?;
    Ok(())
}

fn write_property(xml: &mut Xml, (name, value): &(&str, String)) -> io::Result<()> {
    let element = xml
        .create_element("property")
        .with_attributes([("name", *name), ("value", &escape(value))]);
    element.write_empty().map(drop)
}

fn write_test(xml: &mut Xml, suite: &str, test: &Test) -> io::Result<()> {
    let time = format!("{:.3}", test.time.as_secs_f64());
    // Jenkins takes what comes before a dot for a package.
    let class = suite.replace('.', "_");
    let attributes = [
        ("classname", &*class),
        ("name", &test.name),
        ("time", &time),
    ];
    let element = xml.create_element("testcase").with_attributes(attributes);
    match &test.failure {
        None => element.write_empty()?,
        Some(failure) => element.write_inner_content(|xml| {
            xml.create_element(failure.element)
                .with_attributes([("type", &*failure.kind), ("message", &failure.message)])
                .write_text_content(BytesText::new(&failure.text))
                .map(drop)
        })?,
    };
    Ok(())
}
