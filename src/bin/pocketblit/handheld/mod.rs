//! The commands that take a crate to a device.

mod bench;
mod build;
mod cache;
mod carried;
mod catalog;
mod completions;
mod contents;
mod deflate;
mod deploy;
mod devices;
mod embedded;
mod executable;
mod files;
mod folder;
mod new;
mod opk;
mod package;
pub mod project;
mod report;
mod sdk;
mod sdl_age;
mod shell;
mod size;
mod source;
mod strip;
mod sysroot;
mod tools;
mod try_screen;
mod web;

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::Args),
    Devices(devices::Args),
    Run(try_screen::Args),
    Build(build::Args),
    Package(package::Args),
    Deploy(deploy::Args),
    Serve(web::serve::Args),
    Size(size::Args),
    Bench(Box<bench::Args>),
    Sdk(sdk::Args),
    Completions(completions::Args),
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::New(args) => new::run(args),
        Command::Devices(args) => devices::run(args),
        Command::Run(args) => try_screen::run(args),
        Command::Build(args) => build::run(args),
        Command::Package(args) => package::run(args),
        Command::Deploy(args) => deploy::run(args),
        Command::Serve(args) => web::serve::run(args),
        Command::Size(args) => size::run(args),
        Command::Bench(args) => bench::run(*args),
        Command::Sdk(args) => sdk::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
