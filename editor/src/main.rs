fn main() -> std::process::ExitCode {
    chunkwright::cli::main()
}
