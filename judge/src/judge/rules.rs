//! A problem's rules, with its checker and interactor built and ready to run.

use super::checker::Checker;
use super::interactor::Interactor;
use crate::build::{Builder, Flavour, Program};
use crate::model::{Note, Sourced};
use crate::problem::{Spec, Tool};
use crate::settings::{Contain, Settings};
use anyhow::{Result, ensure};
use stars_base::units::MB;
use stars_run::{Containment, Launch, Limits};
use std::sync::Arc;

/// No system limits the stack to less than this by itself, so someone has set `ulimit -s`.
const LOW_ULIMIT: u64 = 32 * MB;

#[derive(Debug)]
pub struct Rules {
    pub spec: Arc<Spec>,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// How far solutions are contained. `None` unless that was asked for.
    containment: Option<Containment>,
    /// A solution is only stopped at this many times its time limit.
    pub overtime: u32,
}

impl Rules {
    pub fn new(spec: Spec, settings: &Settings, builder: &Builder) -> Result<Self> {
        let containment = (settings.contain != Contain::No).then(stars_run::containment);
        ensure!(
            settings.contain != Contain::Yes || containment != Some(Containment::None),
            "--contain needs Linux 5.13 or later with Landlock turned on, which this machine lacks"
        );
        let builder = &builder.site(spec.site.value).with_dialects(&spec.dialects);
        let is_contained =
            |tool: &Sourced<Tool>| settings.contains_packages && tool.from.is_package();
        let checker = spec.decider.checker();
        let checker =
            checker.map(|tool| Checker::build(tool.value.clone(), builder, is_contained(tool)));
        let interactor = spec.decider.interactor();
        let interactor = interactor
            .map(|tool| Interactor::build(tool.value.clone(), builder, is_contained(tool)));
        Ok(Self {
            checker: checker.transpose()?,
            interactor: interactor.transpose()?,
            spec: spec.into(),
            containment,
            overtime: settings.overtime,
        })
    }

    /// The limits for `program`, on a case whose expected output has this many bytes.
    pub fn limits(&self, program: &Program, expected_size: u64) -> Limits {
        let limits = self.spec.limits(program.language, expected_size);
        match program.flavour {
            Flavour::Judge => limits,
            // A debug build has larger stack frames. Even so, an endless recursion
            // should overflow the stack before it meets the memory limit.
            Flavour::Debug => Limits {
                stack: 2 * limits.stack,
                ..limits.relaxed()
            },
            Flavour::Trace | Flavour::Search => Limits {
                stack: limits.stack,
                ..limits.relaxed()
            },
        }
    }

    /// How `program` is started as a solution.
    pub fn launch(&self, program: &Program) -> Launch {
        Launch {
            files: self.spec.files(),
            is_contained: self
                .containment
                .is_some_and(|able| able != Containment::None),
            ..program.launch.clone()
        }
    }

    pub fn is_baekjoon(&self) -> bool {
        self.spec.site.value.facts().has_baekjoons_rules
    }

    /// Where this machine falls short of the containment that was asked for, or of the stack that `program` would
    /// have online. A system's own limit on the stack is only named if the program `may_lack_stack`.
    pub fn machine_notes(&self, program: &Program, may_lack_stack: bool) -> Vec<Note> {
        let mut notes = Vec::new();
        match self.containment {
            Some(Containment::None) => notes.push(Note::Uncontained),
            Some(Containment::Files) => notes.push(Note::NetworkOpen),
            Some(Containment::FilesAndTcp) | None => {}
        }
        let ceiling = program.stack_ceiling();
        if ceiling < self.limits(program, 0).memory
            && (may_lack_stack || stars_run::stack_ceiling() < LOW_ULIMIT)
        {
            notes.push(Note::SmallStack(ceiling));
        }
        notes
    }
}
