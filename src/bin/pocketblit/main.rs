//! The host program: plays, converts, builds, packages and measures.

mod convert;
#[path = "../pocketblit-demo/dungeon/mod.rs"]
mod dungeon;
mod film;
mod frame_range;
mod handheld;
mod info;
mod map;
mod model;
mod names;
mod output;
mod panics;
mod play;
mod render;
mod sound;
mod systems;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A renderer for games on the weakest Linux handhelds
#[derive(Parser)]
#[command(version, after_help = "With no command, it plays the demo game.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Render(render::Args),
    Film(film::Args),
    Script(film::ScriptArgs),
    Info(info::Args),
    Convert(Box<convert::Args>),
    Bake(model::BakeArgs),
    #[command(flatten)]
    Handheld(Box<handheld::Command>),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    // This fails only if a logger is already set.
    let _ = fern::Dispatch::new()
        .level(log::LevelFilter::Info)
        .filter(|record| !record.target().starts_with("symphonia"))
        .format(|out, message, record| out.finish(format_args!("[{}] {message}", record.level())))
        .chain(std::io::stderr())
        .apply();
    match panics::shown_if_uncaught(|| run(cli.command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    let Some(command) = command else {
        return window::load_and_run(dungeon::config(), dungeon::Dungeon::load);
    };
    match command {
        Command::Render(args) => render::run(args),
        Command::Film(args) => film::run(args),
        Command::Script(args) => film::script(args),
        Command::Info(args) => info::run(args),
        Command::Play(args) => play::run(args),
        Command::Convert(args) => convert::run(*args),
        Command::Bake(args) => model::bake(args),
        Command::Handheld(command) => {
            if let handheld::Command::Sdk(_) = *command {
                systems::need_linux("building the C library")?;
            }
            handheld::run(*command)
        }
    }
}
