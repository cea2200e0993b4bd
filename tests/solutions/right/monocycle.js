// Right: a breadth-first search over square, heading and colour.
function ride(rows) {
  const top = rows.findIndex((row) => row.includes('S'));
  const queue = [[top, rows[top].indexOf('S'), 0, 0, 0]];
  const seen = new Set();
  for (const [y, x, heading, colour, time] of queue) {
    const square = (rows[y] || '')[x] || '#';
    const key = ((y * rows[0].length + x) * 4 + heading) * 5 + colour;
    if (square === '#' || seen.has(key)) continue;
    seen.add(key);
    if (square === 'T' && colour === 0) return `minimum time = ${time} sec`;
    queue.push(
      [y + [-1, 0, 1, 0][heading], x + [0, 1, 0, -1][heading], heading, (colour + 1) % 5, time + 1],
      [y, x, (heading + 1) % 4, colour, time + 1],
      [y, x, (heading + 3) % 4, colour, time + 1],
    );
  }
  return 'destination not reachable';
}

const words = require('fs').readFileSync(0, 'utf8').split(/\s+/);
const answers = [];
for (let at = 0, height; (height = Number(words[at])); at += 2 + height)
  answers.push(`Case #${answers.length + 1}\n${ride(words.slice(at + 2, at + 2 + height))}`);
console.log(answers.join('\n\n'));
