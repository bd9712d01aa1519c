#include "host/host.hpp"

int main(int argc, char** argv) { return arena::host::main(argc, argv, arena::host::load_library); }
