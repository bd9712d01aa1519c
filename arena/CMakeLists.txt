# Each module may use only those above it; the linker holds that direction.
arena_module(system USES Threads::Threads HIDES Boost::filesystem PkgConfig::nettle)
target_compile_definitions(arena_system PRIVATE ARENA_VERSION="${PROJECT_VERSION}")

arena_module(text USES arena_system HIDES PkgConfig::utf8proc ${ARENA_CSV_LIBRARY})

arena_module(config USES arena_text HIDES yaml-cpp::yaml-cpp)

arena_module(blotto USES arena_text arena::sdk HIDES PkgConfig::highway)

arena_module(ratings USES arena_system HIDES Eigen3::Eigen)

arena_module(sources USES arena_text)

arena_module(course USES arena_sources HIDES arena_config LibArchive::LibArchive)
