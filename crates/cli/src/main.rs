//! The `whyclust` command.

/// glibc's allocator slows down as its heap grows, and would take a quarter of an edit of a large run.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    whyclust_cli::main(std::env::args_os().collect()).into()
}
