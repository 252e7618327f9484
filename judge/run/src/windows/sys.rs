//! The calls of Windows that std does not offer, made safe.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr;
use std::time::Duration;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE, WAIT_OBJECT_0};
use windows_sys::Win32::System::Diagnostics::{Debug, ToolHelp};
use windows_sys::Win32::System::{Console, JobObjects as Jobs, ProcessStatus, Threading};

/// More processes than this still count in a job's time and are still killed, but their memory is not seen.
const MOST_PROCESSES: usize = 1024;

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Takes ownership of a handle that a call has just returned, or returns that call's error.
fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: the handle is new, so nothing else will close it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Windows counts time in units of 100 ns.
fn ticks(count: u64) -> Duration {
    Duration::from_nanos(count.saturating_mul(100))
}

/// Makes Ctrl-C and Ctrl-Break wait for the process to clean up.
pub fn catch_signals() {
    extern "system" fn handle(_event: u32) -> i32 {
        stars_base::interrupt::receive();
        true.into()
    }
    // SAFETY: the handler lives as long as the process, and may run on any thread.
    unsafe { Console::SetConsoleCtrlHandler(Some(handle), 1) };
}

/// Waits for keys on the console. Unlike std, it keeps a Ctrl-Z.
pub fn read_keys() -> io::Result<Vec<u16>> {
    let mut keys = vec![0u16; 4096];
    let mut count = 0;
    // SAFETY: the pointer and the length are those of `keys`, and `count` is a live local.
    check(unsafe {
        Console::ReadConsoleW(
            io::stdin().as_raw_handle(),
            keys.as_mut_ptr().cast(),
            keys.len() as u32,
            &mut count,
            ptr::null(),
        )
    })?;
    keys.truncate(count as usize);
    Ok(keys)
}

/// Turns off the dialogs for a crash or a missing DLL, in this process and in those that it starts.
pub fn forbid_dialogs() {
    // SAFETY: no pointers are involved.
    unsafe {
        Debug::SetErrorMode(
            Debug::SEM_FAILCRITICALERRORS
                | Debug::SEM_NOGPFAULTERRORBOX
                | Debug::SEM_NOOPENFILEERRORBOX,
        )
    };
}

/// A job object: a process and all its descendants. They are killed when it is closed, as it is if the judge dies.
#[derive(Debug)]
pub struct JobObject(OwnedHandle);

