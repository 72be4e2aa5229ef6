//! Writes named items either one after another, or with `-o FOLDER/` each to a file of its own.

use super::output::{Output, OutputArgs};
use super::status::Status;
use crate::error::Result;
use crate::write::Format;

/// Takes the name of an item, and a function that writes it. The name must be one of our own, as it
/// becomes the name of a file.
pub type Filing<'a> =
    &'a mut dyn FnMut(Option<&str>, &dyn Fn(&mut Output<'_>) -> Result<()>) -> Result<()>;

/// Runs `job` with a way to write items to `output`. In a folder, their files get the `extension`.
pub fn open(
    output: &OutputArgs,
    format: Format,
    extension: &str,
    job: impl FnOnce(Filing<'_>) -> Result<Status>,
) -> Result<Status> {
    let Some(folder) = output.folder()? else {
        return output.results(format, true, |writer| {
            job(&mut |_, write| write(writer).and_then(|()| writer.flush()))
        });
    };

    job(&mut |name, write| {
        let file = folder.join(name.unwrap_or_default()).with_added_extension(extension);
        let output = OutputArgs { output: Some(file) };
        output.results(format, false, |writer| write(writer).map(|()| Status::Yes)).map(drop)
    })
}
