// Linked into a program in C or C++, this makes it write at once whatever it prints, so that a trace can tell which call did.

#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
#endif
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

__attribute__((constructor)) static void stop_buffering(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
    static std::ios_base::Init streams;
    std::cout << std::unitbuf;
#endif
#ifdef _WIN32
    // The judge drops the CRs of Windows from an output, and so they must not be counted.
    _setmode(1, _O_BINARY);
#endif
}
