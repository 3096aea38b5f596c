//! The steps of an update.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use rlyeh_host::firmware::{Cause, Failure, PATIENCE, Progress, check_hello};
use rlyeh_protocol::Hello;

use super::drive::Drive;
use super::image;

const LOOK_PERIOD: Duration = Duration::from_millis(200);
const CHUNK_BYTES: usize = 32 << 10;

/// The board, as the link to it has it.
pub(super) trait Pico {
    fn hello(&mut self) -> Option<Hello>;
    fn enter_bootloader(&mut self) -> Result<(), String>;
    fn wait(&mut self, time: Duration);
}

fn wait_for<P: Pico, T>(pico: &mut P, mut look: impl FnMut(&mut P) -> Option<T>) -> Option<T> {
    (0..PATIENCE.as_millis() / LOOK_PERIOD.as_millis()).find_map(|_| {
        pico.wait(LOOK_PERIOD);
        look(pico)
    })
}

/// Gives the name of the firmware that the board then runs.
pub(super) fn run(
    pico: &mut impl Pico,
    image: &Path,
    drive: Option<&Path>,
    mut tell: impl FnMut(Progress),
) -> Result<String, Failure> {
    let image = image::read(image)?;
    let drive = call_up_drive(pico, drive)?;
    let failed = |why| Cause::Write.because(format!("cannot write to {}: {why}", drive.path().display()));
    let mut file = drive.open().map_err(failed)?;
    for (index, chunk) in image.chunks(CHUNK_BYTES).enumerate() {
        tell(Progress::Writing { percent: 100 * index * CHUNK_BYTES / image.len() });
        file.write_all(chunk).map_err(failed)?;
        // The Pico restarts on the last block, which can fail the flush, so it is the hello that decides.
        drop(file.sync_data());
    }
    drop(file);
    tell(Progress::Checking);
    match wait_for(pico, Pico::hello) {
        Some(hello) => check_hello(hello),
        None if drive.is_there() => Err(Cause::NotTaken.because("the Pico is still in its bootloader")),
        None => Err(Cause::NoHello.because(format!("no board answered within {} s", PATIENCE.as_secs()))),
    }
}

