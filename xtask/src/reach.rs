//! Follows every call and jump in a MIPS program that has its symbols.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::job::{refuse, regex};

const FORBIDDEN: &str = "panic|_fail|malloc|realloc|calloc|__rust_alloc|abort";

struct Function<'a> {
    name: &'a str,
    bytes: i64,
    /// The addresses of its branches and jumps.
    targets: Vec<u32>,
}

/// The bytes of code that the functions matching `roots` reach. It fails, with the chain of calls,
/// if that code can panic or allocate. It cannot follow a pointer, so name the target as a root.
///
/// A root is a regular expression. Each of its alternatives must match a function, since one that
/// was inlined or renamed would go unchecked.
pub fn follow(program: &Path, roots: &[&str]) -> Result<i64> {
    ensure!(!roots.is_empty(), "name a root");
    let sh = Shell::new()?;
    let options = ["--disassemble", "--disassemble-zeroes", "--demangle", "--no-show-raw-insn"];
    let listing = cmd!(sh, "mipsel-linux-gnu-objdump {options...} {program}").read()?;
    let functions = functions(&listing);

    // Each function that is reached, with the one that led to it.
    let (mut callers, mut missing) = (BTreeMap::new(), Vec::new());
    for pattern in roots.iter().flat_map(|root| alternatives(root)) {
        let root = Regex::new(&pattern)?;
        let mut found = functions.iter().filter(|(_, it)| root.is_match(it.name)).peekable();
        if found.peek().is_none() {
            missing.push(pattern);
        }
        callers.extend(found.map(|(&address, _)| (address, None::<u32>)));
    }
    refuse("no function matches", missing)?;

    let (mut queue, forbidden) = (callers.keys().copied().collect::<Vec<_>>(), regex(FORBIDDEN));
    let (mut next, mut bytes, mut chains) = (0, 0, Vec::new());
    while let Some(&address) = queue.get(next) {
        next += 1;
        let function = &functions[&address];
        if forbidden.is_match(function.name) {
            let chain = std::iter::successors(Some(address), |at| callers[at]);
            let mut names: Vec<_> = chain.map(|at| functions[&at].name).collect();
            names.reverse();
            chains.push(names.join(" -> "));
            continue;
        }
        bytes += function.bytes;
        for &target in &function.targets {
            if let Some((&callee, _)) = functions.range(..=target).next_back() {
                callers.entry(callee).or_insert_with(|| {
                    queue.push(callee);
                    Some(address)
                });
            }
        }
    }
    refuse("these can panic or allocate", chains)?;
    Ok(bytes)
}

/// Each function by its address.
fn functions(listing: &str) -> BTreeMap<u32, Function<'_>> {
    let (mut functions, mut current) = (BTreeMap::new(), 0);
    let hex = |text: &str| u32::from_str_radix(text, 16).ok();
    for line in listing.lines() {
        let heading = line.strip_suffix(">:").and_then(|line| line.split_once(" <"));
        if let Some((Some(address), name)) = heading.map(|(address, name)| (hex(address), name)) {
            functions.insert(address, Function { name, bytes: 0, targets: Vec::new() });
            current = address;
            continue;
        }
        let mut words = line.split_whitespace();
        let [place, operation, operands, label] = [(); 4].map(|()| words.next().unwrap_or(""));
        let address = place.strip_suffix(':').and_then(hex);
        if let (Some(_), Some(function)) = (address, functions.get_mut(&current)) {
            function.bytes += 4;
            if operation.starts_with(['b', 'j']) && label.starts_with('<') {
                function.targets.extend(operands.rsplit(',').next().and_then(hex));
            }
        }
    }
    functions
}

/// Spells out each `|`: `a(b|c)|d` gives `a(b)`, `a(c)` and `d`.
fn alternatives(pattern: &str) -> Vec<String> {
    // A group that is spelled out has these for brackets, so the next innermost one is found.
    const DONE: [char; 2] = ['\u{1}', '\u{2}'];
    let [open, close] = DONE;
    let mut all: Vec<String> = match regex(r"\(([^()]*)\)").find(pattern) {
        Some(group) => {
            let (before, after) = (&pattern[..group.start()], &pattern[group.end()..]);
            let choices = pattern[group.start() + 1..group.end() - 1].split('|');
            let spelled = choices.map(|choice| format!("{before}{open}{choice}{close}{after}"));
            spelled.flat_map(|pattern| alternatives(&pattern)).collect()
        }
        None => pattern.split('|').map(|it| it.replace(open, "(").replace(close, ")")).collect(),
    };
    all.sort();
    all.dedup();
    all
}

#[test]
fn planted_faults_are_found() {
    let job = crate::job::Job::new("test-reach", false).unwrap();
    let source = ".globl __start\n__start: jal draw_risky\ndraw_safe: jr $31\n\
        draw_risky: j panic\npanic: b panic\n";
    let program = job.scratch.join("calls");
    crate::emulator::assemble(&job.write("calls.s", source).unwrap(), &program).unwrap();
    assert_eq!(follow(&program, &["^draw_(safe|s.*)$|_safe"]).unwrap(), 8);
    for (roots, complaint) in [
        (&["draw_safe", "draw_risky"][..], "these can panic or allocate:\ndraw_risky -> panic"),
        (&["__start"], "these can panic or allocate:\n__start -> draw_risky -> panic"),
        (&["draw_safe|inlined"], "no function matches:\ninlined"),
        (&["draw_safe", "inlined"], "no function matches:\ninlined"),
        (&["^draw_(safe|inlined)$"], "no function matches:\n^draw_(inlined)$"),
    ] {
        assert_eq!(follow(&program, roots).unwrap_err().to_string(), complaint);
    }
}