impl JobObject {
    pub fn holding(process: &impl AsRawHandle) -> io::Result<Self> {
        let mut limits = Jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = Jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | Jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handles are open, and the pointer and the size are those of `limits`, which
        // is of the class named.
        unsafe {
            let job = own(Jobs::CreateJobObjectW(ptr::null(), ptr::null()))?;
            let class = Jobs::JobObjectExtendedLimitInformation;
            check(Jobs::SetInformationJobObject(
                job.as_raw_handle(),
                class,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ))?;
            check(Jobs::AssignProcessToJobObject(
                job.as_raw_handle(),
                process.as_raw_handle(),
            ))?;
            Ok(Self(job))
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { Jobs::TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Queries the job object. `answer` must be the structure that goes with `class`, in which any bytes are valid.
    fn ask<T>(&self, class: Jobs::JOBOBJECTINFOCLASS, answer: &mut T) {
        let (pointer, size) = (ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: the pointer and the size are those of `answer`. A failure leaves it as it was, or partly filled.
        unsafe {
            Jobs::QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                pointer,
                size,
                ptr::null_mut(),
            )
        };
    }

    /// The time of all its processes, ended or not. `None` where no accounts are kept, as under Wine.
    pub fn cpu(&self) -> Option<Duration> {
        let mut accounts = Jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.ask(Jobs::JobObjectBasicAccountingInformation, &mut accounts);
        // No process starts without a page fault.
        (accounts.TotalPageFaultCount > 0)
            .then(|| ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64))
    }

    /// The ids of the job's processes that have not ended.
    pub fn processes(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let mut list = List {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        self.ask(Jobs::JobObjectBasicProcessIdList, &mut list);
        list.ids
            .iter()
            .take(list.listed as usize)
            .map(|&id| id as u32)
            .collect()
    }
}

/// Whether `process` has ended by the end of `timeout`.
pub fn wait(process: &impl AsRawHandle, timeout: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe {
        Threading::WaitForSingleObject(process.as_raw_handle(), timeout.as_millis() as u32)
            == WAIT_OBJECT_0
    }
}

pub fn open_process(id: u32) -> io::Result<OwnedHandle> {
    // SAFETY: no pointers are involved.
    own(unsafe {
        Threading::OpenProcess(
            Threading::PROCESS_QUERY_INFORMATION | Threading::PROCESS_VM_READ,
            0,
            id,
        )
    })
}

/// A process's resident bytes: the current figure and the peak. Both are 0 if they are not known.
pub fn memory(process: &impl AsRawHandle) -> (u64, u64) {
    let mut counters = ProcessStatus::PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and the size are those of `counters`.
    unsafe { ProcessStatus::GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (
        counters.WorkingSetSize as u64,
        counters.PeakWorkingSetSize as u64,
    )
}

/// The ids of the threads of `processes`.
pub fn threads(processes: &[u32]) -> io::Result<Vec<u32>> {
    let mut entry = ToolHelp::THREADENTRY32 {
        dwSize: size_of::<ToolHelp::THREADENTRY32>() as u32,
        ..Default::default()
    };
    let mut ids = Vec::new();
    // SAFETY: the snapshot is open, and `entry` is a live local that states its own size.
    unsafe {
        let snapshot = own(ToolHelp::CreateToolhelp32Snapshot(
            ToolHelp::TH32CS_SNAPTHREAD,
            0,
        ))?;
        let mut has_more = ToolHelp::Thread32First(snapshot.as_raw_handle(), &mut entry);
        while has_more != 0 {
            if processes.contains(&entry.th32OwnerProcessID) {
                ids.push(entry.th32ThreadID);
            }
            has_more = ToolHelp::Thread32Next(snapshot.as_raw_handle(), &mut entry);
        }
    }
    Ok(ids)
}

/// Lets a process that was started suspended run. The documented way needs its thread, which std does not give out, and
/// finding that in a list of all the machine's threads takes up to a quarter of a second.
pub fn resume(process: &impl AsRawHandle) -> io::Result<()> {
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtResumeProcess(process: HANDLE) -> i32;
    }
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!(
            "cannot resume it: status {status:#x}"
        ))),
    }
}

/// A thread's CPU time, user and kernel together.
pub fn thread_time(thread: u32) -> io::Result<Duration> {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and the pointers are to live locals.
    unsafe {
        let thread = own(Threading::OpenThread(
            Threading::THREAD_QUERY_INFORMATION,
            0,
            thread,
        ))?;
        check(Threading::GetThreadTimes(
            thread.as_raw_handle(),
            &mut created,
            &mut ended,
            &mut kernel,
            &mut user,
        ))?;
    }
    let count =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Ok(ticks(count(kernel) + count(user)))
}

/// Gives the console's input this mode, and returns the mode that it had.
pub fn swap_input_mode(mode: u32, drops_keys: bool) -> io::Result<u32> {
    let console = io::stdin().as_raw_handle();
    let mut old = 0;
    // SAFETY: the pointer is to a live local. A handle that is no console's makes the calls fail.
    unsafe {
        check(Console::GetConsoleMode(console, &mut old))?;
        if drops_keys {
            Console::FlushConsoleInputBuffer(console);
        }
        check(Console::SetConsoleMode(console, mode))?;
    }
    Ok(old)
}

/// Sets the code page in which the console shows what programs print, and returns the one that it had.
pub fn swap_code_page(page: u32) -> u32 {
    // SAFETY: no pointers are involved.
    unsafe {
        let old = Console::GetConsoleOutputCP();
        Console::SetConsoleOutputCP(page);
        old
    }
}
