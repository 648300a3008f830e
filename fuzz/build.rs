fn main() {
    // The editor's readers embed the presets from the folder of the package that they are compiled in.
    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={}/..", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
}
