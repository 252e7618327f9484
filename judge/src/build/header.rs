//! Precompiling `bits/stdc++.h` and `testlib.h`, which are most of the time that a C++ source takes to build.
//!
//! A build only uses a header that is ready. If there is none it tells the cache, and the
//! command makes it after the last verdict, or while it has nothing else to do.

use super::inputs::Inputs;
use super::recipe::Recipe;
use super::record::{LOCK, Record};
use super::source::Source;
use super::toolchain::{Compiled, Toolchain};
use super::{Containment, Flavour, Reach};
use crate::language::tokens::tokens;
use crate::language::{Family, Language};
use crate::pool;
use crate::site::Site;
use crate::store::cache::{Cache, Checks, HeaderKind, WantedHeader};
use anyhow::Result;
use memchr::memmem;
use stars_base::scratch::Scratch;
use stars_base::{interrupt, scratch, text};
use stars_run::{Ending, Limits, Runner};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// GCC and clang both take `all.hpp.gch` in place of an `all.hpp` that is given to `-include`.
const NAME: &str = "all.hpp";
const STANDARD: &str = "bits/stdc++.h";
const TESTLIB: &str = "testlib.h";

/// It ends with `_Exit`, since testlib fails a program that ends as usual without having used it.
const TRIAL: &str = "#include <cstdlib>\n#include <iostream>\n#include <string>\nint main() \
    { try { throw std::to_string(1); } catch (...) { std::cout << 1 << std::flush; std::_Exit(0); } }";

/// `testlib.h` defines hundreds of functions that are not inline. This lets GCC drop the unused ones before it
/// optimises them, which halves the time of a build.
const WHOLE_PROGRAM: &str = "-fwhole-program";

/// The gold linker links a static program in a third of the time, so it is used where it is installed and works.
/// Without GCC's plugin, which only link-time optimisation needs, it takes a tenth less again. A build ID is a hash of the
/// whole program, which nothing here reads.
const GOLD: [&str; 3] = [
    "-fuse-ld=gold",
    "-fno-use-linker-plugin",
    "-Wl,--build-id=none",
];

/// Visual Studio's users start with these, which mean nothing to GCC or clang.
const HARMLESS: [&str; 2] = [
    "#define_CRT_SECURE_NO_WARNINGS",
    "#pragmawarning(disable:4996)",
];

/// The flags that make a build with these `inputs` use the header in `dir`, if that was made from the very files that
/// the build would read. There are none for a compiler that turned out unable to use a header.
pub fn flags(dir: &Path, inputs: &Inputs) -> Option<Vec<OsString>> {
    Record::load(dir).filter(|header| inputs.start_with(&header.inputs, TESTLIB))?;
    serde_json::from_slice(&fs::read(dir.join("flags.json")).ok()?).ok()
}

/// The header that the source starts by including. After `#define int long long`, it would mean something else.
pub fn first_in(source: &Source, inputs: &Inputs, recipe: &Recipe) -> Option<HeaderKind> {
    // A compiler would put the header before each of a folder's other sources too, and before an instrument.
    if !source.language.precompiles || source.units().len() > 1 || source.instrument.is_some() {
        return None;
    }
    let tokens = tokens(Family::C, &source.text);
    let start = tokens[..tokens.len().min(40)].concat();
    let mut rest = start.as_str();
    while let Some(after) = HARMLESS.iter().find_map(|line| rest.strip_prefix(line)) {
        rest = after;
    }
    let is_first = |name| {
        rest.starts_with(&format!("#include<{name}>"))
            || rest.starts_with(&format!("#include\"{name}\""))
    };
    if is_first(STANDARD) && !source.beside.join(STANDARD).exists() {
        return Some(HeaderKind::Standard);
    }
    let content = fs::read(inputs.file_called(TESTLIB).filter(|_| is_first(TESTLIB))?).ok()?;
    // A header is precompiled without the site's macros, so it must not depend on them.
    let has_macro = |name: &&str| memmem::find(&content, name.as_bytes()).is_some();
    (!recipe.macros().iter().any(has_macro)).then_some(HeaderKind::Testlib(content))
}

/// The file that is precompiled. For testlib it is a copy, whose include guard then makes the compiler skip the original.
fn source_of(kind: &HeaderKind, language: &'static Language) -> Source {
    let content = match kind {
        HeaderKind::Standard => format!("#include <{STANDARD}>\n").into_bytes(),
        HeaderKind::Testlib(content) => content.clone(),
    };
    let text = String::from_utf8_lossy(&content).into_owned();
    Source {
        file_name: NAME.into(),
        verbatim: Some(content),
        ..Source::ours(language, &text, ".".as_ref())
    }
}

