// Its row has room for 3^6 cells, and N goes up to 3^7.

fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let mut cells = [' '; 729];
    for row in 0..n {
        for column in 0..n {
            cells[column] = if is_hole(row, column) { ' ' } else { '*' };
        }
        println!("{}", cells[..n].iter().collect::<String>());
    }
}

fn is_hole(row: usize, column: usize) -> bool {
    (row % 3 == 1 && column % 3 == 1) || (row + column > 0 && is_hole(row / 3, column / 3))
}
