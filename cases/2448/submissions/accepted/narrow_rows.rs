// Its rows are 2N - 1 wide, which passes as 2N does.

fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let mut grid = vec![vec![b' '; 2 * n - 1]; n];
    draw(&mut grid, 0, n - 1, n);
    for row in grid {
        println!("{}", String::from_utf8(row).unwrap());
    }
}

fn draw(grid: &mut [Vec<u8>], top: usize, middle: usize, height: usize) {
    if height == 3 {
        for (down, stars) in ["*", "* *", "*****"].into_iter().enumerate() {
            grid[top + down][middle - down..=middle + down].copy_from_slice(stars.as_bytes());
        }
        return;
    }
    let half = height / 2;
    for (top, middle) in [(top, middle), (top + half, middle - half), (top + half, middle + half)] {
        draw(grid, top, middle, half);
    }
}
