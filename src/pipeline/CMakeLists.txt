lexdrift_module(pipeline PUBLIC lexdrift_comm lexdrift_store
  $<TARGET_NAME_IF_EXISTS:lexdrift_corpus> $<TARGET_NAME_IF_EXISTS:lexdrift_train>
  $<TARGET_NAME_IF_EXISTS:lexdrift_measure> $<TARGET_NAME_IF_EXISTS:lexdrift_map>)
set_source_files_properties(results.cpp PROPERTIES
  COMPILE_DEFINITIONS LEXDRIFT_VERSION="${PROJECT_VERSION}")
