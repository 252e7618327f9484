//! `--junit`: a suite for each problem and a test for each case.

use super::row::Row;
use super::terminal::{escape, excerpt};
use super::{FailedCheck, Unjudged, evidence, table, words};
use crate::build::CompileError;
use crate::judge::{CaseResult, Judged};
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
    fault: Option<Fault>,
}

/// All of its text is escaped, which leaves only characters that XML allows.
struct Fault {
    /// `failure` for a verdict, `error` where the judge could not judge.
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

/// In a batch there is a suite for each solution.
pub fn document(
    judged: &[Judged],
    unjudged: &[Unjudged],
    checks: &[FailedCheck],
    is_batch: bool,
) -> io::Result<Vec<u8>> {
    let name = |id: &str, source: Option<String>| match source.filter(|_| is_batch) {
        Some(source) => format!("{id}: {source}"),
        None => id.into(),
    };
    let mut suites = Vec::new();
    for problem in judged {
        let properties = [
            ("source", problem.source()),
            ("language", problem.language_name().map(Into::into)),
        ];
        suites.push(Suite {
            name: name(&problem.id, problem.source()),
            properties: properties
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)))
                .collect(),
            tests: tests(problem),
        });
    }
    let errors = unjudged.iter().map(|error| {
        (
            name(&error.id, error.source.clone()),
            step("judge", "error", "error", &error.message),
        )
    });
    let failures = checks.iter().map(|check| {
        (
            check.id.clone(),
            step(&check.name, "failure", "check", &check.message),
        )
    });
    for (name, test) in failures.chain(errors) {
        match suites.iter_mut().find(|suite| suite.name == name) {
            Some(suite) => suite.tests.push(test),
            None => suites.push(Suite {
                name,
                properties: Vec::new(),
                tests: vec![test],
            }),
        }
    }
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(xml.into_inner())
}

/// In `verify` a failing case may be just what is wanted, so the one test is of the whole.
fn tests(problem: &Judged) -> Vec<Test> {
    let (Some(declared), None) = (problem.declared, &problem.compile_error) else {
        return problem
            .compile_error
            .iter()
            .map(build)
            .chain(problem.cases.iter().map(case))
            .collect();
    };
    let verdict = Row::of(problem).verdict.unwrap_or(problem.verdict());
    let mut test = step(
        declared.name,
        "failure",
        "verify",
        &format!("{verdict}, but declared {}", declared.name),
    );
    test.fault.take_if(|_| problem.is_as_hoped());
    vec![test]
}

fn case(case: &CaseResult) -> Test {
    let verdict = case.verdict();
    let reason = table::reason(&case.outcome).unwrap_or_default();
    let fault = (verdict != Verdict::Accepted).then(|| Fault {
        element: "failure",
        kind: verdict.to_string(),
        message: format!("{verdict}: {reason}"),
        // Many viewers show the body alone.
        text: format!(
            "{verdict}, {}: {reason}\n{}",
            words::verdict(verdict),
            strip_str(&evidence::evidence(case))
        ),
    });
    Test {
        name: escape(&case.name),
        time: case.usage.wall,
        fault,
    }
}

fn build(error: &CompileError) -> Test {
    let mut test = step("build", "failure", "CE", &error.to_string());
    if let Some(fault) = &mut test.fault {
        fault.text = format!(
            "CE, {}:\n{}",
            words::verdict(Verdict::CompileError),
            fault.text
        );
    }
    test
}

/// A failed step that is no case.
fn step(name: &str, element: &'static str, kind: &str, message: &str) -> Test {
    let lines = excerpt(message.as_bytes(), 200);
    Test {
        name: escape(name),
        time: Duration::ZERO,
        fault: Some(Fault {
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
    let faults = || tests.iter().filter_map(|test| test.fault.as_ref());
    let count = |element| {
        faults()
            .filter(|fault| fault.element == element)
            .count()
            .to_string()
    };
    let suite = xml.create_element("testsuite").with_attributes([
        ("name", id),
        ("tests", &tests.len().to_string()),
        ("failures", &count("failure")),
        ("errors", &count("error")),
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
    let attributes = [("classname", suite), ("name", &test.name), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    match &test.fault {
        None => element.write_empty()?,
        Some(fault) => element.write_inner_content(|xml| {
            xml.create_element(fault.element)
                .with_attributes([("type", &*fault.kind), ("message", &fault.message)])
                .write_text_content(BytesText::new(&fault.text))
                .map(drop)
        })?,
    };
    Ok(())
}
