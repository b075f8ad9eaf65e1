//! Shows a panic only if nothing catches it. The converter turns a decoder's panic on a damaged
//! file into an error that names the file, which is all that its user needs.

use std::backtrace::Backtrace;
use std::panic::{self, UnwindSafe};
use std::sync::mpsc;
use std::thread;

pub fn shown_if_uncaught<T>(work: impl FnOnce() -> T + UnwindSafe) -> T {
    let (usual, worker) = (panic::take_hook(), thread::current().id());
    let (sender, reports) = mpsc::channel();
    panic::set_hook(Box::new(move |panic| match thread::current().id() == worker {
        true => _ = sender.send(format!("{panic}\nRUST_BACKTRACE: {}", Backtrace::capture())),
        false => usual(panic),
    }));
    panic::catch_unwind(work).unwrap_or_else(|payload| {
        eprintln!("{}", reports.try_iter().last().unwrap_or_default());
        panic::resume_unwind(payload)
    })
}
