//! `pocketblit serve`

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use super::super::contents;
use super::super::project::Choice;
use super::super::report::print_line;
use super::site::{PAGE, PROGRAM};

/// Build the crate in this folder for the browser, and serve it to this machine
#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Args {
    /// A browser keeps saves apart by port. 0 takes any that is free
    #[arg(long, default_value_t = 8099)]
    port: u16,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    contents: contents::Options,
}

pub fn run(Args { port, choice, contents }: Args) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|why| anyhow!("cannot listen on port {port}: {why}; name another with --port"))?;
    let (program, site) = super::build(&choice, &contents)?;
    let address = server.server_addr();
    print_line(&format!("{} is at http://{address}/ until you press Ctrl+C", program.name))?;
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if path.is_empty() { PAGE } else { path };
        let kind = match name {
            PAGE => "text/html",
            PROGRAM => "application/wasm",
            _ => "application/octet-stream",
        };
        let kind = Header::from_bytes("Content-Type", kind).expect("it is ASCII");
        // A browser that hangs up is no reason to stop.
        let _ = match site.file(name) {
            Some(bytes) => request.respond(Response::from_data(bytes).with_header(kind)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
