//! Answers one request on each line of standard input.

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        println!("{}", bondline_bench::run(&line?));
    }
    Ok(())
}
