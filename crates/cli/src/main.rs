//! The `whyclust` command.

fn main() -> std::process::ExitCode {
    whyclust_cli::main(std::env::args_os().collect()).into()
}
