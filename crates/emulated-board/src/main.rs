//! What `firmware/replay` runs: prints the actions that the emulated firmware recognises in a trace.
//! With `--pipe` it is a board for the browser's tests.

#[cfg(unix)]
mod pipe;

use std::io::{Read, Write};
use std::{env, fs::File, path::Path, process::ExitCode};

use anyhow::{Context, Result, bail};
use rlyeh_emulated_board::EmulatedBoard;
use rlyeh_virtual_board::{MAX_TRACE_BYTES, Trace, TraceError, replay};

fn read_trace(path: &Path) -> Result<Trace> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TRACE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_TRACE_BYTES {
        bail!(TraceError::TooLarge);
    }
    Ok(rlyeh_notation::decode_text(&bytes).parse()?)
}

fn run() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let path = match &arguments[..] {
        #[cfg(unix)]
        [flag, kind] if flag == "--pipe" => return pipe::run(kind == "emulated"),
        [path] => path,
        _ => bail!("usage: firmware/replay TRACE"),
    };
    let trace = read_trace(path.as_ref()).with_context(|| format!("cannot read the trace {}", path.display()))?;
    let mut board = EmulatedBoard::start()?;
    let actions = replay(&mut board, &trace);
    let resets = board.take_figures().resets;
    board.check()?;
    if resets > 0 {
        bail!("the firmware reset itself during the trace");
    }
    let mut output = std::io::stdout().lock();
    Ok(actions?.iter().try_for_each(|action| writeln!(output, "{action}"))?)
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
