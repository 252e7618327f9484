"""A wrong solution to 2447, which docs/algorithms.md traces."""


def row(r: int, size: int) -> str:
    if size == 1:
        return "*"
    third = size // 3
    part = row(r // 3, third)
    middle = " " * third if r // third == 1 else part
    return part + middle + part


def show(r: int, size: int) -> None:
    print(row(r, size))


n = int(input())
for r in range(n):
    show(r, n)
