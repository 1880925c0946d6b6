#include "cli/job_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cstdlib>
#include <map>

#include "cli/ini.hpp"
#include "cli/option_table.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/spelling.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/pipeline/record.hpp"

namespace lexdrift::cli {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

// Far above any list of input files; a larger file is a corpus given in the wrong place.
constexpr std::uintmax_t kMostIniBytes = 16 << 20;

// An option's value as one source gives it.
struct Given {
  std::string value;
  std::string origin;  // for messages: "--dim", or "study.ini:3: dim"
  fs::path folder;     // what a relative path starts from
};

// By the option's name.
using Source = std::map<std::string, std::vector<Given>>;
using Table = std::map<std::string, Option>;

std::string nearest_option(const std::string& given, const Table& table) {
  Strings names;
  for (const auto& entry : table) names.push_back(entry.first);
  return nearest_name(given, names);
}

po::options_description describe(const Table& table) {
  po::options_description description;
  for (const auto& [name, option] : table) {
    if (option.value.kind == Value::kFlag) {
      description.add_options()(name.c_str(), "")(("no-" + name).c_str(), "");
    } else {
      po::typed_value<Strings>* value = po::value<Strings>();
      description.add_options()(name.c_str(), option.value.repeats() ? value->multitoken() : value);
    }
  }
  return description;
}

Source from_command_line(const Strings& arguments, const Table& table, fs::path& config) {
  namespace style = po::command_line_style;
  const po::options_description description = describe(table);
  const po::parsed_options parsed =
      po::command_line_parser(arguments)
          .options(description)
          .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
          .allow_unregistered()
          .run();
  Source source;
  for (const po::option& found : parsed.options) {
    const std::string& name = found.string_key;
    if (found.unregistered) {
      throw UsageError(fmt::format("unknown option --{}; did you mean --{}?", name,
                                   nearest_option(name, table)));
    }
    if (name.empty()) {
      const std::string& word = found.value.front();
      if (word.starts_with('-')) {
        throw UsageError(fmt::format("unknown option {}; did you mean --{}?", word,
                                     nearest_option(word.substr(1), table)));
      }
      if (!config.empty()) {
        throw UsageError(fmt::format(
            "unexpected argument '{}'; a job takes one INI file, and its corpus with --input",
            word));
      }
      config = word;
    } else if (found.value.empty()) {
      const bool on = table.contains(name);
      source[on ? name : name.substr(3)] = {{on ? "true" : "false", "--" + name}};
    } else {
      // As with other programs, the last of several values holds.
      if (!table.at(name).value.repeats()) source[name].clear();
      for (const std::string& value : found.value) {
        if (value.ends_with(".ini") && table.at(name).value.repeats()) {
          throw UsageError(fmt::format(
              "'{}' would be one more value of --{}; put the INI file before the options", value,
              name));
        }
        source[name].push_back({value, "--" + name});
      }
    }
  }
  return source;
}

[[noreturn]] void throw_not_ini(const fs::path& path) {
  throw UsageError(fmt::format(
      "'{}' is not an INI file; give a corpus with --input, and a run's folder with --out",
      path.string()));
}

std::vector<IniEntry> read_ini(const fs::path& path) {
  if (!fs::exists(path) || fs::is_directory(path) ||
      (fs::is_regular_file(path) && fs::file_size(path) > kMostIniBytes)) {
    throw_not_ini(path);
  }
  return parse_ini(corpus::read_text_file(path));
}

Source from_ini(const fs::path& path, const Table& table) {
  Source source;
  const std::vector<IniEntry> entries = read_ini(path);
  const auto sets_an_option = [&](const IniEntry& entry) {
    return entry.has_value && table.contains(entry.key);
  };
  if (path.extension() != ".ini" && std::ranges::none_of(entries, sets_an_option)) {
    throw_not_ini(path);
  }
  for (const IniEntry& entry : entries) {
    const std::string place = fmt::format("{}:{}: ", path.string(), entry.line);
    const auto known = table.find(entry.key);
    if (!entry.has_value && (known == table.end() || known->second.value.kind != Value::kFlag)) {
      throw UsageError(place +
                       "expected 'key = value'; start a comment or title with #, and repeat the "
                       "key for each value of a list");
    }
    if (known == table.end()) {
      throw UsageError(fmt::format("{}unknown key '{:.60}'; did you mean '{}'?", place, entry.key,
                                   nearest_option(entry.key, table)));
    }
    const Value& value = known->second.value;
    if (entry.doubtful_comment && (value.kind == Value::kText || value.kind == Value::kPath)) {
      throw UsageError(fmt::format(
          "{}the # or ; may start a comment or belong to {}; put the value in double quotes", place,
          entry.key));
    }
    std::vector<Given>& values = source[entry.key];
    Given given{entry.has_value ? entry.value : "true", place + entry.key, path.parent_path()};
    if (!value.clear && !values.empty() && values.back().value != given.value) {
      throw UsageError(fmt::format("{} is set again, after {} = {}; keep one of them", given.origin,
                                   values.back().origin, values.back().value));
    }
    values.push_back(std::move(given));
  }
  return source;
}

Source from_record(const fs::path& out) {
  const pipeline::Record record = pipeline::read_record(out).value_or(pipeline::Record());
  Source source;
  for (const pipeline::Setting& setting : record.settings) {
    const std::string origin = fmt::format("the stored --{} of {}", setting.name, out.string());
    std::vector<Given>& values = source[setting.name];
    for (const std::string& value : setting.values) values.push_back({value, origin});
  }
  return source;
}

std::string full_path(const Given& given) {
  const char* home = std::getenv("HOME");
  const bool at_home = home != nullptr && given.value.starts_with("~/");
  const fs::path path = at_home ? fs::path(home) / given.value.substr(2) : fs::path(given.value);
  // Links are resolved in the folders alone, since a file's name can decide its slice.
  const fs::path full = fs::absolute(given.folder / path);
  const fs::path normal =
      (fs::weakly_canonical(full.parent_path()) / full.filename()).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

// The empty value of a list leaves it empty, whatever its default.
void set_from(const Value& value, const std::vector<Given>& values) {
  if (value.repeats()) value.clear();
  for (const Given& given : values) {
    if (given.value.empty() && (value.repeats() || value.kind == Value::kPath)) continue;
    try {
      value.set(value.kind == Value::kPath ? full_path(given) : given.value);
    } catch (const UsageError& error) {
      throw UsageError(
          fmt::format("{} cannot be '{:.200}': {}", given.origin, given.value, error.what()));
    }
  }
}

}  // namespace

pipeline::Options read_job_arguments(const Strings& arguments, bool planning) {
  pipeline::Options options{.planning = planning};
  Table table;
  for (const OptionGroup& group : option_table(options)) {
    for (const Option& option : group.options) table.emplace(option.name, option);
  }

  fs::path config;
  Source source = from_command_line(arguments, table, config);
  if (!config.empty()) source.merge(from_ini(config, table));
  set_from(table.at("out").value, source["out"]);
  set_from(table.at("add-slices").value, source["add-slices"]);
  const bool names_input = source.contains("input");
  if ((!names_input || options.add_slices) && !options.out.empty()) {
    source.merge(from_record(options.out));
    options.input_is_stored = !names_input;
  }

  for (const auto& [name, option] : table) {
    if (source.contains(name)) set_from(option.value, source[name]);
    options.settings.push_back({name, option.value.get(), option.affects});
  }
  options.corpus.ignored_folder = options.out;
  options.corpus.holds_run = pipeline::holds_run;
  return options;
}

}  // namespace lexdrift::cli
