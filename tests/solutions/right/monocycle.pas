{ Right: a breadth-first search over square, heading and colour. }
program monocycle;

const
  side = 32;
  down: array[0..3] of longint = (-1, 0, 1, 0);
  right: array[0..3] of longint = (0, 1, 0, -1);

type
  state = record y, x, heading, colour, time: longint end;

var
  rows: array[1..side] of string;
  seen: array[1..side, 1..side, 0..3, 0..4] of boolean;
  queue: array[1..side * side * 20] of state;
  height, width, tail, number, row: longint;

procedure visit(y, x, heading, colour, time: longint);
begin
  if (y < 1) or (y > height) or (x < 1) or (x > width) then exit;
  if (rows[y][x] = '#') or seen[y, x, heading, colour] then exit;
  seen[y, x, heading, colour] := true;
  inc(tail);
  queue[tail].y := y;
  queue[tail].x := x;
  queue[tail].heading := heading;
  queue[tail].colour := colour;
  queue[tail].time := time;
end;

procedure ride;
var head: longint;
begin
  fillchar(seen, sizeof(seen), 0);
  tail := 0;
  for head := 1 to height do visit(head, pos('S', rows[head]), 0, 0, 0);
  head := 1;
  while head <= tail do
    with queue[head] do
    begin
      if (rows[y][x] = 'T') and (colour = 0) then
      begin
        writeln('minimum time = ', time, ' sec');
        exit;
      end;
      visit(y + down[heading], x + right[heading], heading, (colour + 1) mod 5, time + 1);
      visit(y, x, (heading + 1) mod 4, colour, time + 1);
      visit(y, x, (heading + 3) mod 4, colour, time + 1);
      inc(head);
    end;
  writeln('destination not reachable');
end;

begin
  number := 0;
  readln(height, width);
  while height > 0 do
  begin
    for row := 1 to height do readln(rows[row]);
    if number > 0 then writeln;
    inc(number);
    writeln('Case #', number);
    ride;
    readln(height, width);
  end;
end.
