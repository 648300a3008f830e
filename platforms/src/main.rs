fn main() {
    print!("{}", golden::rows());
}
