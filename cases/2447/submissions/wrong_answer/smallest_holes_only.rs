// It tiles the pattern for N = 3, and so misses the larger holes.

fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    for row in 0..n {
        let cell = |column: usize| if row % 3 == 1 && column % 3 == 1 { ' ' } else { '*' };
        println!("{}", (0..n).map(cell).collect::<String>());
    }
}
