//! Ctrl-C ends the process at once, unless there is something to clean up.
//!
//! While a [`Hold`] exists the signal is only noted. Work that sees it through
//! [`check`] returns an error, values clean up as they drop, and the last
//! `Hold` to go ends the process as the signal would have.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

const CTRL_C: usize = signal_hook::consts::SIGINT as usize;

#[derive(Default)]
struct Interrupts {
    /// The signal that has arrived, or 0.
    signal: Arc<AtomicUsize>,
    /// Whether `holds` is 0. A signal handler reads this, since it cannot take a lock.
    no_holds: Arc<AtomicBool>,
    holds: Mutex<usize>,
}

static STATE: LazyLock<Interrupts> = LazyLock::new(|| Interrupts {
    no_holds: Arc::new(true.into()),
    ..Interrupts::default()
});

/// Treats `signal` as this module treats Ctrl-C.
#[cfg(unix)]
pub fn catch(signal: i32) {
    use signal_hook::flag;
    // If registering fails, the signal still ends the process, and the supervisors clean up.
    let _ = flag::register_conditional_default(signal, STATE.no_holds.clone())
        .and_then(|_| flag::register_usize(signal, STATE.signal.clone(), signal as usize));
}

/// Handles a Ctrl-C from the Windows console.
#[cfg(windows)]
pub fn receive() {
    STATE.signal.store(CTRL_C, SeqCst);
    if STATE.no_holds.load(SeqCst) {
        die();
    }
}

/// Ends the process as the signal would have.
fn die() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(STATE.signal.load(SeqCst) as i32);
    #[cfg(windows)]
    std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
}

/// While one of these exists, Ctrl-C waits for it to be dropped before it ends the process.
#[derive(Debug)]
pub struct Hold(());

impl Hold {
    pub fn new() -> Self {
        let mut holds = STATE.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds += 1;
        STATE.no_holds.store(false, SeqCst);
        Self(())
    }
}

impl Default for Hold {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut holds = STATE.holds.lock().unwrap_or_else(PoisonError::into_inner);
        *holds -= 1;
        STATE.no_holds.store(*holds == 0, SeqCst);
        if *holds == 0 && check().is_err() {
            die();
        }
    }
}

/// Fails if Ctrl-C has been pressed.
pub fn check() -> io::Result<()> {
    match STATE.signal.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Calls `work`. Ctrl-C then only stops that, and the process goes on. Other signals still end the process.
pub fn skippable(work: impl FnOnce()) {
    let _hold = Hold::new();
    if check().is_ok() {
        work();
        forget_ctrl_c();
    }
}

/// Stops the work of other threads as Ctrl-C would, for as long as it takes to `wait` for them.
pub fn stop_others(wait: impl FnOnce()) {
    skippable(|| {
        STATE.signal.store(CTRL_C, SeqCst);
        wait();
    });
}

fn forget_ctrl_c() {
    let _ = STATE.signal.compare_exchange(CTRL_C, 0, SeqCst, SeqCst);
}
