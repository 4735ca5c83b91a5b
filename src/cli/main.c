#include "os/process.h"
#include "output.h"
#include <validoku_command.h>

int main(int count, char **arguments) {
    arguments = need_memory(vk_arguments(&count, arguments));
    return validoku_run_command(count, arguments, NULL);
}
