/* Stands in for libFuzzer, so that every seed and every past find is a test with any compiler. */
#include <stdint.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int main(int count, char **paths) {
    static uint8_t bytes[1 << 16];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file) {
            perror(paths[i]);
            return 1;
        }
        size_t length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        puts(paths[i]);
        fflush(stdout);
        LLVMFuzzerTestOneInput(bytes, length);
    }
    return count < 2;
}
