//! Refuses a command line that would write over a file that the same command reads or writes, as in
//! `queensat solve a.json -o a.json`.

use std::path::{self, Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use crate::error::{Error, Result};
use crate::runtime::names_folder;

/// The clap ids of the arguments that name a file to read.
const READ: [&str; 7] = ["files", "answer", "answers", "cnf", "result", "formula", "map"];
/// The clap ids of the arguments that name a file to write. Each is also the name of its flag.
const WRITTEN: [&str; 6] = ["output", "proof", "checkpoint", "plot", "verdicts", "solutions"];

/// Whether writing to `path` makes or replaces a file. `-`, a device and a folder can be shared.
fn is_file(path: &Path) -> bool {
    let is_new = !path.exists() && !names_folder(path);
    path != Path::new("-") && (path.is_file() || is_new)
}

pub fn check(arguments: &ArgMatches) -> Result<()> {
    let paths =
        |id: &str| arguments.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
    for (position, flag) in WRITTEN.iter().enumerate() {
        for written in paths(flag).filter(|path| is_file(path)) {
            let handle = Handle::from_path(written).ok();
            let is_same = |other: &PathBuf| match (&handle, other.to_str()) {
                (Some(handle), Some("-")) => Handle::stdin().is_ok_and(|input| input == *handle),
                (Some(handle), _) => {
                    other.is_file() && Handle::from_path(other).is_ok_and(|other| other == *handle)
                }
                (None, _) => path::absolute(other).ok() == path::absolute(written).ok(),
            };
            if READ.iter().chain(&WRITTEN[..position]).flat_map(|id| paths(id)).any(is_same) {
                let name = written.display();
                return Err(Error::options(format!(
                    "--{flag} would overwrite {name}, which this command also uses"
                )));
            }
        }
    }
    Ok(())
}
