lexdrift_module(base PUBLIC fmt::fmt Threads::Threads PkgConfig::XXHASH)
