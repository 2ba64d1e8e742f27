//! x
fn main() {
    demo::logging::start();
    let p = std::env::args().nth(2).unwrap();
    if let Err(e) =
        demo::replay::run(p.as_ref(), &mut std::io::BufWriter::new(std::io::stdout().lock()))
    {
        eprintln!("{e}");
        std::process::exit(2)
    }
}
