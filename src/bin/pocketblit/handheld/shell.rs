//! Running the scripts of `packaging/device/`, on a handheld over ssh or on this machine.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::tools;

pub const INSTALL: &str = include_str!("../../../../packaging/device/install.sh");
pub const RUN: &str = concat!(
    include_str!("../../../../packaging/device/take-screen.sh"),
    include_str!("../../../../packaging/device/run.sh")
);
pub const BENCH: &str = concat!(
    include_str!("../../../../packaging/device/take-screen.sh"),
    include_str!("../../../../packaging/device/bench.sh")
);

/// Without these, ssh waits for minutes on a cable that was pulled.
const PATIENCE: [&str; 3] = ["ConnectTimeout=15", "ServerAliveInterval=5", "ServerAliveCountMax=4"];

#[derive(clap::Args)]
pub struct Shell {
    /// The handheld, as ssh names it: od@10.1.1.3 is an RG99 on USB
    #[arg(long, value_name = "[USER@]HOST")]
    pub host: Option<String>,
    /// The port of its ssh server
    #[arg(long, requires = "host")]
    port: Option<u16>,
    /// The private key for ssh
    #[arg(long, requires = "host", value_name = "FILE")]
    identity: Option<PathBuf>,
    /// An option for ssh, as its -o takes
    #[arg(long, requires = "host", value_name = "NAME=VALUE")]
    ssh_option: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Input {
    Bytes,
    /// Ctrl-C, or a lost connection, stops the script and what it started.
    Terminal,
}

impl Shell {
    /// The command that runs `script`. The `arguments` reach it as they are, whatever they hold.
    pub fn script(&self, script: &str, arguments: &[&str], input: Input) -> Result<Command> {
        crate::systems::need_unix("sending a program to a handheld")?;
        // dropbear limits the length of a command.
        let lines = script.lines().map(str::trim).filter(|line| !line.starts_with('#'));
        let script = lines.collect::<Vec<_>>().join("\n");
        let words = [&["sh", "-c", &script, "pocketblit"], arguments].concat();
        let Some(host) = &self.host else {
            let mut sh = Command::new(words[0]);
            sh.args(&words[1..]);
            return Ok(sh);
        };
        let mut ssh = tools::SSH.require()?;
        // The first value of an option is the one that counts.
        for option in self.ssh_option.iter().map(String::as_str).chain(PATIENCE) {
            ssh.args(["-o", option]);
        }
        if let Some(port) = self.port {
            ssh.args(["-p", &port.to_string()]);
        }
        if let Some(identity) = &self.identity {
            ssh.arg("-i").arg(identity);
        }
        ssh.arg(match input {
            Input::Bytes => "-T",
            Input::Terminal => "-tt",
        });
        ssh.args(["--", host, &format!("exec {}", shlex::try_join(words)?)]);
        Ok(ssh)
    }
}
