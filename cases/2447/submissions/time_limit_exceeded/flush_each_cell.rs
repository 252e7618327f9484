// It makes a system call for each of 4.8 million cells.

use std::io::Write;

fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    for row in 0..n {
        for column in 0..n {
            print!("{}", if is_hole(row, column) { ' ' } else { '*' });
            std::io::stdout().flush().unwrap();
        }
        println!();
    }
}

fn is_hole(row: usize, column: usize) -> bool {
    (row % 3 == 1 && column % 3 == 1) || (row + column > 0 && is_hole(row / 3, column / 3))
}
