lexdrift_module(corpus
  PUBLIC lexdrift_base lexdrift_comm
  PRIVATE ICU::uc ICU::i18n LibArchive::LibArchive ZLIB::ZLIB EXPAT::EXPAT simdjson::simdjson
          libcsv::libcsv)
