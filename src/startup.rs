//! Spares the command two shared libraries. On a small problem, loading them takes longer than
//! solving it does.
//!
//! The linker leaves out a library from which nothing is needed. So the unwinder is linked in
//! statically, and the three functions of `libm` that plots and progress bars use are defined here.

#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
unsafe extern "C" {}

// SAFETY: each of these has the signature and the meaning of the C function that it replaces.

#[unsafe(no_mangle)]
extern "C" fn log(x: f64) -> f64 {
    libm::log(x)
}

#[unsafe(no_mangle)]
extern "C" fn log10(x: f64) -> f64 {
    libm::log10(x)
}

#[unsafe(no_mangle)]
extern "C" fn pow(x: f64, y: f64) -> f64 {
    libm::pow(x, y)
}
