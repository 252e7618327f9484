//! From a [`Context`] and a [`Solution`] to a [`Judged`].
//!
//! `class` judges many solutions, `solution` one solution on many cases, and `case` one solution on one case.

mod artifacts;
mod case;
mod case_maker;
mod checker;
mod class;
mod containment;
mod context;
mod debug_run;
mod denial;
mod doubts;
mod extreme;
mod interactor;
mod made;
mod notes;
mod profile;
mod protocol;
mod refusals;
mod results;
mod score;
mod second_look;
mod solution;
mod time_limit;
mod tools;
mod trace;
mod twins;
mod validators;

pub use case::{Attempt, judge_case};
pub use case_maker::{BRUTE_TIME, CaseMaker, is_too_slow};
pub use checker::test_checker;
pub use class::{Grade, judge_class};
pub use containment::Author;
pub use context::{Context, Purpose};
pub use debug_run::{DebugRun, run_debug_build};
pub use extreme::{InputMaker, answer_fairly, references_disagree};
pub use results::{CaseResult, Judged, Outcome};
pub use second_look::{SMALL_INPUT, look_again};
pub use solution::{Observer, Solution, judge_build, judge_in_stages, judge_solution};
pub use trace::trace;
pub use validators::{Validators, misfit, note_too_large_for_shape, validate};
