// Prints the mean of N numbers, rounded down. It forgets that N may be 0.
#include <bits/stdc++.h>

int main() {
    int n, sum = 0;
    std::cin >> n;
    for (int i = 0, x; i < n && std::cin >> x; i++) sum += x;
    std::cout << sum / n << '\n';
}
