lexdrift_module(pipeline PUBLIC
  lexdrift_comm lexdrift_store lexdrift_corpus lexdrift_train lexdrift_measure lexdrift_map
  lexdrift_stats)
set_source_files_properties(results.cpp PROPERTIES
  COMPILE_DEFINITIONS LEXDRIFT_VERSION="${PROJECT_VERSION}")
