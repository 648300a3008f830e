//! Rebuilds the program when a file that it embeds is changed, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed=assets");
}
