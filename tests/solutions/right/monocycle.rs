// Right: a breadth-first search over square, heading and colour.
use std::collections::VecDeque;
use std::io::Read;

fn ride(rows: &[&[u8]]) -> Option<i32> {
    let (height, width) = (rows.len(), rows[0].len());
    let start = rows.concat().iter().position(|&square| square == b'S')?;
    let mut seen = vec![[[false; 5]; 4]; height * width];
    let mut queue = VecDeque::from(vec![(start / width, start % width, 0, 0, 0)]);
    while let Some((y, x, heading, colour, time)) = queue.pop_front() {
        if y >= height || x >= width || rows[y][x] == b'#' || seen[y * width + x][heading][colour] {
            continue;
        }
        seen[y * width + x][heading][colour] = true;
        if rows[y][x] == b'T' && colour == 0 {
            return Some(time);
        }
        let ahead = [(y.wrapping_sub(1), x), (y, x + 1), (y + 1, x), (y, x.wrapping_sub(1))][heading];
        queue.push_back((ahead.0, ahead.1, heading, (colour + 1) % 5, time + 1));
        queue.push_back((y, x, (heading + 1) % 4, colour, time + 1));
        queue.push_back((y, x, (heading + 3) % 4, colour, time + 1));
    }
    None
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace();
    for number in 1.. {
        let height: usize = words.next().unwrap().parse().unwrap();
        if height == 0 {
            break;
        }
        let rows: Vec<_> = words.by_ref().skip(1).take(height).map(str::as_bytes).collect();
        println!("{}Case #{}", if number > 1 { "\n" } else { "" }, number);
        match ride(&rows) {
            Some(time) => println!("minimum time = {} sec", time),
            None => println!("destination not reachable"),
        }
    }
}
