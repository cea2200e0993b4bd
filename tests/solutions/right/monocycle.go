// Right: a breadth-first search over square, heading and colour.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type state struct{ y, x, heading, colour int }

func ride(rows []string) string {
	width, place := len(rows[0]), strings.Index(strings.Join(rows, ""), "S")
	queue := []state{{place / width, place % width, 0, 0}}
	times := map[state]int{queue[0]: 0}
	for ; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if rows[s.y][s.x] == 'T' && s.colour == 0 {
			return fmt.Sprintf("minimum time = %d sec", times[s])
		}
		y, x := s.y+[]int{-1, 0, 1, 0}[s.heading], s.x+[]int{0, 1, 0, -1}[s.heading]
		moves := []state{{s.y, s.x, (s.heading + 1) % 4, s.colour}, {s.y, s.x, (s.heading + 3) % 4, s.colour}}
		if y >= 0 && y < len(rows) && x >= 0 && x < width && rows[y][x] != '#' {
			moves = append(moves, state{y, x, s.heading, (s.colour + 1) % 5})
		}
		for _, next := range moves {
			if _, seen := times[next]; !seen {
				times[next] = times[s] + 1
				queue = append(queue, next)
			}
		}
	}
	return "destination not reachable"
}

func main() {
	input := bufio.NewReader(os.Stdin)
	for number := 1; ; number++ {
		var height, width int
		if fmt.Fscan(input, &height, &width); height == 0 {
			return
		}
		rows := make([]string, height)
		for y := range rows {
			fmt.Fscan(input, &rows[y])
		}
		if number > 1 {
			fmt.Println()
		}
		fmt.Printf("Case #%d\n%s\n", number, ride(rows))
	}
}