/// A Pico that is in its bootloader already is taken for the board, unless a board is answering too.
fn call_up_drive(pico: &mut impl Pico, named: Option<&Path>) -> Result<Drive, Failure> {
    let other = |drive: &Drive| Cause::TwoPicos.because(format!("another Pico is at {}", drive.path().display()));
    match (Drive::all(named).first(), pico.hello()) {
        (Some(drive), Some(_)) => return Err(other(drive)),
        (Some(_), None) => {}
        (None, _) => pico.enter_bootloader().map_err(|why| Cause::NoBoard.because(why))?,
    }
    // The old firmware's hello must be gone, or it would pass for the new one's.
    let drives = wait_for(pico, |pico| Some(Drive::all(named)).filter(|all| !all.is_empty() && pico.hello().is_none()));
    let mut drives = drives.ok_or_else(|| {
        Cause::NoDrive.because(match pico.hello() {
            Some(_) => "the board did not restart",
            None => "the board has restarted, but no drive RPI-RP2 can be read",
        })
    })?;
    drives.get(1).map_or(Ok(()), |drive| Err(other(drive)))?;
    Ok(drives.remove(0))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    const OLD: Hello = Hello { version: 1, ..Hello::OURS };

    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Quirk {
        None,
        Unmounted,
        Unplugged,
        InBootloader,
        BesideAnother,
        Deaf,
        NeverMounted,
        SomeOtherDisk,
        Unwritable,
        IgnoresImage,
        NeverStarts,
        StartsOld,
    }

    struct Mock {
        quirk: Quirk,
        drive: PathBuf,
        hello: Option<Hello>,
        image: Vec<u8>,
    }

    impl Mock {
        fn show_drive(&self) {
            let sector = |label: &str| [&[0; 43], label.as_bytes(), &[0; 512]].concat();
            match self.quirk {
                Quirk::NeverMounted => {}
                Quirk::Unmounted => fs::write(&self.drive, sector("RPI-RP2")).unwrap(),
                Quirk::SomeOtherDisk => fs::write(&self.drive, sector("PHOTOS")).unwrap(),
                quirk => {
                    fs::create_dir_all(self.drive.join(if quirk == Quirk::Unwritable { "rlyeh.uf2" } else { "" }))
                        .unwrap();
                    fs::write(self.drive.join("INFO_UF2.TXT"), "UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n").unwrap();
                }
            }
        }
    }

    impl Pico for Mock {
        fn hello(&mut self) -> Option<Hello> {
            self.hello
        }

        fn enter_bootloader(&mut self) -> Result<(), String> {
            self.hello.ok_or("not connected")?;
            if self.quirk != Quirk::Deaf {
                self.hello = None;
                self.show_drive();
            }
            Ok(())
        }

        fn wait(&mut self, _: Duration) {
            let written = fs::read(&self.drive).or_else(|_| fs::read(self.drive.join("rlyeh.uf2")));
            if written.is_ok_and(|bytes| bytes == self.image) && self.quirk != Quirk::IgnoresImage {
                fs::remove_file(&self.drive).or_else(|_| fs::remove_dir_all(&self.drive)).unwrap();
                let new = if self.quirk == Quirk::StartsOld { OLD } else { Hello::OURS };
                self.hello = (self.quirk != Quirk::NeverStarts).then_some(new);
            }
        }
    }

    fn update(quirk: Quirk, image: Option<Vec<u8>>) -> (Result<(), Cause>, Vec<Progress>, Option<Hello>) {
        let folder = tempfile::tempdir().unwrap();
        let [path, drive] = ["rlyeh.uf2", "drive"].map(|name| folder.path().join(name));
        image.iter().for_each(|image| fs::write(&path, image).unwrap());
        let hello = (![Quirk::Unplugged, Quirk::InBootloader].contains(&quirk)).then_some(OLD);
        let (mut mock, mut told) =
            (Mock { quirk, drive: drive.clone(), hello, image: image.unwrap_or_default() }, Vec::new());
        if [Quirk::InBootloader, Quirk::BesideAnother].contains(&quirk) {
            mock.show_drive();
        }
        let outcome = run(&mut mock, &path, Some(&drive), |progress| told.push(progress));
        (outcome.map(drop).map_err(|failure| failure.cause), told, mock.hello)
    }

    #[test]
    fn the_whole_image_reaches_a_mounted_or_an_unmounted_drive() {
        for quirk in [Quirk::None, Quirk::Unmounted, Quirk::InBootloader] {
            let told = vec![Progress::Writing { percent: 0 }, Progress::Writing { percent: 64 }, Progress::Checking];
            assert_eq!(update(quirk, Some(image::sample(100))), (Ok(()), told, Some(Hello::OURS)), "{quirk:?}");
        }
    }

    #[test]
    fn a_bad_image_leaves_the_board_running() {
        assert_eq!(update(Quirk::None, None), (Err(Cause::NoImage), vec![], Some(OLD)));
        assert_eq!(update(Quirk::None, Some(image::sample(4097))), (Err(Cause::BadImage), vec![], Some(OLD)));
    }

    #[test]
    fn each_failure_has_its_cause() {
        for (quirk, cause, has_written) in [
            (Quirk::Unplugged, Cause::NoBoard, false),
            (Quirk::BesideAnother, Cause::TwoPicos, false),
            (Quirk::Deaf, Cause::NoDrive, false),
            (Quirk::NeverMounted, Cause::NoDrive, false),
            (Quirk::SomeOtherDisk, Cause::NoDrive, false),
            (Quirk::Unwritable, Cause::Write, false),
            (Quirk::IgnoresImage, Cause::NotTaken, true),
            (Quirk::NeverStarts, Cause::NoHello, true),
            (Quirk::StartsOld, Cause::WrongHello, true),
        ] {
            let (outcome, told, _) = update(quirk, Some(image::sample(3)));
            assert_eq!((outcome, !told.is_empty()), (Err(cause), has_written), "{quirk:?}");
        }
    }
}
