fn main() -> std::process::ExitCode {
    let outcome = chunkwright::app::run(std::env::args().nth(1).as_deref());
    u8::from(outcome.inspect_err(|error| eprintln!("error: {error}")).is_err()).into()
}
