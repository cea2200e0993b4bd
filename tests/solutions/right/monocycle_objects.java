// Right, and makes garbage freely. As on a judge, its class is Main whatever the file is called.
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Scanner;

public class Main {
  private static final int[] DOWN = {-1, 0, 1, 0}, RIGHT = {0, 1, 0, -1};

  private static char squareAt(String[] rows, int row, int column) {
    boolean inside = row >= 0 && row < rows.length && column >= 0 && column < rows[0].length();
    return inside ? rows[row].charAt(column) : '#';
  }

  // A state is a row, a column, a heading and a colour.
  private static String answer(String[] rows) {
    int start = 0;
    while (rows[start].indexOf('S') < 0) start++;
    Queue<List<Integer>> queue = new ArrayDeque<>();
    queue.add(List.of(start, rows[start].indexOf('S'), 0, 0));
    Map<List<Integer>, Integer> times = new HashMap<>(Map.of(queue.peek(), 0));
    while (!queue.isEmpty()) {
      List<Integer> state = queue.remove();
      int row = state.get(0), column = state.get(1), heading = state.get(2), colour = state.get(3);
      int time = times.get(state);
      if (squareAt(rows, row, column) == 'T' && colour == 0) return "minimum time = " + time + " sec";
      for (List<Integer> next : List.of(
               List.of(row + DOWN[heading], column + RIGHT[heading], heading, (colour + 1) % 5),
               List.of(row, column, (heading + 1) % 4, colour),
               List.of(row, column, (heading + 3) % 4, colour)))
        if (squareAt(rows, next.get(0), next.get(1)) != '#' && times.putIfAbsent(next, time + 1) == null)
          queue.add(next);
    }
    return "destination not reachable";
  }

  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    for (int number = 1, height; (height = in.nextInt()) > 0; number++) {
      in.nextInt();
      String[] rows = new String[height];
      for (int row = 0; row < height; row++) rows[row] = in.next();
      System.out.println((number > 1 ? "\n" : "") + "Case #" + number + "\n" + answer(rows));
    }
  }
}
