# Baekjoon 2448, with its classic mistake: the rows lose their spaces on the right.
n, rows = int(input()), ["  *  ", " * * ", "*****"]
while len(rows) < n:
    margin = " " * len(rows)
    rows = [margin + row + margin for row in rows] + [row + " " + row for row in rows]
for row in rows:
    print(row.rstrip())
