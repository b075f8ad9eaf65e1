//! The variables that name a file to write.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::endings::{assert_logs, game};

/// Each with the start of what it writes.
const VARIABLES: [(&str, &[u8]); 3] =
    [("POCKETBLIT_RECORD", b"PBRP"), ("POCKETBLIT_FILM", b"PBFM"), ("POCKETBLIT_WAV", b"RIFF")];

/// A recording of one frame of silence, in the very format that we write.
const USERS_WAV: &[u8] = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x22\x56\0\0\x88\x58\x01\0\
    \x04\0\x10\0data\x04\0\0\0\0\0\0\0";

#[test]
fn only_a_file_of_ours_and_of_the_same_kind_is_replaced() {
    let home = tempfile::tempdir().unwrap();
    let (at, chime) = (home.path(), || game("chime", home.path()));
    let read = |name: &str| fs::read(at.join(name)).unwrap();
    for (variable, start) in VARIABLES {
        let write = || {
            assert!(
                chime()
                    .env(variable, variable)
                    .env("POCKETBLIT_SEED", "1")
                    .status()
                    .unwrap()
                    .success()
            );
            read(variable)
        };
        let first = write();
        assert!(first.starts_with(start));
        fs::write(at.join(variable), [&first[..], b"a longer run"].concat()).unwrap();
        assert_eq!(write(), first);
    }
    fs::write(at.join("notes.txt"), "PBRP is what a recording starts with").unwrap();
    fs::write(at.join("master.wav"), USERS_WAV).unwrap();
    symlink("notes.txt", at.join("link")).unwrap();
    for (variable, _) in VARIABLES {
        let others = VARIABLES.map(|other| other.0).into_iter().filter(|&other| other != variable);
        for name in others.chain(["notes.txt", "master.wav", "link"]) {
            let (before, refusal) = (read(name), format!("{name}: it holds something else"));
            assert!(!assert_logs(chime().env(variable, name), &refusal).success());
            assert_eq!(read(name), before);
        }
    }
}

#[test]
fn a_link_and_a_pipe_are_written_through() {
    for (variable, start) in VARIABLES {
        let home = tempfile::tempdir().unwrap();
        let (link, pipe) = (home.path().join("link"), home.path().join("pipe"));
        let write = |path| {
            assert!(game("chime", home.path()).env(variable, path).status().unwrap().success())
        };
        symlink("target", &link).unwrap();
        write(&link);
        write(&link);
        let target = fs::read(home.path().join("target")).unwrap();
        assert!(link.is_symlink() && target.starts_with(start));

        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            move || fs::read(pipe).unwrap()
        });
        write(&pipe);
        let piped = reader.join().unwrap();
        assert!(!pipe.is_file() && piped.starts_with(start) && piped.len() == target.len());
    }
}
