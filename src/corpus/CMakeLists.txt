find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_package(simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

lexdrift_module(corpus
  PUBLIC lexdrift_base lexdrift_comm
  PRIVATE ICU::uc ICU::i18n LibArchive::LibArchive ZLIB::ZLIB EXPAT::EXPAT simdjson::simdjson
          ${CSV_LIBRARY})
target_include_directories(lexdrift_corpus SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
