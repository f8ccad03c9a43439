//! Answers one request on each line of standard input. The first line that it prints names the
//! platform.

fn main() -> std::io::Result<()> {
    println!("{} on {}", std::env::consts::OS, std::env::consts::ARCH);
    for line in std::io::stdin().lines() {
        println!("{}", bondline_bench::run(&line?));
    }
    Ok(())
}
