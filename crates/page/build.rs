fn main() {
    // The page is embedded by a macro, which cannot tell cargo that a file has been added.
    println!("cargo::rerun-if-changed=files");
    println!("cargo::rerun-if-changed=../wording/catalogue");
}
