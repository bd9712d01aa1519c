#include "cli/command.hpp"

int main(int argc, char** argv) { return arena::cli::main(argc, argv); }
