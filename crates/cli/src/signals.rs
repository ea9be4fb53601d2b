//! Ctrl-C, a logout or a shutdown, after which a game still gets to save.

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
/// One request often comes as two signals: to the process, and to its group.
const GRACE: Duration = Duration::from_secs(1);

/// A flag that the first signal sets. One that comes after a second's grace ends the process at once.
pub(crate) fn catch() -> io::Result<Arc<AtomicBool>> {
    let [quit, is_impatient] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for &signal in SIGNALS {
        flag::register_conditional_default(signal, is_impatient.clone())?;
        flag::register(signal, quit.clone())?;
    }
    let seen = quit.clone();
    thread::Builder::new().spawn(move || {
        while !seen.load(Relaxed) {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        is_impatient.store(true, Relaxed);
    })?;
    Ok(quit)
}

/// Standard input, which ends when `quit` is set.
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
    Ok(BufReader::new(Input { quit, blocks, block: io::Cursor::default() }))
}

struct Input {
    quit: Arc<AtomicBool>,
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: io::Cursor<Vec<u8>>,
}

impl Read for Input {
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
