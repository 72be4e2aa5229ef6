//! Running out of memory as a failed run, with a message and exit code 2, instead of an abort.

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, which ends the process when it has nothing to give.
pub struct Allocator;

fn or_exit(memory: *mut u8) -> *mut u8 {
    #[cfg(unix)]
    if memory.is_null() {
        const MESSAGE: &[u8] =
            b"error: out of memory: this problem needs more than the process may have\n";
        // SAFETY: `MESSAGE` is valid for its length. Neither call allocates or unwinds.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(2);
        }
    }
    memory
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's contract is `System`'s.
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is `System`'s.
        unsafe { System.dealloc(memory, layout) }
    }
}
