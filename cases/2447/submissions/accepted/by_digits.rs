// A cell is a hole if its row and column have a 1 in the same place in base 3.

fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    for row in 0..n {
        let cell = |column: usize| if is_hole(row, column) { ' ' } else { '*' };
        println!("{}", (0..n).map(cell).collect::<String>());
    }
}

fn is_hole(row: usize, column: usize) -> bool {
    (row % 3 == 1 && column % 3 == 1) || (row + column > 0 && is_hole(row / 3, column / 3))
}
