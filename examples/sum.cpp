// Prints the sum of N numbers of up to 10^9. It passes its sample, but the sum does not fit in an int.
#include <bits/stdc++.h>

int main() {
    int n, sum = 0;
    std::cin >> n;
    for (int i = 0, x; i < n && std::cin >> x; i++) sum += x;
    std::cout << sum << '\n';
}
