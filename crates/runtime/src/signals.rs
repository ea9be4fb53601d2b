//! Catches Ctrl-C, a logout or a shutdown, so that a game can still save.

use signal_hook::{consts, flag};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{thread, time::Duration};

const SIGNALS: &[i32] = cfg_select! {
    unix => &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP],
    _ => &[consts::SIGINT, consts::SIGTERM],
};
const POLL: Duration = Duration::from_millis(50);
/// How long further signals are ignored after the first. One request often arrives as two signals:
/// one to the process and one to its group.
const GRACE: Duration = Duration::from_secs(1);

/// Returns a flag that the first signal sets. A signal that comes more than [`GRACE`] later ends
/// the process at once.
pub(crate) fn catch() -> io::Result<Arc<AtomicBool>> {
    let [quit, exits_at_once] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for &signal in SIGNALS {
        flag::register_conditional_default(signal, exits_at_once.clone())?;
        flag::register(signal, quit.clone())?;
    }
    let seen = quit.clone();
    thread::Builder::new().spawn(move || {
        while !seen.load(Relaxed) {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        exits_at_once.store(true, Relaxed);
    })?;
    Ok(quit)
}

/// Returns a reader of standard input that reports the end of the input once `quit` is set.
pub(crate) fn input_until(quit: Arc<AtomicBool>) -> io::Result<impl BufRead> {
    let (sender, blocks) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let block = input.fill_buf().map(<[u8]>::to_vec);
            let length = block.as_ref().map_or(0, Vec::len);
            input.consume(length);
            if sender.send(block).is_err() || length == 0 {
                return;
            }
        }
    })?;
    Ok(BufReader::new(QuittableInput { quit, blocks, block: io::Cursor::default() }))
}

struct QuittableInput {
    quit: Arc<AtomicBool>,
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
}

impl Read for QuittableInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.quit.load(Relaxed) {
            if !self.block.fill_buf()?.is_empty() {
                return self.block.read(buffer);
            }
            match self.blocks.recv_timeout(POLL) {
                Ok(block) => self.block = io::Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(0)
    }
}