/// The toolchain that makes a header, and the header's folder. Every site can use it, since it is made without macros.
pub fn place(wanted: &WantedHeader, cache: &Cache) -> Result<(Toolchain, PathBuf)> {
    let language = Language::named(&wanted.language)?;
    let recipe = Recipe {
        flavour: match wanted.checks {
            Checks::None => Flavour::Judge,
            Checks::Quick => Flavour::Search,
            Checks::All => Flavour::Trace,
        },
        standard: Some(wanted.standard.clone()),
        site: Site::Other,
        // A `testlib.h` comes with a package.
        containment: (wanted.kind != HeaderKind::Standard && stars_run::can_contain()).then(|| {
            Containment {
                private: Containment::always_private(cache).into(),
                compiler: Reach::Student(Vec::new()),
                readable: Vec::new(),
            }
        }),
        ..Recipe::default()
    };
    let mut toolchain = Toolchain::find(language, &recipe, cache)?;
    let dir = cache.header(&toolchain.key(&source_of(&wanted.kind, language))?);
    Ok((toolchain, dir))
}

/// Makes these headers side by side. A failure only leaves later builds as slow.
pub fn precompile_all(all: &[WantedHeader], cache: &Cache) {
    let _ = pool::map(all.len(), all.len(), |number| {
        precompile(&all[number], cache)
    });
    cache.prune(&cache.headers());
}

/// Tells `cache` of the header that a source which starts as `template` will want on `site`, if any.
pub fn want_header_for(language: &'static Language, template: &[u8], site: Site, cache: &Cache) {
    let recipe = Recipe {
        site,
        ..Recipe::default()
    };
    let source = Source::ours(language, &text::decode(template), ".".as_ref());
    if let Some(kind) = first_in(&source, &Inputs::default(), &recipe) {
        cache.want_header(WantedHeader {
            kind,
            language: language.name.clone(),
            standard: recipe.standards(language).remove(0),
            checks: Checks::None,
        });
    }
}

/// Makes one header. It is made in its final folder, since clang stores that path in it. The record is written last,
/// and marks it as complete.
fn precompile(wanted: &WantedHeader, cache: &Cache) -> Result<()> {
    let (mut toolchain, dir) = place(wanted, cache)?;
    fs::create_dir_all(&dir)?;
    let lock = File::create(dir.join(LOCK))?;
    let is_ready = || Record::load(&dir).is_some_and(|mut header| header.inputs.are_unchanged());
    if lock.try_lock().is_err() || is_ready() {
        return Ok(());
    }
    let standard = &wanted.standard;
    let source = source_of(&wanted.kind, toolchain.language);
    let inputs = toolchain.prepare(&source, &dir)?;
    let made = dir.join(NAME).with_added_extension("gch");
    let mut flags = Vec::new();
    if toolchain
        .attempt_with(&source, &dir, standard, &["-c".into()])?
        .is_ok()
    {
        fs::rename(dir.join("Main"), &made)?;
        let mut include = vec!["-include".into(), dir.join(NAME).into()];
        if wanted.kind != HeaderKind::Standard {
            include.push(WHOLE_PROGRAM.into());
        }
        for candidate in [[&include[..], &GOLD.map(Into::into)].concat(), include] {
            if works(&mut toolchain, &candidate)? {
                flags = candidate;
                break;
            }
        }
    }
    if flags.is_empty() {
        scratch::recreate(&made)?;
    }
    fs::write(dir.join("flags.json"), serde_json::to_vec(&flags)?)?;
    // If one of its files was saved meanwhile, the header stays without a record, and so is not used.
    if inputs.stamps == inputs.stamps.again() {
        Record::save(&dir, &source, Compiled::default(), inputs, Vec::new())?;
    }
    Ok(())
}

/// Whether a small program builds with `flags`, and runs.
fn works(toolchain: &mut Toolchain, flags: &[OsString]) -> Result<bool> {
    let language = toolchain.language;
    let scratch = Scratch::new()?;
    let dir = scratch.path();
    let standard = toolchain.first_standard().to_owned();
    let source = Source::ours(language, TRIAL, dir);
    source.write_into(dir)?;
    let built = toolchain.attempt_with(&source, dir, &standard, flags);
    interrupt::check()?;
    if !matches!(built, Ok(Ok(_))) {
        return Ok(false);
    }
    let launch = toolchain.launch(&source, dir)?;
    let limits = Limits::for_tool(Duration::from_secs(10));
    let run = Runner::new()?.run(&launch, &[], None, &dir.join("output"), limits)?;
    Ok(run.ending == Ending::Exited(0) && run.output_size == 1)
}
