//! Serves the runs of the working folder until Ctrl-C: `cargo run --example workbench`.

fn main() -> Result<(), whyclust_serve::Error> {
    let server = whyclust_serve::Server::bind(".".as_ref(), 0)?;
    println!("{}", server.address());
    server.run(&Default::default())
}
