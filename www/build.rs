//! The splitter follows the linker's relocations to find what each part needs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "split") {
        println!("cargo::rustc-link-arg-cdylib=--emit-relocs");
    }
}
