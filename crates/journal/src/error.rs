use std::io;
use std::path::Path;

use rlyeh_wording::{Fault, fault};

pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Fault {
    move |cause| fault!(Disk, "journal.io", path = path.display().to_string(), cause = cause.to_string())
}
